//! `cargo xtask soak`: the long versions of the property tests, and an hour of game time.

use std::path::Path;
use std::process::ExitCode;

use xshell::{Shell, cmd};

use crate::Outcome;

/// For each property test, unless `PROPTEST_CASES` says otherwise.
const CASES: &str = "2000";

pub(crate) fn run(root: &Path) -> Outcome {
    let (shell, cargo) = (Shell::new()?, env!("CARGO"));
    shell.change_dir(root);
    shell.set_var("PROPTEST_CASES", std::env::var_os("PROPTEST_CASES").unwrap_or(CASES.into()));
    // The test profile is optimised, and keeps the checks for overflow.
    cmd!(shell, "{cargo} test --all-features --tests").run()?;
    cmd!(shell, "{cargo} test --all-features --test it -- --ignored --show-output soak::").run()?;
    Ok(ExitCode::SUCCESS)
}
