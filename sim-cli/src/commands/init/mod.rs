//! `sim-cli init`.

mod guess;
mod placing;

use std::collections::BTreeMap;
use std::io::Write as _;
use std::path::{Component, Path, PathBuf};

use clap::ValueHint;
use serde_json::json;

use crate::args::Output;
use crate::levels::{self, Format, Found};
use crate::phrases::printable;
use crate::replace::Replacement;
use crate::scenario::{FORMAT, Legend, Scenario};
use crate::{Error, Exit, Result, suggest, terminal};

/// A picture with soft edges has thousands of colours; only the most used are written out.
const MOST_NAMES: usize = 100;

/// Write a commented scenario that runs, for a level of your own or an example
#[derive(Debug, clap::Args)]
pub(super) struct Init {
    /// A .tmx, .ldtk, .csv, .png, .txt or .map file
    #[arg(value_name = "LEVEL", value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// Which level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME", requires = "file")]
    level: Option<String>,
    /// The file to write, which must not exist [default: the level's name with .toml, or scenario.toml]
    #[arg(long, short, value_name = "FILE", value_hint = ValueHint::FilePath)]
    out: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Init {
    pub(super) fn run(self) -> Result<Exit> {
        let beside = || {
            let name = self.file.as_deref().and_then(Path::file_name);
            Path::new(name.unwrap_or("scenario".as_ref())).with_extension("toml")
        };
        let path = self.out.clone().unwrap_or_else(beside);
        if path.symlink_metadata().is_ok() {
            return Err(Error::new(format!(
                "{} exists already, and was left as it is",
                path.display()
            ))
            .help("choose another name with --out"));
        }
        let mut file = Replacement::begin(&path)?;
        let (map, wave) = match &self.file {
            Some(level) => self.map_table(level, &path)?,
            None => (include_str!("example.toml").to_owned(), String::new()),
        };
        let text = format!(
            "# `sim-cli check` draws this map as it is understood, and `sim-cli run` plays the siege.\n\
             format = {FORMAT}\ntime_limit = 600 # seconds\n\n{map}\n{}{wave}",
            include_str!("rest.toml")
        );
        Scenario::from_text(&text, &path, &[])?;
        file.write_all(text.as_bytes()).map_err(|cause| file.error(cause))?;
        file.commit_new()?;

        let shown = printable(&path.display().to_string());
        self.output.print(&json!({ "path": path.to_string_lossy() }), || {
            let word = if shown.contains(' ') { format!("\"{shown}\"") } else { shown.clone() };
            format!("Wrote {shown}. Next:\n  sim-cli check {word}\n  sim-cli run {word}")
        })?;
        Ok(Exit::Fine)
    }

    /// The `[map]` table for a level, and any line that the wave needs.
    fn map_table(&self, file: &Path, scenario: &Path) -> Result<(String, String)> {
        let format = Format::of(file)?;
        let levels = if format == Format::Ldtk { levels::level_names(file)? } else { Vec::new() };
        let level = self.level.as_deref().or(levels.first().map(String::as_str));
        let legend = Legend::default();
        let read =
            |symbols| levels::read(file, level, symbols, &[], &legend).map_err(Error::without_key);
        let (plain, mut names) = read(None)?;
        names.truncate(MOST_NAMES);
        let symbols = guess::symbols(format, &names, plain.kinds().len() as u64);
        let (drawing, _) =
            if symbols.is_empty() { (plain, Vec::new()) } else { read(Some(&symbols))? };

        let mut lines =
            vec!["[map]".to_owned(), format!("file = {}", quoted(&relative(file, scenario)?))];
        if let Some(level) = level {
            let all = printable(&suggest::list(levels.iter().map(String::as_str)));
            lines.push(format!("level = {} # the project has: {all}", quoted(level)));
        }
        lines.extend(symbol_lines(&names, &symbols));
        let placing = placing::place(&drawing).map_err(|error| error.in_file(file))?;
        for (cell, symbol, noun) in placing.overlays {
            terminal::warn(&format!("no {noun} was found in the level, so one is drawn at {cell}"));
            lines.push(format!("\n# No {noun} was found in the level, so one is drawn here. Move it, or name one above."));
            lines.push(format!("[[map.overlays]]\nat = {cell}\nrows = \"{symbol}\""));
        }
        let wave = placing
            .wave_at
            .map(|cell| format!("at = {cell} # rock cuts some S off from the core\n"));
        Ok((lines.join("\n") + "\n", wave.unwrap_or_default()))
    }
}

fn symbol_lines(names: &[Found], symbols: &BTreeMap<String, String>) -> Vec<String> {
    let heading = "\n# The names found in the level. The symbols are guesses, so correct them:\n\
                   # . floor, # rock, S spawn, C core, W wall, or any of [legend]. What is not named is floor.\n\
                   [map.symbols]";
    let line = |found: &Found| {
        let (off, symbol) = symbols.get(&found.name).map_or(("# ", "W"), |symbol| ("", symbol));
        format!("{off}{} = \"{symbol}\" # cells: {}", quoted(&found.name), found.cells)
    };
    std::iter::once(heading.to_owned()).chain(names.iter().map(line)).collect()
}

/// A TOML string on one line, which is safe as a key and in a comment.
fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if crate::phrases::steers(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// The way from the scenario's folder to `file`, so that the two can be moved together.
fn relative(file: &Path, scenario: &Path) -> Result<String> {
    let folder = |path: &Path| {
        let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
        folder.canonicalize().map_err(|cause| Error::new(cause).in_file(path))
    };
    let (from, to) = (folder(scenario)?, folder(file)?.join(file.file_name().unwrap_or_default()));
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let ups = from.components().skip(shared).map(|_| Component::ParentDir);
    // With no more than the root in common, the two will not be moved together.
    let way = if shared > 1 { ups.chain(to.components().skip(shared)).collect() } else { to };
    let way = way.to_str().ok_or_else(|| Error::new("its path is not UTF-8").in_file(file))?;
    Ok(if shared > 1 { way.replace(std::path::MAIN_SEPARATOR, "/") } else { way.to_owned() })
}
