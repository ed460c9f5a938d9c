//! `sim-cli completions`.

use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use super::Cli;
use crate::args::Output;
use crate::{Exit, Result};

/// Print the script that makes a shell complete commands and flags
#[derive(Debug, clap::Args)]
pub(super) struct Completions {
    /// The shell to write it for
    shell: Shell,
    #[command(flatten)]
    output: Output,
}

impl Completions {
    pub(super) fn run(self) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "sim-cli", &mut script);
        let script = String::from_utf8_lossy(&script);
        let value = json!({ "shell": self.shell.to_string(), "script": script });
        self.output.print(&value, || script.into_owned())?;
        Ok(Exit::Fine)
    }
}
