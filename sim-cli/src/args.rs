//! Arguments that several commands share. Each is a group to `#[command(flatten)]`.

use std::path::{Path, PathBuf};

use breachwork_nav::Cell;
use clap::{Args, ValueHint};
use serde::Serialize;

use crate::command_line::CommandLine;
use crate::scenario::{Override, Scenario};
use crate::{Error, Result, terminal};

/// Each thread has a stack to reserve, and no machine gains from more than this.
const MAX_THREADS: i64 = 256;

// `--json`.
#[derive(Args, Clone, Copy, Debug)]
#[allow(missing_docs, reason = "clap would show a group's docs as the command's")]
pub struct Output {
    /// Print one JSON value, and send messages to stderr
    #[arg(long)]
    pub json: bool,
}

impl Output {
    /// Prints `value` as JSON if that was asked for, and the text for people if not.
    pub fn print(self, value: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        if self.json { terminal::print_json(value) } else { terminal::print(&text()) }
    }
}

// `--set`.
#[derive(Args, Clone, Debug, Default)]
#[allow(missing_docs, reason = "clap would show a group's docs as the command's")]
pub struct Overrides {
    /// Change a key of the scenario, such as waves.0.count=2000; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<Override>,
}

impl Overrides {
    /// The scenario at `path`, with the changes made.
    pub fn load(&self, path: &Path) -> Result<Scenario> {
        Scenario::load(path, &self.set)
    }

    /// Each as `key=value`.
    pub fn settings(&self) -> impl Iterator<Item = &str> {
        self.set.iter().map(Override::setting)
    }
}

// One scenario, and `--set`.
#[derive(Args, Clone, Debug)]
#[allow(missing_docs, reason = "clap would show a group's docs as the command's")]
pub struct ScenarioArgs {
    /// The scenario's TOML file
    #[arg(value_name = "SCENARIO", value_hint = ValueHint::FilePath)]
    pub path: PathBuf,
    #[command(flatten)]
    pub overrides: Overrides,
}

impl ScenarioArgs {
    /// The scenario, with the changes made.
    pub fn load(&self) -> Result<Scenario> {
        self.overrides.load(&self.path)
    }

    /// One of `sim-cli`'s commands on the same scenario, with the same changes.
    pub fn command(&self, name: &str) -> CommandLine {
        CommandLine::new(name, &self.path).set(self.overrides.settings())
    }
}

// `--threads`.
#[derive(Args, Clone, Copy, Debug)]
#[allow(missing_docs, reason = "clap would show a group's docs as the command's")]
pub struct Threads {
    /// How many threads to simulate on; the result is the same [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
}

impl Threads {
    /// The number asked for, or one for each core.
    pub fn count(self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or_else(cores, usize::from)
    }

    /// A pool of that many threads.
    pub fn pool(self) -> Result<rayon::ThreadPool> {
        let count = self.count();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build();
        pool.map_err(|cause| Error::new(format!("cannot start {count} threads: {cause}")))
    }
}

/// Reads `X,Y` or `[X, Y]`, as a `value_parser`.
pub fn cell(text: &str) -> Result<Cell, String> {
    let pair = text.trim().trim_start_matches('[').trim_end_matches(']').split_once(',');
    pair.and_then(|(x, y)| Some(Cell::new(x.trim().parse().ok()?, y.trim().parse().ok()?)))
        .ok_or_else(|| "a cell is a column and a row, such as 12,5".to_owned())
}

/// Reads the path of a file to write, as a `value_parser`. A flag whose file name was forgotten
/// would otherwise take a scenario's or a level's, and replace it.
pub fn output_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if extension == "toml" {
        return Err("this is a TOML file, and the flag names a file to write".to_owned());
    }
    let levels = ["tmx", "tmj", "tsx", "tsj", "tx", "tj", "tiled-project", "ldtk", "ldtkl", "map"];
    if levels.contains(&extension.as_str()) {
        return Err("this is a level's file, and the flag names a file to write".to_owned());
    }
    Ok(path)
}

/// A moment of game time.
pub fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|it| (0.0..=f64::MAX).contains(it));
    seconds.ok_or("a time is a number of seconds, 0 or more")
}
