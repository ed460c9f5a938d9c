//! Everybody who has a way gets there, and stays solid on it.

use breachwork_nav::{Bounds, Cell, Grid};
use breachwork_tactics::Body;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::flow::Flow;
use crate::trial::{RADIUS, SPEED, Trial, map};

const GRUNT: (f32, f32) = (RADIUS, SPEED);

/// The rule of the world, which leaves room for a squeeze.
const MOST_SUNK: f32 = 0.015;

fn edge(x: i32) -> Bounds {
    Bounds::new([x, 0], [x, 15])
}

fn body(at: [f32; 2], (radius, speed): (f32, f32)) -> Body {
    Body::new(at, radius, speed)
}

fn finish(mut trial: Trial, time_limit: f32, name: &str) {
    trial.arrivals_at_any_squeeze(time_limit);
    let sunk = trial.sunk_share();
    println!("{name}: {:.1} s, half inside another {:.2}% of it", trial.time, 100.0 * sunk);
    assert!(sunk <= MOST_SUNK, "{name}");
}

/// Two crowds that change sides of a map of 40 by 16.
fn opposed(grid: Grid, rate: u32, sides: [((f32, f32), usize); 2]) -> Trial {
    let mut trial = Trial::new(grid, rate);
    let [(west, from_west), (east, from_east)] = sides;
    trial.spawn(body([8.5, 7.5], west), from_west, Bounds::new([0, 0], [13, 15]), Some(edge(37)));
    trial.spawn(body([31.5, 7.5], east), from_east, Bounds::new([26, 0], [39, 15]), Some(edge(1)));
    trial
}

fn passage(width: i32, length: i32) -> Grid {
    let (left, right) = (20 - length / 2, 19 - length / 2 + length);
    map(40, 16, &[([left, 0], [right, 6]), ([left, 7 + width], [right, 15])])
}

#[test]
fn four_crowds_cross_at_one_spot() {
    for (count, rate) in [(30, 20), (60, 20), (60, 60), (120, 20)] {
        let mut trial = Trial::new(map(41, 41, &[]), rate);
        for [x, y] in [[6, 20], [34, 20], [20, 6], [20, 34]] {
            let goal = Some(Bounds::from(Cell::new(40 - x, 40 - y)).grown(1));
            trial.spawn(body(Cell::new(x, y).centre(), GRUNT), count, trial.grid.bounds(), goal);
        }
        finish(trial, 90.0, &format!("crossing, 4 of {count}, {rate} Hz"));
    }
}

#[test]
fn opposing_crowds_take_turns_in_narrow_places() {
    for rate in [20, 60] {
        for (width, length, count) in
            [(1, 1, 10), (1, 1, 30), (1, 6, 1), (1, 6, 8), (1, 12, 30), (2, 6, 30), (2, 12, 60)]
        {
            let trial = opposed(passage(width, length), rate, [(GRUNT, count); 2]);
            finish(
                trial,
                90.0,
                &format!("opposed, {width} by {length}, {count} a side, {rate} Hz"),
            );
        }
    }
}

#[test]
fn bodies_of_any_size_take_turns_in_a_passage_that_they_fill() {
    let (full, large) = ((0.5, SPEED), (1.0, 2.0));
    for rate in [20, 60] {
        for (width, sides) in [
            (1, [(full, 1), (full, 1)]),
            (1, [(full, 15), (full, 15)]),
            (2, [(large, 6), (large, 6)]),
            (2, [(large, 4), (GRUNT, 40)]),
            (1, [((0.5, 1.0), 4), ((0.2, 5.0), 30)]),
        ] {
            finish(
                opposed(passage(width, 6), rate, sides),
                120.0,
                &format!("{sides:?}, {rate} Hz"),
            );
        }
    }
}

