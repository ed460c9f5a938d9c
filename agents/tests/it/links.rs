//! Ladders, stairs and portals.

use breachwork_agents::{
    Behaviour, Cell, Config, Event, Faction, HoldReason, HordeError, Link, LinkId, Movement, Order,
    Profile, Structure, UnitId,
};

use crate::game::{Game, distance};

/// Two rooms that only a link from `p` to `q` can join.
const ROOMS: [&str; 3] = ["a....p#q....b", "......#......", "......#.....C"];

fn link(game: &mut Game, seconds: f32, shape: impl Fn(Link) -> Link) -> LinkId {
    let [from, to] = ['p', 'q'].map(|mark| Cell::containing(game.at(mark)));
    game.horde.add_link(shape(Link::new(from, to, seconds))).unwrap()
}

fn entries(game: &Game) -> usize {
    game.count(|event| matches!(event, Event::LinkEntered { .. }))
}

fn exits(game: &Game) -> usize {
    game.count(|event| matches!(event, Event::LinkLeft { .. }))
}

fn sent(game: &mut Game, from: char, to: char) -> UnitId {
    let unit = game.spawn(from);
    game.horde.command(unit, Order::Move(game.at(to))).unwrap();
    unit
}

/// Two halls of 19 by 21 cells, with `between` down the middle.
fn halls(between: char) -> Vec<String> {
    Game::rows(39, 21, |x, y| match (x, y) {
        (19, _) => between,
        (18, 10) => 'p',
        (20, 10) => 'q',
        (36, 10) => 'C',
        _ => '.',
    })
}

#[test]
fn a_unit_on_a_move_takes_a_link_in_its_time_and_the_host_can_follow_it() {
    let mut game = Game::drawn(&ROOMS);
    let (id, unit) = (link(&mut game, 2.0, |it| it), sent(&mut game, 'a', 'b'));
    let walk = game.until(3.0, |game| entries(game) == 1);
    game.run(1.0);
    let passage = game.unit(unit).passage().unwrap();
    assert!(
        passage.link == id && passage.to == game.at('q') && (passage.progress - 0.5).abs() < 0.02
    );
    assert!(game.gap(unit, [6.5, 0.5]) < 0.15);
    let rest = game.until(4.0, |game| game.arrivals() == 1);
    assert!((walk + 1.0 + rest - (2.0 + 10.0 / 3.0)).abs() < 0.2, "{walk} {rest}");
    assert_eq!((exits(&game), game.unit(unit).passage(), game.recoveries()), (1, None, vec![]));
}

#[test]
fn a_march_takes_as_long_as_its_plan_says_at_any_speed_and_step() {
    for (speed, dt, seconds) in
        [(3.0, 1.0 / 60.0, 1.0), (3.0, 0.1, 0.0), (40.0, 0.05, 0.5), (0.5, 0.05, 3.0)]
    {
        let mut game = Game::drawn(&halls('#'));
        game.dt = dt;
        link(&mut game, seconds, |it| it);
        let profile = game.horde.add_profile(Profile::default().with_speed(speed)).unwrap();
        let unit = game.horde.spawn(profile, [2.5, 10.5]).unwrap();
        game.tick();
        let eta = game.unit(unit).plan().unwrap().eta;
        let taken = game.until(100.0, |game| game.arrivals() == 1);
        assert!((taken - eta).abs() <= 0.05 * eta + 6.0 * dt, "{taken} for {eta}");
    }
}

#[test]
fn a_link_that_comes_and_goes_in_play_is_taken_and_given_up() {
    let mut game = Game::drawn(&ROOMS);
    let unit = game.spawn('a');
    game.until(1.0, |game| game.order(unit) == Order::Hold(HoldReason::NoWay));
    let id = link(&mut game, 1.0, |it| it);
    game.until(1.5, |game| matches!(game.order(unit), Order::AttackMove(_)));
    let plug =
        game.horde.add_structure(Structure::new([Cell::containing(game.at('q'))], 5.0)).unwrap();
    game.until(1.5, |game| game.order(unit) == Order::Hold(HoldReason::NoWay));
    game.horde.remove_structure(plug).unwrap();
    game.until(4.0, |game| entries(game) == 1);
    game.horde.remove_link(id).unwrap();
    game.until(4.0, |game| game.arrivals() == 1);
}

