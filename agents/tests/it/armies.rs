//! Random armies on random lanes and yards: nobody is kept from the core for good by a friend.

use std::collections::BTreeSet;

use breachwork_agents::{
    Bounds, Cell, Event, Fire, Material, Order, Profile, Question, Scratch, Structure, Unit, UnitId,
};
use breachwork_nav::Components;
use breachwork_planner::Attacker;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::game::{Game, distance};

const IRON: Material = Material::new(2).unwrap();
const FIELD: i32 = 12;
const HEIGHT: i32 = 15;

/// A field in the west, and a lane that leads from it to a yard with the core in it.
#[derive(Clone, Debug)]
struct Level {
    width: i32,
    length: i32,
    /// How far the lane jogs south, half way along.
    jog: i32,
    /// How far the yard reaches beyond the core, on each side. With 0 the lane ends at the core.
    yard: i32,
    /// Where an iron door shuts the lane, in cells from its far end.
    door: Option<i32>,
}

impl Level {
    fn is_lane(&self, x: i32, y: i32) -> bool {
        let (bend, top) = (FIELD + self.length / 2 - 1, 5);
        let rows = match x - bend {
            ..0 => top..top + self.width,
            turn if turn < self.width => top..top + self.jog + self.width,
            _ => top + self.jog..top + self.jog + self.width,
        };
        (FIELD..FIELD + self.length).contains(&x) && rows.contains(&y)
    }

    fn build(&self) -> Game {
        let (end, top) = (FIELD + self.length, 5 + self.jog);
        let off_core = |x: i32, y: i32| {
            let gap = |at: i32, from: i32| (from - at).max(at - from - 1).max(0);
            gap(x, end + self.yard).max(gap(y, top))
        };
        let mut game = Game::drawn(&Game::rows(end + 2 * self.yard + 2, HEIGHT, |x, y| {
            match off_core(x, y) {
                0 => 'C',
                off if off <= self.yard || x < FIELD || self.is_lane(x, y) => '.',
                _ => '#',
            }
        }));
        if let Some(x) = self.door.map(|cells| end - cells) {
            let cells = (0..HEIGHT).filter(|&y| self.is_lane(x, y)).map(|y| [x, y]);
            game.horde.add_structure(Structure::new(cells, 30.0).with_material(IRON)).unwrap();
        }
        game
    }
}

fn level() -> impl Strategy<Value = Level> {
    (1..=3, 8..=18, select(&[0, 0, 3][..]), 0..=4, proptest::option::weighted(0.4, 1..=2))
        .prop_map(|(width, length, jog, yard, door)| Level { width, length, jog, yard, door })
}

/// A kind of unit, how many there are, and whether they start in the lane.
fn troop() -> impl Strategy<Value = (Profile, usize, bool)> {
    let radius = select(&[0.25, 0.35, 0.35, 0.35, 0.45, 0.9, 1.4][..]);
    let range = select(&[0.0, 0.0, 0.0, 3.0, 8.0, 14.0][..]);
    (radius, 1.5_f32..4.5, range, any::<[bool; 3]>(), 1_usize..=8).prop_map(
        |(radius, speed, range, [lobs, harms_iron, in_lane], count)| {
            let profile =
                Profile::default().with_radius(radius).with_speed(speed).with_range(range);
            let profile = profile.with_fire(if lobs { Fire::Indirect } else { Fire::Direct });
            let count = if radius > 0.5 { count.div_ceil(4) } else { count };
            (profile.with_damage_to(IRON, f32::from(harms_iron)), count, in_lane)
        },
    )
}

/// A square that the unit could walk to and strike the core from, and that nobody is on who
/// strikes or queues to. A unit that cannot harm a door has one as soon as a friend has broken that.
fn free_place(game: &Game, unit: Unit) -> Option<Cell> {
    let (grid, core) = (game.horde.grid(), game.structure('C'));
    let attacker = Attacker::new(grid, *game.horde.profile(unit.profile()).unwrap().0).unwrap();
    let (mover, from) = (attacker.mover(), attacker.footing(grid, unit.point())?);
    let is_busy = |it: Unit| !matches!(it.order(), Order::Idle | Order::Hold(_));
    let components = Components::new(grid, mover);
    grid.bounds().cells().find(|&square| {
        let at = mover.centre(square);
        let is_on_it = |it: Unit| distance(it.point(), at) < game.radius(it) + attacker.radius();
        components.can_reach(from, square)
            && attacker.aim(grid, at, core, 0.0).is_some()
            && !game.horde.units().any(|it| it.id() != unit.id() && is_busy(it) && is_on_it(it))
    })
}

