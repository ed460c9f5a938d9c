use serde_json::json;

use crate::desk::{Desk, drawn};

const LANE: [&str; 1] = ["S..W..C"];

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("all/good.toml", drawn(&LANE, "[expect]\ndestroyed = { min = 1 }"))
        .write("all/bad.toml", "format = ")
        .write("all/more/missed.toml", drawn(&LANE, "[expect]\ndestroyed = { max = 0 }"))
        .write("all/notes.txt", "no scenario");
    desk
}

#[test]
fn people_get_the_map_with_its_breaches_and_each_verdict() {
    let text = desk().text(&["run", "all/more/missed.toml"], 1);
    assert!(text.starts_with("S..x..@\nx broken   @ fallen core\n\nmissed: the core fell at "));
    assert!(text.ends_with("FAIL  destroyed is 1, expected at most 0\n"), "{text}");
}

#[test]
fn the_map_shows_what_events_built_and_removed() {
    let events = "[[events]]\ntime = 0\nremove = [3, 0]\n\
                  [[events]]\ntime = 0\nbuild = { kind = 'W', at = [6, 1] }";
    let desk = Desk::new();
    desk.write("a.toml", drawn(&["S..W..C", "######."], events));
    assert!(desk.text(&["run", "a.toml"], 0).starts_with("S.....@\n######W\n"));
}

#[test]
fn a_mark_never_takes_a_symbol_of_the_legend() {
    let desk = Desk::new();
    desk.write("a.toml", drawn(&["SxC"], "[legend]\nx = { health = 1 }"));
    assert!(desk.text(&["run", "a.toml"], 0).starts_with("S×@\n× broken"));
}

#[test]
fn a_huge_map_is_cropped_to_the_action() {
    let desk = Desk::new();
    desk.write("a.toml", drawn(&[&format!("{}S..W..C", ".".repeat(500))], ""));
    let expected = format!("{}S..x..@\n(cells [472, 0] to ", ".".repeat(28));
    assert!(desk.text(&["run", "a.toml"], 0).starts_with(&expected));
}

#[test]
fn when_time_runs_out_the_map_shows_where_the_attackers_are() {
    let text = desk().text(&["run", "all/good.toml", "--set=time_limit=5"], 1);
    assert!(text.starts_with("S.oW..C\no attackers\n"), "{text}");
}

#[test]
fn a_folder_is_run_to_the_end_past_a_bad_file() {
    let report: serde_json::Value = desk().text(&["run", "all", "--json"], 2).parse().unwrap();
    let cases = report["scenarios"].as_array().unwrap();
    let statuses: Vec<_> = cases.iter().map(|case| &case["status"]).collect();
    assert_eq!(json!(statuses), json!(["refused", "passed", "failed"]));
    assert!(cases[0]["error"].as_str().unwrap().contains("line 1"));
    assert_eq!(cases[2]["expect"][0]["holds"], false);
}

#[test]
fn a_missed_expectation_fails_the_suite() {
    let text = desk().text(&["run", "all/good.toml", "all/more"], 1);
    assert!(text.contains("destroyed is 1, expected at most 0"));
    assert!(text.ends_with("2 scenarios: 1 passed, 1 failed, 0 refused\n"), "{text}");
}

#[test]
fn a_folder_without_scenarios_does_not_pass() {
    let desk = Desk::new();
    assert!(desk.write("empty/a.txt", "").refusal(&["run", "empty"]).contains("no .toml file"));
}

#[test]
fn one_trace_cannot_hold_several_runs() {
    assert!(desk().refusal(&["run", "all", "--trace", "t.jsonl"]).contains("one scenario"));
}

#[test]
fn a_bad_output_path_is_refused_before_a_run_that_would_take_hours() {
    let endless = ["--set=core.health=inf", "--set=time_limit=1e6", "--set=tick_rate=1000"];
    let args = [&["run", "all/good.toml", "--trace", "nowhere/t.jsonl"], &endless[..]].concat();
    assert!(desk().refusal(&args).contains("cannot write nowhere/t.jsonl"));
}

#[test]
fn an_output_never_replaces_the_scenario() {
    let desk = desk();
    let message = desk.refusal(&["run", "all/good.toml", "--trace", "./all/good.toml"]);
    assert!(message.contains("is a TOML file"), "{message}");
    assert!(desk.read("all/good.toml").starts_with("format"));
}

