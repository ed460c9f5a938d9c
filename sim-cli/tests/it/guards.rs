//! Guards, towers and flocks, as a scenario sets them up.

use breachwork_agents::machines::GuardState::{self, *};
use breachwork_agents::{Order, Unit};
use sim_cli::scenario::{Outcome, Scenario};
use sim_cli::siege::{Siege, Summary, is_guard};

use crate::desk::{drawn, load};

fn play(scenario: &Scenario, mut watch: impl FnMut(&Siege)) -> Summary {
    let mut siege = Siege::new(scenario).unwrap();
    while siege.outcome().is_none() {
        siege.tick().unwrap();
        watch(&siege);
    }
    siege.summary()
}

/// What the first guard did, in order, and where it was last.
fn story(scenario: &Scenario) -> (Vec<GuardState>, [f32; 2]) {
    let (mut guard, mut states, mut last) = (None, Vec::new(), [0.0; 2]);
    play(scenario, |siege| {
        guard = guard.or_else(|| siege.horde().units().find(|&it| is_guard(it)).map(Unit::id));
        states.extend(siege.guard_state(guard.unwrap()));
        last = siege.horde().unit(guard.unwrap()).map_or(last, Unit::position);
    });
    states.dedup();
    (states, last)
}

fn distance(one: [f32; 2], other: [f32; 2]) -> f32 {
    let [x, y] = [0, 1].map(|axis| one[axis] - other[axis]);
    (x * x + y * y).sqrt()
}

const YARD: [&str; 3] = ["S...................", "...................C", "...................."];

/// A wave that never comes keeps the run going.
const LATER: &str = "[[waves]]\ntime = 1000\n";

#[test]
fn a_guard_goes_out_to_fight_and_returns_to_its_post() {
    let rest =
        format!("{LATER}[[guards]]\nprofile = 'knight'\nat = [10, 2]\n[profiles.knight]\ndps = 99");
    let scenario = load(&drawn(&YARD, &rest), &["time_limit=10"]).unwrap();
    let (states, last) = story(&scenario);
    assert_eq!(states, [Idle, Trace, Attack, Return, Idle]);
    assert!(distance(last, [10.5, 2.5]) < 0.2, "{last:?}");
}

#[test]
fn a_patrol_goes_round_its_points_in_order() {
    let rest = "time = 1000\n[[guards]]\nat = [2, 1]\npatrol = [[8, 0], [8, 2], [2, 1]]";
    let mut stops = Vec::new();
    play(&load(&drawn(&YARD, rest), &["time_limit=11"]).unwrap(), |siege| {
        let standing = siege.horde().units().filter(|it| it.order() == Order::Idle);
        stops.extend(standing.map(|it| it.point().map(|at| at as i32)));
    });
    stops.dedup();
    assert_eq!(stops[..6], [[2, 1], [8, 0], [8, 2], [2, 1], [8, 0], [8, 2]]);
}

#[test]
fn only_a_guard_that_may_fall_back_does() {
    let rest =
        "count = 4\n[[guards]]\nprofile = 'picket'\nat = [9, 1]\n[profiles.picket]\nspeed = 5";
    let told = |set: &[&str]| story(&load(&drawn(&YARD, rest), set).unwrap()).0;
    let brave = told(&[]);
    assert!(!brave.contains(&FallBack) && brave.ends_with(&[Dead]), "{brave:?}");
    let wary = told(&["profiles.picket.fall_back=1"]);
    assert!(wary.windows(2).any(|pair| pair == [FallBack, Rally]), "{wary:?}");
}

#[test]
fn the_seed_decides_when_a_guard_breaks() {
    let rest = "count = 4\n[[guards]]\nat = [9, 1]\n[profiles.grunt]\nfall_back = 0.5";
    let hash = |seed: u32| {
        let scenario = load(&drawn(&YARD, rest), &[&format!("seed={seed}"), "time_limit=4"]);
        play(&scenario.unwrap(), |_| {}).hash
    };
    assert_eq!(hash(1), hash(1));
    assert!((2..5).any(|seed| hash(seed) != hash(1)));
}

#[test]
fn a_guard_that_is_walled_in_tries_ever_less_often_and_goes_when_it_can() {
    let rows = ["S...#.W....", "....###...C"];
    let rest = "time = 1000\n[[guards]]\nat = [5, 0]\npatrol = [[9, 0]]\n[[events]]\ntime = 60\nremove = [6, 0]";
    let until = |limit| story(&load(&drawn(&rows, rest), &[limit]).unwrap());
    let tries = until("time_limit=59").0.iter().filter(|&&state| state == Patrol).count();
    assert!((2..=7).contains(&tries), "{tries}");
    assert!(distance(until("time_limit=80").1, [9.5, 0.5]) < 0.5);
}

