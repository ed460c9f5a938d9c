//! The command line: one module for each command.

mod bench;
mod check;
mod completions;
mod diff;
mod dump;
mod evolve;
mod explain;
mod init;
mod learn;
mod merge;
mod paths;
mod playtest;
mod preview;
mod run;
mod schema;
mod sweep;

use clap::{Parser, Subcommand};

use crate::{Exit, Result};

/// Runs, explains and playtests sieges from scenario files
#[derive(Debug, Parser)]
#[command(name = "sim-cli", bin_name = "sim-cli", version, after_help = EXIT_STATUS)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUS: &str =
    "Exit status: 0 fine; 1 an expectation failed or faults were found; 2 bad input.";

#[derive(Debug, Subcommand)]
enum Command {
    Run(run::Run),
    Explain(explain::Explain),
    Preview(preview::Preview),
    Diff(diff::Diff),
    Bench(bench::Bench),
    Sweep(sweep::Sweep),
    Merge(merge::Merge),
    Evolve(evolve::Evolve),
    Learn(learn::Learn),
    Check(check::Check),
    Init(init::Init),
    Paths(paths::Paths),
    Playtest(playtest::Playtest),
    Schema(schema::Schema),
    Completions(completions::Completions),
}

impl Cli {
    /// Carries out the command.
    pub fn run(self) -> Result<Exit> {
        match self.command {
            Command::Run(command) => command.run(),
            Command::Explain(command) => command.run(),
            Command::Preview(command) => command.run(),
            Command::Diff(command) => command.run(),
            Command::Bench(command) => command.run(),
            Command::Sweep(command) => command.run(),
            Command::Merge(command) => command.run(),
            Command::Evolve(command) => command.run(),
            Command::Learn(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Init(command) => command.run(),
            Command::Paths(command) => command.run(),
            Command::Playtest(command) => command.run(),
            Command::Schema(command) => command.run(),
            Command::Completions(command) => command.run(),
        }
    }
}