/// Returns the time by which all had their places.
fn play(level: &Level, army: &[(Profile, usize, bool)]) -> Result<f64, TestCaseError> {
    let mut game = level.build();
    game.dt = 1.0 / 20.0;
    let (mut slowest, mut longest, mut units) = (f32::MAX, 0.0_f32, Vec::<UnitId>::new());
    for (wave, &(profile, count, in_lane)) in army.iter().enumerate() {
        let id = game.horde.add_profile(profile).unwrap();
        let mover = Attacker::new(game.horde.grid(), profile).unwrap().mover();
        let home = if in_lane && wave == 0 { [FIELD as f32 + 3.0, 5.5] } else { [2.0, 6.0] };
        for _ in 0..count {
            // As a scenario's waves do, it appears on the nearest square that is clear.
            let squares = Bounds::new([0, 0], [FIELD + 2, HEIGHT - 1]).cells();
            let squares = squares.filter(|&it| game.horde.grid().fits(mover, it));
            let is_clear = |at: &[f32; 2]| {
                game.horde
                    .units()
                    .all(|it| distance(it.point(), *at) >= game.radius(it) + profile.radius)
            };
            let places = squares.map(|it| mover.centre(it)).filter(is_clear);
            let Some(at) = places.min_by(|&a, &b| distance(a, home).total_cmp(&distance(b, home)))
            else {
                continue;
            };
            let unit = game.horde.spawn(id, at).unwrap();
            let grid = game.horde.grid();
            let from =
                Attacker::new(grid, profile).unwrap().mover().cell_at(game.unit(unit).point());
            let plan = game.horde.planner().plan(
                grid,
                &Question::new(profile, from),
                &mut Scratch::default(),
            );
            units.push(unit);
            longest = longest.max(plan.unwrap().map_or(0.0, |plan| plan.eta));
        }
        slowest = slowest.min(profile.speed);
        game.run(3.0);
    }
    // After the longest lone journey, each kind may have to back out of the lane and go in again, at
    // the pace of the slowest. Each unit may then cost one more holdup, which is mended within 3 s.
    let crossing = (FIELD + level.length + level.jog + 2 * level.yard) as f32 / slowest;
    let bound = longest + 2.0 * crossing * army.len() as f32 + 3.0 * units.len() as f32;
    let (mut arrived, mut left) = (BTreeSet::new(), None);
    for _ in 0..bound as u32 {
        game.run(1.0);
        arrived.extend(game.events.drain(..).filter_map(|event| match event {
            Event::Arrived { unit, .. } => Some(unit),
            _ => None,
        }));
        let mut late = units.iter().filter(|it| !arrived.contains(it)).map(|&it| game.unit(it));
        left = late.find_map(|unit| Some((unit.id(), free_place(&game, unit)?)));
        // While a door stands, those behind it have no place only for now.
        let is_settled = game
            .horde
            .planner()
            .fronts(game.horde.grid())
            .iter()
            .all(|it| it.seconds_left.is_infinite());
        if left.is_none() && is_settled && game.horde.time() > f64::from(longest) + 10.0 {
            return Ok(game.horde.time());
        }
    }
    let units: Vec<_> = game.horde.units().collect();
    prop_assert!(left.is_none(), "after {bound} s, {left:?} is still free: {units:?}");
    Ok(game.horde.time())
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn every_unit_strikes_the_core_or_has_no_free_place(level in level(), army in vec(troop(), 2..=4)) {
        play(&level, &army)?;
    }
}

fn kind(speed: f32, radius: f32, range: f32) -> Profile {
    Profile::default().with_speed(speed).with_radius(radius).with_range(range)
}

fn lobber(speed: f32, radius: f32, range: f32) -> Profile {
    kind(speed, radius, range).with_fire(Fire::Indirect)
}

fn harmless(profile: Profile) -> Profile {
    profile.with_damage_to(IRON, 0.0)
}

fn straight(width: i32, length: i32, yard: i32) -> Level {
    Level { width, length, jog: 0, yard, door: None }
}

#[test]
fn one_behind_a_friend_who_has_lost_its_place_finds_its_own() {
    let army = [(lobber(2.868222, 0.35, 8.0), 2, true), (kind(4.2491617, 0.35, 0.0), 4, true)];
    play(&straight(1, 9, 1), &army).unwrap();
}

#[test]
fn a_shooter_that_slides_to_and_fro_behind_another_gets_past() {
    let army = [(kind(1.9435527, 0.25, 0.0), 3, false), (lobber(2.4548407, 0.9, 14.0), 2, true)];
    play(&straight(2, 14, 2), &army).unwrap();
}

