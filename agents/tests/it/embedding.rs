//! What a game does to a horde between steps.

use breachwork_agents::{
    Behaviour, Bounds, Config, Faction, Goal, Grid, Horde, HordeError, Movement, Order, Profile,
    Report, Structure,
};

use crate::executor::MAZE;
use crate::game::Game;

const FORT: [&str; 5] = ["......W....", "......W....", "S.....w...C", "......W....", "......W...."];

#[test]
fn a_siege_takes_as_long_whoever_moves_the_bodies() {
    let [own, hosted] = [Movement::Horde, Movement::Host].map(|movement| {
        let mut game = Game::with(Config::default().with_movement(movement), &FORT);
        game.block(game.grunt, [0.5, 1.0], 4, 8);
        game.until(15.0, |game| game.arrivals() == 4)
    });
    assert!((own - hosted).abs() < 0.2, "{own} {hosted}");
}

#[test]
fn a_host_that_moves_the_bodies_gets_velocities_and_no_movement() {
    let mut game = Game::with(Config::default().with_movement(Movement::Host), &FORT);
    let unit = game.spawn('S');
    game.step();
    assert_eq!(
        (game.unit(unit).position(), game.unit(unit).velocity()),
        (game.at('S'), [3.0, 0.0])
    );
}

#[test]
fn the_long_strides_of_a_slow_host_are_not_taken_for_teleports() {
    let mut game = Game::with(Config::default().with_movement(Movement::Host), &MAZE);
    game.dt = 0.5;
    let unit = game.spawn('S');
    game.horde.command(unit, Order::Move(game.at('g'))).unwrap();
    game.until(14.0, |game| game.arrivals() == 1);
    assert_eq!(game.horde.counters().route_requests, 1);
}

#[test]
fn a_knockback_is_stopped_by_walls_and_the_unit_comes_back() {
    let mut game = Game::drawn(&[".#...SC"]);
    let unit = game.spawn('S');
    game.run(0.5);
    game.horde.knock_back(unit, [-1e30, 0.0]).unwrap();
    assert!(game.gap(unit, [2.35, 0.5]) < 0.02);
    game.tick();
    assert_eq!(game.unit(unit).striking(), None);
    game.until(1.2, |game| game.unit(unit).striking().is_some());
}

#[test]
fn a_teleported_unit_leaves_its_wall_or_its_route_at_once() {
    let mut game = Game::drawn(&FORT);
    let unit = game.spawn('S');
    game.until(3.0, |game| !game.strikes.is_empty());
    game.horde.set_position(unit, [7.5, 2.5]).unwrap();
    game.until(0.8, |game| game.arrivals() == 1);

    let mut game = Game::drawn(&MAZE);
    let unit = game.spawn('S');
    game.horde.command(unit, Order::Move(game.at('g'))).unwrap();
    game.run(0.5);
    game.horde.set_position(unit, [14.5, 5.5]).unwrap();
    game.until(1.8, |game| game.arrivals() == 1);
}

#[test]
fn a_pause_changes_nothing_and_reports_nothing() {
    let mut game = Game::drawn(&FORT);
    game.spawn('S');
    game.run(2.5);
    let mut unbroken = game.clone();
    for _ in 0..100 {
        game.horde.step(0.0, &mut game.report).unwrap();
        assert!(game.report.strikes().is_empty() && game.report.events().is_empty());
    }
    game.run(3.0);
    unbroken.run(3.0);
    assert_eq!(game.horde.state_hash(), unbroken.horde.state_hash());
}

#[test]
fn any_run_of_steps_gets_through_the_wall_and_never_into_it() {
    let runs: [&[f32]; 4] = [&[0.004], &[0.01, 0.2, 0.0, 0.033, 1e-7], &[1.0], &[f32::MAX, 0.016]];
    for steps in runs {
        let mut game = Game::drawn(&FORT);
        game.block(game.grunt, [0.5, 1.5], 2, 2);
        for &dt in steps.iter().cycle() {
            game.dt = dt;
            game.tick();
            assert!(game.walled_in().is_none() && game.horde.time() < 12.0, "{steps:?}");
            assert!(game.report.strikes().iter().all(|strike| strike.damage() <= 10.0));
            if game.arrivals() == 2 {
                break;
            }
        }
        assert_eq!(game.recoveries(), []);
    }
}

