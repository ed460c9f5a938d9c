//! `sim-cli check`.

use serde_json::json;

use crate::args::{Output, ScenarioArgs};
use crate::{Exit, Result};

/// Read a scenario, draw its map as understood, and warn of likely mistakes
#[derive(Debug, clap::Args)]
pub(super) struct Check {
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    output: Output,
}

impl Check {
    pub(super) fn run(self) -> Result<Exit> {
        let scenario = self.scenario.load()?;
        let rows = scenario.level.rows();
        let value = json!({ "rows": rows, "warnings": scenario.warnings });
        self.output.print(&value, || rows.join("\n"))?;
        Ok(Exit::Fine)
    }
}
