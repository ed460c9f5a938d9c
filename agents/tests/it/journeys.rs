//! On random maps with edits, no body enters a wall and every unit with a way arrives.

use breachwork_agents::{
    Behaviour, Config, Event, HoldReason, Movement, Order, Profile, Question, Scratch, Structure,
    UnitId,
};
use breachwork_nav::{Components, Mover};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::game::Game;

const SIZE: [i32; 2] = [20, 14];

pub(crate) fn cell() -> impl Strategy<Value = [i32; 2]> {
    [0..SIZE[0], 0..SIZE[1]]
}

/// Rock, walls and mud in short strokes, with the core in the right edge.
pub(crate) fn map() -> impl Strategy<Value = Vec<String>> {
    vec((cell(), 1..8, any::<bool>(), select(&['#', '#', 'w', 'm'][..])), 0..14).prop_map(
        |strokes| {
            Game::rows(SIZE[0], SIZE[1], |x, y| {
                let covers = |&&([left, top], length, down, _): &&([i32; 2], i32, bool, char)| {
                    let (along, across) =
                        if down { (y - top, x - left) } else { (x - left, y - top) };
                    across == 0 && (0..length).contains(&along)
                };
                if (x, y) == (SIZE[0] - 1, 7) {
                    'C'
                } else {
                    strokes.iter().find(covers).map_or('.', |it| it.3)
                }
            })
        },
    )
}

pub(crate) fn profile() -> impl Strategy<Value = Profile> {
    let (radii, speeds) = (&[0.15, 0.35, 0.35, 0.5, 0.9, 1.3][..], &[2.0, 3.0, 8.0][..]);
    (select(radii), select(speeds), select(&[0.0, 0.0, 3.0][..]), prop::bool::weighted(0.1))
        .prop_map(|(radius, speed, range, flying)| {
            Profile::default()
                .with_radius(radius)
                .with_speed(speed)
                .with_range(range)
                .with_flying(flying)
        })
}

fn centre(cell: [i32; 2]) -> [f32; 2] {
    cell.map(|at| at as f32 + 0.5)
}

/// Whether a fresh search finds a way for a unit that has stopped.
fn has_way(game: &Game, id: UnitId, destination: Option<[i32; 2]>) -> bool {
    let (unit, grid) = (game.unit(id), game.horde.grid());
    let profile = *game.horde.profile(unit.profile()).unwrap().0;
    let mover = Mover::for_radius(profile.radius).unwrap();
    let from = mover.cell_at(unit.point());
    match destination {
        Some(to) => Components::new(grid, mover).can_reach(from, mover.cell_at(centre(to))),
        None => {
            let question = Question::new(profile, from);
            let plan = game.horde.planner().plan(grid, &question, &mut Scratch::default());
            grid.fits(mover, from) && plan.is_ok_and(|plan| plan.is_some())
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn no_body_enters_a_wall_and_every_unit_with_a_way_arrives(
        rows in map(),
        units in vec((profile(), cell(), prop::option::weighted(0.3, cell())), 1..10),
        edits in vec((cell(), 0..4), 0..16),
        dt in select(&[1.0 / 60.0, 0.05, 0.2][..]),
        movement in select(&[Movement::Horde, Movement::Horde, Movement::Host][..]),
    ) {
        let mut game = Game::with(Config::default().with_movement(movement), &rows);
        game.dt = dt;
        let mut walking = Vec::new();
        for (profile, from, to) in units {
            let profile = game.horde.add_profile_with(profile, Behaviour::default()).unwrap();
            walking.extend(game.horde.spawn(profile, centre(from)).map(|unit| (unit, to)));
        }
        let mut edits = edits.into_iter();
        while !walking.is_empty() {
            prop_assert!(game.horde.time() < 120.0, "{:?}", game.horde.units().collect::<Vec<_>>());
            _ = match edits.next() {
                Some((cell, 0 | 1)) => game.horde.add_structure(Structure::new([cell], 15.0)).map(drop),
                Some((cell, kind)) => game.horde.set_rock(cell, kind == 2),
                None => Ok(()),
            };
            for &(unit, to) in &walking {
                to.into_iter().for_each(|to| game.horde.command(unit, Order::Move(centre(to))).unwrap());
            }
            game.events.clear();
            for _ in 0..(0.2 / dt) as u32 {
                game.tick();
                prop_assert!(game.walled_in().is_none(), "{:?}", game.walled_in());
            }
            // Those who are done leave, as a body at the core could plug the only way to it.
            let done = |&mut (id, to): &mut (UnitId, _)| {
                game.count(|it| matches!(*it, Event::Arrived { unit, .. } if unit == id)) > 0
                    || game.order(id) == Order::Hold(HoldReason::NoWay) && !has_way(&game, id, to)
            };
            for (unit, _) in walking.extract_if(.., done).collect::<Vec<_>>() {
                game.horde.despawn(unit).unwrap();
            }
        }
    }
}

/// Sends units from each end of a map to the other, and returns the share of the time that they
/// were more than half inside another.
fn change_sides(game: &mut Game, profile: Profile, count: usize, seconds: f64) -> f32 {
    let kind = game.horde.add_profile_with(profile, Behaviour::default()).unwrap();
    let (width, mut units) = (game.horde.grid().width() as f32, Vec::new());
    for (from, to) in [(1.5, width - 0.5), (width - 6.5, 0.5)] {
        for unit in game.block(kind, [from, 0.5], 5, count as _) {
            game.horde.command(unit, Order::Move([to, 2.5])).unwrap();
            units.push((unit, to));
        }
    }
    let (mut sunk, mut samples) = (0, 0);
    while !units.is_empty() {
        assert!(game.horde.time() < seconds, "{} are left", units.len());
        game.tick();
        let is_sunk = |&&(one, _): &&(UnitId, f32)| {
            let mut others = units.iter().filter(|other| other.0 != one);
            others.any(|&(it, _)| game.gap(one, game.unit(it).position()) < profile.radius)
        };
        (sunk, samples) = (sunk + units.iter().filter(is_sunk).count(), samples + units.len());
        let is_there = |&mut (id, to): &mut (UnitId, f32)| game.gap(id, [to, 2.5]) < 2.0;
        for (unit, _) in units.extract_if(.., is_there).collect::<Vec<_>>() {
            game.horde.despawn(unit).unwrap();
        }
    }
    sunk as f32 / samples as f32
}

#[test]
fn opposed_columns_in_a_passage_take_turns_and_do_not_scrape_through() {
    for count in 20..26 {
        let mark = |x, y| if (12..22).contains(&x) && y != 3 { '#' } else { '.' };
        let mut game = Game::with(Config::default(), &Game::rows(34, 7, mark));
        game.dt = 0.05;
        let sunk = change_sides(&mut game, Profile::default(), count, 150.0);
        assert!(sunk < 0.005, "{count} a side: {sunk}");
    }
}

#[test]
fn two_that_crawl_through_mud_take_turns_on_a_stair() {
    for terrain in [4.9, 6.0, 9.0, 16.0] {
        let on_stair = |x: i32, y: i32| (0..2).contains(&(x - 8 - y));
        let mark = |x, y| if (8..14).contains(&x) && !on_stair(x, y) { '#' } else { '.' };
        let mut game = Game::with(Config::default(), &Game::rows(22, 6, mark));
        for cell in game.horde.grid().bounds().cells().filter(|it| on_stair(it.x, it.y)) {
            game.horde.set_terrain(cell, terrain).unwrap();
        }
        game.dt = 0.05;
        change_sides(&mut game, Profile::default().with_radius(0.5).with_speed(1.5), 1, 400.0);
    }
}
