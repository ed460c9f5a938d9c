//! Units that are stunned or built upon, and structures that regain health.

use breachwork_agents::{Cell, Faction, Grid, Horde, Profile, Report, Structure, UnitId};

use crate::game::{Game, distance};

fn crew(horde: &Horde) -> (u32, f32) {
    horde.fronts().iter().fold((0, 0.0), |sum, it| (sum.0 + it.crew, sum.1 + it.dps))
}

fn at_a_wall() -> (Game, UnitId) {
    let mut game = Game::drawn(&["S.W.C"]);
    let unit = game.spawn('S');
    game.run(1.5);
    (game, unit)
}

#[test]
fn a_crew_counts_the_power_that_it_has() {
    let (mut game, unit) = at_a_wall();
    for (power, expected) in [(0.0, (0, 0.0)), (2.5, (1, 25.0)), (0.5, (1, 5.0)), (0.0, (0, 0.0))] {
        game.horde.set_power(unit, power).unwrap();
        assert_eq!(crew(&game.horde), expected);
        game.strikes.clear();
        game.run(1.0);
        assert_eq!((crew(&game.horde), game.strikes.is_empty()), (expected, power == 0.0));
        #[cfg(feature = "serde")]
        for load in [Horde::load, Horde::load_durable] {
            assert_eq!(crew(&load(&game.horde.save(&[])).unwrap().horde), expected);
        }
    }
    game.horde.set_power(unit, 3.0).unwrap();
    game.horde.despawn(unit).unwrap();
    assert_eq!(crew(&game.horde), (0, 0.0));
}

#[test]
fn a_known_regeneration_is_planned_for_named_and_saved() {
    let mut game = Game::drawn(&["S.w.C", ".###.", ".###.", ".###.", ".###.", ".###.", "....."]);
    let (wall, unit) = (game.structure('w'), game.spawn('S'));
    assert!(game.horde.set_regeneration(wall, -1.0).is_err());
    let mut slow = game.clone();
    slow.horde.set_regeneration(wall, 1.0).unwrap();
    slow.tick();
    let why = slow.unit(unit).why(&mut Default::default()).to_string();
    assert!(why.contains("regains 1 health a second, and we deal 10"), "{why}");
    game.horde.set_regeneration(wall, 15.0).unwrap();
    #[cfg(feature = "serde")]
    {
        game.horde = Horde::load_durable(&game.horde.save(&[])).unwrap().horde;
    }
    game.until(6.0, |game| game.arrivals() == 1);
    assert_eq!(game.horde.health(wall), Ok(20.0));
}

/// Marches a unit in one of four directions, puts it `depth` into a line of cells, and builds on
/// that line and `thickness - 1` more. Returns how deep it is afterwards.
fn built_on(turn: usize, radius: f32, depth: f32, thickness: i32, is_closed: bool) -> f32 {
    let place = |along: f32, across: f32| {
        [[along, across], [21.0 - along, across], [across, along], [across, 21.0 - along]][turn]
    };
    let cell =
        |along: i32, across: i32| Cell::containing(place(along as f32 + 0.5, across as f32 + 0.5));
    let mut horde = Horde::new(Grid::new(21, 21).unwrap(), Default::default()).unwrap();
    horde.add_core([cell(20, 12)], Faction::DEFENDERS).unwrap();
    let kind = horde.add_profile(Profile::default().with_radius(radius)).unwrap();
    let (unit, mut report) = (horde.spawn(kind, place(7.0, 10.5)).unwrap(), Report::default());
    horde.step(0.01, &mut report).unwrap();
    horde.set_position(unit, place(8.0 + depth, 10.5)).unwrap();
    for along in if is_closed { 0 } else { 8 }..8 + thickness {
        for across in 0..21 {
            horde.add_structure(Structure::new([cell(along, across)], 100.0)).unwrap();
        }
    }
    horde.step(1e-4, &mut report).unwrap();
    let at = horde.unit(unit).unwrap().position();
    let along = [at[0], 21.0 - at[0], at[1], 21.0 - at[1]][turn];
    assert!(distance(at, place(along, 10.5)) < 0.05, "it was moved along the wall, to {at:?}");
    along - 8.0
}

#[test]
fn one_that_is_built_on_goes_back_until_it_is_wholly_past_the_middle() {
    for turn in 0..4 {
        for (radius, depth, thickness, is_closed, goes_back) in [
            (0.4, 0.51, 1, false, true),
            (0.4, 0.85, 1, false, true),
            (0.4, -0.2, 1, false, true),
            (0.4, 1.2, 1, false, false),
            (0.4, 1.3, 2, false, true),
            (1.4, 1.3, 1, false, true),
            (1.4, 2.2, 1, false, false),
            (0.4, 0.51, 1, true, false),
            (1.4, 0.2, 1, true, false),
        ] {
            let expected = if goes_back { -radius } else { thickness as f32 + radius };
            let after = built_on(turn, radius, depth, thickness, is_closed);
            assert!((after - expected).abs() < 0.02, "{turn}, {radius}, {depth}: {after}");
        }
    }
}
