//! Programs built as a user builds them: from today's source, and from that of our own 0.1.0.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// What the tables call the first release, and its commit.
pub(crate) const FIRST: &str = "our 0.1.0";
const FIRST_COMMIT: &str = "4af729bb0d2adf776ba49c21fae761138e0a7be1";

/// The source of one release.
pub(crate) struct Release {
    root: PathBuf,
}

impl Release {
    pub(crate) fn today() -> Self {
        Self { root: ROOT.into() }
    }

    /// Unpacks it from the history into the target folder, and adds `bin/routes.rs` to its programs.
    /// `None` if the checkout does not have that commit.
    pub(crate) fn first() -> Result<Option<Self>> {
        let archive =
            Command::new("git").args(["archive", FIRST_COMMIT]).current_dir(ROOT).output();
        let Some(archive) = archive.ok().filter(|it| it.status.success()) else {
            eprintln!("Leaving out {FIRST}: this checkout does not have commit {FIRST_COMMIT}");
            return Ok(None);
        };
        let release = Self { root: Path::new(ROOT).join("target/first-release") };
        let tar = release.write("source.tar", &archive.stdout)?;
        output(Command::new("tar").arg("-xf").arg(tar).current_dir(&release.root))?;
        release.write("sim-cli/src/bin/routes.rs", include_bytes!("bin/routes.rs"))?;
        Ok(Some(release))
    }

    /// Builds a program of the `sim-cli` package, and returns where it lies.
    pub(crate) fn build(&self, program: &str) -> Result<PathBuf> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--release", "--locked", "--target-dir", "target"]);
        cargo.args(["--package", "breachwork-sim-cli", "--bin", program]);
        output(cargo.current_dir(&self.root))?;
        let name = format!("{program}{}", std::env::consts::EXE_SUFFIX);
        Ok(self.root.join("target/release").join(name))
    }

    /// A file that is unchanged is left alone, so that nothing is built again.
    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.root.join(name);
        if !fs::read(&path).is_ok_and(|old| old == bytes) {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(&path, bytes).with_context(|| path.display().to_string())?;
        }
        Ok(path)
    }
}

/// Runs a command that must succeed, and returns what it prints.
pub(crate) fn output(command: &mut Command) -> Result<Vec<u8>> {
    let done = command.stderr(Stdio::inherit()).output().with_context(|| format!("{command:?}"))?;
    ensure!(done.status.success(), "{command:?} failed");
    Ok(done.stdout)
}