#[test]
fn one_whose_far_end_is_built_on_comes_out_beside_it() {
    let mut game = Game::drawn(&ROOMS);
    link(&mut game, 1.0, |it| it);
    let unit = sent(&mut game, 'a', 'b');
    game.until(3.0, |game| entries(game) == 1);
    game.horde.add_structure(Structure::new([Cell::containing(game.at('q'))], 5.0)).unwrap();
    game.until(1.1, |game| exits(game) == 1);
    assert!(game.walled_in().is_none() && game.gap(unit, game.at('q')) < 1.0);
    game.until(4.0, |game| game.arrivals() == 1);
}

#[test]
fn a_unit_on_a_link_is_not_struck_and_its_pursuer_follows_it_through_a_portal() {
    let mut game = Game::drawn(&["g..a.p#..........................q..b"]);
    link(&mut game, 1.0, |it| it);
    let runner = game.guard('a');
    game.horde.command(runner, Order::Move(game.at('b'))).unwrap();
    game.horde.add_core([[7, 0]], Faction::DEFENDERS).unwrap();
    let hunter = game.spawn('g');
    game.until(6.0, |game| {
        let is_struck = game.report.strikes().iter().any(|it| it.target() == runner.into());
        assert!(!(is_struck && game.unit(runner).passage().is_some_and(|it| it.progress > 0.0)));
        is_struck && game.unit(hunter).position()[0] > 30.0
    });
}

#[test]
fn a_link_lets_one_on_in_each_interval_and_none_waits_longer() {
    let mut game = Game::drawn(&halls('#'));
    link(&mut game, 1.0, |it| it.with_interval(0.5));
    game.block(game.grunt, [10.0, 6.0], 10, 40);
    game.until(5.0, |game| entries(game) == 1);
    let seconds = game.until(30.0, |game| entries(game) == 40);
    assert!((19.4..21.0).contains(&seconds), "{seconds}");
    assert_eq!(game.recoveries(), []);
}

#[test]
fn one_unit_climbs_where_a_crowd_breaks_the_wall_even_far_from_the_ladder() {
    for count in [1, 60] {
        let mut rows = halls('#');
        rows[0].replace_range(19..20, "W");
        let mut game = Game::drawn(&rows);
        link(&mut game, 1.0, |it| it.with_interval(4.0));
        let (units, wall) = (game.block(game.grunt, [8.0, 7.0], 10, count), game.structure('W'));
        game.until(75.0, |game| units.iter().all(|&it| game.unit(it).position()[0] > 20.0));
        assert_eq!(game.horde.health(wall).is_err(), count > 1);
    }
}

#[test]
fn two_crowds_pass_each_other_on_one_stair() {
    let mut game = Game::drawn(&halls('#'));
    link(&mut game, 1.0, |it| it);
    let sides = [10.0, 25.0].map(|x| game.block(game.grunt, [x, 6.0], 10, 50));
    game.horde.command_group(&sides[0], [30.0, 4.0]).unwrap();
    game.horde.command_group(&sides[1], [6.0, 4.0]).unwrap();
    game.until(90.0, |game| game.arrivals() == 100);
    assert_eq!((entries(&game), game.unreachable()), (100, 0));
}

#[test]
fn a_full_room_takes_no_more() {
    let mut game =
        Game::drawn(&["........p#q.#", ".........#..C", ".........####", ".........####"]);
    link(&mut game, 0.5, |it| it.with_one_way(true));
    let units = game.block(game.grunt, [0.5, 0.5], 4, 40);
    game.run(30.0);
    let bodies: Vec<_> =
        units.iter().map(|&it| game.unit(it)).filter(|it| it.passage().is_none()).collect();
    let inside: Vec<_> = bodies.iter().map(|it| it.position()).filter(|at| at[0] > 10.0).collect();
    assert!(
        (4..=14).contains(&inside.len()) && bodies.len() > 30,
        "{} {}",
        inside.len(),
        bodies.len()
    );
    assert!(inside.iter().all(|&a| inside.iter().all(|&b| a == b || distance(a, b) > 0.35)));
}

