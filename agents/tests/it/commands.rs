//! The host gives the orders.

use breachwork_agents::{Behaviour, Event, Faction, Goal, HoldReason, Order, Profile, UnitId};

use crate::executor::MAZE;
use crate::game::{Game, distance};

#[test]
fn a_move_ends_at_the_very_point_for_any_size_speed_and_step() {
    let bodies = [
        (0.1, 3.0, false),
        (0.35, 3.0, false),
        (0.35, 40.0, false),
        (0.9, 2.0, false),
        (0.35, 3.0, true),
    ];
    for (radius, speed, flying) in bodies {
        for dt in [1.0 / 60.0, 0.25] {
            let mut game = Game::drawn(&MAZE);
            game.dt = dt;
            let profile =
                Profile::default().with_radius(radius).with_speed(speed).with_flying(flying);
            let unit = game.spawn_as('S', profile, Behaviour::default());
            game.horde.command(unit, Order::Move([17.1, 4.9])).unwrap();
            game.until(1.0 + 12.0 * dt + 32.0 / speed, |game| game.arrivals() == 1);
            assert!(game.gap(unit, [17.1, 4.9]) <= 0.11, "{:?} {profile:?}", game.unit(unit));
            assert_eq!((game.order(unit), game.recoveries()), (Order::Idle, vec![]));
        }
    }
}

#[test]
fn a_move_to_a_sealed_place_breaks_nothing_gets_near_and_says_so_once() {
    let mut game = Game::drawn(&["S.....w..g"]);
    let unit = game.spawn('S');
    game.horde.command(unit, Order::Move(game.at('g'))).unwrap();
    game.run(4.0);
    assert_eq!((game.order(unit), game.unreachable()), (Order::Hold(HoldReason::NoWay), 1));
    assert!(game.gap(unit, [5.5, 0.5]) < 0.3 && game.strikes.is_empty());
}

#[test]
fn a_commanded_unit_does_only_as_it_is_told_until_it_is_handed_back() {
    let mut game = Game::drawn(&["w..Sg....C"]);
    let (unit, guard, wall) = (game.spawn('S'), game.guard('g'), game.structure('w'));
    game.horde.command(unit, Order::Hold(HoldReason::Commanded)).unwrap();
    game.run(1.0);
    assert!(game.strikes.is_empty() && game.unit(unit).is_commanded());
    assert_eq!((game.unit(unit).sighted(), game.unit(unit).odds()), (Some(guard.into()), [1, 1]));
    game.horde.command(unit, Order::BreakBlocker(wall)).unwrap();
    game.until(3.5, |game| game.order(unit) == Order::Idle);
    assert!(game.horde.health(wall).is_err());
    game.horde.command(unit, Order::AttackMove(Goal::AnyCore)).unwrap();
    game.until(15.0, |game| game.arrivals() == 1);
    assert!(game.horde.unit(guard).is_none());
}

#[test]
fn a_unit_arrives_anew_at_each_goal_that_it_is_given() {
    let mut game = Game::drawn(&["......S..C"]);
    let unit = game.spawn('S');
    game.until(2.0, |game| game.arrivals() == 1);
    let other = game.horde.add_core([[0, 0]], breachwork_agents::Faction::DEFENDERS).unwrap();
    game.horde.command(unit, Order::AttackMove(Goal::Core(other))).unwrap();
    game.until(3.5, |game| game.arrivals() == 2);
    assert_eq!(game.horde.fronts().iter().map(|it| it.structures[0]).collect::<Vec<_>>(), [other]);
}

fn yard() -> Game {
    Game::drawn(&Game::rows(
        50,
        24,
        |x, y| if x == 20 && !(14..18).contains(&y) { '#' } else { '.' },
    ))
}

fn closest_pair(game: &Game, units: &[UnitId]) -> f32 {
    let pairs =
        units.iter().flat_map(|&a| units.iter().filter(move |&&b| a < b).map(move |&b| (a, b)));
    pairs.map(|(a, b)| game.gap(a, game.unit(b).position())).fold(f32::MAX, f32::min)
}

#[test]
fn a_group_shares_a_field_and_spreads_out_where_it_is_sent() {
    for (count, goal, radius) in
        [(100, [38.5, 9.5], 8.0), (60, [49.5, 0.5], 11.0), (3, [30.5, 3.5], 2.5)]
    {
        let mut game = yard();
        let units = game.block(game.grunt, [1.0, 1.0], 10, count);
        game.horde.command_group(&units, goal).unwrap();
        game.run(5.0);
        assert_eq!(game.horde.counters().route_requests, 0);
        game.until(40.0, |game| game.arrivals() == count);
        game.run(1.0);
        assert!(units.iter().all(|&unit| game.gap(unit, goal) < radius));
        assert!(closest_pair(&game, &units) > 0.6);
        assert_eq!((game.unreachable(), game.recoveries()), (0, vec![]));
    }
}

#[test]
fn a_group_that_is_sent_again_in_every_tick_takes_no_more_room() {
    let mut game = yard();
    let units = game.block(game.grunt, [1.0, 1.0], 4, 16);
    for tick in 0..150 {
        game.horde.command_group(&units, [38.4 + tick as f32 / 1000.0, 9.5]).unwrap();
        game.tick();
    }
    game.until(20.0, |game| game.arrivals() == 16);
    assert!(units.iter().all(|&unit| game.gap(unit, [38.5, 9.5]) < 4.0));
}

