//! What the checks know of the checkout.

use std::path::{Path, PathBuf};

use cargo_metadata::{MetadataCommand, Package};
use xshell::{Cmd, Shell, cmd};

use super::Result;

pub(super) struct Workspace {
    /// In the root. Every build that it starts, anywhere, shares one target folder.
    pub(super) shell: Shell,
    pub(super) root: PathBuf,
    pub(super) target: PathBuf,
    pub(super) published: Vec<Package>,
}

impl Workspace {
    pub(super) fn at(root: &Path) -> Result<Self> {
        let metadata = MetadataCommand::new().current_dir(root).no_deps().exec()?;
        let (root, target) = (metadata.workspace_root.into(), metadata.target_directory.into());
        let shell = Shell::new()?;
        shell.change_dir(&root);
        shell.set_var("CARGO_TARGET_DIR", &target);
        let published = metadata.packages.into_iter().filter(|it| it.publish.is_none()).collect();
        Ok(Self { shell, root, target, published })
    }

    /// The crates whose API is promised.
    pub(super) fn libraries(&self) -> impl Iterator<Item = &Package> {
        self.published.iter().filter(|package| !package.targets.iter().any(|it| it.is_bin()))
    }

    /// `-p NAME` for each of them.
    pub(super) fn library_flags(&self) -> Vec<&str> {
        self.libraries().flat_map(|package| ["-p", package.name.as_str()]).collect()
    }

    pub(super) fn cargo(&self, words: &str) -> Cmd<'_> {
        self.shell.cmd(env!("CARGO")).args(words.split_whitespace())
    }

    /// Cargo for another project. With the profile that they have here, dependencies that are built
    /// already are used again.
    pub(super) fn cargo_outside(&self, words: &str) -> Cmd<'_> {
        self.cargo(words).env("CARGO_INCREMENTAL", "0").env("CARGO_PROFILE_DEV_DEBUG", "false")
    }

    /// The files that are or could be committed under a path, from the root and with `/`.
    pub(super) fn files(&self, path: &str) -> Result<Vec<String>> {
        let listing =
            cmd!(self.shell, "git ls-files -z --cached --others --exclude-standard -- {path}")
                .read()?;
        let files = listing.split_terminator('\0').filter(|file| self.shell.path_exists(file));
        Ok(files.map(String::from).collect())
    }

    /// The tag of the newest release.
    pub(super) fn last_release(&self) -> Result<Option<String>> {
        let tags = cmd!(self.shell, "git tag --list v[0-9]* --sort=-version:refname").read()?;
        Ok(tags.lines().next().map(String::from))
    }
}

/// The folder of a crate, which is its name without the prefix.
pub(super) fn short_name(package: &Package) -> &str {
    package.name.trim_start_matches("breachwork-")
}

/// A repository of one library, `breachwork-nav`, with this source.
#[cfg(test)]
pub(super) fn toy(source: &str) -> (xshell::TempDir, Workspace) {
    let shell = Shell::new().unwrap();
    let folder = shell.create_temp_dir().unwrap();
    shell.change_dir(folder.path());
    let manifest = "package = { name = 'breachwork-nav', version = '0.1.0', edition = '2024' }";
    for (path, text) in [
        ("Cargo.toml", "workspace = { members = ['nav'], resolver = '3' }"),
        ("Cargo.lock", "version = 4"),
        (".gitignore", "target/"),
        ("nav/Cargo.toml", manifest),
        ("nav/src/lib.rs", source),
    ] {
        shell.write_file(path, text).unwrap();
    }
    cmd!(shell, "git init --quiet").quiet().run().unwrap();
    let mut workspace = Workspace::at(folder.path()).unwrap();
    // Whatever the environment says, this crate must not be built over its namesake.
    workspace.target = folder.path().join("target");
    workspace.shell.set_var("CARGO_TARGET_DIR", &workspace.target);
    (folder, workspace)
}
