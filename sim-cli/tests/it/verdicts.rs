//! A playtest never passes what it did not check.

use serde_json::{Value, json};

use crate::defenders::TWO_DOORS;
use crate::desk::{Desk, drawn};
use crate::playtest::play;

/// The juggler's exploit, with the tricks that take longest to play turned off.
const JUGGLED: &str = "playtest a.toml --only defenders --pieces 0 --scouts 0 --repair-per-second 0 \
                       --set tick_rate=10 --set tuning.teamwork=false";

fn playtest(text: &str, line: &str, exit: i32) -> Value {
    let desk = Desk::new();
    play(desk.write("a.toml", text), &line.split_whitespace().collect::<Vec<_>>(), exit)
}

/// The verdict and the reason.
fn check<'a>(report: &'a Value, name: &str) -> (&'a str, &'a str) {
    let check = report["checks"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
    (check["verdict"].as_str().unwrap(), check["reason"].as_str().unwrap())
}

fn headline(report: &Value) -> &str {
    report["headline"].as_str().unwrap()
}

#[test]
fn an_attacker_that_no_wall_stops_hides_no_exploit() {
    for (stats, why) in [
        ("flying = true\ndps = 0.01", "flies"),
        ("range = 3\nfire = 'indirect'", "shoots the core"),
    ] {
        let text = format!("{TWO_DOORS}[[waves]]\nprofile = 'pest'\n[profiles.pest]\n{stats}");
        let report = playtest(&text, JUGGLED, 1);
        assert_eq!((&report["verdict"], check(&report, "juggler").0), (&json!("failed"), "failed"));
        assert!(
            report["skipped"].to_string().contains(&format!("waves.1 (`pest`) {why}")),
            "{report}"
        );
    }
}

#[test]
fn a_wave_that_waits_needs_no_way_in_and_orders_still_find_their_group() {
    let waves = "goal = 'none'\nat = [0, 2]\n[[waves]]\nname = 'late'";
    let orders = "[[events]]\ntime = 0\norder = { group = 'late', kind = 'hold' }\n\
                  [[events]]\ntime = 20\norder = { group = 'late', kind = 'release' }";
    let text = drawn(&["S.W.C", "#####", "....."], &format!("{waves}\n{orders}"));
    let report = playtest(&text, &format!("{JUGGLED} --only walkers --strict"), 0);
    assert!(report["skipped"].to_string().contains("waves.0 (`grunt`) is not bound for a core"));
    assert!(report["defenders"][0]["hold_out"]["seconds"].as_f64() > Some(30.0), "{report}");
}

#[test]
fn what_a_wave_with_no_goal_does_is_said_to_be_unchecked() {
    let order = "[[events]]\ntime = 1\norder = { group = 'z', kind = 'move', to = [3, 0] }";
    let text = drawn(&["S.#.C"], &format!("name = 'z'\ngoal = 'none'\n{order}"));
    let report = playtest(&text, "playtest a.toml --set time_limit=5", 0);
    let skipped = report["skipped"].to_string();
    assert!(skipped.contains("`grunt` tries no attack from 1 spawn"), "{skipped}");
    assert!(skipped.contains("--mission 'go to 3,0'"), "{skipped}");
    assert!(headline(&report).contains("no wave is bound for a core"), "{report}");
}

#[test]
fn a_wave_that_waits_needs_no_way_in_from_a_spawn_that_it_shares() {
    let waves = "[[waves]]\nat = [0, 2]\ngoal = 'none'\n\
                 [[waves]]\nat = [0, 2]\nprofile = 'bat'\n[profiles.bat]\nflying = true";
    let text = drawn(&["S...C", "#####", "....."], waves);
    let report = playtest(&text, "playtest a.toml --only walkers --strict", 0);
    assert_eq!(check(&report, "bat from [0, 2], attack").0, "passed");
}

#[test]
fn a_game_goes_on_for_as_long_as_its_verdict_needs() {
    for setting in ["legend.W.health=2500", "time_limit=116", "time_limit=10"] {
        let report = playtest(TWO_DOORS, &format!("{JUGGLED} --set {setting}"), 1);
        assert_eq!(check(&report, "juggler").0, "failed", "{setting}");
    }
    let mended = playtest(
        TWO_DOORS,
        &format!("{JUGGLED} --set time_limit=10 --set tuning.teamwork=true"),
        0,
    );
    assert_eq!((&mended["verdict"], check(&mended, "juggler").0), (&json!("passed"), "passed"));
}

#[test]
fn a_game_that_is_cut_short_is_not_judged() {
    // The first cuts the sealer's game short, and the second only the juggler's.
    for (effort, who) in [(0.005, "sealer"), (0.015, "juggler")] {
        let line = format!("{JUGGLED} --effort {effort}");
        let (report, why) =
            (playtest(TWO_DOORS, &line, 0), format!("the {who}'s game was cut short"));
        assert_eq!(
            (&report["verdict"], check(&report, "juggler").0),
            (&json!("not_judged"), "not_judged")
        );
        assert!(
            headline(&report).starts_with("not judged") && headline(&report).contains(&why),
            "{report}"
        );
        playtest(TWO_DOORS, &format!("{line} --strict"), 1);
    }
}

#[test]
fn a_juggler_who_could_not_try_every_style_has_not_passed() {
    let line = format!("{JUGGLED} --set tuning.teamwork=true");
    let whole = playtest(TWO_DOORS, &line, 0);
    let cut = playtest(TWO_DOORS, &format!("{line} --effort 0.3"), 0);
    let seconds = |report: &Value| report["defenders"][1]["hold_out"]["seconds"].as_f64().unwrap();
    assert!(seconds(&cut) > 0.8 * seconds(&whole), "one style was played out");
    assert_eq!([check(&whole, "juggler").0, check(&cut, "juggler").0], ["passed", "not_judged"]);
}

#[test]
fn with_no_time_to_compare_with_nothing_is_judged() {
    let cases = [
        ("[profiles.grunt]\nflying = true", "stops none of the waves"),
        ("[profiles.grunt]\ndamage.stone = 0", "no attacker ever gets past the sealer"),
        ("[legend]\nW.health = 1e12", "cut short"),
    ];
    for (rest, why) in cases {
        let text = drawn(&["S.W.C"], rest);
        let report = playtest(&text, &format!("{JUGGLED} --set time_limit=20"), 0);
        let (verdict, reason) = check(&report, "juggler");
        assert!(verdict == "not_judged" && reason.contains(why), "{rest}: {reason}");
    }
}

#[test]
fn what_was_left_out_is_said() {
    let text = drawn(&["S.C", "S..", "S.."], "");
    let report = playtest(&text, "playtest a.toml --only walkers --spawns 1", 0);
    assert_eq!(check(&report, "2 more spawns").0, "not_judged");
    assert_eq!(
        report["skipped"],
        json!(["--only leaves out `defenders`", "--only leaves out `timing`"])
    );
    assert_eq!(playtest(&text, "playtest a.toml --only timing", 0)["verdict"], "not_judged");
    let desk = Desk::new();
    let shown = desk
        .write("a.toml", text)
        .text(&["playtest", "a.toml", "--only", "walkers", "--strict"], 0);
    assert!(
        shown.starts_with("a: passed. 4 checks passed, 0 failed, 0 not judged, 2 skipped."),
        "{shown}"
    );
    assert!(shown.contains("strikes 1,000 times as hard"));
}

#[test]
fn the_setting_that_is_said_to_end_an_exploit_does() {
    let mender = "--set tuning.teamwork=true --repair-per-second 16 --set legend.W.health=50 --set time_limit=20";
    let mender = format!("{} {mender}", JUGGLED.replace("--repair-per-second 0", ""));
    let grudgeless = JUGGLED.replace("teamwork=false", "grudge=0");
    for (line, name, flags) in [
        (JUGGLED, "juggler", "--set tuning.teamwork=true"),
        (&grudgeless, "juggler", "--set tuning.grudge=1"),
        (&mender, "mender", "--repair-per-second 4"),
    ] {
        let report = playtest(TWO_DOORS, line, 1);
        let mut findings = report["findings"].as_array().unwrap().iter();
        let finding = findings.find(|it| it["detail"].as_str().unwrap().starts_with(name)).unwrap();
        assert_eq!(finding["remedy"].as_str().unwrap().split('`').nth(1), Some(flags));
        let line = format!("{} {flags} --json", line.replace("--repair-per-second 16", ""));
        let desk = Desk::new();
        let again = desk
            .write("a.toml", TWO_DOORS)
            .cli(&line.split_whitespace().collect::<Vec<_>>())
            .output();
        assert_eq!(
            check(&serde_json::from_slice(&again.unwrap().stdout).unwrap(), name).0,
            "passed"
        );
    }
}
