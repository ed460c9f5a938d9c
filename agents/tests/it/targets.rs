//! Which enemy a unit takes on, and when it breaks in to one.

use breachwork_agents::{
    Behaviour, Config, Event, Faction, Fire, Order, Profile, Scratch, Structure, Target, UnitId,
};

use crate::game::Game;

fn field(config: Config) -> Game {
    let mark = |x, y| match (x, y) {
        (1, 10) => 'S',
        (39, 10) => 'C',
        _ => '.',
    };
    Game::with(config, &Game::rows(40, 21, mark))
}

/// A defender that stays where it is put.
fn post(game: &mut Game, at: [f32; 2], profile: Profile, health: f32) -> UnitId {
    let ways = Behaviour::default().with_health(health);
    let profile = game.horde.add_profile_with(profile.with_faction(Faction::DEFENDERS), ways);
    game.horde.spawn(profile.unwrap(), at).unwrap()
}

fn sniper(range: f32) -> Profile {
    Profile::default().with_dps(12.0).with_range(range).with_fire(Fire::Indirect)
}

/// Plays until the shooter is dead, with its hits reported, and returns the seconds that it took.
fn under_fire(game: &mut Game, victim: UnitId, by: impl Into<Target>, limit: f32) -> Option<f32> {
    let by = by.into();
    (1..=(limit / game.dt) as u32).find_map(|ticks| {
        game.horde.report_hit(victim, by).unwrap();
        game.tick();
        (game.horde.health(by) == Ok(0.0)).then_some(ticks as f32 * game.dt)
    })
}

fn gunner(game: &mut Game, hits_back: bool) -> UnitId {
    let ways = Behaviour::default().with_sight(8.0).with_hits_back(hits_back);
    game.spawn_as('S', Profile::default().with_range(6.0).with_dps(20.0), ways)
}

#[test]
fn decoys_are_left_for_a_sniper_however_many_they_are() {
    for (decoys, dps, hits_back) in
        [(1, 0.0, true), (12, 0.0, true), (12, 0.0, false), (12, 0.5, true), (12, 0.5, false)]
    {
        let mut game = field(Config::default());
        let unit = gunner(&mut game, hits_back);
        for n in 0..decoys {
            let at = [2.5 + (n / 4) as f32, 8.5 + (n % 4) as f32];
            let decoy = post(&mut game, at, sniper(5.0).with_dps(dps), 400.0);
            game.horde.report_hit(unit, decoy).unwrap();
        }
        game.run(1.0);
        let shooter = post(&mut game, [1.5, 3.0], sniper(9.0), 20.0);
        assert!(under_fire(&mut game, unit, shooter, 2.5).is_some(), "{decoys} of {dps} dps");
    }
}

#[test]
fn pinpricks_do_not_hide_a_sniper_that_is_out_of_sight() {
    let mut game = field(Config::default());
    let unit = gunner(&mut game, true);
    for y in 8..13 {
        let decoy = post(&mut game, [4.5, y as f32], sniper(5.0).with_dps(0.1), 400.0);
        game.horde.report_hit(unit, decoy).unwrap();
    }
    let shooter = post(&mut game, [1.5, 0.5], sniper(12.0), 20.0);
    assert!(under_fire(&mut game, unit, shooter, 3.5).is_some());
}

#[test]
fn a_melee_unit_walks_away_from_a_decoy_to_a_sniper_or_a_tower() {
    for is_tower in [false, true] {
        let mut game = field(Config::default());
        let unit =
            game.spawn_as('S', Profile::default(), Behaviour::default().with_hits_back(true));
        post(&mut game, [2.5, 10.5], Profile::default().with_dps(0.0), 400.0);
        game.run(1.0);
        let shooter: Target = if is_tower {
            let tower = Structure::new([[1, 3]], 20.0).with_tower(9.0, 12.0);
            game.horde.add_structure(tower).unwrap().into()
        } else {
            post(&mut game, [1.5, 3.5], sniper(9.0), 20.0).into()
        };
        assert!(under_fire(&mut game, unit, shooter, 5.0).is_some());
    }
}

#[test]
fn nearest_first_keeps_to_the_decoy() {
    let mut game = field(Config::default().with_nearest_first(true));
    let unit = gunner(&mut game, true);
    let decoy = post(&mut game, [4.5, 10.5], Profile::default().with_dps(0.0), 400.0);
    game.run(1.0);
    let shooter = post(&mut game, [1.5, 5.5], sniper(9.0), 20.0);
    assert_eq!(under_fire(&mut game, unit, shooter, 5.0), None);
    assert_eq!(game.order(unit), Order::Attack(decoy.into()));
}

/// Rings the cell with pieces, this far from it.
fn pen(game: &mut Game, [x, y]: [i32; 2], far: i32, health: f32) {
    let square = (-far..=far).flat_map(|dx| (-far..=far).map(move |dy| (dx, dy)));
    for (dx, dy) in square.filter(|(dx, dy)| dx.abs().max(dy.abs()) == far) {
        game.horde.add_structure(Structure::new([[x + dx, y + dy]], health)).unwrap();
    }
}

fn avenger(game: &mut Game, profile: Profile) -> UnitId {
    game.spawn_as('S', profile, Behaviour::default().with_sight(8.0).with_hits_back(true))
}

