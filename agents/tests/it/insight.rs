//! Events, debug geometry and reasons.

use breachwork_agents::{Bounds, Event, Motive, Order, Scratch};

use crate::executor::MAZE;
use crate::game::Game;

const FORT: [&str; 3] = ["....#.....", "S...w...C.", "....#....."];

#[test]
fn a_breach_is_announced_once_and_each_arrival_once() {
    let mut game = Game::drawn(&FORT);
    let (wall, core) = (game.structure('w'), Some(game.structure('C').into()));
    game.block(game.grunt, [0.5, 0.7], 3, 3);
    game.run(8.0);
    let news: Vec<_> =
        game.events.iter().filter(|it| !matches!(it, Event::OrderChanged { .. })).collect();
    assert!(matches!(*news[0], Event::BreachBegun { structure, .. } if structure == wall));
    assert!(
        news[1..].iter().all(|it| matches!(it, Event::Arrived { target, .. } if *target == core))
    );
    assert_eq!(news.len(), 4);
}

#[test]
fn a_unit_says_why_and_no_question_changes_the_game() {
    let mut game = Game::drawn(&FORT);
    let (unit, wall) = (game.spawn('S'), game.structure('w'));
    let mut unasked = game.clone();
    game.run(1.5);
    let reasons = game.unit(unit).why(&mut Scratch::default());
    assert_eq!((reasons.order, reasons.motive), (Order::BreakBlocker(wall), Motive::Plan));
    assert!(reasons.explanation.is_some() && reasons.recovery.is_none());
    assert_eq!(game.unit(unit).plan().unwrap().breaks().collect::<Vec<_>>(), [wall]);
    game.run(3.0);
    unasked.run(4.5);
    assert_eq!(game.horde.state_hash(), unasked.horde.state_hash());
    game.horde.command(unit, Order::Idle).unwrap();
    let reasons = game.unit(unit).why(&mut Scratch::default());
    assert_eq!((reasons.motive, reasons.explanation), (Motive::Commanded, None));
}

#[test]
fn arrows_fronts_and_slots_show_the_siege() {
    let mut game = Game::drawn(&FORT);
    game.spawn('S');
    game.run(1.5);
    let arrows: Vec<_> = game.horde.arrows(game.grunt, Bounds::new([-9, 1], [3, 1])).collect();
    assert!(arrows.len() == 4 && arrows.iter().all(|arrow| arrow.heading == [1.0, 0.0]));
    assert!(arrows.is_sorted_by(|a, b| a.cost_seconds > b.cost_seconds));
    let front = &game.horde.fronts()[0];
    assert_eq!((front.bounds, front.crew, front.dps), (Bounds::new([4, 1], [4, 1]), 1, 10.0));
    game.run(4.0);
    let taken: Vec<_> = game.horde.slots().filter(|slot| slot.is_taken).collect();
    assert!(taken.len() == 1 && taken[0].position[0] < 8.0 && game.horde.slots().count() > 4);
}

#[test]
fn a_route_shows_the_gates_that_are_left() {
    let mut game = Game::drawn(&MAZE);
    let unit = game.spawn('S');
    game.horde.command(unit, Order::Move(game.at('g'))).unwrap();
    game.run(0.2);
    let gates = game.unit(unit).route().len();
    assert_eq!(game.unit(unit).route().last().unwrap().centre(), game.at('g'));
    game.run(4.0);
    assert!((1..gates).contains(&game.unit(unit).route().len()));
}
