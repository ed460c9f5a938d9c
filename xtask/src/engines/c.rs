//! The C package. Its programs are built as a user's are: outside the checkout, by `find_package`.

use std::path::{Path, PathBuf};
use std::process::Command;

use xshell::cmd;

use super::binding::{Binding, Result, Site, run};
use super::bundle;
use super::native::{Native, VERSION};
use crate::tools;

pub(super) const BINDING: Binding = Binding { name: "c", player, check, package };

const PAGE: &str = "c.md";

/// The page's blocks of code, and the files that it says to put them in.
const EXAMPLE: [(&str, &str); 3] =
    [("cmake", "CMakeLists.txt"), ("c", "keep.c"), ("cpp", "keep.cpp")];

const SANITIZERS: &str = "-g -fsanitize=address,undefined -fno-sanitize-recover=all";

const PROGRAMS: [&str; 3] = ["game.c", "misuse.c", "tour.cpp"];

fn player(site: &Site) -> Result<Command> {
    let outside = site.shell.create_temp_dir()?;
    let (prefix, tests) = (outside.path().join("breachwork"), outside.path().join("tests"));
    install(site, &Native::build(site, "release")?, &prefix)?;
    bundle::copy(site, "c/tests", &tests)?;
    let built = cmake(site, &tests, &prefix, "-O2", "game")?;
    let game = site.target.join("c-game");
    site.shell.copy_file(built.join("game"), &game)?;
    Ok(Command::new(game))
}

fn package(site: &Site, into: &Path) -> Result {
    let (native, staging) = (Native::build(site, "release")?, site.shell.create_temp_dir()?);
    let name = format!("breachwork-c-{VERSION}-{}", native.platform);
    install(site, &native, &staging.path().join(&name))?;
    bundle::pack(site, staging.path(), &name, &into.join(format!("{name}.tar.gz")))
}

fn check(site: &Site) -> Result {
    run(site.cargo("fmt --check --package breachwork-c"))?;
    run(site.cargo("clippy --locked --all-targets --package breachwork-c -- -Dwarnings"))?;
    run(site.cargo("test --locked --package breachwork-c"))?;
    let outside = site.shell.create_temp_dir()?;
    let (prefix, tests) = (outside.path().join("breachwork"), outside.path().join("tests"));
    install(site, &Native::build(site, "dev")?, &prefix)?;
    bundle::copy(site, "c/tests", &tests)?;

    let built = cmake(site, &tests, &prefix, SANITIZERS, "all")?;
    run(cmd!(site.shell, "{built}/misuse"))?;
    run(cmd!(site.shell, "{built}/tour"))?;
    let in_rust = site.cargo("run --locked --package breachwork-game siege").read()?;
    if cmd!(site.shell, "{built}/game siege").read()? != in_rust {
        return Err("the siege comes to another hash in C than in Rust".into());
    }
    example(site, &prefix)?;
    lint(site, &tests, &built)
}

fn example(site: &Site, prefix: &Path) -> Result {
    let built = cmake(site, &prefix.join("example"), prefix, SANITIZERS, "all")?;
    let in_c = cmd!(site.shell, "{built}/keep").read()?;
    match in_c.contains("The core fell") && in_c == cmd!(site.shell, "{built}/keep++").read()? {
        true => Ok(()),
        false => {
            Err(format!("the programs of docs/{PAGE} do not play the same siege:\n{in_c}").into())
        }
    }
}

fn lint(site: &Site, tests: &Path, built: &Path) -> Result {
    let bin = tools::install(&site.shell, "clang-tools=21")?.join("bin");
    let written = PROGRAMS.iter().chain(&["expect.h", "../include/breachwork/support.hpp"]);
    let written = written.map(|it| format!("c/tests/{it}"));
    run(cmd!(site.shell, "{bin}/clang-format --dry-run --Werror {written...}"))?;
    // conda's Clang comes without the headers that belong to a compiler, such as stddef.h.
    let headers = cmd!(site.shell, "cc -print-file-name=include").read()?;
    let tidy = cmd!(site.shell, "{bin}/clang-tidy --quiet --config-file=c/.clang-tidy -p {built}");
    run(tidy
        .arg(format!("--extra-arg=-idirafter{headers}"))
        .args(PROGRAMS.map(|it| tests.join(it))))
}

/// Lays the package out under a folder.
fn install(site: &Site, native: &Native, prefix: &Path) -> Result {
    bundle::copy(site, "c/include", &prefix.join("include"))?;
    bundle::copy(site, "c/cmake", &prefix.join("lib/cmake/breachwork"))?;
    for library in native.linked.iter().chain(&native.shared) {
        let is_dll = library.extension().is_some_and(|it| it == "dll");
        bundle::put(site, library, &prefix.join(if is_dll { "bin" } else { "lib" }))?;
    }
    for (language, file) in EXAMPLE {
        let code = bundle::code(site, PAGE, language)?.concat();
        site.shell.write_file(prefix.join("example").join(file), code)?;
    }
    bundle::add_papers(site, PAGE, prefix)
}

/// Builds a project, and returns the folder of its programs.
fn cmake(site: &Site, project: &Path, prefix: &Path, flags: &str, target: &str) -> Result<PathBuf> {
    let (cmake, built) =
        (tools::install(&site.shell, "cmake=3")?.join("bin/cmake"), project.join("build"));
    let configure =
        cmd!(site.shell, "{cmake} -S {project} -B {built} -DCMAKE_PREFIX_PATH={prefix}");
    run(configure.arg("--log-level=warning").env("CFLAGS", flags).env("CXXFLAGS", flags))?;
    run(cmd!(site.shell, "{cmake} --build {built} --parallel --target {target}"))?;
    Ok(built)
}