#[test]
fn haste_scales_speed_and_a_frozen_unit_is_not_stuck() {
    let mut game = Game::drawn(&["S....................C"]);
    let unit = game.spawn('S');
    for (haste, seconds, x) in [(0.0, 6.0, 0.5), (0.1, 5.0, 2.0), (2.0, 1.0, 8.0), (1.0, 1.0, 11.0)]
    {
        game.horde.set_haste(unit, haste).unwrap();
        game.run(seconds);
        assert!(game.gap(unit, [x, 0.5]) < 0.05, "{haste}: {:?}", game.unit(unit));
    }
    assert_eq!(game.recoveries(), []);
}

#[test]
fn a_wall_repaired_beyond_hope_is_left_for_the_way_round() {
    let mut game = Game::drawn(&Game::rows(9, 12, |x, y| match (x, y) {
        (8, 0) => 'C',
        (4, 0) => 'w',
        (4, 1..11) => '#',
        _ => '.',
    }));
    game.horde.spawn(game.grunt, [0.5, 0.5]).unwrap();
    game.until(2.0, |game| !game.strikes.is_empty());
    game.horde.set_health(game.structure('w'), 5000.0).unwrap();
    game.until(12.0, |game| game.arrivals() == 1);
}

#[test]
fn the_dead_are_idle_and_give_up_their_crew_and_slot_at_once() {
    let mut game = Game::drawn(&[".....", ".S.C.", "....."]);
    let unit = game.spawn('S');
    game.run(1.0);
    let taken = |game: &Game| game.horde.slots().filter(|slot| slot.is_taken).count();
    assert_eq!((game.horde.fronts()[0].crew, taken(&game)), (1, 1));
    game.horde.set_health(unit, -5.0).unwrap();
    game.horde.command(unit, Order::Attack(game.structure('C').into())).unwrap();
    assert_eq!((game.order(unit), game.horde.fronts().len(), taken(&game)), (Order::Idle, 0, 0));
    game.tick();
    assert!(game.report.strikes().is_empty());
    assert_eq!(game.horde.set_health(unit, 1.0), Err(HordeError::StaleUnit));
    assert_ne!(game.spawn('S'), unit);
}

#[test]
fn every_strike_can_be_applied_though_the_first_was_fatal() {
    let mut game = Game::drawn(&["...w..", ".g.w.C", "...w.."]);
    let brute = game.horde.add_profile(Profile::default().with_dps(1e30)).unwrap();
    game.horde.set_health(game.structure('C'), 1e-3).unwrap();
    game.guard('g');
    game.block(brute, [0.5, 0.5], 3, 9);
    game.until(5.0, |game| game.horde.planner().cores().count() == 0);
    assert!(game.strikes.windows(2).any(|pair| pair[0].target() == pair[1].target()));
}

#[test]
fn what_is_healed_before_the_next_step_lives_and_the_frailest_things_still_die() {
    let mut game = Game::drawn(&["S.w..C"]);
    let (unit, wall) = (game.spawn('S'), game.structure('w'));
    for health in [0.0, 5.0] {
        game.horde.set_health(unit, health).unwrap();
        game.horde.set_health(wall, health).unwrap();
    }
    game.tick();
    assert_eq!((game.horde.health(unit), game.horde.health(wall)), (Ok(5.0), Ok(5.0)));
    game.horde.add_structure(Structure::new([[3, 0]], 1e-44)).unwrap();
    game.until(4.0, |game| game.arrivals() == 1);
}

#[test]
fn a_unit_spawned_in_a_wall_or_built_upon_goes_to_the_nearest_open_ground() {
    let mut game = Game::drawn(&["###.....", "###.....", "###....."]);
    let unit = game.horde.spawn(game.grunt, [1.5, 1.5]).unwrap();
    assert!(game.gap(unit, [3.35, 1.5]) < 0.02);
    game.horde.add_structure(Structure::new(Bounds::new([3, 0], [5, 2]).cells(), 9.0)).unwrap();
    game.tick();
    assert!(game.gap(unit, [6.35, 1.5]) < 0.02);
}

