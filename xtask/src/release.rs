//! `cargo xtask release`: is the workspace fit to release?

mod bindings;
mod clients;
mod command_lines;
mod figures;
pub(crate) mod frozen;
mod names;
mod outside;
mod packages;
mod semver;
mod sources;
mod workspace;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use self::workspace::Workspace;
use crate::Outcome;
use crate::tools::Missing;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// One check, which can be run alone.
struct Part {
    name: &'static str,
    checks: &'static str,
    run: fn(&Workspace) -> Result,
    /// What to do when it fails.
    remedy: &'static str,
}

/// The folder of the files that stand for our users' code and data.
const FROZEN: &str = "xtask/frozen";

const KEEP_IT: &str =
    "Undo the change, or keep the old beside the new. Frozen files are never edited.";

/// The quickest come first.
const PARTS: &[Part] = &[
    Part {
        name: "committed",
        checks: "Nothing is uncommitted",
        run: sources::committed,
        remedy: "Commit or stash these. The checks by git URL see only what is committed.",
    },
    Part {
        name: "format",
        checks: "rustfmt, in both workspaces",
        run: sources::format,
        remedy: "Run `cargo fmt --all`, here and in xtask/peers.",
    },
    Part {
        name: "layering",
        checks: "The order of crates, the layout and the library rules",
        run: sources::layering,
        remedy: "Move the code to a crate that may hold it. docs/architecture.md has the order.",
    },
    Part {
        name: "frozen",
        checks: "No frozen file was edited or removed",
        run: frozen::check,
        remedy: "Restore a changed file from git, and add a new one beside it. `cargo xtask freeze` records new files.",
    },
    Part {
        name: "abi",
        checks: "The C ABI has all that Rust has, keeps its promises, and is in its headers",
        run: bindings::abi,
        remedy: "Add to agents/engines/c/src/api or to coverage.txt beside it, and run `cargo xtask abi`.",
    },
    Part {
        name: "figures",
        checks: "The published figures are of the libraries as they now are",
        run: figures::check,
        remedy: "Commit, run `cargo xtask bench` on a quiet machine, and bring the README's figures into line.",
    },
    Part {
        name: "package",
        checks: "Each crate packages, with its metadata, README and licences",
        run: packages::check,
        remedy: "Add what is missing to the crate's folder or its Cargo.toml.",
    },
    Part {
        name: "dependencies",
        checks: "Licences and duplicates of dependencies, by cargo-deny",
        run: sources::dependencies,
        remedy: "Change or drop the dependency, or allow it in xtask/deny.toml with a reason.",
    },
    Part {
        name: "clippy",
        checks: "Clippy with warnings denied, in both workspaces",
        run: sources::clippy,
        remedy: "Fix the warnings above. If a lock file is stale, run `cargo update --workspace` beside it.",
    },
    Part {
        name: "docs",
        checks: "The API docs build without warnings",
        run: sources::docs,
        remedy: "Fix the doc comments named above.",
    },
    Part {
        name: "tests",
        checks: "Every test, with every feature",
        run: sources::tests,
        remedy: "Fix the failures above. `cargo test --workspace --all-features NAME` runs one.",
    },
    Part {
        name: "examples",
        checks: "Every example runs, those on other engines too",
        run: sources::examples,
        remedy: "Fix the example that is named above. `cargo xtask examples` runs them alone.",
    },
    Part {
        name: "snapshots",
        checks: "No snapshot waits for review",
        run: sources::snapshots,
        remedy: "Read each. Rename it over its .snap file if it is right, and delete it if not.",
    },
    Part {
        name: "commands",
        checks: "Frozen command lines keep their status and JSON fields",
        run: command_lines::commands,
        remedy: KEEP_IT,
    },
    Part {
        name: "formats",
        checks: "A stored file of each format version still opens",
        run: command_lines::formats,
        remedy: KEEP_IT,
    },
    Part {
        name: "clients",
        checks: "Frozen client programs build and run",
        run: clients::check,
        remedy: KEEP_IT,
    },
    Part {
        name: "names",
        checks: "The clients mention every public name",
        run: names::check,
        remedy: "Make each private, or use it in a new xtask/frozen/clients/VERSION/CRATE.rs and run `cargo xtask freeze`.",
    },
    Part {
        name: "features",
        checks: "Each library alone, with no features and with each one",
        run: sources::features,
        remedy: "Gate the code by its feature, or have the feature turn on what it needs.",
    },
    Part {
        name: "oldest",
        checks: "Each library on the oldest Rust that it names",
        run: sources::oldest,
        remedy: "Do without the newer language feature, method or dependency.",
    },
    Part {
        name: "targets",
        checks: "One game comes to the pinned hash on the host, aarch64 and wasm32",
        run: sources::targets,
        remedy: "If all agree on a new hash, run `cargo xtask cross --pin`. If they differ, docs/determinism.md has the rules.",
    },
    Part {
        name: "firefox",
        checks: "The pages that sim-cli writes, in Firefox",
        run: sources::firefox,
        remedy: "Fix the failures above. docs/replays.md says how to run them alone.",
    },
    Part {
        name: "bindings",
        checks: "The linters and the tests of each engine's package",
        run: |workspace| bindings::engines(workspace, &["--check"]),
        remedy: "Fix the failures above. `cargo xtask engines --check --only NAME` runs one engine's.",
    },
    Part {
        name: "engines",
        checks: "One game comes to the same hash in every engine",
        run: |workspace| bindings::engines(workspace, &[]),
        remedy: "Have the binding make the calls of agents/engines/game, in their order, and no others.",
    },
    Part {
        name: "overhead",
        checks: "A frame costs little more in each engine than in Rust",
        run: |workspace| bindings::engines(workspace, &["--overhead"]),
        remedy: "Run it again on a quiet machine. If it holds, look for work that is done for each unit.",
    },
    Part {
        name: "downloads",
        checks: "Each engine's package can be written",
        run: bindings::downloads,
        remedy: "Fix the failure above. `cargo xtask package --only NAME` writes one.",
    },
    Part {
        name: "install-packaged",
        checks: "sim-cli installs from the packaged crates, and runs",
        run: outside::install_packaged,
        remedy: "Look for a file that the build reads and `cargo package --list` leaves out.",
    },
    Part {
        name: "install-git",
        checks: "sim-cli installs from a git URL, and runs",
        run: outside::install_git,
        remedy: "Look for a file that is not committed, or a stale Cargo.lock.",
    },
    Part {
        name: "adopt",
        checks: "A fresh project takes each library alone, and runs its examples",
        run: outside::adopt,
        remedy: "Have the example use its own crate alone, and re-export what it needs from others.",
    },
    Part {
        name: "semver",
        checks: "The public API against the last release, by cargo-semver-checks",
        run: semver::check,
        remedy: "Undo the change, or keep the old item beside the new and deprecate it.",
    },
];

