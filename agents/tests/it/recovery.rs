//! Getting past what the map does not show.

use breachwork_agents::Recovery::{AvoidSpot, CentreLane, EasyGround, GiveUp, Repath, Sidestep};
use breachwork_agents::{Behaviour, Order, Profile, UnitId};

use crate::game::Game;

#[derive(Clone, Copy, Debug)]
enum Guide {
    Field,
    Route,
    Group,
}

const GUIDES: [Guide; 3] = [Guide::Field, Guide::Route, Guide::Group];

/// Sends a unit from `S` to the core, or to `g` beside it. A group's second member starts there.
fn send(rows: &[impl AsRef<str>], guide: Guide, radius: f32) -> (Game, UnitId) {
    let mut game = Game::drawn(rows);
    let unit = game.spawn_as('S', Profile::default().with_radius(radius), Behaviour::default());
    match guide {
        Guide::Field => {}
        Guide::Route => game.horde.command(unit, Order::Move(game.at('g'))).unwrap(),
        Guide::Group => {
            let mate = game.spawn('g');
            game.horde.command_group(&[unit, mate], game.at('g')).unwrap();
            game.horde.despawn(mate).unwrap();
        }
    }
    (game, unit)
}

#[test]
fn against_the_hopeless_it_tries_everything_in_turn_and_then_tells_the_host() {
    for guide in GUIDES {
        let (mut game, unit) = send(&["S....X.........gC"], guide, 0.35);
        game.until(30.0, |game| game.recoveries().contains(&GiveUp));
        let ladder =
            [CentreLane, Sidestep, Sidestep, Sidestep, Repath, AvoidSpot, EasyGround, GiveUp];
        assert_eq!(game.recoveries(), ladder, "{guide:?}");
        game.horde.set_position(unit, [6.5, 0.5]).unwrap();
        game.until(3.5, |game| game.arrivals() == 1);
    }
}

#[test]
fn a_wide_hopeless_wall_ends_in_giving_up_too() {
    for guide in GUIDES {
        let (mut game, _) = send(&[".....X......", "S....X....gC", ".....X......"], guide, 0.35);
        assert!(
            game.within(60.0, |game| game.recoveries().contains(&GiveUp)).is_some(),
            "{guide:?} {:?}",
            game.recoveries()
        );
    }
}

type Shape = fn(i32, i32) -> char;

const SHAPES: [(&str, Shape); 6] = [
    ("post", |x, y| if (x, y) == (12, 10) { 'X' } else { '.' }),
    ("wall", |x, y| if x == 12 && (7..14).contains(&y) { 'X' } else { '.' }),
    ("long wall", |x, y| if x == 12 && (3..18).contains(&y) { 'X' } else { '.' }),
    ("cup", |x, y| match (x, y) {
        (12, 8..13) | (9..12, 8 | 12) => 'X',
        _ => '.',
    }),
    ("wedge", |x, y| {
        if (y - 10).abs() < 4 && (12..14).contains(&(x + (y - 10).abs())) { 'X' } else { '.' }
    }),
    ("door", |x, y| match (x, y) {
        (12, 10..12) => 'X',
        (12, 2..) => '#',
        _ => '.',
    }),
];

#[test]
fn hidden_obstacles_of_any_shape_are_got_round() {
    let mut failures = Vec::new();
    for (name, shape) in SHAPES {
        let rows = Game::rows(26, 21, |x, y| match (x, y) {
            (2, 10) => 'S',
            (22, 10) => 'g',
            (25, 10) => 'C',
            _ => shape(x, y),
        });
        for (guide, radius) in GUIDES.into_iter().flat_map(|guide| [(guide, 0.35), (guide, 0.9)]) {
            let (mut game, unit) = send(&rows, guide, radius);
            let seconds = game.within(90.0, |game| game.arrivals() == 1);
            if seconds.is_none() {
                failures.push(format!(
                    "{name} {guide:?} {radius} {:?} {:?}",
                    game.unit(unit),
                    game.recoveries()
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn those_who_follow_keep_off_a_spot_that_one_has_found() {
    let (mut game, _) = send(
        &["S.....X....gC", "......#......", "......#......", "......#......", "............."],
        Guide::Field,
        0.35,
    );
    game.until(25.0, |game| game.arrivals() == 1);
    let reports = game.recoveries().len();
    let (_, routed) = (game.spawn('S'), game.spawn('S'));
    game.horde.command(routed, Order::Move([9.5, 0.5])).unwrap();
    game.until(8.0, |game| game.arrivals() == 3);
    assert_eq!(game.recoveries().len(), reports);
}
