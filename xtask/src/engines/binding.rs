//! What each binding provides, and what it is given to work with.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use xshell::{Cmd, Shell};

pub(crate) type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// One way into the library. Each function first installs the tools that it needs.
pub(super) struct Binding {
    /// Its key in the output.
    pub(super) name: &'static str,
    /// Builds, optimised, the program that plays the games of `agents/engines/game`, and returns the
    /// command for it. The name of a game is added to that, and it prints what the Rust one does.
    pub(super) player: fn(&Site) -> Result<Command>,
    /// Runs its linters, its type checker and its tests.
    pub(super) check: fn(&Site) -> Result,
    /// Writes what a user downloads into this folder, which the other bindings share.
    pub(super) package: fn(&Site, &Path) -> Result,
}

/// Where the bindings are built.
pub(super) struct Site {
    /// In `agents/engines`. Every build that it starts goes to `target`.
    pub(super) shell: Shell,
    /// The top of the checkout.
    pub(super) root: PathBuf,
    pub(super) target: PathBuf,
    /// The platform that the C ABI is packaged for, if it is not this one.
    pub(super) triple: Option<String>,
}

impl Site {
    pub(super) fn at(root: &Path) -> Result<Self> {
        let root = std::path::absolute(root)?;
        let (shell, target) = (Shell::new()?, root.join("target/engines"));
        shell.change_dir(root.join("agents/engines"));
        shell.set_var("CARGO_TARGET_DIR", &target);
        Ok(Self { shell, root, target, triple: None })
    }

    /// Cargo, in the shell's folder.
    pub(super) fn cargo(&self, words: &str) -> Cmd<'_> {
        self.shell.cmd(env!("CARGO")).args(words.split_whitespace())
    }
}

/// Runs a command with its output on stderr, which leaves stdout to the JSON.
pub(super) fn run(command: Cmd) -> Result {
    let line = command.to_string();
    eprintln!("$ {line}");
    let status = Command::from(command).stdout(io::stderr()).status();
    match status.map_err(|error| format!("`{line}` cannot be run: {error}"))? {
        status if status.success() => Ok(()),
        status => Err(format!("`{line}` failed, with {status}").into()),
    }
}
