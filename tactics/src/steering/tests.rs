//! Tests that need steering's insides: every width of vector that this processor has, and its scratch.

use breachwork_nav::Grid;
use fearless_simd::{Level, dispatch};
use glam::Vec2;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::broadphase::{Binned, Window, key_of, keys_of};
use super::lanes::Bodies;
use super::{Steering, SteeringCounters};
use crate::{Body, Priority};

fn levels() -> impl Iterator<Item = Level> {
    #[cfg(target_arch = "x86_64")]
    let between =
        [Level::new().as_sse4_2().map(Level::Sse4_2), Level::new().as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let between = [None];
    [Level::baseline(), Level::new()].into_iter().chain(between.into_iter().flatten())
}

/// Most make for the gap in a wall from both sides, so that they queue and jam.
fn body() -> impl Strategy<Value = Body> {
    let position = prop_oneof![20 => [2.0_f32..18.0, 4.0_f32..12.0], 1 => Just([3.0, 3.0]), 1 => [-1.0_f32..21.0, -1.0_f32..17.0]];
    let radius = prop_oneof![12 => Just(0.35), 2 => 0.01_f32..1.2];
    (position, radius, 0..28).prop_map(|(position, radius, kind)| {
        let mut body = Body::new(position, radius, 3.0);
        let to_the_gap = (Vec2::new(10.5, 8.5) - Vec2::from(position)).normalize_or_zero();
        body.desired = (to_the_gap * if kind == 2 { 0.0 } else { 3.0 }).into();
        (body.flying, body.planted) = (kind == 0, kind == 1);
        body.cohesion = if kind == 3 { 0.7 } else { 0.0 };
        match kind {
            24 => body.desired[0] = f32::NAN,
            25 => body.position[1] = f32::INFINITY,
            26 => (body.speed, body.radius) = (f32::MAX, f32::NAN),
            27 => body.desired = [-0.0, 1e8],
            _ => {}
        }
        body.set_priority(match kind {
            4 => Priority::Fixed,
            5 => Priority::Vital,
            _ => Priority::Normal,
        });
        body
    })
}

fn play(level: Level, mut bodies: Vec<Body>) -> (String, Vec<SteeringCounters>) {
    let (mut grid, mut steering) = (Grid::new(20, 16).unwrap(), Steering::default());
    (0..16).filter(|&y| y != 8).for_each(|y| grid.set_rock([10, y], true).unwrap());
    steering.scratch.level = Some(level);
    let step = |_| {
        steering.step(&grid, &mut bodies, 0.05, 1);
        steering.counters()
    };
    let work = (0..50).map(step).collect();
    // As text, -0 differs from 0, and NaN equals itself.
    (format!("{bodies:?}"), work)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(25), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_width_gives_the_same_bodies_and_counts(bodies in vec(body(), 0..200)) {
        let plain = play(Level::fallback(), bodies.clone());
        for level in levels() {
            prop_assert!(play(level, bodies.clone()) == plain, "{level:?}");
        }
    }

    #[test]
    fn keys_are_the_same_in_lanes(odd in vec((any::<f32>(), -1.0_f32..4097.0, 0.0_f32..9.0, any::<bool>()), 50)) {
        for (x, y, radius, flying) in odd {
            for (position, radius) in [([x, y], radius), ([y, y.round()], x), ([y.round(), y], radius)] {
                let (body, map) = (Body { flying, ..Body::new(position, radius, 1.0) }, Vec2::splat(4096.0));
                for level in levels() {
                    let key = dispatch!(level, simd => keys_of(&Bodies::of(simd, |_| &body), map)[0]);
                    prop_assert_eq!(key, key_of(&body, map));
                }
            }
        }
    }
}

/// `pairs_tested` is the same at every width, so it cannot show a window that is too wide.
#[test]
fn a_window_holds_little_more_than_is_in_range_of_its_group() {
    let place = |i: usize| [1.0 + (i % 100) as f32 * 0.7, 1.5 + (i / 100) as f32];
    let mut bodies: Vec<_> = (0..1000).map(|i| Body::new(place(i), 0.35, 3.0)).collect();
    let mut steering = Steering::default();
    steering.steer(&Grid::new(80, 12).unwrap(), &mut bodies, 0.05, 1);
    let (bins, mut window) = (&steering.scratch.bins, Window::default());
    let row = &bins.entries[500..600];
    window.open(bins, row[0].key(), |_| 0.91);
    for group in row.chunks_exact(16) {
        let runs = window.advance(&bins.entries, [group[0].key(), group[15].key()]);
        let seen: usize = runs.iter().map(|run| run.ranks.len()).sum();
        assert!((3 * 17..=3 * 19).contains(&seen), "{seen}");
    }
}

#[test]
fn the_offers_of_a_heap_take_room_by_the_bodies_and_not_by_the_pairs() {
    let body = |i: usize| {
        let mut body =
            Body::new([4.0 + (i % 50) as f32 * 0.02, 4.0 + (i / 50) as f32 * 0.02], 0.35, 0.01);
        body.desired = [0.01, 0.0];
        body.set_priority([Priority::Normal, Priority::Idle][i % 2]);
        body
    };
    let (mut bodies, mut steering) = (Vec::from_iter((0..2500).map(body)), Steering::default());
    let step = |_| {
        steering.step(&Grid::new(9, 9).unwrap(), &mut bodies, 0.05, 1);
        steering.counters().jam_pairs_tested
    };
    let most_pairs = (0..16).map(step).max().unwrap();
    assert!(most_pairs > 200 * 2500, "{most_pairs}");
    assert!(steering.scratch.workers[0].desk.room_for_offers() <= 8 * 2500);
}
