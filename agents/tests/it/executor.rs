//! Routes, chases and blows.

use breachwork_agents::{
    Behaviour, Faction, Feedback, Goal, Material, Order, Profile, Structure, Target,
};

use crate::game::{Game, distance};

pub(crate) const MAZE: [&str; 7] = [
    "S.......#...........",
    "........#...........",
    "........#...#.......",
    "........#...#.......",
    "........#...#.......",
    "............#......g",
    "............#.......",
];

#[test]
fn the_same_order_in_every_tick_restarts_no_route() {
    for chases in [false, true] {
        let mut game = Game::drawn(&MAZE);
        let (unit, guard) = (game.spawn('S'), game.guard('g'));
        let order = if chases { Order::Attack(guard.into()) } else { Order::Move([18.5, 3.5]) };
        while game.unit(unit).position()[0] < 17.0 {
            game.horde.command(unit, order).unwrap();
            game.tick();
            assert!(game.horde.time() < 12.0);
        }
        let counters = game.horde.counters();
        assert_eq!((counters.route_requests, counters.orders), (1, 2));
    }
}

#[test]
fn a_chase_repaths_only_when_its_target_has_moved_enough() {
    let mut game = Game::drawn(&MAZE);
    let unit = game.spawn('S');
    let quarry = game.horde.add_quarry(game.at('g'), 0.3, Faction::DEFENDERS).unwrap();
    game.horde.command(unit, Order::Attack(quarry.into())).unwrap();
    for tick in 0..60 {
        game.horde.move_quarry(quarry, [19.5, 4.5 + (tick % 3) as f32]).unwrap();
        game.tick();
    }
    assert_eq!(game.horde.counters().route_requests, 1);
    game.horde.move_quarry(quarry, [10.5, 0.5]).unwrap();
    game.until(6.0, |game| !game.strikes.is_empty());
    assert_eq!(game.horde.counters().route_requests, 2);
}

#[test]
fn only_a_block_across_the_route_brings_a_new_one() {
    let mut game = Game::drawn(&MAZE);
    let unit = game.spawn('S');
    game.horde.command(unit, Order::Move(game.at('g'))).unwrap();
    game.run(0.3);
    game.horde.set_rock([19, 0], true).unwrap();
    game.run(0.3);
    assert_eq!(game.horde.counters().route_requests, 1);
    game.horde.set_rock([12, 1], true).unwrap();
    game.until(12.0, |game| game.arrivals() == 1);
    assert_eq!((game.horde.counters().route_requests, game.recoveries()), (2, vec![]));
}

#[test]
fn a_unit_shoved_behind_a_wall_finds_a_new_route_without_being_stuck() {
    let mut game = Game::drawn(&[
        "S..............#..g",
        ".#############.#...",
        "...#...........#...",
        "...................",
    ]);
    let unit = game.spawn('S');
    game.horde.command(unit, Order::Move(game.at('g'))).unwrap();
    game.until(1.0, |game| !game.unit(unit).route().is_empty());
    game.horde.set_rock([2, 3], true).unwrap();
    for step in [[0.5, 1.0], [0.5, 1.8], [1.0, 2.5], [1.8, 2.5], [2.5, 2.5]] {
        game.horde.set_position(unit, step).unwrap();
    }
    game.until(15.0, |game| game.arrivals() == 1);
    assert_eq!(game.recoveries(), []);
}

#[test]
fn an_attack_on_a_structure_goes_to_another_side_when_its_own_is_built_over() {
    let mut game = Game::drawn(&[".................", "S.............W..", "................."]);
    let (unit, wall) = (game.spawn('S'), game.structure('W'));
    game.horde.command(unit, Order::Attack(wall.into())).unwrap();
    game.run(1.0);
    for cell in [[13, 1], [13, 0], [14, 0]] {
        game.horde.set_rock(cell, true).unwrap();
    }
    game.until(6.0, |game| !game.strikes.is_empty());
}

#[test]
fn blows_keep_their_interval_and_their_dps_at_any_step() {
    for dt in [1.0 / 144.0, 1.0 / 60.0, 0.07, 0.3, 1.0] {
        for interval in [0.0, 0.25, 0.8, 2.0] {
            let mut game = Game::drawn(&["SC"]);
            game.dt = dt;
            game.spawn_as(
                'S',
                Profile::default(),
                Behaviour::default().with_attack_interval(interval),
            );
            game.run(21.0);
            let (period, blows) = (dt.max(interval), game.strikes.len() as f32);
            let damage: f32 = game.strikes.iter().map(|strike| strike.damage()).sum();
            assert!((blows - 21.0 / period).abs() <= 1.01, "{blows} blows: {dt} {interval}");
            assert!((damage - 210.0).abs() <= 10.1 * period, "{damage}: {dt} {interval}");
        }
    }
}