#[test]
fn any_body_breaks_a_flimsy_fence_to_a_sniper() {
    let grunt = Profile::default();
    for profile in [grunt, grunt.with_radius(0.9), grunt.with_range(4.0), grunt.with_speed(1.5)] {
        for (cell, rings) in [
            ([8, 6], &[1][..]),
            ([6, 15], &[1]),
            ([8, 6], &[2]),
            ([9, 7], &[1, 2]),
            ([7, 10], &[3]),
        ] {
            let mut game = field(Config::default());
            let unit = avenger(&mut game, profile);
            rings.iter().for_each(|&far| pen(&mut game, cell, far, 8.0));
            let shooter = post(&mut game, cell.map(|it| it as f32 + 0.5), sniper(20.0), 30.0);
            let seconds = under_fire(&mut game, unit, shooter, 16.0);
            assert!(seconds.is_some(), "{profile:?} at {cell:?} in {rings:?}");
        }
    }
}

#[test]
fn it_breaks_in_to_a_tower_and_through_a_fence_whose_end_is_far() {
    let mut game = field(Config::default());
    let unit = avenger(&mut game, Profile::default());
    pen(&mut game, [6, 6], 1, 10.0);
    let tower = game.horde.add_structure(Structure::new([[6, 6]], 30.0).with_tower(20.0, 12.0));
    assert!(under_fire(&mut game, unit, tower.unwrap(), 9.0).is_some());

    let mut game = field(Config::default());
    let unit = avenger(&mut game, Profile::default());
    (0..36).for_each(|x| _ = game.horde.add_structure(Structure::new([[x, 8]], 10.0)).unwrap());
    let shooter = post(&mut game, [4.5, 5.5], sniper(20.0), 30.0);
    assert!(under_fire(&mut game, unit, shooter, 8.0).is_some());
}

#[test]
fn it_walks_on_if_the_wall_is_strong_or_the_shooter_far_or_harmless() {
    let (plain, nearest) = (Config::default(), Config::default().with_nearest_first(true));
    for (config, cell, health, dps) in [
        (plain, [8, 6], 300.0, 12.0),
        (plain, [8, 6], f32::INFINITY, 12.0),
        (plain, [8, 1], 10.0, 12.0),
        (plain, [8, 6], 10.0, 0.0),
        (nearest, [8, 6], 10.0, 12.0),
    ] {
        let mut game = field(config);
        let ways = Behaviour::default().with_hits_back(true).with_leash_seconds(2.0);
        let unit = game.spawn_as('S', Profile::default(), ways);
        pen(&mut game, cell, 1, health);
        let shooter =
            post(&mut game, cell.map(|it| it as f32 + 0.5), sniper(20.0).with_dps(dps), 30.0);
        assert_eq!(under_fire(&mut game, unit, shooter, 13.0), None);
        assert_eq!(game.count(|it| matches!(it, Event::BreachBegun { .. })), 0);
        assert_eq!(game.arrivals(), 1);
    }
}

#[test]
fn why_gives_the_figures_of_the_choice() {
    let mut game = field(Config::default());
    let unit = avenger(&mut game, Profile::default());
    pen(&mut game, [3, 10], 1, 10.0);
    let shooter = post(&mut game, [3.5, 10.5], sniper(20.0), 30.0);
    game.tick();
    let why = game.unit(unit).why(&mut Scratch::default());
    let choice = why.choice.unwrap();
    assert_eq!(choice.target, shooter.into());
    assert_eq!(Order::BreakBlocker(choice.through.unwrap()), why.order);
    assert_eq!(
        why.to_string(),
        "its enemy deals 12 a second, has it under fire, and takes 4.3 s to kill, breaking in included"
    );
}

#[test]
fn a_battle_of_equals_neither_dithers_nor_looks_further() {
    for range in [0.0, 5.0] {
        let [weighed, nearest] = [false, true].map(|nearest_first| {
            let mut game = field(Config::default().with_nearest_first(nearest_first));
            game.horde.add_core([[0, 10]], Faction::ATTACKERS).unwrap();
            let profile = Profile::default().with_range(range);
            for (faction, x) in [(Faction::ATTACKERS, 10.0), (Faction::DEFENDERS, 25.0)] {
                let kind = game.horde.add_profile(profile.with_faction(faction)).unwrap();
                game.block(kind, [x, 5.0], 12, 72);
            }
            // Each time that a unit turned from an enemy that still lived, and how often it went back.
            let (mut turns, mut returns) = (Vec::new(), 0);
            for _ in 0..600 {
                let before: Vec<_> = game.horde.units().map(|it| (it.id(), it.sighted())).collect();
                game.step();
                for (unit, old) in before {
                    let new = game.horde.unit(unit).map_or(old, |it| it.sighted());
                    if new != old && old.is_some_and(|it| game.horde.health(it).is_ok()) {
                        returns += usize::from(turns.contains(&(unit, new)));
                        turns.push((unit, old));
                    }
                }
            }
            ([turns.len(), returns], game.horde.counters(), game.horde.units().len())
        });
        let [([turns, returns], new, left), (_, old, left_of_old)] = [weighed, nearest];
        assert!(left <= left_of_old + 8, "{left} live, against {left_of_old}");
        assert!(turns <= 2 * 144 && returns <= 144 / 4, "{turns} turns and {returns} returns");
        assert!(4 * new.thinks <= 5 * old.thinks);
        assert!(4 * new.bodies_sighted <= 5 * old.bodies_sighted);
    }
}
