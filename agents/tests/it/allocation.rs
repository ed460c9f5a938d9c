//! A warm step on one thread allocates nothing. A horde is warm once its buffers have grown to fit
//! what it is doing, so each test repeats a round until a whole one passes with no allocation.

use allocation_counter::measure;
use breachwork_agents::{Behaviour, Bounds, Faction, Order, Profile, Structure};

use crate::game::Game;
use crate::stuck::base;

const MOST_ROUNDS: usize = 6;

/// The ticks of the last round that allocate, and how often. The host starts each with `prepare`.
fn allocating(
    game: &mut Game,
    seconds: f32,
    mut prepare: impl FnMut(&mut Game),
) -> Vec<(u32, u64)> {
    let mut round = || {
        prepare(game);
        let ticks = 0..(seconds / game.dt) as u32;
        let counts = ticks.map(|tick| (tick, measure(|| game.step()).count_total));
        counts.filter(|&(_, count)| count > 0).collect()
    };
    let warm = (1..MOST_ROUNDS).map(|_| round()).find(Vec::is_empty);
    warm.unwrap_or_else(round)
}

fn dismiss(game: &mut Game) {
    let units: Vec<_> = game.horde.units().map(|unit| unit.id()).collect();
    units.into_iter().for_each(|unit| game.horde.despawn(unit).unwrap());
}

#[test]
fn marching_and_jamming_at_walls_that_fall_allocate_nothing() {
    let mut game = base();
    let walls = game.horde.planner().structures().filter(|it| it.core_of.is_none());
    let walls: Vec<(Bounds, f32)> = walls.map(|it| (it.bounds, it.health)).collect();
    let ticks = allocating(&mut game, 35.0, |game| {
        dismiss(game);
        for &(bounds, health) in &walls {
            _ = game.horde.add_structure(Structure::new(bounds.cells(), health));
        }
        game.block(game.grunt, [1.0, 5.0], 40, 400);
    });
    assert_eq!(ticks, []);
    assert!(game.horde.planner().structures().count() < walls.len() - 3);
    assert_ne!(game.horde.planner().front(game.structure('C')), None);
}

#[test]
fn fighting_and_dying_allocate_nothing() {
    let mut game = base();
    let guard = Profile::default().with_faction(Faction::DEFENDERS);
    let guard =
        game.horde.add_profile_with(guard, Behaviour::default().with_attack_interval(0.5)).unwrap();
    game.horde.add_core([[0, 20]], Faction::ATTACKERS).unwrap();
    let ticks = allocating(&mut game, 25.0, |game| {
        dismiss(game);
        game.block(game.grunt, [2.0, 12.0], 20, 100);
        game.block(guard, [26.0, 12.0], 20, 100);
    });
    assert_eq!(ticks, []);
    assert!(game.horde.units().len() < 150);
}

#[test]
fn routes_and_groups_allocate_nothing() {
    let mut game = base();
    let units = game.block(game.grunt, [25.0, 15.0], 10, 40);
    let (mut places, mut asked) = ([[57.0, 20.0], [26.0, 20.0]].into_iter().cycle(), 0);
    let ticks = allocating(&mut game, 30.0, |game| {
        let to = places.next().unwrap();
        game.horde.command_group(&units[20..], to).unwrap();
        units[..20].iter().for_each(|&unit| game.horde.command(unit, Order::Move(to)).unwrap());
        asked = game.horde.counters().route_requests;
    });
    assert_eq!(ticks, []);
    assert!(game.horde.counters().route_requests >= asked + 20);
}
