//! The checks that run one tool over the checkout.

use std::process::ExitCode;

use xshell::cmd;

use super::{Result, Workspace, none_of};
use crate::{cross, examples, tidy, tools};

const MANIFESTS: [&str; 2] = ["Cargo.toml", "xtask/peers/Cargo.toml"];

pub(super) fn committed(workspace: &Workspace) -> Result {
    none_of(cmd!(workspace.shell, "git status --short").read()?.lines().map(String::from))
}

pub(super) fn format(workspace: &Workspace) -> Result {
    for manifest in MANIFESTS {
        workspace.cargo("fmt --all --check --manifest-path").arg(manifest).run()?;
    }
    Ok(())
}

pub(super) fn layering(workspace: &Workspace) -> Result {
    let tidy = tidy::run(&workspace.root)? == ExitCode::SUCCESS;
    none_of((!tidy).then(|| "`cargo xtask tidy` found the faults above".to_owned()))
}

pub(super) fn dependencies(workspace: &Workspace) -> Result {
    let deny = tools::cargo_deny()?;
    Ok(cmd!(
        workspace.shell,
        "{deny} --locked check --config xtask/deny.toml licenses bans sources"
    )
    .run()?)
}

pub(super) fn clippy(workspace: &Workspace) -> Result {
    for manifest in MANIFESTS {
        let clippy = workspace.cargo("clippy --locked --workspace --all-targets --all-features");
        clippy.args(["--manifest-path", manifest, "--", "-D", "warnings"]).run()?;
    }
    Ok(())
}

pub(super) fn docs(workspace: &Workspace) -> Result {
    let doc = workspace.cargo("doc --locked --no-deps --all-features");
    Ok(doc.args(workspace.library_flags()).env("RUSTDOCFLAGS", "-D warnings").run()?)
}

pub(super) fn tests(workspace: &Workspace) -> Result {
    Ok(workspace.cargo("test --locked --workspace --all-features --no-fail-fast").run()?)
}

pub(super) fn examples(workspace: &Workspace) -> Result {
    examples::run(&workspace.root).map(drop)
}

/// CI runs the same tests in Chromium.
pub(super) fn firefox(workspace: &Workspace) -> Result {
    let shell = &workspace.shell;
    workspace.cargo("build --locked --package breachwork-sim-cli").run()?;
    cmd!(shell, "npm --prefix sim-cli/web ci --no-audit --no-fund").run()?;
    let tests = cmd!(shell, "npm --prefix sim-cli/web run test:firefox");
    Ok(tests.env("SIM_CLI", workspace.target.join("debug/sim-cli")).run()?)
}

/// Git ignores these files, so no other check would see them.
pub(super) fn snapshots(workspace: &Workspace) -> Result {
    let pending =
        cmd!(workspace.shell, "git ls-files --others -- *.snap.new *.pending-snap").read()?;
    none_of(pending.lines().map(String::from))
}

/// One crate to a command, since Cargo would otherwise merge their features.
pub(super) fn features(workspace: &Workspace) -> Result {
    for library in workspace.libraries() {
        for feature in std::iter::once("").chain(library.features.keys().map(String::as_str)) {
            let clippy = workspace.cargo("clippy --locked --no-default-features");
            clippy
                .args(["-p", &library.name, "--features", feature, "--", "-D", "warnings"])
                .run()?;
        }
    }
    Ok(())
}

pub(super) fn oldest(workspace: &Workspace) -> Result {
    let bin = tools::oldest_rust()?;
    let (cargo, libraries) = (bin.join("cargo"), &workspace.library_flags());
    for features in ["--no-default-features", "--all-features"] {
        let check = cmd!(workspace.shell, "{cargo} check --locked {features} {libraries...}");
        check.env("RUSTC", bin.join("rustc")).run()?;
    }
    Ok(())
}

pub(super) fn targets(workspace: &Workspace) -> Result {
    let agree = cross::check(&workspace.root)? == ExitCode::SUCCESS;
    none_of((!agree).then(|| "`cargo xtask cross` found the hashes above".to_owned()))
}