#[test]
fn a_group_of_mixed_sizes_arrives_without_its_dead() {
    let mut game = yard();
    let kinds = [Profile::default().with_radius(0.9), Profile::default().with_flying(true)];
    let [ogre, bat] = kinds.map(|profile| game.horde.add_profile(profile).unwrap());
    let blocks = [(game.grunt, 1.0, 30), (ogre, 8.0, 5), (bat, 1.0, 5)];
    let units = blocks.map(|(kind, x, count)| game.block(kind, [x, 2.0], 6, count)).concat();
    game.horde.set_health(units[0], 0.0).unwrap();
    game.horde.command_group(&units, [38.5, 9.5]).unwrap();
    assert_eq!(game.order(units[0]), Order::Idle);
    game.until(40.0, |game| game.arrivals() == 39);
    assert_eq!(game.recoveries(), []);
}

#[test]
fn many_sent_one_by_one_to_one_point_all_come_to_rest_near_it() {
    let mut game = yard();
    let units = game.block(game.grunt, [1.0, 1.0], 10, 120);
    units.iter().for_each(|&unit| game.horde.command(unit, Order::Move([38.5, 9.5])).unwrap());
    game.until(45.0, |game| game.arrivals() == 120);
    assert!(game.horde.units().all(|unit| distance(unit.position(), [38.5, 9.5]) < 8.0));
    assert_eq!(game.recoveries(), []);
}

#[test]
fn a_crowd_told_to_attack_a_building_surrounds_it() {
    let mut game = yard();
    let cells = breachwork_agents::Bounds::new([34, 10], [36, 12]).cells();
    let keep = game.horde.add_structure(breachwork_agents::Structure::new(cells, 1e9)).unwrap();
    let units = game.block(game.grunt, [22.0, 8.0], 6, 18);
    units.iter().for_each(|&unit| game.horde.command(unit, Order::Attack(keep.into())).unwrap());
    game.run(15.0);
    let strikers = game.horde.units().filter(|it| it.striking().is_some());
    for face in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]] {
        assert!(strikers.clone().any(|it| distance(it.facing(), face) < 0.1), "{face:?}");
    }
}

#[test]
fn a_commanded_attack_has_no_leash() {
    let mut game = Game::drawn(&["S#E", ".#.", ".#.", ".#.", ".#.", ".#.", ".#.", ".#.", "..."]);
    let defender = Profile::default().with_faction(Faction::DEFENDERS);
    let enemy = game.spawn_as('E', defender, Behaviour::default());
    let unit = game.spawn_as('S', Profile::default(), Behaviour::default().with_leash_seconds(1.0));
    game.horde.command(unit, Order::Attack(enemy.into())).unwrap();
    game.run(8.0);
    assert!(game.horde.health(enemy).unwrap() < 100.0);
}

#[test]
fn a_stunned_chaser_keeps_its_enemy() {
    let mut game = Game::drawn(&["S....E......C"]);
    let (unit, enemy) = (game.spawn('S'), game.guard('E'));
    game.run(0.2);
    game.horde.set_haste(unit, 0.0).unwrap();
    game.run(8.0);
    assert_eq!(game.order(unit), Order::Attack(enemy.into()));
    assert!(!game.events.iter().any(|it| matches!(it, Event::Unreachable { .. })));
}

#[test]
fn a_group_of_flyers_gathers_over_rock() {
    let mut game = Game::drawn(&Game::rows(40, 20, |x, _| if x < 10 { '.' } else { '#' }));
    let flyer = game.horde.add_profile(Profile::default().with_flying(true)).unwrap();
    let units = game.block(flyer, [2.0, 8.0], 3, 9);
    game.horde.command_group(&units, [30.5, 10.5]).unwrap();
    game.run(20.0);
    assert!(
        units.iter().all(|&it| game.order(it) == Order::Idle && game.gap(it, [30.5, 10.5]) < 2.5)
    );
    assert!(closest_pair(&game, &units) > 0.6);
}

#[test]
fn twenty_groups_each_arrive_by_a_field() {
    let mut game = Game::drawn(&Game::rows(30, 80, |_, _| '.'));
    let places: Vec<_> = (0..20).map(|n| [25.5, 2.5 + 4.0 * n as f32]).collect();
    let pairs: Vec<_> =
        places.iter().map(|at| game.block(game.grunt, [2.5, at[1]], 1, 2)).collect();
    for (pair, &place) in pairs.iter().zip(&places) {
        game.horde.command_group(pair, place).unwrap();
    }
    game.run(15.0);
    assert_eq!(game.horde.counters().route_requests, 0);
    for (pair, &place) in pairs.iter().zip(&places) {
        assert!(pair.iter().all(|&it| game.order(it) == Order::Idle && game.gap(it, place) < 2.0));
    }
}

#[test]
fn peace_calls_off_the_attack_on_a_chosen_core() {
    let mut game = Game::drawn(&["S.........C"]);
    let core = game.structure('C');
    let unit = game.horde.spawn_with_goal(game.grunt, game.at('S'), Goal::Core(core)).unwrap();
    game.run(0.5);
    game.horde.set_hostile(Faction::ATTACKERS, Faction::DEFENDERS, false);
    game.run(5.0);
    assert_eq!((game.order(unit), game.strikes.len()), (Order::Idle, 0));
    game.horde.set_hostile(Faction::ATTACKERS, Faction::DEFENDERS, true);
    game.run(5.0);
    assert_eq!(game.order(unit), Order::Attack(core.into()));
}
