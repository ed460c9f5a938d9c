//! The files that one command leaves for another, and those of the benchmarks of routes.

use std::time::Duration;

use proptest::prelude::*;
use sim_cli::defenders::Policy;

use super::{Damage, damage, mangle, seeded};
use crate::desk::Desk;

macro_rules! frozen {
    ($path:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../xtask/frozen/", $path))
    };
}

const LEDGER: &str = include_str!("../../fixtures/ledger-v1.json");
const POLICY: &str = include_str!("../../data/policy-1.json");
const EDITS: &str = "version 2\nheight 2\nwidth 3\ncost 1 octile\npatch walls.patch\ncommands\n\
    Q 0 0 0 2 0 2\nP 0 0 1 0\nQ 0 0 0 2 0 -1\n";
const PATCHES: &str = "type patch\npatches 1\npatch 0\nheight 2\nwidth 1\nmap\n@\n@\n";

/// Each file, its text, and a command that reads it.
const RECORDS: [[&str; 3]; 7] = [
    ["journal.jsonl", frozen!("formats/0.1/journal-1.jsonl"), "merge journal.jsonl"],
    ["ledger.json", LEDGER, "playtest level.toml --only walkers --ledger ledger.json"],
    [
        "timings.json",
        frozen!("formats/0.1/timings-1.json"),
        "playtest yard.toml --only timing --mission attack --compare timings.json",
    ],
    ["lane.scen", frozen!("commands/0.1/lane.map.scen"), "paths lane.scen"],
    ["lane.map", frozen!("commands/0.1/lane.map"), "paths lane.scen"],
    ["edits.scen", EDITS, "paths edits.scen"],
    ["walls.patch", PATCHES, "paths edits.scen"],
];

/// The exit code of each command, and its complaints, with only its own file damaged.
fn outcomes(damage: &[Damage]) -> [(Option<i32>, String); RECORDS.len()] {
    let desk = Desk::new();
    desk.write("yard.toml", frozen!("commands/0.1/yard.toml"));
    desk.write("level.toml", frozen!("commands/0.1/island.toml"));
    RECORDS.iter().for_each(|[file, good, _]| _ = desk.write(file, good));
    RECORDS.map(|[file, good, command]| {
        let mut cli = desk.write(file, mangle(good.as_bytes(), damage)).cli(&[]);
        let done = cli.args(command.split(' ')).timeout(Duration::from_secs(300)).output().unwrap();
        desk.write(file, good);
        (done.status.code(), format!("{file}: {}", String::from_utf8_lossy(&done.stderr)))
    })
}

#[test]
fn every_record_is_taken_when_it_is_whole() {
    for (code, complaints) in outcomes(&[]) {
        assert!(matches!(code, Some(0 | 1)), "{complaints}");
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_mangled_record_is_taken_or_refused(damage in damage()) {
        for (code, complaints) in outcomes(&damage) {
            prop_assert!(matches!(code, Some(0..=2)), "{complaints}");
        }
    }

    #[test]
    fn a_mangled_policy_is_refused_or_can_be_written_again(damage in damage()) {
        let desk = Desk::new();
        let load = |bytes: &[u8]| Policy::load(&desk.write("policy.json", bytes).path("policy.json"));
        match load(&mangle(POLICY.as_bytes(), &damage)) {
            Ok(policy) => prop_assert!(load(policy.to_text().unwrap().as_bytes()).is_ok()),
            Err(error) => prop_assert!(sim_cli::terminal::render(&error, false).contains("policy.json")),
        }
    }
}
