//! Saving a run, resuming it, and opening a game's dump.

use std::sync::LazyLock;

use breachwork_agents::{Config, Faction, Grid, Horde, Movement, Profile, Structure};
use proptest::prelude::*;
use proptest::test_runner::{Config as Cases, RngSeed};
use sim_cli::scenario::{Outcome, Scenario};
use sim_cli::siege::Siege;

use crate::desk::{Desk, load};

/// Written at 10 s of [`KEEP`], and marked as the work of another release. Neither may change.
fn version_1() -> Vec<u8> {
    std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/saves/version-1.save")).unwrap()
}

const KEEP: &str = include_str!("saves/version-1.toml");

fn resumed<'a>(scenario: &'a Scenario, save: &[u8]) -> Siege<'a> {
    Siege::resume(scenario, Horde::load(save).unwrap()).unwrap()
}

fn desk_with_save() -> Desk {
    let desk = Desk::new();
    desk.write("keep.toml", KEEP).json(&[
        "run",
        "keep.toml",
        "--save-at",
        "10",
        "--save",
        "a.save",
    ]);
    desk
}

#[test]
fn a_siege_that_is_resumed_at_every_tick_is_the_same_as_an_unbroken_one() {
    let scenario = load(KEEP, &["tick_rate=20"]).unwrap();
    let mut unbroken = Siege::new(&scenario).unwrap();
    let mut broken = unbroken.clone();
    while unbroken.outcome().is_none() {
        broken = resumed(&scenario, &broken.save().unwrap());
        broken.tick().unwrap();
        unbroken.tick().unwrap();
        assert_eq!(broken.summary(), unbroken.summary());
    }
    assert!(broken.save().unwrap() == unbroken.save().unwrap());
}

#[test]
fn a_resumed_run_prints_what_an_unbroken_one_does() {
    let desk = desk_with_save();
    desk.write("typed.toml", format!("# A comment\r\n{}", KEEP.replace('\n', "\r\n")));
    let unbroken = desk.json(&["run", "keep.toml"]);
    assert_eq!(desk.json(&["run", "typed.toml", "--resume", "a.save"]), unbroken);
    let again = ["run", "keep.toml", "--resume", "a.save", "--save-at", "12", "--save", "a.save"];
    assert_eq!(desk.json(&again), unbroken);
    assert_eq!(
        desk.json(&["run", "a.save", "--set", "time_limit=0"])["start"].as_f64().unwrap().round(),
        12.0
    );
}

#[test]
fn a_bad_save_gets_an_error_that_says_which_and_replaces_nothing() {
    let desk = desk_with_save();
    let save = std::fs::read(desk.path("a.save")).unwrap();
    let mut corrupt = save.clone();
    corrupt[save.len() / 2] ^= 1;
    desk.write("1", &save[..save.len() - 1])
        .write("2", corrupt)
        .write("3", KEEP)
        .write("4", dump());
    desk.write("old", "kept");
    for (file, set, word) in [
        ("1", "seed=1", "cut short"),
        ("2", "seed=1", "corrupt"),
        ("3", "seed=1", "not a breachwork save"),
        ("4", "seed=1", "mismatched"),
        ("a.save", "seed=2", "mismatched"),
        ("a.save", "waves.0.count=3", "`waves`"),
    ] {
        let args =
            ["run", "keep.toml", "--resume", file, "--set", set, "--save-at=11", "--save=old"];
        let said = desk.refusal(&args);
        assert!(said.contains(word), "{said}");
    }
    assert_eq!(desk.read("old"), "kept");
}

#[test]
fn the_version_1_save_opens_and_plays_to_its_end() {
    let scenario = load(KEEP, &[]).unwrap();
    assert!(!Horde::load(&version_1()).unwrap().is_exact);
    let mut siege = resumed(&scenario, &version_1());
    let summary = siege.summary();
    assert_eq!((summary.time, summary.spawned, summary.guards_alive), (10.0, 20, 7));
    assert_eq!(siege.horde().units().filter_map(|it| siege.guard_state(it.id())).count(), 7);
    let end = siege.finish().unwrap();
    assert_eq!((end.outcome, end.spawned), (Some(Outcome::NoAttackers), 24));
}

/// A game whose own physics moves its one unit.
pub(crate) fn dump() -> Vec<u8> {
    let config = Config::default().with_movement(Movement::Host);
    let mut horde = Horde::new(Grid::new(8, 1).unwrap(), config).unwrap();
    let core = horde.add_core([[7, 0]], Faction::DEFENDERS).unwrap();
    horde.set_health(core, 50.0).unwrap();
    horde.add_structure(Structure::new([[4, 0]], 20.0)).unwrap();
    let grunt = horde.add_profile(Profile::default()).unwrap();
    horde.spawn(grunt, [0.5, 0.5]).unwrap();
    horde.save(b"the game's own")
}

#[test]
fn a_games_dump_is_explained_and_run_with_no_scenario() {
    let desk = Desk::new();
    let unit = desk.write("bug", dump()).json(&["explain", "bug", "--unit", "0"]);
    assert_eq!(
        (unit["motive"].as_str(), unit["legs"][1]["action"].as_str()),
        (Some("plan"), Some("break"))
    );
    assert!((unit["eta"].as_f64().unwrap() - 4.0).abs() < 0.01);
    let past_the_wall = desk.json(&["explain", "bug", "--from", "5,0"]);
    assert!((past_the_wall["eta"].as_f64().unwrap() - 1.0 / 3.0).abs() < 0.01);
    assert!(desk.refusal(&["explain", "bug", "--unit", "9"]).contains("no unit 9"));
    let run = desk.json(&["run", "bug"]);
    assert_eq!(run["outcome"], "core_fell");
    assert!((8.5..9.5).contains(&run["time"].as_f64().unwrap()), "{run}");
}

proptest! {
    #![proptest_config(Cases { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Cases::default() })]

    #[test]
    fn mangled_progress_is_refused_or_played(place: prop::sample::Index, byte: u8) {
        let scenario = load(KEEP, &[]).unwrap();
        let mut loaded = Horde::load(&version_1()).unwrap();
        let durable = loaded.host.len().min(256);
        loaded.host[place.index(durable)] = byte;
        if let Ok(mut siege) = Siege::resume(&scenario, loaded) {
            (0..3).for_each(|_| siege.tick().unwrap());
            prop_assert!(siege.summary().spawned <= scenario.attackers());
        }
    }

    #[test]
    fn mangled_guards_and_wounds_are_refused_or_played(place: prop::sample::Index, byte: u8) {
        static SAVE: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let scenario = load(KEEP, &[]).unwrap();
            let mut siege = resumed(&scenario, &version_1());
            (0..20).for_each(|_| siege.tick().unwrap());
            siege.save().unwrap()
        });
        let (scenario, mut loaded) = (load(KEEP, &[]).unwrap(), Horde::load(&SAVE).unwrap());
        prop_assert!(loaded.is_exact);
        *place.get_mut(&mut loaded.host) = byte;
        // A guard's post may now be off the map, which its first order finds out.
        if let Ok(mut siege) = Siege::resume(&scenario, loaded)
            && (0..3).all(|_| siege.tick().is_ok())
        {
            prop_assert!(siege.summary().spawned <= scenario.attackers());
        }
    }
}
