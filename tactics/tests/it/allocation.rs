//! What is warm does not allocate, and scratch is small.

use allocation_counter::measure;
use breachwork_nav::Doors;
use breachwork_tactics::{Anchors, Body, Neighbour, Slots, SpatialIndex, Steering};

use crate::trial::{RADIUS, SPEED, map};

fn crowd(count: usize) -> Vec<Body> {
    let body = |i: usize| {
        let radius = if i.is_multiple_of(500) { 0.9 } else { RADIUS };
        let mut body =
            Body::new([1.0 + (i % 100) as f32 * 0.7, 1.0 + (i / 100) as f32 * 0.7], radius, SPEED);
        (body.desired, body.cohesion) = ([SPEED, 0.5], if i < 300 { 1.0 } else { 0.0 });
        body
    };
    (0..count).map(body).collect()
}

#[test]
fn steering_takes_under_ninety_bytes_a_body_and_then_no_more() {
    let (grid, mut bodies, mut steering) = (map(72, 72, &[]), crowd(10_000), Steering::default());
    let mut step = || steering.step(&grid, &mut bodies, 0.1, 1);
    assert!(measure(&mut step).bytes_max < 90 * 10_000);
    assert_eq!(measure(|| (0..10).for_each(|_| step())).count_total, 0);
}

#[test]
fn a_warm_index_rebuilds_and_answers_without_allocating() {
    let (bodies, mut index) = (crowd(2000), SpatialIndex::new());
    let mut run = |shift: f32| {
        index
            .rebuild(bodies.iter().map(|it| ([it.position[0] * shift, it.position[1]], 0)))
            .unwrap();
        index.for_each_within([9.0, 9.0], 5.0, 1, |_| {});
        assert_eq!(index.k_nearest([9.0, 9.0], 99.0, 1, &mut [Neighbour::default(); 8]).len(), 8);
    };
    run(0.0);
    assert_eq!(measure(|| run(1.0)).count_total, 0);
}

#[test]
fn slots_are_claimed_and_follow_edits_without_allocating() {
    let mut grid = map(9, 9, &[([4, 4], [4, 4])]);
    let mut slots = Slots::new(Anchors::new(&grid, [[4, 4]], RADIUS, Doors::NONE).unwrap());
    grid.set_rock([3, 4], true).unwrap();
    let used = measure(|| {
        (0..20).for_each(|holder| _ = slots.claim(holder, [0.0, 0.0]));
        assert!(slots.update(&grid));
    });
    assert_eq!(used.count_total, 0);
}
