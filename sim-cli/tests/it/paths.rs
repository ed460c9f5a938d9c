use serde_json::{Value, json};

use crate::desk::Desk;

const MAP: &str = "type octile\nheight 2\nwidth 5\nmap\n.T.@.\n...@.\n";
const QUERY: &str = "0 yard.map 5 2 0 0 2 0 4";
const HEADER: &str = "version 2\nheight 2\nwidth 3\ncost 1 octile\npatch walls.patch\ncommands\n";
const PATCHES: &str = "type patch\npatches 2\n\
    patch 0\nheight 2\nwidth 1\nmap\n@\n@\n\
    patch 1\nheight 1\nwidth 1\nmap\n.\n";

fn desk(scen: &str) -> Desk {
    let desk = Desk::new();
    desk.write("set/yard.map", MAP).write("set/my yard.map", MAP);
    desk.write("set/walls.patch", PATCHES).write("set/a.scen", scen);
    desk
}

fn lengths(scen: &str) -> Value {
    let outcome = desk(scen).json(&["paths", "set/a.scen"]);
    assert_eq!(outcome["queries"], outcome["lengths"].as_array().unwrap().len());
    assert_eq!(outcome["wrong"], 0);
    outcome["lengths"].clone()
}

#[track_caller]
fn check_refused(desk: &Desk, words: [&str; 2]) {
    let shown = desk.refusal(&["paths", "set/a.scen"]);
    assert!(words.iter().all(|word| shown.contains(word)), "expected {words:?} in:\n{shown}");
}

#[test]
fn a_length_of_zero_means_no_route_unless_the_ends_are_one_cell() {
    let scen = format!("version 1\n{QUERY}\n0 yard.map 5 2 0 0 4 0 0\n0 yard.map 5 2 4 0 4 0 0\n");
    assert_eq!(lengths(&scen), json!([4.0, null, 0.0]));
}

#[test]
fn files_are_read_as_they_are_published() {
    for name in ["maps/dao/yard.map", "C:\\maps\\yard.map", "my yard.map"] {
        let scen = format!("\u{feff}version 1.0\r\n\r\n0\t{name}\t5\t2\t0\t0\t2\t0\t4.004 ");
        assert_eq!(lengths(&scen), json!([4.0]));
    }
    assert_eq!(lengths(&format!("version 1\r{QUERY}\r")), json!([4.0]));
}

#[test]
fn patches_block_and_open_between_queries() {
    let commands = "Q 0 0 0 2 0 2\nP 0 0 1 0\nQ 0 0 0 2 0 -1\nP 0 1 1 1\nQ 0 0 0 2 0 4\n";
    assert_eq!(lengths(&format!("{HEADER}{commands}")), json!([2.0, null, 4.0]));
}

#[test]
fn a_wrong_length_is_named_and_fails() {
    let desk = desk(&format!("version 1\n{QUERY}.02\n0 yard.map 5 2 0 0 4 0 4\n{QUERY}\n"));
    let done = desk.cli(&["paths", "set/a.scen"]).assert().code(1).stderr(
        "line 2: from [0, 0] to [2, 0], expected 4.020 and found 4.000\n\
         line 3: from [0, 0] to [4, 0], expected 4.000 and found no route\n",
    );
    assert!(done.get_output().stdout.starts_with(b"3 queries, 2 wrong"));
}

#[test]
fn a_bad_query_is_refused_at_its_line() {
    for (line, cause) in [
        ("0 yard.map 5 2 0 0 2 0", "should have 9 values, and has 8"),
        ("0 yard.map 5 2 0 0 2 0 4 4", "should have 9 values, and has 10"),
        ("0 yard.map 5 2 0 x 2 0 4", "start must be a whole number"),
        ("0 yard.map 5 2 0 0 5 0 4", "goal [5, 0] is off the map"),
        ("0 yard.map 5 2 0 0 2 0 4,5", "`4,5` is not a length"),
        ("0 yard.map 5 2 0 0 2 0 NaN", "`NaN` is not a length"),
        ("0 yard.map 9 9 0 0 2 0 4", "the map is 5 × 2"),
        ("0 other.map 5 2 0 0 2 0 4", "another map"),
    ] {
        check_refused(&desk(&format!("version 1\n{QUERY}\n{line}\n")), ["line 3", cause]);
    }
}

#[test]
fn a_bad_file_is_refused() {
    for (scen, cause) in [
        ("", "empty"),
        ("version 3\n", "`version 1` or `version 2`"),
        ("version 1\n", "no queries"),
        ("version 1\n0 lost.map 5 2 0 0 2 0 4\n", "lost.map"),
        ("version 2\nwidth 5000\n", "from 1 to 4096"),
        ("version 2\nwidth 5\ncommands\n", "size is missing"),
        ("version 2\ncost 1 euclidean\n", "`1 octile`"),
        (&format!("{HEADER}P 0 2 0 0\n"), "no patch 2"),
        (&format!("{HEADER}P 0 0 0 1\n"), "runs off the map"),
        (&format!("{HEADER}X 0\n"), "`P` or `Q`"),
    ] {
        check_refused(&desk(scen), ["a.scen", cause]);
    }
}

#[test]
fn a_bad_patch_is_refused_at_its_line_in_the_patch_file() {
    for (old, new, words) in [
        ("map\n.", "map\n?", ["walls.patch, line 13", "`?`"]),
        ("patches 2", "patches 3", ["walls.patch, line 2", "holds 2"]),
        ("patch 1", "patch 5", ["walls.patch, line 9", "patch 1 should"]),
    ] {
        check_refused(desk(HEADER).write("set/walls.patch", PATCHES.replace(old, new)), words);
    }
}
