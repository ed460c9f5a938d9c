use serde_json::{Value, json};

use crate::desk::{Desk, drawn};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("a.toml", drawn(&["S..W..C", "######."], ""));
    desk
}

fn against(change: &str) -> Value {
    desk().json(&["diff", "a.toml", "--set", change])
}

#[test]
fn names_and_symbols_are_no_difference() {
    let renamed =
        "profile = 'orc'\n[profiles.orc]\n[legend]\nP = { health = 100, material = 'oak' }";
    let desk = desk();
    desk.write("b.toml", drawn(&["S..P..C", "######."], renamed));
    let compared = desk.json(&["diff", "a.toml", "b.toml", "--exit-code"]);
    assert_eq!((&compared["same"], &compared["parted"]), (&json!(true), &json!(null)));
    assert_eq!(compared["breaches"]["both"][0]["cell"], json!([3, 0]));
    assert_eq!(against("map.origin=[40, -3]")["same"], true);
}

#[test]
fn a_stronger_wall_parts_the_runs_when_the_weaker_falls() {
    let compared = against("legend.W.health=200");
    assert_eq!(compared["parted"]["time"], compared["a"]["destroyed"][0]["time"]);
    assert_eq!(compared["parted"]["a"], "a structure falls at [3, 0]");
}

#[test]
fn a_breach_that_one_run_lacks_is_drawn_and_listed() {
    let args = ["diff", "a.toml", "--set-a=time_limit=5", "--exit-code"];
    let text = desk().text(&args, 1);
    assert!(text.starts_with("S..>..C\n######.\n> only in B\n"), "{text}");
    assert!(text.contains("Broken only in B: W at [3, 0]"));
    assert!(text.contains("tick 301, at 5.02 s:\n  A  the run is over\n"), "{text}");
}

#[test]
fn a_unit_that_one_run_lacks_is_named() {
    let parted = &against("waves.1.time=2")["parted"];
    assert_eq!((&parted["tick"], &parted["a"]), (&json!(121), &json!("unit 1 is not on the map")));
}

#[test]
fn an_event_is_a_difference_only_if_it_does_something() {
    let build =
        |at| against(&format!("events.0={{ time = 1, build = {{ kind = 'W', at = {at} }} }}"));
    assert_eq!(build("[6, 1]")["parted"]["b"], "a structure is built at [6, 1]");
    assert_eq!(build("[0, 1]")["same"], true);
}

#[test]
fn set_changes_both_runs_when_they_differ_in_another_way() {
    let compared = desk().json(&["diff", "a.toml", "--set=waves.0.count=3", "--set-b=name=other"]);
    assert_eq!((&compared["a"]["spawned"], &compared["same"]), (&json!(3), &json!(true)));
    assert!(desk().refusal(&["diff", "a.toml"]).contains("nothing to compare"));
}