pub(crate) fn run(root: &Path, arguments: &[OsString]) -> Outcome {
    let arguments: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    let parts = match &arguments[..] {
        [] => PARTS.iter().collect(),
        [flag, names] if flag == "--only" => {
            names.split(',').map(named).collect::<Result<Vec<_>>>()?
        }
        [flag] if flag == "--list" => {
            PARTS.iter().for_each(|part| println!("{:18}{}", part.name, part.checks));
            return Ok(ExitCode::SUCCESS);
        }
        _ => return Err("usage: cargo xtask release [--list | --only PART,PART]".into()),
    };
    let (report, passed) = run_parts(&Workspace::at(root)?, &parts);
    println!("\n{report}");
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn named(name: &str) -> Result<&'static Part> {
    let part = PARTS.iter().find(|part| part.name == name.trim());
    Ok(part.ok_or(format!("no part is called `{name}`; `--list` names them"))?)
}

/// Goes on after a failure, so that one run shows all that is wrong.
fn run_parts(workspace: &Workspace, parts: &[&Part]) -> (String, bool) {
    let (mut report, mut passed) = (String::new(), 0);
    for part in parts {
        eprintln!("\n== {}: {}", part.name, part.checks);
        let start = Instant::now();
        let (verdict, advice) = match (part.run)(workspace) {
            Ok(()) => ("ok", String::new()),
            Err(error) if error.is::<Missing>() => ("NOT RUN", error.to_string()),
            Err(error) => ("FAILED", format!("{error}\nWhat to do: {}", part.remedy)),
        };
        passed += usize::from(advice.is_empty());
        report += &format!("{verdict:9}{:18}{:4} s\n", part.name, start.elapsed().as_secs());
        report.extend(advice.lines().map(|line| format!("    {line}\n")));
    }
    report += &format!("\n{passed} of {} checks passed.", parts.len());
    if passed == PARTS.len() {
        report += " Fit to release.";
    }
    (report, passed == parts.len())
}

/// Fails with every fault, one to a line.
fn none_of(faults: impl IntoIterator<Item = String>) -> Result {
    let faults: Vec<_> = faults.into_iter().collect();
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

#[cfg(test)]
mod tests {
    use super::workspace::toy;
    use super::*;

    #[test]
    fn neither_a_failure_nor_a_missing_tool_counts_as_passed() {
        let (_folder, workspace) = toy("");
        let part = |run| Part { name: "part", checks: "", run, remedy: "Mend it." };
        let fine = part(|_| Ok(()));
        assert!(run_parts(&workspace, &[&fine]).1);
        let (report, passed) = run_parts(&workspace, &[&part(|_| Err("broken".into())), &fine]);
        assert!(!passed && report.contains("Mend it.") && report.contains("1 of 2"), "{report}");
        let (report, passed) = run_parts(&workspace, &[&part(|_| Err(Missing::new("saw").into()))]);
        assert!(!passed && report.contains("NOT RUN") && report.contains("cargo xtask tools"));
    }

    #[test]
    fn a_dependency_against_the_order_fails_the_layering() {
        let (_folder, workspace) = toy("#![forbid(unsafe_code)]");
        sources::layering(&workspace).unwrap();
        let manifest = "package.name = 'breachwork-nav'\ndependencies.breachwork-agents = '0.1'";
        workspace.shell.write_file("nav/Cargo.toml", manifest).unwrap();
        assert!(sources::layering(&workspace).is_err());
    }
}
