//! Walls hold, and there is a way out of them.

use breachwork_nav::{Cell, Components, Direction, Doors, Grid, Mover};
use breachwork_tactics::{Body, Steering, nearest_open_ground, slide};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::trial::{RADIUS, clearance, distance, map};

fn rocky(most: usize) -> impl Strategy<Value = Grid> {
    vec([0..16, 0..16], 0..most)
        .prop_map(|rocks| map(16, 16, &rocks.iter().map(|&it| (it, it)).collect::<Vec<_>>()))
}

fn point() -> [std::ops::Range<f32>; 2] {
    [0.0..16.0, 0.0..16.0]
}

fn radius() -> impl Strategy<Value = f32> {
    prop_oneof![0.01_f32..1.5, Just(RADIUS), Just(0.5), Just(1.0)]
}

/// Whether open cells that share edges lead from one point to the other.
fn joined(grid: &Grid, from: [f32; 2], to: [f32; 2]) -> bool {
    let (mut reached, mut next) = (vec![Cell::containing(from)], 0);
    while let Some(&cell) = reached.get(next).filter(|&&it| it != Cell::containing(to)) {
        for side in Direction::STRAIGHT.map(|it| cell.step(it)) {
            if grid.is_open(side, Doors::NONE) && !reached.contains(&side) {
                reached.push(side);
            }
        }
        next += 1;
    }
    next < reached.len()
}

#[test]
fn a_wide_disc_in_the_mouth_of_a_gap_too_narrow_for_it_can_back_out() {
    let grid = map(24, 12, &[([17, 4], [18, 4]), ([16, 6], [16, 6])]);
    assert_eq!(slide(&grid, [17.396, 5.603], [18.0, 6.0], 0.56, Doors::NONE), [18.0, 6.0]);
}

#[test]
fn a_disc_slides_along_a_wall_at_any_distance() {
    let grid = map(100, 100, &[([50, 0], [50, 99])]);
    let end = slide(&grid, [40.0, 10.0], [70.0, 40.0], RADIUS, Doors::NONE);
    assert!(distance(end, [49.65, 40.0]) < 0.01, "{end:?}");
    let end = slide(&grid, [40.0, 10.0], [1e15, 10.0], RADIUS, Doors::NONE);
    assert!(distance(end, [49.65, 10.0]) < 0.01, "{end:?}");
    assert_eq!(slide(&grid, [1.3, 2.7], [47.1, 90.9], RADIUS, Doors::NONE), [47.1, 90.9]);
    assert_eq!(slide(&grid, [1.3, 2.7], [f32::NAN, 2.7], RADIUS, Doors::NONE), [1.3, 2.7]);
}

#[test]
fn nothing_passes_between_two_blocks_that_touch_at_a_corner() {
    let grid = Grid::from_rows(&[".#", "#."]).unwrap();
    for radius in [0.0, 0.01, 0.1, RADIUS] {
        let end = slide(&grid, [0.5, 0.5], [1.5, 1.5], radius, Doors::NONE);
        assert_eq!(Cell::containing(end), Cell::new(0, 0));
    }
}

#[test]
fn a_door_stops_only_those_it_does_not_open_for() {
    let mut grid = map(5, 1, &[]);
    grid.add_obstacle([[2, 0]], Doors(1)).unwrap();
    assert_eq!(slide(&grid, [0.5, 0.5], [4.5, 0.5], RADIUS, Doors(1)), [4.5, 0.5]);
    assert!(slide(&grid, [0.5, 0.5], [4.5, 0.5], RADIUS, Doors(2))[0] < 1.66);
}