#[test]
fn a_unit_with_nowhere_to_go_comes_out_when_ground_opens_far_away() {
    let mut game = Game::drawn(&["S###########"]);
    let unit = game.spawn('S');
    game.horde.set_rock([0, 0], true).unwrap();
    game.run(1.0);
    assert_eq!(game.horde.spawn(game.grunt, [0.5, 0.5]), Err(HordeError::NoOpenGround));
    game.horde.set_rock([11, 0], false).unwrap();
    game.tick();
    assert!(game.gap(unit, [11.5, 0.5]) < 0.3);
}

#[test]
fn tags_stay_with_their_owners_as_others_die_and_rows_are_sorted() {
    let mut game = Game::drawn(&FORT);
    let units = game.block(game.grunt, [0.5, 0.5], 5, 20);
    units.iter().for_each(|&unit| game.horde.set_tag(unit, !unit.to_bits()).unwrap());
    let wall = game.structure('W');
    game.horde.set_structure_tag(wall, 77).unwrap();
    game.horde.despawn(units[3]).unwrap();
    game.run(3.0);
    assert!(game.horde.units().all(|unit| unit.tag() == !unit.id().to_bits()));
    assert_eq!(game.horde.remove_structure(wall).unwrap().tag, 77);
}

#[test]
fn the_edits_of_one_tick_are_one_batch() {
    let work = |together: bool| {
        let mut game =
            Game::drawn(&Game::rows(30, 30, |x, y| if (x, y) == (29, 15) { 'C' } else { '.' }));
        game.horde.spawn(game.grunt, [0.5, 0.5]).unwrap();
        game.tick();
        for y in 0..10 {
            game.horde.add_structure(Structure::new([[10, y]], 50.0)).unwrap();
            if !together || y == 9 {
                game.tick();
            }
        }
        game.horde.counters().field_repairs + game.horde.counters().field_rebuilds
    };
    // Each has had its first build too.
    assert_eq!((work(true), work(false)), (2, 11));
}

#[test]
fn all_that_goes_in_and_comes_out_is_in_world_units() {
    let grid = Grid::new(12, 3).unwrap().with_cell_size(32.0).unwrap().with_origin([-500.0, 100.0]);
    let (mut horde, mut report) =
        (Horde::new(grid.unwrap(), Config::default()).unwrap(), Report::default());
    let profile = Profile::default().with_speed(96.0).with_radius(10.0);
    let profile = horde.add_profile_with(profile, Behaviour::default().with_sight(0.0)).unwrap();
    let quarry = horde.add_quarry([-132.0, 148.0], 10.0, Faction::DEFENDERS).unwrap();
    let unit = horde.spawn_with_goal(profile, [-484.0, 148.0], Goal::Quarry(quarry)).unwrap();
    horde.step(0.125, &mut report).unwrap();
    horde.knock_back(unit, [0.0, 16.0]).unwrap();
    let seen = horde.unit(unit).unwrap();
    assert_eq!((seen.position(), seen.velocity()), ([-472.0, 164.0], [96.0, 0.0]));
    horde.command(unit, Order::Move([-400.0, 120.0])).unwrap();
    (0..20).for_each(|_| horde.step(0.1, &mut report).unwrap());
    assert!(crate::game::distance(horde.unit(unit).unwrap().position(), [-400.0, 120.0]) < 3.3);
    assert_eq!(horde.spawn(profile, [0.5, 0.5]), Err(HordeError::OffMap([0.5, 0.5])));
}

#[test]
fn classes_that_have_emptied_make_room_for_new_ones() {
    let mut game = Game::drawn(&FORT);
    for n in 0..1200 {
        let unit = game.spawn_as('S', Profile::default().with_dps(n as f32), Behaviour::default());
        if n % 6 == 0 {
            game.tick();
        }
        if n >= 60 {
            game.horde.despawn(unit).unwrap();
        }
    }
    game.until(9.0, |game| game.arrivals() > 0);
}
