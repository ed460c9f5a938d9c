//! Which source a figure is of.

use std::path::Path;
use std::process::Command;

const LIBRARIES: [&str; 5] = ["nav", "fields", "tactics", "planner", "agents"];

/// The words that name the checkout's commit on the page. `cargo xtask release` reads them, and
/// accepts only those of a commit with no change to a library on top of it.
pub fn measured(root: &Path) -> String {
    let git = |command: &mut Command| {
        let done = command.current_dir(root).output().ok().filter(|it| it.status.success())?;
        Some(String::from_utf8_lossy(&done.stdout).trim().to_owned())
    };
    let sources = LIBRARIES.map(|name| [format!("{name}/src"), format!("{name}/Cargo.toml")]);
    let commit = git(Command::new("git").args(["rev-parse", "--short=10", "HEAD"]));
    let status = ["status", "--porcelain", "--untracked-files=all", "--"];
    match commit.zip(git(Command::new("git").args(status).args(sources.as_flattened()))) {
        Some((commit, changes)) if changes.is_empty() => format!("at commit `{commit}`"),
        Some((commit, _)) => format!("at commit `{commit}` with uncommitted changes"),
        None => "outside a git checkout".to_owned(),
    }
}
