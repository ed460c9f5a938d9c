//! The scenarios under tests/cases, each of which says what it should come to.

use std::path::PathBuf;

use crate::desk::Desk;

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");
pub(crate) const KEEP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/keep.toml");

fn all_hold(folder: &str) {
    let report = Desk::new().json(&["run", &format!("{CASES}/{folder}"), "--threads", "1"]);
    assert_eq!(report["passed"], files(folder).len());
}

fn files(folder: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(format!("{CASES}/{folder}")).unwrap();
    let files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    files
}

#[test]
fn a_lone_unit_takes_the_quickest_way() {
    all_hold("solo");
}

#[test]
fn every_kind_of_attacker_finds_its_plan() {
    all_hold("plans");
}

#[test]
fn ground_links_and_sight_are_reckoned_with() {
    all_hold("world");
}

#[test]
fn armies_do_as_they_are_told() {
    all_hold("orders");
}

#[test]
fn crowds_get_through() {
    all_hold("crowds");
}

#[test]
fn no_cheap_trick_stalls_the_horde() {
    all_hold("tricks");
}

#[test]
fn mixed_armies_make_way() {
    all_hold("armies");
}

#[test]
fn repair_is_outpaced_or_walked_away_from() {
    all_hold("repairs");
}

#[test]
fn faulty_levels_still_play_as_expected() {
    all_hold("playtest");
}

#[test]
fn each_bad_file_is_refused_for_the_cause_on_its_first_line() {
    for path in files("refused") {
        let text = std::fs::read_to_string(&path).unwrap();
        let word = text.lines().next().unwrap().strip_prefix("# refused: ").unwrap();
        let path = path.to_str().unwrap();
        let message = Desk::new().refusal(&["run", path]).replace(path, "");
        assert!(message.to_lowercase().contains(word), "{path} lacks {word:?}:\n{message}");
    }
}

#[test]
fn the_keep_falls_in_the_same_bytes_on_one_thread_and_two() {
    let [one, two] = ["1", "2"].map(|threads| {
        let done =
            Desk::new().cli(&["run", KEEP, "--json", "--threads", threads]).assert().success();
        String::from_utf8(done.get_output().stdout.clone()).unwrap()
    });
    assert!(one.contains(r#""outcome":"core_fell""#));
    assert_eq!(one, two);
}

#[test]
fn a_horde_large_enough_to_be_split_ends_the_same_on_one_thread_and_two() {
    let row = |left: &str, right: &str| format!("{left}{}W.{right}", ".".repeat(150));
    let mut rows = vec![row(".", "."); 150];
    rows[75] = row("S", "C");
    let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    let desk = Desk::new();
    desk.write("big.toml", crate::desk::drawn(&rows, "count = 20000"));
    let [one, two] = ["1", "2"]
        .map(|threads| desk.json(&["run", "big.toml", "--set=time_limit=1", "--threads", threads]));
    assert!(one["alive"].as_u64() > Some(15_000));
    assert_eq!(one, two);
}

/// Large units pick their places from behind the door, while small ones still have the near side.
#[test]
fn a_unit_does_not_walk_round_the_core_to_a_place_when_there_is_room_where_it_is() {
    for count in [93, 97, 101, 110] {
        let (case, count) =
            (format!("{CASES}/crowds/mixed-sizes.toml"), format!("waves.0.count={count}"));
        let run = Desk::new().json(&["run", &case, "--set", &count, "--threads", "1"]);
        assert!(run["arrivals"]["all"].as_f64().unwrap() < 29.0, "{count}: {}", run["arrivals"]);
    }
}
