//! Measurements that need a process to themselves. They are the programs of `src/bin`.

use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use serde_json::Value;

/// Builds and runs one, and returns the JSON that it prints.
pub(crate) fn run(program: &str, arguments: &[&str]) -> Result<Value> {
    let output = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--bin", program])
        .args((!cfg!(debug_assertions)).then_some("--release"))
        .args(["--manifest-path", concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml"), "--"])
        .args(arguments)
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "`{program}` failed");
    Ok(serde_json::from_slice(&output.stdout)?)
}
