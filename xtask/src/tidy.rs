//! `cargo xtask tidy`: the rules of the workspace that the compiler does not check.

mod layers;
mod layout;
mod purity;
mod rings;

use std::path::Path;
use std::process::ExitCode;

use xshell::{Shell, cmd};

use crate::Outcome;

/// A crate may depend only on those before it.
const CRATES: [&str; 7] = ["nav", "fields", "tactics", "planner", "agents", "sim-cli", "xtask"];

const LIBRARIES: &[&str] = CRATES.split_at(5).0;

pub(crate) fn run(root: &Path) -> Outcome {
    let shell = Shell::new()?;
    shell.change_dir(root);
    let listing = cmd!(shell, "git ls-files -z --cached --others --exclude-standard").read()?;
    let mut faults = layers::check(root)?;
    for path in listing.split_terminator('\0').filter(|path| shell.path_exists(path)) {
        faults.extend(layout::check(path));
        if purity::applies_to(path) {
            faults.extend(purity::check(path, &shell.read_file(path)?));
        }
    }
    let roots =
        CRATES.iter().flat_map(|name| ["lib", "main"].map(|it| format!("{name}/src/{it}.rs")));
    for root in roots.filter(|root| shell.path_exists(root)) {
        faults.extend(rings::check(&root, &|path| shell.read_file(path).ok())?);
    }
    faults.dedup();
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
