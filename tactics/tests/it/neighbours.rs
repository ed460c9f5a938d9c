//! What bodies do to those next to them.

use breachwork_tactics::{Body, Steering};
use glam::Vec2;

use crate::trial::{RADIUS, SPEED, Trial, distance, map};

fn block(trial: &mut Trial, like: Body, columns: usize, rows: usize, spacing: f32) {
    for i in 0..columns * rows {
        let mut body = like;
        let offset = Vec2::new((i % columns) as f32, (i / columns) as f32) * spacing;
        body.position = (Vec2::from(like.position) + offset).into();
        trial.add(body);
    }
}

#[test]
fn a_body_is_small() {
    assert!(size_of::<Body>() <= 56);
}

#[test]
fn a_close_column_marches_at_full_pace() {
    for (rate, spacing) in [(20, 1.0), (20, 0.85), (60, 1.0), (60, 0.85)] {
        let mut trial = Trial::new(map(60, 20, &[]), rate);
        block(&mut trial, Body::new([1.0, 6.0], RADIUS, SPEED), 20, 8, spacing);
        trial.run(8.0, |body| {
            body.desired = [SPEED, 0.0];
            assert!(body.pace > 0.9, "{rate} Hz, {spacing} apart: {body:?}");
        });
        assert!(trial.bodies[0].position[0] > 24.5);
    }
}

#[test]
fn followers_that_catch_up_are_not_driven_backwards() {
    let mut trial = Trial::new(map(60, 3, &[]), 20);
    block(&mut trial, Body::new([14.0, 0.5], RADIUS, 0.5), 2, 3, 1.0);
    block(&mut trial, Body::new([1.0, 0.5], RADIUS, SPEED), 10, 3, 1.0);
    trial.run(10.0, |body| {
        body.desired = [body.speed, 0.0];
        assert!(body.velocity[0] > -1e-3, "{body:?}");
    });
}

#[test]
fn two_that_meet_head_on_both_keep_right() {
    let mut trial = Trial::new(map(20, 9, &[]), 20);
    trial.add(Body::new([6.0, 4.5], RADIUS, SPEED));
    trial.add(Body::new([14.0, 4.5], RADIUS, SPEED));
    (trial.bodies[0].desired, trial.bodies[1].desired) = ([SPEED, 0.0], [-SPEED, 0.0]);
    trial.run(3.0, |_| {});
    let [east, west] = [0, 1].map(|i| trial.bodies[i].position);
    assert!(east[0] > 14.3 && east[1] > 4.7 && west[0] < 5.7 && west[1] < 4.3, "{east:?} {west:?}");
}

#[test]
fn a_large_body_ploughs_through_small_ones() {
    let mut trial = Trial::new(map(40, 20, &[]), 20);
    trial.add(Body::new([3.0, 10.1], 1.5, 2.0));
    trial.bodies[0].desired = [2.0, 0.0];
    block(&mut trial, Body::new([8.0, 5.0], RADIUS, SPEED), 10, 10, 1.0);
    trial.run(10.0, |_| {});
    trial.assert_solid();
    assert!(distance(trial.bodies[0].position, [23.0, 10.1]) < 4.0, "{:?}", trial.bodies[0]);
}

#[test]
fn a_heap_on_one_spot_spreads_out_and_comes_to_rest() {
    for (count, radius, rate) in
        [(2, RADIUS, 60), (30, RADIUS, 20), (200, RADIUS, 20), (200, 0.02, 60), (9, 3.0, 20)]
    {
        let (grid, mut steering) = (map(40, 40, &[]), Steering::default());
        let mut trial = Trial::new(grid.clone(), rate);
        let mut bodies = vec![Body::new([20.0, 20.0], radius, SPEED); count];
        (0..15 * rate).for_each(|_| steering.step(&grid, &mut bodies, 1.0 / rate as f32, 1));
        assert!(
            bodies.iter().all(|body| Vec2::from(body.velocity).length() < 0.05 * radius / RADIUS),
            "{count}"
        );
        trial.bodies = bodies;
        let deepest = trial.overlaps().pop();
        assert!(deepest.is_none_or(|it| it < 0.25), "{count} of radius {radius}: {deepest:?}");
    }
}

#[test]
fn flyers_keep_apart_from_each_other_but_not_from_walkers() {
    let mut bodies = [Body::new([5.0, 5.0], RADIUS, SPEED); 3];
    (bodies[1].flying, bodies[2].flying) = (true, true);
    (0..40).for_each(|_| Steering::default().step(&map(10, 10, &[]), &mut bodies, 0.05, 1));
    assert_eq!(bodies[0].position, [5.0, 5.0]);
    assert!(distance(bodies[1].position, bodies[2].position) > 0.65);
}

/// How well the velocities agree and how many are near each body, when they desire to fan out.
fn swarm(alignment: f32, cohesion: f32) -> (f32, f32) {
    let mut trial = Trial::new(map(80, 80, &[]), 20);
    block(&mut trial, Body::new([10.0, 37.0], RADIUS, SPEED), 6, 6, 1.2);
    for (i, body) in trial.bodies.iter_mut().enumerate() {
        body.desired = (Vec2::new(1.0, (i / 6) as f32 / 10.0 - 0.25).normalize() * SPEED).into();
        (body.alignment, body.cohesion) = (alignment, cohesion);
    }
    trial.run(3.0, |_| {});
    let mean = |of: &dyn Fn(&Body) -> Vec2| trial.bodies.iter().map(of).sum::<Vec2>() / 36.0;
    let near =
        |a: &Body| trial.bodies.iter().filter(|b| distance(a.position, b.position) < 2.0).count();
    let agreement = mean(&|it| Vec2::from(it.velocity).normalize()).length();
    (agreement, trial.bodies.iter().map(near).sum::<usize>() as f32 / 36.0)
}

#[test]
fn alignment_and_cohesion_hold_a_swarm_together() {
    let (loose, aligned, cohesive) = (swarm(0.0, 0.0), swarm(6.0, 0.0), swarm(0.0, 1.5));
    assert!(1.0 - aligned.0 < 0.6 * (1.0 - loose.0), "{aligned:?} {loose:?}");
    assert!(cohesive.1 > 1.5 * loose.1, "{cohesive:?} {loose:?}");
}

fn pairs_tested(side: u32, bodies: &mut [Body]) -> u64 {
    // A crowd that is wholly at rest would count for nothing.
    bodies[0].desired = [SPEED, 0.0];
    let mut steering = Steering::default();
    steering.step(&map(side, side, &[]), bodies, 1.0 / 60.0, 1);
    steering.counters().pairs_tested
}

#[test]
fn work_follows_the_bodies_whatever_the_map_and_one_giant_adds_little() {
    let place = |i: usize| [1.0 + (i % 100) as f32 * 0.7, 1.0 + (i / 100) as f32 * 0.7];
    let crowd: Vec<Body> = (0..10_000).map(|i| Body::new(place(i), RADIUS, SPEED)).collect();
    let plain = pairs_tested(80, &mut crowd.clone());
    assert!(plain < 15 * 10_000, "{plain}");
    assert_eq!(pairs_tested(1024, &mut crowd.clone()), plain);
    let mut with_giant = [crowd, vec![Body::new([35.0, 35.0], 8.0, SPEED)]].concat();
    assert!(pairs_tested(80, &mut with_giant) < plain + 4000);
}

#[test]
fn a_heap_does_not_test_every_pair() {
    assert!(
        pairs_tested(9, &mut vec![Body::new([4.0, 4.0], RADIUS, SPEED); 20_000]) <= 64 * 20_000
    );
}
