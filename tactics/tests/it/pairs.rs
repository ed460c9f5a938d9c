//! Two that meet among rocks get past each other.

use breachwork_nav::{Bounds, Cell, Grid};
use breachwork_tactics::Body;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::flow::Flow;
use crate::trial::{SPEED, Trial, map};

fn edge(x: i32) -> Bounds {
    Bounds::new([x, 0], [x, 3])
}

fn yard(rocks: impl IntoIterator<Item = [i32; 2]>) -> Grid {
    map(9, 4, &rocks.into_iter().map(|it| (it, it)).collect::<Vec<_>>())
}

/// One sets out from each side of the yard, in these rows, for the other side.
fn meet(grid: Grid, [west, east]: [i32; 2], radius: f32, rate: u32) {
    let mut trial = Trial::new(grid, rate);
    for (start, goal) in [(Cell::new(0, west), 8), (Cell::new(8, east), 0)] {
        trial.spawn(Body::new(start.centre(), radius, SPEED), 1, start.into(), Some(edge(goal)));
    }
    trial.arrivals_at_any_squeeze(15.0);
}

fn meet_as_drawn(rows: [&str; 4], radius: f32, rate: u32) {
    let cells = Bounds::new([0, 0], [8, 3]).cells();
    let rocks = cells.filter(|it| rows[it.y as usize].as_bytes()[it.x as usize] == b'#');
    let starts = ['>', '<'].map(|mark| rows.iter().position(|row| row.contains(mark)).unwrap());
    meet(yard(rocks.map(|it| [it.x, it.y])), starts.map(|y| y as i32), radius, rate);
}

#[test]
fn two_that_turn_each_other_aside_and_never_brake_take_turns() {
    meet_as_drawn(["...#.#...", "...#.#...", ">....#...", "...#....<"], 0.35, 20);
    meet_as_drawn([".....#...", ".....#..<", ">..#.....", "....#...."], 0.5, 60);
}

#[test]
fn two_that_rush_to_and_fro_at_a_wall_take_turns() {
    meet_as_drawn(["......#.<", "....#.#..", "....#....", ">..#....."], 0.2, 20);
    meet_as_drawn(["..#......", "....#....", "..#.#...<", ">...#.#.."], 0.25, 20);
}

#[test]
fn two_that_draw_the_same_lot_every_time_take_turns() {
    meet_as_drawn(["..##.....", "....#....", ">........", "..##.#..<"], 0.42, 60);
    meet_as_drawn(["......#..", "..#..##..", ">.#.#...<", "......#.."], 0.42, 60);
}

#[test]
fn two_that_meet_at_a_bend_beside_a_nook_take_turns() {
    meet_as_drawn(["..#.#....", "..#.##..<", "..#......", ">...#...."], 0.5, 60);
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn two_get_past_each_other_among_any_rocks(
        rocks in vec([2..7, 0..4], 2..9),
        rows in [0..4, 0..4],
        radius in select(&[0.2, 0.25, 0.35, 0.42, 0.5][..]),
        rate in select(&[20, 60][..]),
    ) {
        let grid = yard(rocks);
        prop_assume!(Flow::new(&grid, radius, edge(8)).reaches(&grid, Cell::new(0, 0)));
        meet(grid, rows, radius, rate);
    }
}
