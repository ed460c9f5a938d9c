//! Threads change no result.

#![cfg(feature = "rayon")]

use breachwork_agents::{Behaviour, Counters, Event, Faction, Order, Profile, Structure};

use crate::game::Game;

#[test]
fn more_threads_give_the_same_hash_strikes_and_events_as_one() {
    let play = |threads| {
        let mut game = crate::stuck::base();
        game.horde.set_threads(threads);
        let small = Profile::default().with_radius(0.15);
        let [ant, guard] = [small, small.with_faction(Faction::DEFENDERS)]
            .map(|it| game.horde.add_profile(it).unwrap());
        // Plain rows are shared out only from 4,096.
        let ants = game.block(ant, [12.0, 3.0], 100, 5500);
        game.block(guard, [10.0, 10.0], 20, 40);
        game.horde.command_group(&ants[..200], [3.0, 3.0]).unwrap();
        let mut hashes = Vec::new();
        for tick in 0..80 {
            game.horde.add_structure(Structure::new([[20 + tick / 40, tick % 40]], 5.0)).unwrap();
            game.tick();
            hashes.push(game.horde.state_hash());
        }
        assert!(game.strikes.len() > 1000);
        (hashes, game.strikes, game.events, game.horde.counters())
    };
    let alone = play(1);
    assert!(alone == play(2) && alone == play(usize::MAX));
}

/// Two armies that meet across a broken wall. Some chase, some shoot, some are sent round the wall
/// alone or as a group, and some are set on the wall itself.
fn battle() -> Game {
    let mark = |x, y| match (x, y) {
        (1, 20) => 'C',
        (30, _) if y % 8 > 1 => '#',
        _ => '.',
    };
    let mut game = Game::drawn(&Game::rows(60, 40, mark));
    let small = Profile::default().with_radius(0.2);
    let frail = Behaviour::default().with_health(8.0).with_hits_back(true);
    let archer = small.with_faction(Faction::DEFENDERS).with_range(4.0);
    let [raider, archer] =
        [small, archer].map(|it| game.horde.add_profile_with(it, frail).unwrap());
    let raiders = game.block(raider, [31.5, 1.0], 20, 700);
    let archers = game.block(archer, [18.0, 1.0], 20, 700);
    let keep = Structure::new([[55, 30], [55, 31], [56, 30], [56, 31]], 500.0);
    let keep = game.horde.add_structure(keep).unwrap();
    game.horde.command_group(&raiders[500..650], [47.0, 7.0]).unwrap();
    for (place, &unit) in archers.iter().step_by(10).enumerate() {
        game.horde.command(unit, Order::Move([50.5, 0.5 + (place % 40) as f32])).unwrap();
    }
    for &unit in &raiders[650..] {
        game.horde.command(unit, Order::Attack(keep.into())).unwrap();
    }
    game
}

/// Plays the battle on, with a few edits, and returns the hash after each tick.
fn fight(game: &mut Game, ticks: std::ops::Range<i32>) -> Vec<u64> {
    let tick = |tick| {
        if tick % 10 == 0 {
            game.horde.add_structure(Structure::new([[58, tick / 10]], 5.0)).unwrap();
        }
        game.tick();
        game.horde.state_hash()
    };
    ticks.map(tick).collect()
}

/// Runs `play` in a pool of this many threads, however few cores there are.
fn in_pool<T: Send>(threads: usize, play: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(play)
}

#[test]
fn a_battle_with_chases_routes_groups_and_deaths_is_the_same_on_any_threads() {
    let play = |threads| {
        let mut game = battle();
        game.horde.set_threads(threads);
        let hashes = in_pool(threads, || fight(&mut game, 0..150));
        (hashes, game.strikes, game.events, game.horde.counters(), game.horde.units().len())
    };
    let alone = play(1);
    let (_, strikes, events, counters, survivors) = &alone;
    assert!(strikes.len() > 1000 && *survivors < 1350, "{survivors} are left");
    assert!(events.iter().any(|it| matches!(it, Event::Arrived { target: None, .. })));
    let Counters { route_requests, thinks, units_counted, units_indexed, units_checked, .. } =
        *counters;
    let Counters { bodies_sighted, places_tried, component_updates, group_cells, .. } = *counters;
    let loops =
        [units_counted, units_indexed, units_checked, bodies_sighted, places_tried, group_cells];
    assert!(route_requests > 50 && component_updates > 1 && !loops.contains(&0), "{counters:?}");
    assert!(thinks > counters.periodic_rethinks);
    assert!(alone == play(2) && alone == play(7));
}

#[test]
#[cfg(feature = "serde")]
fn a_battle_and_its_counters_go_on_from_a_save_on_other_threads() {
    let (mut game, mut copy) = (battle(), battle());
    fight(&mut game, 0..25);
    copy.horde = crate::game::reloaded(&game.horde);
    copy.horde.set_threads(3);
    assert_eq!(in_pool(3, || fight(&mut copy, 25..60)), fight(&mut game, 25..60));
    assert_eq!(copy.horde.counters(), game.horde.counters());
}

#[test]
#[cfg(feature = "machines")]
fn guards_are_the_same_on_any_threads() {
    use breachwork_agents::machines::{GuardState, Guards, Post};

    let play = |threads| {
        let (mut game, mut guards) = (battle(), Guards::new(3));
        let everyone: Vec<_> = game.horde.units().map(|it| (it.id(), it.position())).collect();
        for (unit, position) in everyone {
            guards.enlist(&mut game.horde, unit, Post::at(position).with_fall_back(0.5)).unwrap();
        }
        game.horde.set_threads(threads);
        in_pool(threads, || {
            for _ in 0..40 {
                guards.update(&mut game.horde, game.dt).unwrap();
                game.tick();
            }
        });
        (game.horde.state_hash(), game.events, guards.states().collect::<Vec<_>>())
    };
    let alone = play(1);
    assert!(alone.2.iter().any(|&(_, state)| state == GuardState::Attack));
    assert!(alone == play(3));
}
