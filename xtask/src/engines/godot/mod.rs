//! The Godot add-on. It is tried as a user has it: unpacked into a project outside the checkout.

mod programs;

use std::env::consts;
use std::path::{Path, PathBuf};
use std::process::Command;

use xshell::cmd;

use self::programs::{gdtoolkit, godot};
use super::binding::{Binding, Result, Site, run};
use super::bundle;
use super::native::VERSION;

pub(super) const BINDING: Binding = Binding { name: "godot", player, check, package };

const PAGE: &str = "godot.md";

fn player(site: &Site) -> Result<Command> {
    let project = site.target.join("godot-player");
    let godot = godot(&site.shell, &project)?;
    site.shell.remove_path(&project)?;
    install(site, &project)?;
    bundle::copy(site, "godot/player", &project)?;
    site.shell.write_file(project.join("project.godot"), "config_version=5\n")?;
    list_extension(site, &project)?;
    Ok(godot.args(["--script", "play.gd", "--"]).into())
}

pub(super) fn lint(site: &Site) -> Result {
    let (bin, outside) = (gdtoolkit(&site.shell)?, site.shell.create_temp_dir()?);
    let _inside = site.shell.push_dir("godot");
    run(site.cargo("fmt --check"))?;
    let manual = write_manual(site, outside.path())?;
    run(cmd!(site.shell, "{bin}/gdlint . {manual}"))?;
    run(cmd!(site.shell, "{bin}/gdformat --check . {manual}"))
}

fn check(site: &Site) -> Result {
    lint(site)?;
    let outside = site.shell.create_temp_dir()?;
    let project = outside.path();
    let importer = godot(&site.shell, project)?;
    {
        let _inside = site.shell.push_dir("godot");
        // In the profile of the build, so that Godot's bindings are generated only once.
        run(site.cargo("clippy --locked --release --all-targets -- -Dwarnings"))?;
    }
    install(site, project)?;
    bundle::copy(site, "godot/demo", project)?;
    bundle::copy(site, "godot/tests", &project.join("tests"))?;
    bundle::copy(site, "godot/player", &project.join("player"))?;
    bundle::put(site, &project.join("tests/override.cfg"), project)?;
    write_manual(site, project)?;
    list_extension(site, project)?;
    run(importer.arg("--import"))?;
    run(godot(&site.shell, project)?.args(["--fixed-fps", "60", "--script", "tests/run.gd"]))
}

/// Puts the page's scripts in a project, and returns their folder.
fn write_manual(site: &Site, project: &Path) -> Result<PathBuf> {
    let folder = project.join("manual");
    for (number, script) in (1..).zip(bundle::code(site, PAGE, "gdscript")?) {
        site.shell.write_file(folder.join(format!("{number}.gd")), script)?;
    }
    Ok(folder)
}

/// The add-on, and the demo with the add-on in it. Each holds this platform's library alone, so those of
/// several platforms can be unpacked over one another.
fn package(site: &Site, into: &Path) -> Result {
    let staging = site.shell.create_temp_dir()?;
    let demo = staging.path().join("breachwork-demo");
    install(site, &demo)?;
    bundle::copy(site, "godot/demo", &demo)?;
    for (name, folder) in [("godot", demo.join("addons")), ("godot-demo", demo)] {
        let archive = into.join(format!("breachwork-{name}-{VERSION}-{}.zip", platform()));
        run(cmd!(site.shell, "python3 -m zipfile --create {archive} {folder}"))?;
    }
    Ok(())
}

fn build(site: &Site) -> Result<PathBuf> {
    let _inside = site.shell.push_dir("godot");
    run(site.cargo("build --locked --release"))?;
    let name = format!("{}breachwork_godot{}", consts::DLL_PREFIX, consts::DLL_SUFFIX);
    Ok(site.target.join("release").join(name))
}

/// As `breachwork.gdextension` names it.
fn platform() -> String {
    format!("{}-{}", consts::OS, consts::ARCH)
}

fn install(site: &Site, project: &Path) -> Result {
    let addon = project.join("addons/breachwork");
    bundle::copy(site, "godot/addon", &addon)?;
    bundle::put(site, &build(site)?, &addon.join("bin").join(platform()))?;
    bundle::put(site, &site.root.join("docs/godot.png"), &addon)?;
    bundle::add_papers(site, PAGE, &addon)
}

/// The editor writes this list when it first opens a project. Without it no extension is loaded.
fn list_extension(site: &Site, project: &Path) -> Result {
    let list = project.join(".godot/extension_list.cfg");
    Ok(site.shell.write_file(list, "res://addons/breachwork/breachwork.gdextension\n")?)
}
