//! Anchors and slots.

use breachwork_nav::{Bounds, Cell, Doors, Grid, Mover};
use breachwork_tactics::{Anchors, Body, Hull, Slots, TacticsError};
use glam::Vec2;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::trial::{RADIUS, clearance, distance, map};

fn core() -> (Grid, Anchors) {
    let grid = map(20, 20, &[([8, 8], [11, 11])]);
    let anchors = Anchors::new(&grid, Bounds::new([8, 8], [11, 11]).cells(), RADIUS, Doors::NONE);
    (grid, anchors.unwrap())
}

/// The angle between two points, as seen from the middle of the core.
fn angle(a: [f32; 2], b: [f32; 2]) -> f32 {
    let (a, b) = (Vec2::from(a) - 10.0, Vec2::from(b) - 10.0);
    libm::atan2f(a.perp_dot(b), a.dot(b)).abs()
}

#[test]
fn anchors_ring_a_core_shoulder_to_shoulder() {
    let (_, anchors) = core();
    let points: Vec<_> = anchors.points().collect();
    assert!((25..=28).contains(&points.len()), "{}", points.len());
    for (a, b) in points.iter().zip(points.iter().cycle().skip(1)) {
        assert!((0.66..1.4).contains(&distance(*a, *b)));
    }
}

#[test]
fn anchors_reach_into_a_bay_but_not_into_a_courtyard() {
    let rows = [".........", ".###.###.", ".#.#.#.#.", ".#.#.###.", "........."];
    let grid = Grid::from_rows(&rows).unwrap();
    let cells = grid.bounds().cells().filter(|&cell| !grid.is_open(cell, Doors::NONE));
    let anchors = Anchors::new(&grid, cells, RADIUS, Doors::NONE).unwrap();
    let stands_in = |x, y| anchors.points().any(|it| Cell::containing(it) == Cell::new(x, y));
    assert!(stands_in(2, 2));
    assert!(!stands_in(6, 2));
}

#[test]
fn a_body_as_wide_as_a_lane_has_places_in_it() {
    let grid = Grid::from_rows(&["#####", "...##", "#####"]).unwrap();
    for radius in [0.1, 0.35, 0.45, 0.5] {
        let anchors = Anchors::new(&grid, [[3, 1]], radius, Doors::NONE).unwrap();
        assert!(!anchors.is_empty(), "radius {radius}");
    }
}

#[test]
fn a_door_blocks_only_those_it_does_not_open_for() {
    let mut grid = map(5, 3, &[([2, 1], [2, 1])]);
    grid.add_obstacle([[1, 0], [1, 1], [1, 2]], Doors(1)).unwrap();
    let west = |doors| {
        Anchors::new(&grid, [[2, 1]], RADIUS, doors).unwrap().points().any(|it| it[0] < 2.0)
    };
    assert!(west(Doors(1)) && !west(Doors(2)));
}

#[test]
fn bad_outlines_are_refused() {
    let grid = map(4, 4, &[]);
    let new = |cells: &[[i32; 2]], radius| Anchors::new(&grid, cells.to_vec(), radius, Doors::NONE);
    assert_eq!(new(&[], 0.5), Err(TacticsError::EmptyOutline));
    assert_eq!(new(&[[4, 0]], 0.5), Err(TacticsError::OffMap(Cell::new(4, 0))));
    assert_eq!(new(&[[1, 1]], 0.0), Err(TacticsError::Radius(0.0)));
    assert!(new(&[[1, 1]], f32::NAN).is_err());
}

#[test]
fn a_filter_keeps_claims_on_one_side_of_a_wall() {
    let grid = map(9, 9, &[([4, 0], [4, 8])]);
    let mut slots = Slots::new(Anchors::new(&grid, [[4, 4]], RADIUS, Doors::NONE).unwrap());
    let claims =
        (0..9).filter_map(|holder| slots.claim_where(holder, [0.0, 4.5], |it| it[0] < 4.0));
    assert!((3..=4).contains(&claims.count()));
    assert!(!slots.is_full());
}

