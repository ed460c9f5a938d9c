//! Godot itself, and the linter of its scripts.

use std::env;
use std::path::{Path, PathBuf};

use xshell::{Cmd, Shell, cmd};

use super::super::binding::{Result, run};
use crate::tools;

const GDTOOLKIT: &str = "gdtoolkit==4.5.0";

/// The first suite of Debian that has Godot 4.
const SOURCE: &str = "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] \
                      http://deb.debian.org/debian forky main\n";

/// Godot with no window, in a project: the program that `GODOT` names, or else Debian's.
pub(super) fn godot<'a>(shell: &'a Shell, project: &Path) -> Result<Cmd<'a>> {
    let program = match env::var_os("GODOT") {
        Some(path) => shell.cmd(path),
        None => {
            let root = unpacked(shell).map_err(|error| {
                format!(
                    "{error}\nOther than on Debian for x86-64, set GODOT to the path of Godot 4.6."
                )
            })?;
            // It needs a newer C library than this system may have, so it is run by that one's loader.
            let libraries = root.join("usr/lib/x86_64-linux-gnu");
            let path = env::join_paths([&libraries, &libraries.join("pulseaudio")])?;
            cmd!(
                shell,
                "{libraries}/ld-linux-x86-64.so.2 --library-path {path} {root}/usr/bin/godot"
            )
        }
    };
    Ok(program.args(["--headless", "--path"]).arg(project))
}

/// Downloads it with all that it needs, and unpacks that. Nothing is installed, and the system's own lists of
/// packages are neither read nor changed.
fn unpacked(shell: &Shell) -> Result<PathBuf> {
    let root = tools::home().join("godot-4");
    if root.exists() {
        return Ok(root);
    }
    let apt = tools::home().join("godot-4.partial");
    shell.remove_path(&apt)?;
    for folder in ["lists/partial", "archives/partial", "none"] {
        shell.create_dir(apt.join(folder))?;
    }
    shell.write_file(apt.join("sources.list"), SOURCE)?;
    shell.write_file(apt.join("status"), "")?;
    let places = [
        ("Etc::SourceList", "sources.list"),
        ("Etc::SourceParts", "none"),
        ("State::Lists", "lists"),
        ("State::Status", "status"),
        ("Cache", ""),
    ];
    let options = &places.map(|(key, name)| format!("-oDir::{key}={}", apt.join(name).display()));
    let apt_get = || cmd!(shell, "apt-get -qq -oDebug::NoLocking=true {options...}");
    run(apt_get().args(["update", "--error-on=any"]))?;
    run(apt_get().args(["install", "--download-only", "--no-install-recommends", "godot"]))?;
    let unpacking = apt.join("root");
    for package in shell.read_dir(apt.join("archives"))? {
        if package.extension().is_some_and(|it| it == "deb") {
            cmd!(shell, "dpkg-deb --extract {package} {unpacking}").quiet().run()?;
        }
    }
    std::fs::rename(unpacking, &root)?;
    shell.remove_path(apt)?;
    Ok(root)
}

/// The folder of `gdlint` and `gdformat`.
pub(super) fn gdtoolkit(shell: &Shell) -> Result<PathBuf> {
    let home = tools::home().join(GDTOOLKIT.replace("==", "-"));
    if !home.join("bin/gdlint").exists() {
        run(cmd!(shell, "python3 -m venv {home}"))?;
        run(cmd!(shell, "{home}/bin/pip install --quiet {GDTOOLKIT}"))?;
    }
    Ok(home.join("bin"))
}
