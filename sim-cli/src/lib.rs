//! The inside of `sim-cli`, for its binary, its tests and the benchmarks.
//!
//! This is no promised API: any release may change all of it.

#![doc(hidden)]

pub mod args;
pub mod command_line;
pub mod commands;
pub mod defenders;
pub mod error;
pub mod evolve;
pub mod input;
pub mod learn;
pub mod legend;
pub mod levels;
pub mod map_view;
pub mod measure;
pub mod page;
pub mod paths;
pub mod phrases;
pub mod picture;
pub mod playtest;
pub mod progress;
pub mod replace;
pub mod replay;
pub mod sample;
pub mod scenario;
pub mod siege;
pub mod suggest;
pub mod sweep;
pub mod terminal;

use std::process::ExitCode;

use clap::Parser;

pub use error::{Error, Result};

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// All is well.
    Fine = 0,
    /// An expectation failed, or faults were found.
    Failed = 1,
    /// The input was refused. Returning an [`Error`] gives this too.
    BadInput = 2,
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let cli = match commands::Cli::try_parse() {
        Ok(cli) => cli,
        // It quotes what was typed.
        Err(error) if error.use_stderr() => {
            let (message, colour) = (error.render(), terminal::wants_colour(&std::io::stderr()));
            terminal::note(&if colour { message.ansi().to_string() } else { message.to_string() });
            return ExitCode::from(Exit::BadInput as u8);
        }
        Err(help) => help.exit(),
    };
    let exit = cli.run().unwrap_or_else(|error| {
        terminal::report(&error);
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}
