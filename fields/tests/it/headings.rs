//! Headings lead straight, and lean only where that is safe.

use breachwork_fields::{CostField, FlowField, IMPASSABLE};
use breachwork_nav::{Cell, Direction, Grid, Mover};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::flow::toward;
use crate::reference::{Table, seeded};

const STRIDE: f32 = 0.1;

/// Follows the headings until they end. Returns the length walked and where it ended.
fn walk(grid: &Grid, field: &FlowField, mut at: [f32; 2]) -> (f32, [f32; 2]) {
    for strides in 0..100_000 {
        let Some([x, y]) = field.heading(grid, at) else { return (strides as f32 * STRIDE, at) };
        assert!((x * x + y * y - 1.0).abs() < 1e-5);
        at = [at[0] + x * STRIDE, at[1] + y * STRIDE];
        assert!(grid.fits(Mover::default(), Cell::containing(at)), "in a wall at {at:?}");
    }
    panic!("still walking at {at:?}");
}

fn apart(a: [f32; 2], b: [f32; 2]) -> f32 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

#[test]
fn open_ground_is_crossed_within_one_percent_of_the_straight_line() {
    for reach in [12, 100] {
        let grid = Grid::new(2 * reach + 1, 2 * reach + 1).unwrap();
        let (goal, map) = (Cell::new(reach as i32, reach as i32), grid.bounds());
        let field = toward(&grid, goal.into());
        for start in map.cells().filter(|&cell| !map.grown(-1).contains(cell)) {
            let (length, end) = walk(&grid, &field, start.centre());
            assert_eq!(Cell::containing(end), goal);
            assert!(length <= 1.01 * apart(start.centre(), end), "{length} from {start}");
        }
    }
}

#[test]
fn the_way_round_a_wall_heads_for_its_corner() {
    let mut grid = Grid::new(121, 60).unwrap();
    (0..30).for_each(|y| grid.set_rock([60, y], true).unwrap());
    let (length, end) = walk(&grid, &toward(&grid, [120, 5]), [0.5, 5.5]);
    let corner = [60.5, 30.5];
    assert!(length <= 1.01 * (apart([0.5, 5.5], corner) + apart(corner, end)), "{length}");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn headings_reach_the_goal_among_rocks_and_mud(
        rocks in vec([1..30, 1..30], 0..200),
        mud in vec(([0..30, 0..30], 0.5..4f32), 0..60),
        start in [0.0..30f32, 0.0..30f32],
    ) {
        let mut grid = Grid::new(30, 30).unwrap();
        rocks.into_iter().for_each(|cell| grid.set_rock(cell, true).unwrap());
        mud.into_iter().for_each(|(cell, terrain)| grid.set_terrain(cell, terrain).unwrap());
        let field = toward(&grid, [0, 0]);
        if field.distance(start).is_some() {
            prop_assert_eq!(Cell::containing(walk(&grid, &field, start).1), Cell::new(0, 0));
        }
    }
}

/// The heading far from a goal that lies east and a little south, with tolls on those two steps.
fn heading_with_tolls(east: u32, south_east: u32) -> [f32; 2] {
    let (mut table, cell) = (Table::plain(40, 20), Cell::new(1, 1));
    let prices = &mut table.prices[table.grid.index(cell).unwrap()];
    *prices = [IMPASSABLE; 8];
    prices[Direction::East.index()] = east.saturating_add(408);
    prices[Direction::SouthEast.index()] = south_east.saturating_add(577);
    let mut field = CostField::new(&table.grid);
    field.rebuild(&table, [[39, 19]]);
    field.heading(&table, cell).unwrap()
}

#[test]
fn a_toll_on_the_flank_lessens_the_lean() {
    let leans = [20, 80, 140, 200].map(|toll| heading_with_tolls(0, toll)[1]);
    assert!(leans.is_sorted_by(|more, less| more > less) && leans[3] == 0.0, "{leans:?}");
}

#[test]
fn nobody_leans_toward_a_wall_or_a_break() {
    assert_eq!(heading_with_tolls(0, IMPASSABLE), [1.0, 0.0]);
    assert_eq!(heading_with_tolls(5000, 5010), [1.0, 0.0]);
}
