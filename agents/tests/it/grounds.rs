//! Water, and those who walk, swim and sail.

use breachwork_agents::{
    Behaviour, Bounds, Cell, Ground, HordeError, Locomotion, NavError, Order, Profile, ProfileId,
};

use crate::game::{Game, distance};

const WATER: Ground = Ground::new(1).unwrap();

/// `~` is water that nobody walks, and so is the ground under `b`.
fn flooded(rows: &[impl AsRef<str>]) -> Game {
    let mut game = Game::drawn(rows);
    for (y, row) in (0..).zip(rows) {
        for (x, _) in (0..).zip(row.as_ref().chars()).filter(|it| "~b".contains(it.1)) {
            game.horde.set_ground([x, y], WATER, f32::INFINITY).unwrap();
        }
    }
    game
}

fn moving_by(game: &mut Game, locomotion: Locomotion) -> ProfileId {
    let locomotion = game.horde.add_locomotion(locomotion).unwrap();
    game.horde.add_profile(Profile::default().with_locomotion(locomotion)).unwrap()
}

fn sailing() -> Locomotion {
    Locomotion::default().with_terrain(WATER, 1.0).with_terrain(Ground::FLOOR, f32::INFINITY)
}

/// Whether a body reaches further onto ground that it cannot cross than a wedged one may.
fn is_anyone_aground(game: &Game) -> bool {
    game.horde.units().any(|unit| {
        let (profile, at) = (game.horde.profile(unit.profile()).unwrap().0, unit.point());
        let mover = breachwork_nav::Mover::default().with_locomotion(profile.locomotion);
        let mut barred = Bounds::from(Cell::containing(at))
            .grown(1)
            .cells()
            .filter(|&it| game.horde.grid().bars(mover, it));
        barred.any(|it| distance(it.nearest_point(at), at) < 0.95 * profile.radius)
    })
}

#[test]
fn a_crowd_keeps_to_the_causeway_while_swimmers_go_straight() {
    let mut game = flooded(&Game::rows(30, 21, |x, y| match (x, y) {
        (28, 2) => 'C',
        (14..=16, 0..19) => '~',
        _ => '.',
    }));
    let swimmer = moving_by(&mut game, Locomotion::default().with_terrain(WATER, 2.0));
    let (walkers, first) = (
        game.block(game.grunt, [2.0, 8.0], 10, 120),
        game.horde.spawn(swimmer, [11.5, 2.5]).unwrap(),
    );
    let seconds = game.until(10.0, |game| game.arrivals() == 1);
    assert!((5.8..6.6).contains(&seconds) && game.unit(first).striking().is_some(), "{seconds}");
    game.until(90.0, |game| {
        assert!(!is_anyone_aground(game));
        walkers.iter().filter(|&&it| game.unit(it).position()[0] > 17.0).count() > 100
    });
}

#[test]
fn a_boat_stays_afloat_however_it_is_sent_put_or_knocked() {
    let mut game = flooded(&["b~~~~...", "....~...", "a...~~~~"]);
    let boat = moving_by(&mut game, sailing());
    let unit = game.horde.spawn(boat, game.at('a')).unwrap();
    assert!(!is_anyone_aground(&game));
    game.horde.knock_back(unit, [0.0, 5.0]).unwrap();
    assert!(!is_anyone_aground(&game));
    game.horde.command(unit, Order::Move([7.5, 2.5])).unwrap();
    game.until(5.0, |game| {
        assert!(!is_anyone_aground(game));
        game.arrivals() == 1
    });
    game.horde.set_position(unit, [7.5, 0.5]).unwrap();
    assert!(!is_anyone_aground(&game));
}

#[test]
fn a_flood_puts_a_walker_ashore_and_a_new_profile_puts_it_afloat() {
    let mut game = flooded(&["..a..~~", "......."]);
    let unit = game.spawn('a');
    game.horde.set_ground([2, 0], WATER, f32::INFINITY).unwrap();
    game.tick();
    assert!(!is_anyone_aground(&game));
    let boat = moving_by(&mut game, sailing());
    game.horde.set_profile(unit, boat).unwrap();
    assert!(!is_anyone_aground(&game));
}

#[test]
fn an_archer_shoots_over_a_moat_that_no_swordsman_tries() {
    let mut game = flooded(&["a.~~g..", "s.~~...", "C.~~..."]);
    let guard = game.guard('g');
    let archer = game.spawn_as('a', Profile::default().with_range(5.0), Behaviour::default());
    let swordsman = game.spawn('s');
    game.run(1.0);
    assert_eq!(
        (game.order(archer), game.unit(swordsman).sighted()),
        (Order::Attack(guard.into()), None)
    );
}

#[test]
fn a_locomotion_of_another_horde_is_refused() {
    let locomotion = flooded(&["."]).horde.add_locomotion(sailing()).unwrap();
    let refusal = flooded(&["."]).horde.add_profile(Profile::default().with_locomotion(locomotion));
    assert_eq!(refusal, Err(HordeError::from(NavError::UnknownLocomotion)));
}