#[test]
fn open_ground_is_found_from_anywhere_or_not_at_all() {
    let grid = Grid::from_rows(&["#####", "###..", "###.."]).unwrap();
    let find = |at, radius| nearest_open_ground(&grid, at, radius, Doors::NONE);
    assert_eq!(find([4.1, 1.9], 0.25), Some([4.1, 1.9]));
    assert_eq!(find([0.5, 2.0], 0.25), Some([3.25, 2.0]));
    assert_eq!(find([-1e30, 0.0], 1.0), Some([4.0, 2.0]));
    assert_eq!(find([4.0, 2.0], 1.1), None);
    assert_eq!(find([f32::NAN, 2.0], 0.25), None);
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn a_slide_stays_out_of_walls_and_on_its_side_of_them(
        grid in rocky(130), from in point(), targets in vec([-20.0_f32..36.0, -20.0_f32..36.0], 8), radius in radius(),
    ) {
        let Some(mut at) = nearest_open_ground(&grid, from, radius, Doors::NONE) else { return Ok(()) };
        for to in targets {
            let end = slide(&grid, at, to, radius, Doors::NONE);
            prop_assert!(clearance(&grid, end, radius) >= 0.88 * radius - 1e-3);
            prop_assert!(distance(at, end) <= distance(at, to) + 1e-3);
            prop_assert!(joined(&grid, at, end));
            at = end;
        }
    }

    #[test]
    fn a_wide_disc_gets_only_where_its_square_could(
        rocks in vec(([0..12, 0..12], [0..3, 0..3]), 4..14),
        radius in 0.51_f32..1.5,
        moves in vec([-2.0_f32..2.0, -2.0_f32..2.0], 200),
    ) {
        let rocks: Vec<_> = rocks.iter().map(|&([x, y], [w, h])| ([x, y], [x + w, y + h])).collect();
        let (grid, mover) = (map(14, 14, &rocks), Mover::for_radius(radius).unwrap());
        let Some(start) = grid.bounds().cells().find(|&it| grid.fits(mover, it)) else { return Ok(()) };
        let (parts, mut at) = (Components::new(&grid, mover), mover.centre(start));
        for [x, y] in moves {
            at = slide(&grid, at, [at[0] + x, at[1] + y], radius, Doors::NONE);
            let square = mover.cell_at(at);
            prop_assert!(!grid.fits(mover, square) || parts.can_reach(start, square), "{at:?}");
        }
    }

    #[test]
    fn open_ground_is_as_near_as_any_that_brute_force_finds(grid in rocky(130), from in point(), radius in radius()) {
        let lattice = (0..160 * 160).map(|i| [(i % 160) as f32 / 10.0, (i / 160) as f32 / 10.0]);
        let found = nearest_open_ground(&grid, from, radius, Doors::NONE);
        let bound = found.map_or(f32::MAX, |it| distance(from, it) - 0.002);
        let nearer = lattice.filter(|&it| distance(from, it) < bound).find(|&it| clearance(&grid, it, radius) >= radius);
        prop_assert_eq!(nearer, None, "found {:?}", found);
        prop_assert!(found.is_none_or(|it| clearance(&grid, it, radius) >= radius - 2e-3));
    }
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn no_crowd_presses_a_body_into_a_wall(
        mut grid in rocky(70),
        wishes in vec((point(), point(), radius(), prop_oneof![4 => 0.5_f32..6.0, 1 => Just(400.0)]), 1..60),
        edits in vec(([0..16, 0..16], any::<bool>()), 4),
    ) {
        let mut bodies: Vec<_> = wishes.iter().map(|&(at, _, radius, speed)| Body::new(at, radius, speed)).collect();
        let mut steering = Steering::default();
        for (cell, rock) in edits {
            grid.set_rock(cell, rock).unwrap();
            bodies.retain_mut(|body| {
                nearest_open_ground(&grid, body.position, body.radius, Doors::NONE).map(|it| body.position = it).is_some()
            });
            let before = bodies.clone();
            for _ in 0..10 {
                for (body, (_, goal, ..)) in bodies.iter_mut().zip(&wishes) {
                    let way = glam::Vec2::from(*goal) - glam::Vec2::from(body.position);
                    body.desired = (way.normalize_or_zero() * body.speed).into();
                }
                steering.step(&grid, &mut bodies, 0.05, 1);
                prop_assert!(bodies.iter().all(|it| clearance(&grid, it.position, it.radius) >= 0.88 * it.radius - 1e-3));
            }
            prop_assert!(before.iter().zip(&bodies).all(|(a, b)| joined(&grid, a.position, b.position)));
        }
    }
}

#[test]
fn a_large_disc_passes_only_the_gaps_that_its_square_does() {
    for (radius, corner, passes) in [
        (0.5, [9, 6], true),
        (0.6, [9, 6], false),
        (0.6, [10, 5], true),
        (1.2, [10, 5], false),
        (1.2, [11, 4], true),
    ] {
        // Between the rock at (7, 8) and the other, from the top left to the bottom right.
        let grid = map(20, 20, &[([7, 8], [7, 8]), (corner, corner)]);
        let middle = [(8 + corner[0]) as f32 / 2.0, (9 + corner[1]) as f32 / 2.0];
        for way in [3.0, -3.0] {
            let (from, to) = (middle.map(|it| it - way), middle.map(|it| it + way));
            let end = slide(&grid, from, to, radius, Doors::NONE);
            assert_eq!((end[0] - middle[0]) * way > 1.0, passes, "{radius} {corner:?}: {end:?}");
        }
    }
}
