//! `sim-cli run`.

mod files;
mod report;
mod saving;
mod suite;
mod watcher;

use std::path::PathBuf;

use clap::ValueHint;
use serde::Serialize;

use super::dump;
use crate::args::{Output, Overrides, Threads};
use crate::progress::Progress;
use crate::scenario::Scenario;
use crate::siege::{Siege, Summary};
use crate::{Error, Exit, Result, terminal};
use files::Files;

/// Play scenarios to their end, and hold each to its [expect] table
#[derive(Debug, clap::Args)]
pub(super) struct Run {
    /// A scenario's TOML file or a game's dump; or several scenarios, or a folder of them, to be reported as tests
    #[arg(value_name = "SCENARIO", required = true, value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

/// A finished run.
#[derive(Debug, Serialize)]
struct Played {
    #[serde(flatten)]
    summary: Summary,
    expect: Vec<Verdict>,
    warnings: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Verdict {
    holds: bool,
    text: String,
}

impl Played {
    fn failures(&self) -> impl Iterator<Item = &str> {
        self.expect.iter().filter(|it| !it.holds).map(|it| it.text.as_str())
    }
}

impl Run {
    pub(super) fn run(self) -> Result<Exit> {
        self.threads.pool()?.install(|| match &self.paths[..] {
            [path] if dump::is_dump(path) && self.files == Files::default() => {
                dump::run(path, &self.overrides, self.threads, self.output)
            }
            [path] if dump::is_dump(path) => Err(Error::new("a dump is run with no other file")
                .help("to go on with a scenario's run, name the scenario and add --resume FILE")),
            [path] if !path.is_dir() => self.run_one(&self.overrides.load(path)?),
            _ if self.files == Files::default() => self.run_suite(),
            _ => Err(Error::new("a flag that names a file needs a run of one scenario")
                .help("leave the flag out, or name one scenario")),
        })
    }

    fn run_one(&self, scenario: &Scenario) -> Result<Exit> {
        scenario.warnings.iter().for_each(|warning| terminal::warn(warning));
        let (siege, played) = self.play(scenario)?;
        self.output.print(&played, || report::for_people(&siege, &played))?;
        if self.output.json {
            played.failures().for_each(|line| terminal::note(&format!("FAIL  {line}")));
        }
        Ok(if played.failures().next().is_none() { Exit::Fine } else { Exit::Failed })
    }

    fn play<'a>(&self, scenario: &'a Scenario) -> Result<(Siege<'a>, Played)> {
        let mut siege = self.files.start(scenario)?;
        siege.stage.horde.set_threads(self.threads.count());
        let mut watchers = self.files.watchers(&siege)?;
        let mut progress = Progress::new();
        while siege.outcome().is_none() {
            siege.tick()?;
            watchers.iter_mut().try_for_each(|watcher| watcher.watch(&siege))?;
            progress.show(&siege);
        }
        drop(progress);
        watchers.into_iter().try_for_each(|watcher| watcher.finish(&siege))?;
        let summary = siege.summary();
        let verdicts = siege.verdicts(&summary)?.into_iter();
        let expect = verdicts.map(|(holds, text)| Verdict { holds, text }).collect();
        Ok((siege, Played { summary, expect, warnings: scenario.warnings.clone() }))
    }
}