#[test]
fn an_output_replaces_no_other_file_of_the_command() {
    const LEVEL: &str = "S,.,.,.,.,W,.,C";
    let desk = Desk::new();
    desk.write("a.toml", "format = 1\n[[waves]]\n[map]\nfile = 'a.csv'").write("a.csv", LEVEL);
    desk.text(&["run", "a.toml", "--save-at=1", "--save=save"], 0);
    for line in [
        "run --trace ./a.csv",
        "run --save-at=1 --save a.csv",
        "run --trace out --replay ./out",
        "run --resume save --replay save",
        "explain --picture a.csv",
        "playtest --html a.csv",
        "evolve --pieces=1 --out a.csv",
        "learn --plot a.csv",
    ] {
        let message = desk.refusal(&Vec::from_iter(line.split(' ').chain(["a.toml"])));
        assert!(message.contains("already reads or writes"), "{line}: {message}");
    }
    assert_eq!(desk.read("a.csv"), LEVEL);
    assert!(desk.refusal(&["run", "a.toml", "--replay", "b.tsx"]).contains("a level's file"));
    desk.text(&["run", "a.toml", "--resume=save", "--save-at=2", "--save=save"], 0);
}

#[test]
fn a_level_in_place_of_a_scenario_is_sent_to_init() {
    let desk = Desk::new();
    desk.write("a.csv", "S,W,C").write("scenario.txt", "format = 1\nseeed = 1");
    assert!(desk.refusal(&["run", "a.csv"]).contains("sim-cli init"));
    assert!(desk.refusal(&["run", "scenario.txt"]).contains("did you mean `seed`"));
}

#[test]
fn a_misspelt_profile_that_nothing_uses_is_warned_of() {
    let warnings = |set| desk().json(&["run", "all/good.toml", "--set", set])["warnings"].clone();
    let near = "profiles.grunts: no wave or guard uses it; did you mean `grunt`?";
    assert_eq!(warnings("profiles.grunts.speed=9"), json!([near]));
    assert_eq!(
        warnings("profiles.ogre.speed=9"),
        json!(["profiles.ogre: no wave or guard uses it"])
    );
    // A file may keep profiles for later.
    let spare = Desk::new();
    spare.write("a.toml", drawn(&LANE, "[profiles.ogre]\nspeed = 9"));
    assert_eq!(spare.json(&["run", "a.toml"])["warnings"], json!([]));
}

/// Waves of one unit, each of a speed of its own, this many seconds apart.
fn classes(count: u32, interval: f64) -> Desk {
    let wave = |n: u32| {
        let (speed, time) = (10.0 + f64::from(n) / 64.0, f64::from(n) * interval);
        format!("[profiles.p{n}]\nspeed = {speed}\n[[waves]]\nprofile = 'p{n}'\ntime = {time}\n")
    };
    let waves: String = (0..count).map(wave).collect();
    let floor = format!("{}.....", "S".repeat(35));
    let mut rows = vec![floor.as_str(); 32];
    rows[16] = "SSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSS....C";
    let desk = Desk::new();
    desk.write("a.toml", drawn(&rows, &format!("count = 0\n{waves}[core]\nhealth = inf")));
    desk
}

#[test]
fn more_than_1024_classes_at_once_are_refused() {
    let most = classes(1024, 0.0);
    assert_eq!(most.json(&["check", "a.toml"])["warnings"], json!([]));
    assert_eq!(most.json(&["run", "a.toml", "--set=time_limit=0.1"])["spawned"], 1024);
    let cause = "waves.1025: at 0.00 s this passes the limit of 1024 classes";
    for command in ["check", "run"] {
        let message = classes(1025, 0.0).refusal(&[command, "a.toml"]);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn classes_that_may_be_too_many_are_warned_of_and_stop_the_run_if_they_are() {
    let (desk, cause) = (classes(1025, 1.0 / 512.0), "waves.1025: at 2.00 s this passes the limit");
    let warnings = desk.json(&["check", "a.toml"])["warnings"].to_string();
    assert!(warnings.contains(cause), "{warnings}");
    let message = desk.refusal(&["run", "a.toml"]);
    assert!(message.contains("this passes the limit of 1024 classes"), "{message}");
}

#[test]
fn classes_that_have_left_make_room_for_more() {
    let summary = classes(1100, 1.0 / 64.0).json(&["run", "a.toml", "--set=core.absorbs=true"]);
    assert_eq!(summary["arrivals"]["count"], 1100);
}

#[test]
fn bench_times_the_same_run_as_run_plays() {
    let desk = desk();
    let (run, bench) =
        (desk.json(&["run", "all/good.toml"]), desk.json(&["bench", "all/good.toml", "--runs=2"]));
    assert_eq!((&bench["hash"], &bench["units"]), (&run["hash"], &json!(1.0)));
    assert_eq!(bench["ticks"], (run["time"].as_f64().unwrap() * 60.0).round() as u64);
    let phases = bench["phases"].as_object().unwrap().values();
    let sum: f64 = phases.map(|phase| phase["ms"].as_f64().unwrap()).sum();
    assert!((sum / bench["tick_ms"]["mean"].as_f64().unwrap() - 1.0).abs() < 1e-6);
    assert_eq!(desk.json(&["bench", "all/good.toml", "--ticks=7"])["ticks"], 7);
    assert!(desk.refusal(&["bench", "all/good.toml", "--set=time_limit=0.01"]).contains("first"));
}