#[test]
fn holders_keep_their_slots_through_an_edit_unless_it_covers_them() {
    let (mut grid, anchors) = core();
    let mut slots = Slots::new(anchors);
    let (west, east) = (slots.claim(1, [0.0, 10.0]).unwrap(), slots.claim(2, [20.0, 10.0]));
    grid.set_rock([0, 0], true).unwrap();
    assert!(!slots.update(&grid));
    let wall = grid.add_obstacle([Cell::containing(west)], Doors::NONE).unwrap();
    assert!(slots.update(&grid));
    assert_eq!((slots.position(1), slots.position(2)), (None, east));
    grid.remove_obstacle(wall).unwrap();
    assert!(slots.update(&grid));
    assert_eq!(slots.claim(3, [0.0, 10.0]), Some(west));
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn anchors_touch_any_outline_and_follow_edits(
        cells in vec([6..14, 6..14], 1..20),
        edits in vec(([0..20, 0..20], any::<bool>()), 0..40),
        radius in 0.1_f32..2.0,
    ) {
        let mut grid = map(20, 20, &[]);
        grid.add_obstacle(cells.clone(), Doors::NONE).unwrap();
        let mut anchors = Anchors::new(&grid, cells.clone(), radius, Doors::NONE).unwrap();
        prop_assert!(anchors.len() >= 3);
        prop_assert!(anchors.points().all(|it| (clearance(&grid, it, 3.0) - radius - 0.05).abs() < 1e-3 || it.iter().any(|at| !(4.1..15.9).contains(at))));
        for (cell, rock) in edits {
            if grid.set_rock(cell, rock).is_ok() {
                anchors.update(&grid);
            }
        }
        prop_assert_eq!(&anchors, &Anchors::new(&grid, cells.clone(), radius, Doors::NONE).unwrap());
        for point in anchors.points() {
            let gaps = cells.iter().map(|&it| distance(point, Cell::from(it).nearest_point(point)));
            prop_assert!(gaps.fold(f32::MAX, f32::min) <= radius + 0.451);
            prop_assert!(clearance(&grid, point, radius) >= 0.88 * radius);
            prop_assert_eq!(anchors.points().filter(|&it| distance(it, point) < 1.49 * radius).count(), 1);
        }
    }

    #[test]
    fn a_pick_faces_the_approach(from in [-30.0_f32..50.0, -30.0_f32..50.0], rocks in vec([6..14, 6..14], 0..12)) {
        let (mut grid, mut anchors) = core();
        rocks.into_iter().for_each(|cell| grid.set_rock(cell, true).unwrap());
        anchors.update(&grid);
        let best = anchors.points().map(|it| angle(it, from)).fold(f32::MAX, f32::min);
        // A sector is a quarter of the angle between two anchors, and one may have moved aside.
        prop_assert!(angle(anchors.pick(from).unwrap(), from) <= best + 0.25);
    }

    #[test]
    fn a_claim_gets_the_free_slot_nearest_in_angle(
        calls in vec((0_u64..40, proptest::option::weighted(0.8, [0.0_f32..20.0, 0.0_f32..20.0])), 0..120),
    ) {
        let mut slots = Slots::new(core().1);
        let mut held = std::collections::BTreeMap::new();
        for (holder, from) in calls {
            let Some(from) = from else {
                prop_assert_eq!(slots.release(holder), held.remove(&holder).is_some());
                continue;
            };
            let free: Vec<_> = slots.anchors().points().filter(|it| !held.values().any(|taken| taken == it)).collect();
            prop_assert_eq!(slots.is_full(), free.is_empty());
            let got = slots.claim(holder, from);
            if held.contains_key(&holder) || free.is_empty() {
                prop_assert_eq!(got, held.get(&holder).copied());
            } else {
                let got = got.unwrap();
                prop_assert!(free.contains(&got));
                prop_assert!(free.iter().all(|&it| angle(got, from) <= angle(it, from) + 1e-4));
                held.insert(holder, got);
            }
            prop_assert!(slots.holders().eq(held.keys().copied()));
        }
    }
}

#[test]
fn a_hull_with_a_radius_out_of_range_is_refused() {
    for radius in [0.0, -1.0, Body::MAX_RADIUS + 0.01, f32::INFINITY, f32::NAN] {
        assert!(matches!(Hull::new(radius, Mover::default()), Err(TacticsError::Radius(_))));
    }
    assert!(Hull::new(Body::MAX_RADIUS, Mover::default()).is_ok());
}
