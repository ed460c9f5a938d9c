//! The inside of `sim-cli`, for its binary, its tests and the benchmarks.
//!
//! This is no promised API: any release may change all of it.

#![doc(hidden)]

pub mod args;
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
pub mod paths;
pub mod phrases;
pub mod picture;
pub mod playtest;
pub mod plot;
pub mod progress;
pub mod replace;
pub mod replay;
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
    let exit = commands::Cli::parse().run().unwrap_or_else(|error| {
        terminal::report(&error);
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}