#[test]
fn a_guard_does_not_run_to_and_fro_after_enemies_that_are_a_long_way_round() {
    let rows = [
        "S.C...........................",
        "..............................",
        "#############################.",
        "..............................",
    ];
    let rest = "count = 8\n[[guards]]\nat = [2, 3]\n[core]\nhealth = 1e9";
    let (states, last) = story(&load(&drawn(&rows, rest), &["time_limit=60"]).unwrap());
    assert!(states.iter().filter(|&&state| state == Trace).count() <= 7, "{states:?}");
    assert!(distance(last, [2.5, 3.5]) < 0.5, "{last:?}");
}

const GAUNTLET: [&str; 9] = [
    "..........T..........",
    ".....................",
    "S...................C",
    ".....................",
    ".....................",
    ".....................",
    ".....................",
    ".....................",
    ".....................",
];

/// The outcome, the symbols that fell, and the health that the unit was last seen with.
fn gauntlet(set: &[&str]) -> (Option<Outcome>, String, f32) {
    let rest = "[legend]\nT = { health = 10, range = 4, dps = 10 }";
    let mut health = 0.0;
    let summary = play(&load(&drawn(&GAUNTLET, rest), set).unwrap(), |siege| {
        health = siege.horde().units().next().map_or(health, Unit::health);
    });
    (summary.outcome, summary.destroyed.iter().map(|fall| fall.kind).collect(), health)
}

#[test]
fn a_tower_shoots_for_as_long_as_a_unit_is_in_range() {
    // The rim is within 4 of the tower's edge for 2 × √(4.35² − 1.5²) + 1 = 9.2 cells, or 3.06 s.
    let (outcome, fallen, health) = gauntlet(&[]);
    assert_eq!((outcome, fallen.as_str()), (Some(Outcome::CoreFell), ""));
    assert!((health - 69.4).abs() < 1.0, "{health}");
    assert_eq!(gauntlet(&["legend.T.dps=50"]).0, Some(Outcome::NoAttackers));
}

#[test]
fn a_tower_falls_to_those_who_hit_back_and_to_raiders() {
    for set in ["profiles.grunt.hits_back=true", "profiles.grunt.raids=['T']"] {
        let (outcome, fallen, _) = gauntlet(&[set]);
        assert_eq!((outcome, fallen.as_str()), (Some(Outcome::CoreFell), "T"), "{set}");
    }
}

#[test]
fn a_cautious_unit_keeps_out_of_a_towers_range() {
    let (outcome, _, health) = gauntlet(&["profiles.grunt.caution=1"]);
    assert_eq!(outcome, Some(Outcome::CoreFell));
    assert!(health > 95.0, "{health}");
}

#[test]
fn the_guarded_keep_shows_every_state() {
    let scenario = load(include_str!("../../scenarios/guarded-keep.toml"), &[]).unwrap();
    let mut seen = std::collections::HashSet::new();
    let summary = play(&scenario, |siege| {
        seen.extend(siege.horde().units().filter_map(|it| siege.guard_state(it.id())));
    });
    assert!([Idle, Patrol, Trace, Attack, FallBack, Rally].iter().all(|it| seen.contains(it)));
    assert_eq!(summary.outcome, Some(Outcome::NoAttackers));
}

#[test]
fn the_starlings_of_the_flock_fly_closer_than_its_gnats() {
    let scenario = load(include_str!("../../scenarios/flock.toml"), &[]).unwrap();
    let mut siege = Siege::new(&scenario).unwrap();
    (0..300).for_each(|_| siege.tick().unwrap());
    let spacing = |name: &str| {
        let swarm = siege.horde().units().filter(|it| siege.profile(it.profile()).name == name);
        let nearest = |unit: Unit| {
            let others = swarm.clone().filter(|it| it.id() != unit.id());
            others.map(|it| distance(it.point(), unit.point())).fold(f32::MAX, f32::min)
        };
        swarm.clone().map(nearest).sum::<f32>()
    };
    let (starlings, gnats) = (spacing("starling"), spacing("gnat"));
    assert!(starlings < 0.7 * gnats, "{starlings} against {gnats}");
}
