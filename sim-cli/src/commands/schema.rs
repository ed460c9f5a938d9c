//! `sim-cli schema`.

use crate::args::Output;
use crate::{Exit, Result, scenario};

/// Print the JSON Schema of a scenario, for an editor to complete and check keys with
#[derive(Debug, clap::Args)]
pub(super) struct Schema {
    #[command(flatten)]
    output: Output,
}

impl Schema {
    pub(super) fn run(self) -> Result<Exit> {
        let schema = scenario::schema();
        self.output.print(schema, || format!("{schema:#}"))?;
        Ok(Exit::Fine)
    }
}
