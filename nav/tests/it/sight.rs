use breachwork_nav::{Cell, ChangeKind, Doors, Grid, NavError};
use proptest::prelude::*;

use crate::world::{World, cases, drawn};

#[test]
fn a_shut_door_hides_and_an_open_or_low_one_does_not() {
    let mut grid = drawn(&["..D.."]);
    let (door, before) = (grid.obstacles().next().unwrap().0, grid.revision());
    let sees = |grid: &Grid| grid.sees([0.5, 0.5], [4.5, 0.5]);
    assert!(!sees(&grid) && grid.sees([0.5, 0.5], [2.5, 0.5]));
    grid.set_open(door, true).unwrap();
    assert!(sees(&grid) && grid.is_open(Cell::new(2, 0), Doors::NONE));
    grid.set_open(door, false).unwrap();
    grid.set_low(door, true).unwrap();
    assert!(sees(&grid) && !grid.is_open(Cell::new(2, 0), Doors::NONE));
    grid.set_low(door, true).unwrap();
    let kinds: Vec<_> = grid.changes_since(before).unwrap().map(|it| it.kind).collect();
    assert_eq!(kinds, [ChangeKind::Opened, ChangeKind::Blocked, ChangeKind::Altered]);
    grid.remove_obstacle(door).unwrap();
    assert_eq!(grid.set_open(door, true), Err(NavError::StaleObstacle));
}

#[test]
fn no_line_passes_between_two_corners() {
    assert!(!drawn(&[".#", "#."]).sees([0.5, 0.5], [1.5, 1.5]));
    assert!(drawn(&[".#", ".."]).sees([0.5, 0.5], [1.5, 1.5]));
}

#[test]
fn a_point_off_the_map_sees_nothing() {
    for point in [[-0.5, 0.5], [f32::NAN, 0.5], [1e30, 0.5], [0.5, f32::INFINITY]] {
        assert!(!drawn(&["..."]).sees(point, [0.5, 0.5]) && !drawn(&["..."]).sees(point, point));
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn sight_is_mutual_and_agrees_with_clipping_the_line_to_every_cell(seed: u64) {
        let mut world = World::sized(seed, &[[12, 12], [30, 5]]);
        for _ in 0..40 {
            let [a, b] = [(); 2].map(|()| world.cell().centre().map(|it| it + (world.below(9973) - 4986) as f32 / 1e4));
            let grid = &world.grid;
            // The share of the line that lies in the cell, which is negative if it misses.
            let inside = |cell: Cell| {
                let (mut first, mut last) = (0_f32, 1_f32);
                for (axis, low) in [cell.x, cell.y].into_iter().enumerate() {
                    let [s, t] = [low, low + 1].map(|edge| (edge as f32 - a[axis]) / (b[axis] - a[axis]));
                    (first, last) = (first.max(s.min(t)), last.min(s.max(t)));
                }
                last - first
            };
            let hides = |&cell: &Cell| !grid.is_open(cell, Doors::NONE) && ![a, b].map(Cell::containing).contains(&cell);
            let deepest = grid.bounds().cells().filter(hides).map(inside).fold(-1.0, f32::max);
            prop_assert_eq!(grid.sees(a, b), grid.sees(b, a));
            prop_assert!(deepest.abs() < 1e-4 || grid.sees(a, b) == (deepest < 0.0), "{a:?} {b:?}");
        }
    }
}