#[test]
fn a_fast_unit_does_not_run_past_a_bend_in_the_open_again_and_again() {
    let army = [
        (kind(1.721801, 0.45, 0.0), 1, true),
        (kind(4.224013, 0.45, 14.0), 2, false),
        (kind(3.76343, 0.9, 0.0), 1, true),
    ];
    play(&straight(2, 10, 4), &army).unwrap();
}

#[test]
fn a_unit_squeezes_past_one_of_its_own_column_that_cannot_back_off() {
    let army = [
        (harmless(kind(1.6006835, 0.25, 0.0)), 2, false),
        (kind(2.0465386, 0.9, 0.0), 1, false),
        (harmless(kind(3.3505723, 0.45, 0.0)), 1, true),
        (kind(3.6021497, 0.25, 0.0), 1, false),
    ];
    play(&Level { door: Some(2), ..straight(2, 12, 1) }, &army).unwrap();
}

#[test]
fn small_melee_units_get_past_a_large_one_that_shooters_keep_from_the_core() {
    let army = [
        (harmless(lobber(2.4791892, 1.4, 8.0)), 1, true),
        (lobber(3.9256256, 0.9, 3.0), 2, false),
        (lobber(1.6453323, 0.9, 0.0), 2, false),
        (kind(1.56468, 0.35, 0.0), 3, true),
    ];
    play(&straight(3, 13, 0), &army).unwrap();
}

#[test]
fn slow_shooters_finish_their_squeeze_past_giants_that_are_wedged_in_a_bend() {
    let army = [
        (lobber(2.7249439, 0.35, 14.0), 6, false),
        (kind(4.094275, 1.4, 8.0), 2, true),
        (lobber(2.2021484, 0.45, 3.0), 7, false),
        (kind(2.8801818, 1.4, 0.0), 1, false),
    ];
    play(&Level { jog: 3, ..straight(3, 8, 2) }, &army).unwrap();
}

#[test]
fn a_unit_behind_a_shooter_does_not_swing_from_wall_to_wall() {
    let army = [
        (lobber(3.4171975, 0.9, 0.0), 1, false),
        (lobber(3.6215699, 0.25, 0.0), 8, true),
        (lobber(3.7385447, 0.45, 3.0), 1, true),
        (lobber(2.3673904, 0.25, 0.0), 1, true),
    ];
    play(&Level { jog: 3, ..straight(1, 18, 2) }, &army).unwrap();
}

#[test]
fn a_unit_that_paces_before_a_plugged_lane_looks_for_a_place() {
    let army = [
        (lobber(3.2653117, 0.35, 8.0), 7, true),
        (kind(3.2120788, 0.45, 14.0), 4, true),
        (lobber(3.6768258, 0.45, 8.0), 1, false),
        (kind(2.2590764, 0.35, 0.0), 1, false),
    ];
    play(&straight(1, 8, 1), &army).unwrap();
}

#[test]
fn a_shooter_at_the_edge_of_its_range_does_not_keep_a_claim_for_ever() {
    let army = [
        (kind(1.7478936, 1.4, 8.0), 2, false),
        (harmless(lobber(2.0237246, 0.25, 3.0)), 4, false),
        (harmless(kind(2.8275843, 0.25, 14.0)), 8, true),
    ];
    play(&Level { door: Some(1), ..straight(3, 18, 2) }, &army).unwrap();
}

#[test]
fn a_unit_that_is_pressed_the_way_it_wants_to_go_still_squeezes_on() {
    let army = [
        (kind(4.209117, 1.4, 0.0), 1, true),
        (harmless(kind(1.6407496, 0.45, 3.0)), 3, false),
        (harmless(lobber(2.2990947, 1.4, 14.0)), 2, true),
        (lobber(3.2852898, 0.9, 8.0), 1, false),
    ];
    play(&Level { door: Some(2), ..straight(3, 17, 1) }, &army).unwrap();
}

#[test]
fn a_shooter_that_squeezes_into_range_of_a_door_goes_on_until_it_can_stay() {
    let army = [
        (lobber(2.970226, 0.9, 8.0), 2, true),
        (kind(2.0187128, 0.9, 3.0), 2, true),
        (harmless(kind(1.5131085, 0.35, 8.0)), 5, true),
        (harmless(lobber(2.3780599, 0.45, 0.0)), 4, true),
    ];
    let seconds = play(&Level { door: Some(1), ..straight(2, 16, 2) }, &army).unwrap();
    assert!(seconds < 100.0, "{seconds}");
}
