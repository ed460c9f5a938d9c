//! `sim-cli init`.

mod draft;
mod guess;
mod placing;
mod report;
mod words;

use std::io::Write as _;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use serde_json::json;

use crate::args::Output;
use crate::map_view::MapView;
use crate::phrases::printable;
use crate::replace::Replacement;
use crate::scenario::{FORMAT, Scenario};
use crate::{Error, Exit, Result, terminal};
use draft::Draft;

/// Write a commented scenario that runs, for a level of your own or an example
#[derive(Debug, clap::Args)]
pub(super) struct Init {
    /// A .tmx, .tmj, .json, .ldtk, .csv, .png, .txt or .map file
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
        let draft =
            self.file.as_ref().map(|it| Draft::new(it, self.level.as_deref())).transpose()?;
        let text = scenario_text(draft.as_ref(), &path)?;
        let scenario = Scenario::from_text(&text, &path, &[])?;
        file.write_all(text.as_bytes()).map_err(|cause| file.error(cause))?;
        file.commit_new()?;

        let warnings = draft.iter().flat_map(|it| &it.warnings).chain(&scenario.warnings);
        let warnings: Vec<&String> = warnings.collect();
        let value = json!({
            "path": path.to_string_lossy(),
            "rows": scenario.level.rows(),
            "guesses": draft.as_ref().map(report::guesses_json).unwrap_or_default(),
            "unnamed": draft.as_ref().map(report::unsure_json).unwrap_or_default(),
            "warnings": warnings,
        });
        self.output.print(&value, || {
            let shown = printable(&path.display().to_string());
            let word = if shown.contains(' ') { format!("\"{shown}\"") } else { shown.clone() };
            let map = MapView::for_stdout(&scenario.level);
            let understood =
                draft.as_ref().map(|it| format!("{}\n{}\n", map.render(), report::for_people(it)));
            let picture = if map.scale() == [1, 1] { "" } else { " --picture map.png" };
            format!(
                "{}Wrote {shown}. Next:\n  sim-cli check {word}{picture}\n  sim-cli run {word}",
                understood.unwrap_or_default()
            )
        })?;
        // Last, so that a large map does not push them off the screen.
        warnings.iter().for_each(|warning| terminal::warn(warning));
        Ok(Exit::Fine)
    }
}

fn scenario_text(draft: Option<&Draft>, path: &Path) -> Result<String> {
    let map =
        draft.map_or(Ok(include_str!("example.toml").to_owned()), |draft| draft.table(path))?;
    let start = draft.and_then(|draft| draft.placing.wave_at);
    let wave = start.map(|cell| format!("at = {cell} # rock cuts some S off from the core\n"));
    Ok(format!(
        "# `sim-cli check` draws this map as it is understood, and `sim-cli run` plays the siege.\n\
         format = {FORMAT}\ntime_limit = 600 # seconds\n\n{map}\n{}{}",
        include_str!("rest.toml"),
        wave.unwrap_or_default()
    ))
}