#[test]
fn a_blow_is_worth_dps_times_material_times_power() {
    let mut game = Game::drawn(&["SW.C"]);
    let sapper = Profile::default().with_damage_to(Material::STONE, 3.0);
    let unit = game.spawn_as('S', sapper, Behaviour::default().with_attack_interval(0.5));
    game.horde.set_power(unit, 2.0).unwrap();
    let seconds = game.until(1.0, |game| !game.strikes.is_empty());
    let strike = game.strikes[0];
    assert!((seconds - 0.5).abs() < 0.04);
    assert_eq!((strike.unit(), strike.cell(), strike.damage()), (unit, [1, 0].into(), 30.0));
}

#[test]
fn a_unit_faces_its_way_and_then_what_it_strikes() {
    let mut game = Game::drawn(&["......S", ".######", ".######", "C######"]);
    let unit = game.spawn('S');
    game.run(0.5);
    assert!(distance(game.unit(unit).facing(), [-1.0, 0.0]) < 0.1);
    game.run(4.0);
    assert!(distance(game.unit(unit).facing(), [0.0, 1.0]) < 0.1);
    assert_eq!(game.unit(unit).striking(), Some([0, 3].into()));
}

#[test]
fn a_plan_that_no_longer_leads_anywhere_is_reported() {
    let mut config = breachwork_agents::Config::default();
    config.rethink_seconds = 60.0;
    let mut game = Game::with(config, &["S..................C"]);
    let unit = game.spawn('S');
    game.run(0.5);
    game.horde.set_rock([15, 0], true).unwrap();
    game.until(1.0, |game| game.unit(unit).feedback() == Some(Feedback::StrategicPlanInvalid));
    game.until(1.0, |game| game.unreachable() == 1);
}

#[test]
fn a_horde_follows_a_quarry_round_walls_and_digs_it_out() {
    let mut game = Game::drawn(&MAZE);
    let quarry = game.horde.add_quarry(game.at('g'), 0.4, Faction::DEFENDERS).unwrap();
    for _ in 0..5 {
        game.horde.spawn_with_goal(game.grunt, game.at('S'), Goal::Quarry(quarry)).unwrap();
    }
    for tick in 0..150 {
        game.horde.move_quarry(quarry, [19.5, 5.5 - tick as f32 / 30.0]).unwrap();
        game.tick();
    }
    for cell in [[18, 0], [18, 1], [19, 1]] {
        game.horde.add_structure(Structure::new([cell], 30.0)).unwrap();
    }
    game.until(15.0, |game| game.arrivals() > 0);
    assert!(game.strikes.iter().any(|strike| strike.target() == Target::Quarry(quarry)));
    assert!(game.horde.planner().structures().count() < 3);
    game.horde.set_health(quarry, 0.0).unwrap();
    game.until(1.0, |game| game.horde.units().all(|unit| unit.order() == Order::Idle));
    assert_eq!(game.recoveries(), []);
}

#[test]
fn the_leash_does_not_hold_a_unit_back_from_its_own_quarry() {
    let mut game = Game::drawn(&[format!("S..g{}", ".".repeat(60))]);
    let quarry = game.horde.add_quarry(game.at('g'), 0.4, Faction::DEFENDERS).unwrap();
    game.horde.spawn_with_goal(game.grunt, game.at('S'), Goal::Quarry(quarry)).unwrap();
    for tick in 0..500 {
        game.horde.move_quarry(quarry, [3.5 + tick as f32 / 10.0, 0.5]).unwrap();
        game.tick();
    }
    game.until(1.5, |game| game.arrivals() == 1);
    assert_eq!(game.unreachable(), 0);
}

#[test]
fn a_unit_gives_up_a_break_that_a_new_wall_keeps_it_from() {
    let mut game =
        Game::drawn(&["##########", "..........", ".S......C.", ".....w....", "##########"]);
    game.spawn_as('S', Profile::default().with_radius(1.3), Behaviour::default());
    game.until(2.0, |game| !game.strikes.is_empty());
    game.horde.add_structure(Structure::new([[4, 2]], 15.0)).unwrap();
    game.until(8.0, |game| game.arrivals() == 1);
}

#[test]
fn a_unit_at_a_wall_slides_along_it_to_the_piece_that_its_comrade_is_on() {
    let mut game = Game::drawn(&["......", "#WWWW#", "#..C.#"]);
    let piece = game.horde.planner().structure_at(game.horde.grid(), [2, 1]).unwrap().id;
    game.horde.set_health(piece, 290.0).unwrap();
    let comrade = game.horde.spawn(game.grunt, [2.1, 0.65]).unwrap();
    game.horde.command(comrade, Order::BreakBlocker(piece)).unwrap();
    game.horde.set_health(piece, 280.0).unwrap();
    game.tick();
    let unit = game.horde.spawn(game.grunt, [3.88, 0.65]).unwrap();
    game.run(3.0);
    let blows = game.strikes.iter().filter(|strike| strike.unit() == unit).count();
    assert!(blows as f32 * game.dt > 2.0, "{blows} blows, and now {:?}", game.order(unit));
}
