//! `cargo xtask examples`: runs every example, those on other engines too.

use std::path::Path;
use std::process::ExitCode;

use cargo_metadata::Message;
use xshell::{Shell, cmd};

use crate::Outcome;

pub(crate) fn run(root: &Path) -> Outcome {
    let (shell, cargo) = (Shell::new()?, env!("CARGO"));
    // With these flags, the first are the very programs that the tests have built.
    for (folder, packages) in [(".", "--workspace"), ("xtask/peers", "--package=engines")] {
        shell.change_dir(root.join(folder));
        let build = cmd!(shell, "{cargo} build --locked {packages} --all-features --examples");
        let messages = build.arg("--message-format=json-render-diagnostics").read()?;
        for message in Message::parse_stream(messages.as_bytes()) {
            if let Message::CompilerArtifact(built) = message?
                && let Some(program) = built.executable.filter(|_| built.target.is_example())
            {
                cmd!(shell, "{program}").run()?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
