//! `cargo xtask tools`: the programs that the release checks need besides Rust's own.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fmt};

use xshell::{Shell, cmd};

use crate::Outcome;

/// The workspace's `rust-version`.
const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

const DENY: &str = "cargo-deny";
const DENY_PACKAGE: &str = "cargo-deny=0.19";

/// It reads rustdoc's JSON, so a newer Rust may need a newer one.
const SEMVER: &str = "cargo-semver-checks";
const SEMVER_VERSION: &str = "0.51.0";

/// A tool that is not installed.
#[derive(Debug)]
pub(crate) struct Missing {
    tool: String,
    /// The command that installs it.
    remedy: String,
}

impl Missing {
    /// One that `cargo xtask tools` installs.
    pub(crate) fn new(tool: impl Into<String>) -> Self {
        Self { tool: tool.into(), remedy: "cargo xtask tools".to_owned() }
    }

    pub(crate) fn from_debian(tool: &str, package: &str) -> Self {
        Self { tool: tool.to_owned(), remedy: format!("apt-get install {package}") }
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} is not installed. Run `{}`.", self.tool, self.remedy)
    }
}

impl Error for Missing {}

pub(crate) fn run() -> Outcome {
    let shell = Shell::new()?;
    if cargo_deny().is_err() {
        from_conda(&shell, DENY, &[DENY_PACKAGE.to_owned()])?;
    }
    install_oldest_rust(&shell, &[])?;
    if cargo_semver_checks().is_err() {
        // Optimising it would take far longer than it will ever run.
        let (cargo, root) = (env!("CARGO"), home().join(SEMVER));
        let install =
            cmd!(shell, "{cargo} install --locked --debug --root {root} {SEMVER}@{SEMVER_VERSION}");
        install.env("CARGO_PROFILE_DEV_DEBUG", "false").run()?;
    }
    for path in [cargo_deny()?, oldest_rust()?.join("rustc"), cargo_semver_checks()?] {
        println!("{}", path.display());
    }
    Ok(ExitCode::SUCCESS)
}

pub(crate) fn cargo_deny() -> Result<PathBuf, Missing> {
    find(DENY)
}

pub(crate) fn cargo_semver_checks() -> Result<PathBuf, Missing> {
    find(SEMVER)
}

/// The folder of its `cargo` and `rustc`.
pub(crate) fn oldest_rust() -> Result<PathBuf, Missing> {
    let bin = home().join(oldest_rust_folder()).join("bin");
    program(&bin, "rustc").map(|_| bin).ok_or(Missing::new(format!("Rust {OLDEST_RUST}")))
}

/// The same, installed first if it lacks any of these targets.
pub(crate) fn install_oldest_rust(
    shell: &Shell,
    targets: &[&str],
) -> Result<PathBuf, Box<dyn Error>> {
    let libraries = home().join(oldest_rust_folder()).join("lib/rustlib");
    if oldest_rust().is_err() || !targets.iter().all(|target| libraries.join(target).exists()) {
        let names =
            targets.iter().map(|target| format!("rust-std-{target}")).chain(["rust".into()]);
        let packages: Vec<_> = names.map(|name| format!("{name}={OLDEST_RUST}")).collect();
        from_conda(shell, &oldest_rust_folder(), &packages)?;
    }
    Ok(oldest_rust()?)
}

/// The folder of a package of conda-forge, such as `cmake=3`, which is installed if it is not there.
pub(crate) fn install(shell: &Shell, package: &str) -> Result<PathBuf, Box<dyn Error>> {
    install_in(shell, &package.replace('=', "-"), &[package.to_owned()])
}

/// The folder of a `cargo` and a `rustc` that build for this target.
pub(crate) fn install_cross_rust(shell: &Shell, target: &str) -> Result<PathBuf, Box<dyn Error>> {
    let packages = [format!("rust={OLDEST_RUST}"), format!("rust-std-{target}={OLDEST_RUST}")];
    Ok(install_in(shell, &format!("rust-{OLDEST_RUST}-{target}"), &packages)?.join("bin"))
}

fn install_in(shell: &Shell, folder: &str, packages: &[String]) -> Result<PathBuf, Box<dyn Error>> {
    // An install that was cut short leaves the folder, but not this.
    let mark = home().join(folder).join("installed");
    if !mark.exists() {
        shell.remove_path(home().join(folder))?;
        from_conda(shell, folder, packages)?;
        shell.write_file(mark, "")?;
    }
    Ok(home().join(folder))
}

fn oldest_rust_folder() -> String {
    format!("rust-{OLDEST_RUST}")
}

/// Our own copy, or else one on the `PATH`.
pub(crate) fn find(name: &str) -> Result<PathBuf, Missing> {
    let path = env::var_os("PATH").unwrap_or_default();
    let mut folders = [home().join(name).join("bin")].into_iter().chain(env::split_paths(&path));
    folders.find_map(|folder| program(&folder, name)).ok_or(Missing::new(name))
}

fn program(folder: &Path, name: &str) -> Option<PathBuf> {
    Some(folder.join(format!("{name}{}", env::consts::EXE_SUFFIX))).filter(|path| path.is_file())
}

/// Outside the checkout, so that every clone shares them and `cargo clean` leaves them.
pub(crate) fn home() -> PathBuf {
    let default = || env::home_dir().unwrap_or_default().join(".cache");
    env::var_os("XDG_CACHE_HOME").map_or_else(default, PathBuf::from).join("breachwork")
}

pub(crate) fn from_conda(
    shell: &Shell,
    folder: &str,
    packages: &[String],
) -> Result<(), Box<dyn Error>> {
    let hint = "micromamba is not on the PATH. It installs tools from conda-forge: see \
                https://mamba.readthedocs.io";
    let micromamba = find("micromamba").map_err(|_| hint)?;
    let prefix = home().join(folder);
    let create = cmd!(shell, "{micromamba} create --yes --quiet -p {prefix} -c conda-forge");
    Ok(create.args(packages).ignore_stdout().run()?)
}
