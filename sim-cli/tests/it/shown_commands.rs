//! Every `sim-cli` command in a shell block of the README or the manual is run, page by page.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;

use clap::CommandFactory;

use crate::desk::Desk;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

const FORT: &str = r#"<map version="1.10" orientation="orthogonal" width="5" height="1" tilewidth="8" tileheight="8">
<objectgroup id="1" name="things"><object id="1" type="spawn" x="0" y="0" width="8" height="8"/>
<object id="2" type="core" x="32" y="0" width="8" height="8"/></objectgroup></map>"#;

fn files(folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries = Path::new(ROOT).join(folder).read_dir().unwrap();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
}

fn pages() -> impl Iterator<Item = PathBuf> {
    files("docs").chain(files("")).filter(|path| path.extension().is_some_and(|it| it == "md"))
}

/// The files that the pages suppose their reader to have.
fn desk() -> Desk {
    let desk = Desk::new();
    for path in files("sim-cli/scenarios") {
        let name = format!("sim-cli/scenarios/{}", path.file_name().unwrap().display());
        desk.write(&name, std::fs::read(path).unwrap());
    }
    let snag = "sim-cli/tests/cases/playtest/snag.toml";
    desk.write(snag, include_bytes!("../cases/playtest/snag.toml"))
        .write("mill.toml", crate::docs::full_scenario())
        .write("fort.tmx", FORT)
        .write("bug.save", crate::saves::dump())
        .write("maps/arena.map", "type octile\nheight 1\nwidth 3\nmap\n...\n")
        .write("maps/arena.map.scen", "version 1\n0\tarena.map\t3\t1\t0\t0\t2\t0\t2\n");
    desk
}

fn commands(page: &str) -> Vec<String> {
    let page = page.replace("\\\n", "");
    let blocks = page.split("```").skip(1).step_by(2);
    let shell = blocks.filter(|it| matches!(it.lines().next(), Some("sh" | "bash" | "console")));
    let lines = shell.flat_map(str::lines).map(|line| line.trim_start_matches(['$', ' ']));
    let programs = ["sim-cli ", "cargo run --release -- ", "target/release/sim-cli "];
    let rest = lines.filter_map(|line| programs.iter().find_map(|it| line.strip_prefix(it)));
    rest.map(str::to_owned).collect()
}

#[test]
fn every_command_that_is_shown_works() {
    let mut tried = 0;
    for page in pages() {
        let desk = desk();
        for command in commands(&std::fs::read_to_string(&page).unwrap()) {
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("\"$0\" {command}"), env!("CARGO_BIN_EXE_sim-cli")]);
            let done =
                shell.current_dir(desk.path("")).env("HOME", desk.path("")).output().unwrap();
            let found_faults = command.starts_with("playtest") && done.status.code() == Some(1);
            let message = String::from_utf8_lossy(&done.stderr);
            assert!(done.status.success() || found_faults, "{page:?}: {command}\n{message}");
            tried += 1;
        }
    }
    assert!(tried >= 10);
}

#[test]
fn the_manual_has_every_command_and_flag() {
    let manual: String = pages().map(|page| std::fs::read_to_string(page).unwrap()).collect();
    for command in sim_cli::commands::Cli::command().get_subcommands() {
        let flags = command.get_arguments().filter_map(|it| Some(format!("--{}", it.get_long()?)));
        for name in flags.chain([format!("`{}", command.get_name())]) {
            assert!(manual.contains(&name), "the manual lacks {name}");
        }
    }
}
