//! `cargo xtask picture`: redraws the animation that the README shows.

use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use crate::Outcome;

const SCENARIO: &str = "sim-cli/scenarios/keep.toml";
const PICTURE: &str = "docs/siege.gif";

/// Everyone who opens the README downloads it.
const MOST_BYTES: u64 = 1_500_000;

pub(crate) fn run(root: &Path) -> Outcome {
    let status = Command::new(env!("CARGO"))
        .current_dir(root)
        .args(["run", "--package", "breachwork-sim-cli", "--"])
        .args(["run", SCENARIO, "--picture", PICTURE])
        .stdout(Stdio::null())
        .status()?;
    if !status.success() {
        return Err(format!("sim-cli failed on {SCENARIO} ({status})").into());
    }
    let bytes = root.join(PICTURE).metadata()?.len();
    println!("{PICTURE}: {bytes} bytes, of at most {MOST_BYTES}");
    Ok(if bytes <= MOST_BYTES { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
