//! A finding gives its cause, a remedy and a replay.

use serde_json::{Value, json};

use crate::playtest::{HIDDEN, SNAG, desk, found, play, walk};

const RAM: &str = "[[waves]]\nprofile = 'ram'\n[profiles.ram]\nradius = 0.9";

/// The only finding of the walkers.
#[track_caller]
fn only(rows: &[&str], rest: &str, args: &[&str]) -> Value {
    let report = walk(&desk(rows, rest), args, 1);
    assert_eq!(found(&report).len(), 1, "{}", report["findings"]);
    report["findings"][0].clone()
}

#[track_caller]
fn assert_says(finding: &Value, field: &str, words: &str) {
    assert!(finding[field].as_str().unwrap().contains(words), "no {words:?} in {}", finding[field]);
}

#[test]
fn a_snag_names_the_cell_that_the_ai_takes_for_open_and_is_the_levels_only_finding() {
    let report =
        play(&desk(&SNAG, HIDDEN), &["playtest", "level.toml", "--set", "tick_rate=20"], 1);
    assert_eq!(found(&report), [("stuck", json!([5, 1]))]);
    let finding = &report["findings"][0];
    assert_eq!(finding["detail"], "grunt: blocked at [6, 1], which the AI takes for open");
    assert_says(finding, "remedy", "draw rock or a structure at [6, 1]");
}

#[test]
fn a_body_that_is_too_wide_is_given_its_width_and_the_gaps() {
    let rows = ["S...#.....", "....#....C", "..........", "....#....."];
    let finding = only(&rows, RAM, &[]);
    assert_eq!(finding["profiles"], json!(["ram"]));
    assert_says(
        &finding,
        "cause",
        "it is 2 cells wide, and the widest way narrows to a gap of 1 cell at [4, 2]",
    );
    assert_says(&finding, "remedy", "a radius of at most 0.5");
    walk(&desk(&rows, RAM), &["--set", "profiles.ram.radius=0.5"], 0);

    let two_gaps =
        ["S...#.....", "..........", "....#....C", "..........", "..........", "....#....."];
    let finding = only(&two_gaps, RAM, &["--set", "profiles.ram.radius=1.4"]);
    assert_says(
        &finding,
        "cause",
        "it is 3 cells wide, and the widest way narrows to a gap of 2 cells at [",
    );
    assert_says(&finding, "cause", ", 3]");
}

#[test]
fn a_sealed_spawn_is_told_what_cuts_it_off() {
    let ladder =
        "[[links]]\nfrom = [4, 0]\nto = [1, 0]\nseconds = 1\nkind = 'drop'\none_way = true";
    let event =
        "[legend]\nI.health = inf\n[[events]]\ntime = 0\nbuild = { kind = 'I', at = [3, 0] }";
    let cases = [
        (
            "S.##..C",
            "",
            "by rock; the barrier is thinnest at [2, 0], [3, 0]",
            "open a way at [2, 0], [3, 0]",
        ),
        (
            "S.W.I.C",
            "[legend]\nI.health = inf",
            "by `I`, which cannot be broken; the barrier is thinnest at [4, 0]",
            "finite health",
        ),
        (
            "S..W..C",
            "[profiles.grunt]\ndamage.stone = 0",
            "`W`, which it cannot harm",
            "do damage to stone",
        ),
        (
            "S..w..C",
            "[legend]\nw = { ground = 'water', terrain = inf }",
            "`w` (water), which it cannot cross",
            "a terrain",
        ),
        ("S.....C", event, "`I`, which cannot be broken", "open a way at [3, 0]"),
        ("S..#..C", ladder, "the drop at [1, 0] leads only in", "open a way at [3, 0]"),
    ];
    for (row, rest, cause, remedy) in cases {
        let finding = only(&[row], rest, &[]);
        assert_says(&finding, "cause", cause);
        assert_says(&finding, "remedy", remedy);
    }
    let unseen = walk(&desk(&["S.X.C", "##..."], HIDDEN), &["--mission", "go to 4,1"], 1);
    assert_says(&unseen["findings"][0], "cause", "which the AI takes for open");
    let finding = only(&["S..W..C"], "", &["--mission", "go to 5,0"]);
    assert_says(&finding, "cause", "cut off from [5, 0] by `W`, which a walk does not break");
}

#[test]
fn each_sealed_corridor_is_one_finding_with_every_profile_in_the_ledger_too() {
    let rows = [".......C", "........", "########", "S......S", "########", "S......."];
    let bat = "[profiles.bat]\nflying = true\n[profiles.runner]\nspeed = 5";
    let desk = desk(&rows, &format!("{RAM}\n{bat}"));
    for run in 1..=2 {
        let report = walk(&desk, &["--ledger", "ledger.json"], 1);
        let corridors = [("unreachable", json!([0, 3])), ("unreachable", json!([0, 5]))];
        assert_eq!(
            (found(&report), found(&report["ledger"])),
            (corridors.to_vec(), corridors.to_vec())
        );
        for index in 0..2 {
            assert_eq!(report["findings"][index]["profiles"], json!(["grunt", "ram", "runner"]));
            assert_says(&report["findings"][index], "detail", "grunt, ram, runner: cut off");
            assert_eq!(report["ledger"]["findings"][index]["runs"], run);
        }
    }
}

#[test]
fn the_command_that_a_finding_gives_records_its_replay_at_the_moment_it_was_held() {
    let desk = desk(&SNAG, HIDDEN);
    let finding = walk(&desk, &["--mission", "wait 10; go to 11,1"], 1)["findings"][0].clone();
    let time = finding["time"].as_f64().unwrap();
    assert!(finding["replay"].is_null() && (11.0..14.0).contains(&time), "{finding}");
    let words = shlex::split(finding["watch"].as_str().unwrap()).unwrap();
    let again = play(&desk, &words[1..].iter().map(String::as_str).collect::<Vec<_>>(), 1);
    assert_says(
        &again["findings"][0],
        "replay",
        &format!("/replays/finding-1.html#t={time:.2}&cell=5,1"),
    );
    assert!(desk.read("replays/finding-1.html").contains("<canvas"));
}

#[test]
fn a_report_is_written_even_if_its_replays_cannot_be() {
    let desk = desk(&SNAG, HIDDEN);
    let report = walk(desk.write("a-replays", "mine"), &["--html", "a.html"], 1);
    assert!(report["warnings"][0].as_str().unwrap().contains("a-replays"));
    assert!(
        desk.read("a.html").contains("To record its replay") && desk.read("a-replays") == "mine"
    );
}