#[test]
fn opposing_crowds_get_through_a_passage_that_bends() {
    let walls = [([16, 0], [23, 3]), ([16, 4], [18, 9]), ([16, 11], [19, 15]), ([20, 5], [23, 15])];
    for (radius, count, rate) in [(RADIUS, 20, 20), (RADIUS, 20, 60), (0.5, 12, 20), (0.5, 12, 60)]
    {
        let trial = opposed(map(40, 16, &walls), rate, [((radius, SPEED), count); 2]);
        finish(trial, 120.0, &format!("bends, radius {radius}, {rate} Hz"));
    }
}

#[test]
fn bodies_that_fill_a_door_take_turns() {
    for rate in [20, 60] {
        for (radius, width) in [(0.5, 1), (0.9, 2), (1.0, 2), (1.5, 3)] {
            for grunts in [0, 30] {
                let mut trial = Trial::new(passage(width, 1), rate);
                let (yard, goal) = (Bounds::new([0, 0], [19, 15]), Some(edge(26)));
                trial.spawn(body([12.0, 7.0], (radius, 2.0)), 12, yard, goal);
                trial.spawn(body([12.0, 7.0], GRUNT), grunts, yard, goal);
                finish(trial, 90.0, &format!("door, radius {radius}, {grunts} grunts, {rate} Hz"));
            }
        }
    }
}

#[test]
fn large_bodies_do_not_crush_small_ones_beside_a_door() {
    for grunts in 24..36 {
        let mut trial = Trial::new(passage(2, 1), 20);
        let (yard, goal) = (Bounds::new([0, 0], [19, 15]), Some(edge(26)));
        trial.spawn(body([12.0, 7.0], (1.0, 2.0)), 12, yard, goal);
        trial.spawn(body([12.0, 7.0], GRUNT), grunts, yard, goal);
        finish(trial, 90.0, &format!("beside a door, {grunts} grunts"));
    }
}

#[test]
fn those_who_are_squeezed_abreast_in_a_passage_fall_into_file() {
    for count in 24..32 {
        opposed(passage(1, 12), 20, [(GRUNT, count); 2]).arrivals(90.0);
    }
}

#[test]
fn one_who_gives_way_backs_round_a_corner_and_lets_a_column_by() {
    let walls = [([21, 1], [21, 15]), ([22, 1], [22, 1]), ([24, 0], [24, 0])];
    for rate in [20, 60] {
        let trial = opposed(map(40, 16, &walls), rate, [(GRUNT, 30); 2]);
        finish(trial, 60.0, &format!("corner, {rate} Hz"));
    }
}

#[test]
fn a_queue_behind_one_who_strikes_keeps_its_patience() {
    let mut trial = Trial::new(passage(1, 6), 20);
    let mut striker = body([21.5, 7.5], (0.5, 0.0));
    striker.planted = true;
    trial.add(striker);
    trial.spawn(body([8.5, 7.5], (0.5, SPEED)), 40, Bounds::new([0, 0], [16, 15]), Some(edge(37)));
    trial.run(20.0, |_| {});
    let before = trial.bodies.clone();
    trial.run(10.0, |_| {});
    for (before, after) in before.iter().zip(&trial.bodies) {
        assert!(after.position[0] > before.position[0] - 0.25, "{before:?} backed off");
    }
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn crowds_cross_any_field_of_rocks(
        rocks in vec([14..26, 0..16], 0..80),
        radius in prop_oneof![3 => Just(RADIUS), 1 => Just(0.5), 2 => 0.15_f32..1.0],
        rate in prop_oneof![3 => Just(20), 1 => Just(60)],
        both_ways: bool,
    ) {
        let rocks = if radius > 0.5 { &rocks[..rocks.len() / 3] } else { &rocks };
        let grid = map(40, 16, &rocks.iter().map(|&it| (it, it)).collect::<Vec<_>>());
        prop_assume!(Flow::new(&grid, radius, edge(37)).reaches(&grid, Cell::new(0, 0)));
        let (kind, count) = ((radius, SPEED), if radius > 0.5 { 10 } else { 30 });
        let trial = opposed(grid, rate, [(kind, count), (kind, count * usize::from(both_ways))]);
        finish(trial, 120.0, &format!("rocks, radius {radius}, {rate} Hz {both_ways}"));
    }
}
