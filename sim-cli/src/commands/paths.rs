//! `sim-cli paths`.

use std::path::PathBuf;

use clap::ValueHint;

use crate::args::Output;
use crate::paths::Script;
use crate::{Exit, Result, terminal};

/// Run the queries of a Moving AI or dynamic .scen file, and check their lengths
#[derive(Debug, clap::Args)]
pub(super) struct Paths {
    /// The queries; their map or patches lie in the same folder
    #[arg(value_name = "FILE.scen", value_hint = ValueHint::FilePath)]
    path: PathBuf,
    #[command(flatten)]
    output: Output,
}

impl Paths {
    pub(super) fn run(self) -> Result<Exit> {
        let outcome = Script::load(&self.path)?.run()?;
        outcome.faults().for_each(|fault| terminal::note(&fault));
        self.output.print(&outcome, || outcome.to_string())?;
        Ok(if outcome.is_right() { Exit::Fine } else { Exit::Failed })
    }
}
