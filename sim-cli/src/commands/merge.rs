//! `sim-cli merge`.

use std::path::PathBuf;

use clap::ValueHint;

use crate::args::Output;
use crate::sweep::{self, Results};
use crate::{Exit, Result, terminal};

/// Join the shards of a sweep into the CSV file and the page that a single sweep writes
#[derive(Debug, clap::Args)]
pub(super) struct Merge {
    /// The shards' journals, or folders that hold them
    #[arg(value_name = "JOURNAL", required = true, value_hint = ValueHint::AnyPath)]
    journals: Vec<PathBuf>,
    /// The folder for results.csv and report.html
    #[arg(long, value_name = "FOLDER", default_value = "sweep", value_hint = ValueHint::DirPath)]
    out: PathBuf,
    #[command(flatten)]
    output: Output,
}

impl Merge {
    pub(super) fn run(self) -> Result<Exit> {
        let (design, runs) = sweep::merge(&self.journals)?;
        design.warnings.iter().for_each(|warning| terminal::warn(warning));
        let mut results =
            Results { design, resumed: runs.len(), files: Vec::new(), runs, summary: None };
        results.publish(&self.out)?;
        self.output.print(&results, || results.text())?;
        Ok(results.exit())
    }
}
