//! `cargo xtask bench`: hands over to the workspace that holds the peers.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

use crate::Outcome;

pub(crate) fn run(root: &Path, arguments: &[OsString]) -> Outcome {
    let status = Command::new(env!("CARGO"))
        .args(["run", "--release", "--bin", "peers", "--manifest-path"])
        .arg(root.join("xtask/peers/Cargo.toml"))
        .arg("--")
        .args(arguments)
        .status()?;
    Ok(status.code().map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8)))
}
