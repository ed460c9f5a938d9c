//! Line of sight, and low structures.

use breachwork_agents::{Behaviour, HoldReason, Motive, Order, Profile, Structure, UnitId};

use crate::game::Game;

fn watchful() -> Behaviour {
    Behaviour::default().with_line_of_sight(true).with_sight(8.0)
}

/// A defender that stands where it is put, and cannot die.
fn dummy(game: &mut Game, mark: char) -> UnitId {
    let unit = game.guard(mark);
    game.horde.command(unit, Order::Hold(HoldReason::Commanded)).unwrap();
    game.horde.set_health(unit, f32::INFINITY).unwrap();
    unit
}

#[test]
fn a_high_wall_hides_an_enemy_and_a_low_one_does_not() {
    for is_low in [false, true] {
        let mut game = Game::drawn(&["a.f.g", ".....", ".....", ".....", "C...."]);
        game.horde
            .add_structure(Structure::new([[2, 0], [2, 1], [2, 2], [2, 3]], 1e4).with_low(is_low))
            .unwrap();
        let guard = dummy(&mut game, 'g');
        let archer = game.spawn_as('a', Profile::default().with_range(5.0), watchful());
        assert_eq!(game.horde.sees(game.at('a'), game.at('g')), is_low);
        game.run(1.0);
        assert_eq!(game.unit(archer).sighted(), is_low.then_some(guard.into()));
        assert_eq!(game.strikes.iter().any(|it| it.target() == guard.into()), is_low);
    }
}

#[test]
fn nearer_enemies_that_are_hidden_do_not_mask_one_in_view() {
    let mut game = Game::drawn(&["pqrst.....", "######....", "..a.....g.", "C........."]);
    "pqrst".chars().for_each(|mark| _ = dummy(&mut game, mark));
    let (guard, unit) = (dummy(&mut game, 'g'), game.spawn_as('a', Profile::default(), watchful()));
    game.run(0.5);
    assert_eq!(game.order(unit), Order::Attack(guard.into()));
}

#[test]
fn a_unit_goes_to_where_it_last_saw_its_enemy_and_then_back_to_its_plan() {
    let mut game = Game::drawn(&["Ca.....g.", "#########", "h........"]);
    let (guard, unit) = (dummy(&mut game, 'g'), game.spawn_as('a', Profile::default(), watchful()));
    game.run(0.3);
    game.horde.set_position(guard, game.at('h')).unwrap();
    game.until(1.0, |game| game.order(unit) == Order::Move(game.at('g')));
    assert_eq!(
        (game.unit(unit).last_seen(), game.unit(unit).motive()),
        (Some(game.at('g')), Motive::Enemy)
    );
    game.until(3.0, |game| game.gap(unit, game.at('g')) < 0.2);
    game.until(3.0, |game| game.arrivals() == 1);
    assert_eq!((game.unit(unit).last_seen(), game.unreachable()), (None, 0));
}

#[test]
fn nobody_looks_for_the_dead() {
    let mut game = Game::drawn(&["Ca.....g."]);
    let (guard, unit) = (dummy(&mut game, 'g'), game.spawn_as('a', Profile::default(), watchful()));
    game.run(0.3);
    game.horde.despawn(guard).unwrap();
    assert_eq!(game.within(2.0, |game| game.unit(unit).last_seen().is_some()), None);
}

#[cfg(feature = "machines")]
#[test]
fn a_guard_looks_where_its_enemy_vanished_and_returns_to_its_post() {
    use breachwork_agents::Faction;
    use breachwork_agents::machines::{Guards, Post};
    let mut game = Game::drawn(&["a.....g.", "#######.", "h......."]);
    let guard = game.spawn_as('a', Profile::default().with_faction(Faction::DEFENDERS), watchful());
    let (thief, mut guards) = (game.spawn('g'), Guards::new(1));
    let post = Post::at(game.at('a'));
    guards.enlist(&mut game.horde, guard, post).unwrap();
    let mut nearest = f32::MAX;
    for tick in 0..240 {
        if tick == 20 {
            game.horde.set_position(thief, game.at('h')).unwrap();
        }
        guards.update(&mut game.horde, game.dt).unwrap();
        game.tick();
        nearest = nearest.min(game.gap(guard, game.at('g')));
    }
    assert!(nearest < 0.3 && game.gap(guard, game.at('a')) < 0.5, "{nearest}");
}

#[test]
fn a_low_structure_stops_a_body_and_its_blows() {
    let mut game = Game::drawn(&["a.fC"]);
    let fence = game.horde.add_structure(Structure::new([[2, 0]], 10.0).with_low(true)).unwrap();
    game.spawn('a');
    game.until(3.0, |game| game.arrivals() == 1);
    assert_eq!(game.strikes[0].target(), fence.into());
}
