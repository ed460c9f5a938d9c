use sim_cli::defenders::{Defender, Limits, Policy, defend};

use crate::defenders::TWO_DOORS;
use crate::desk::{Desk, load};

const VERSION_1: &str = include_str!("../data/policy-1.json");

const QUICKLY: [&str; 3] = ["tuning.teamwork=false", "tick_rate=20", "time_limit=200"];

fn learned_seconds(policy: &Policy) -> f64 {
    let defence = defend(&load(TWO_DOORS, &QUICKLY).unwrap(), &Limits::default(), Some(policy));
    let game = defence.games.iter().find(|game| game.defender == Defender::Learned);
    game.unwrap().hold_out.unwrap().seconds
}

#[test]
fn a_defender_learns_to_juggle() {
    let desk = Desk::new();
    desk.write("doors.toml", TWO_DOORS);
    let mut command = vec!["learn", "doors.toml", "--episodes", "150"];
    command.extend(QUICKLY.iter().flat_map(|setting| ["--set", setting]));
    let figures = desk.json(&command);
    let [learned, juggler, random] =
        ["learned", "juggler", "random"].map(|who| figures[who].as_f64().unwrap());
    assert!(learned >= 0.9 * juggler && learned >= 2.0 * random, "{learned} {juggler} {random}");
    assert!(figures["curve"]["episodes"][0].as_f64().unwrap() < learned / 2.0);
    assert_eq!(learned_seconds(&Policy::load(&desk.path("policy.json")).unwrap()), 200.0);
    assert!(desk.read("policy.html").contains("Learning curve"));
}

#[test]
fn a_version_1_policy_still_plays() {
    let desk = Desk::new();
    desk.write("policy.json", VERSION_1);
    assert_eq!(learned_seconds(&Policy::load(&desk.path("policy.json")).unwrap()), 200.0);
    assert!(learned_seconds(&Policy::default()) < 30.0);
}

#[test]
fn a_policy_that_cannot_be_played_is_refused_with_the_cause() {
    let desk = Desk::new();
    for (text, cause) in [
        (r#"{"breachwork_policy": 2, "net": []}"#.to_owned(), "version 2"),
        (VERSION_1[..200].to_owned(), "not a policy"),
        (VERSION_1.replace("walking", "dancing"), "is not a situation"),
    ] {
        desk.write("policy.json", text);
        let error = Policy::load(&desk.path("policy.json")).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("policy.json"), "{error}");
    }
}
