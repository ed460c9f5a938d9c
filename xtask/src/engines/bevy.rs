//! The Bevy plugin.

use std::path::Path;
use std::process::Command;

use super::binding::{Binding, Result, Site, run};
use super::bundle;
use super::native::VERSION;

pub(super) const BINDING: Binding = Binding { name: "bevy", player, check, package };

const LIBRARIES: [&str; 5] = ["nav", "fields", "tactics", "planner", "agents"];

fn player(site: &Site) -> Result<Command> {
    let _inside = site.shell.push_dir("bevy");
    run(site.cargo("build --locked --release --package breachwork-bevy-player"))?;
    Ok(Command::new(site.target.join("release/breachwork-bevy-player")))
}

pub(super) fn lint(site: &Site) -> Result {
    let _inside = site.shell.push_dir("bevy");
    run(site.cargo("fmt --check --package breachwork-bevy --package breachwork-bevy-player"))
}

fn check(site: &Site) -> Result {
    lint(site)?;
    let _inside = site.shell.push_dir("bevy");
    run(site.cargo("clippy --locked --workspace --all-targets -- -Dwarnings"))?;
    run(site.cargo("test --locked"))
}

/// The source of the plugin and of the libraries under it, laid out as in the checkout.
fn package(site: &Site, into: &Path) -> Result {
    let (staging, name) = (site.shell.create_temp_dir()?, format!("breachwork-bevy-{VERSION}"));
    let top = staging.path().join(&name);
    for library in LIBRARIES {
        bundle::copy(site, &format!("../../{library}"), &top.join(library))?;
    }
    site.shell.remove_path(top.join("agents/engines"))?;
    bundle::copy(site, "bevy", &top.join("agents/engines/bevy"))?;
    let manifest = site.shell.read_file(site.root.join("Cargo.toml"))?;
    site.shell.write_file(top.join("Cargo.toml"), of_libraries_alone(&manifest))?;
    bundle::add_papers(site, "bevy.md", &top)?;
    {
        let _inside = site.shell.push_dir(top.join("agents/engines/bevy"));
        site.cargo("metadata --locked --format-version 1").ignore_stdout().quiet().run()?;
    }
    bundle::pack(site, staging.path(), &name, &into.join(format!("{name}.tar.gz")))
}

fn of_libraries_alone(manifest: &str) -> String {
    let lines = manifest.lines().filter(|line| !line.starts_with("default-members"));
    let members = format!("members = {LIBRARIES:?}");
    lines
        .flat_map(|line| [if line.starts_with("members") { &members } else { line }, "\n"])
        .collect()
}
