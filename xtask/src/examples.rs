//! `cargo xtask examples`: runs every example, those on other engines too.

use std::path::Path;
use std::process::ExitCode;

use cargo_metadata::MetadataCommand;
use xshell::{Shell, cmd};

use crate::Outcome;

pub(crate) fn run(root: &Path) -> Outcome {
    let (shell, cargo) = (Shell::new()?, env!("CARGO"));
    for workspace in [root.to_owned(), root.join("xtask/peers")] {
        shell.change_dir(&workspace);
        for package in MetadataCommand::new().current_dir(&workspace).no_deps().exec()?.packages {
            for example in package.targets.iter().filter(|target| target.is_example()) {
                let (package, name) = (package.name.as_str(), &example.name);
                let features = example.required_features.join(",");
                cmd!(
                    shell,
                    "{cargo} run --quiet -p {package} --example {name} --features={features}"
                )
                .run()?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