#[test]
fn a_host_that_moves_the_bodies_carries_them_over_itself() {
    let mut game = Game::with(Config::default().with_movement(Movement::Host), &ROOMS);
    link(&mut game, 0.2, |it| it);
    let unit = sent(&mut game, 'a', 'b');
    assert_eq!(game.horde.leave_link(unit, game.at('q')), Err(HordeError::NotOnLink));
    game.until(3.0, |game| entries(game) == 1);
    game.horde.set_position(unit, [6.5, 1.5]).unwrap();
    game.run(1.0);
    let passage = game.unit(unit).passage().unwrap();
    assert_eq!((game.unit(unit).position(), passage.progress), ([6.5, 1.5], 1.0));
    game.horde.leave_link(unit, passage.to).unwrap();
    game.until(2.5, |game| game.arrivals() == 1);
    assert_eq!((entries(&game), exits(&game)), (1, 1));
}

#[test]
fn a_unit_can_be_knocked_off_teleported_off_or_killed_on_a_link() {
    let mut game = Game::drawn(&ROOMS);
    link(&mut game, 5.0, |it| it);
    let unit = sent(&mut game, 'p', 'b');
    game.until(1.0, |game| entries(game) == 1);
    game.horde.knock_back(unit, [-3.0, 0.0]).unwrap();
    game.horde.set_position(unit, game.at('a')).unwrap();
    game.until(3.0, |game| (entries(game), exits(game)) == (2, 1));
    game.horde.set_health(unit, 0.0).unwrap();
    game.tick();
    let heir = game.spawn_as('a', Profile::default(), Behaviour::default());
    game.run(0.5);
    assert_eq!((game.unit(heir).passage(), exits(&game)), (None, 1));
}

#[cfg(feature = "serde")]
#[test]
fn a_save_goes_on_from_the_middle_of_a_link_in_this_release_and_the_next() {
    use breachwork_agents::{Ground, Horde, Locomotion};
    let mut game = Game::drawn(&halls('#'));
    let gone = link(&mut game, 9.0, |it| it);
    game.horde.remove_link(gone).unwrap();
    link(&mut game, 2.0, |it| it.with_interval(1.5).with_width(2));
    let water = Ground::new(3).unwrap();
    game.horde.set_ground([25, 10], water, f32::INFINITY).unwrap();
    let swimming =
        game.horde.add_locomotion(Locomotion::default().with_terrain(water, 2.0)).unwrap();
    let swimmer = game.horde.add_profile(Profile::default().with_locomotion(swimming)).unwrap();
    let units = game.block(swimmer, [15.0, 9.0], 3, 3);
    game.until(5.0, |game| entries(game) == 1);
    game.run(1.0);
    let save = game.horde.save(&[]);
    assert!(Horde::load(&save).unwrap().is_exact);
    let [mut exact, mut later] = [Horde::load(&save), Horde::load_durable(&save)].map(|it| {
        let mut copy = game.clone();
        copy.horde = it.unwrap().horde;
        copy
    });
    let (grid, then) = (later.horde.grid(), game.horde.grid());
    assert!(grid.links().eq(then.links()) && grid.locomotions().eq(then.locomotions()));
    assert!(
        grid.bounds()
            .cells()
            .all(|it| (grid.ground(it), grid.terrain(it)) == (then.ground(it), then.terrain(it)))
    );
    assert!(units.iter().all(|&it| later.unit(it).passage() == game.unit(it).passage()));
    assert_eq!(later.horde.profile(swimmer), game.horde.profile(swimmer));
    let times =
        [&mut game, &mut exact, &mut later].map(|it| it.until(20.0, |game| game.arrivals() == 3));
    assert!(
        exact.horde.state_hash() == game.horde.state_hash() && (times[2] - times[0]).abs() < 0.5,
        "{times:?}"
    );
    assert_eq!(link(&mut later, 1.0, |it| it), link(&mut game, 1.0, |it| it));
}
