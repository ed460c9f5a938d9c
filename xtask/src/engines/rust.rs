//! The games in plain Rust, which every binding is held to.

use std::process::Command;

use super::binding::{Binding, Result, Site, run};

pub(super) const BINDING: Binding = Binding { name: "rust", player, check, package: |_, _| Ok(()) };

const PACKAGES: [&str; 2] = ["--package=breachwork-game", "--package=breachwork-ids"];

fn player(site: &Site) -> Result<Command> {
    run(site.cargo("build --locked --release --package breachwork-game"))?;
    Ok(Command::new(site.target.join("release/breachwork-game")))
}

fn check(site: &Site) -> Result {
    run(site.cargo("fmt --check").args(PACKAGES))?;
    run(site.cargo("clippy --locked --all-targets").args(PACKAGES).args(["--", "-Dwarnings"]))?;
    run(site.cargo("test --locked").args(PACKAGES))
}
