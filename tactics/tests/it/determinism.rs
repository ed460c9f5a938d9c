//! The same bodies give the same bits.

use breachwork_nav::Grid;
use breachwork_tactics::{Body, Steering, SteeringConfig};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::trial::{RADIUS, map};

fn yard() -> Grid {
    map(24, 24, &[([8, 4], [8, 14]), ([14, 12], [20, 13])])
}

/// Of every kind, and often on the same spot.
fn body() -> impl Strategy<Value = Body> {
    let position = prop_oneof![6 => [0.0_f32..24.0, 0.0_f32..24.0], 1 => Just([3.0, 3.0]), 1 => [3.0_f32..3.2, 3.0_f32..3.2]];
    let radius = prop_oneof![12 => Just(RADIUS), 4 => 0.01_f32..1.2, 1 => 1.0_f32..8.0];
    let desired = prop_oneof![3 => [-3.0_f32..3.0, -3.0_f32..3.0], 1 => Just([0.0; 2])];
    (position, radius, desired, 0..12).prop_map(|(position, radius, desired, kind)| {
        let mut body = Body::new(position, radius, 3.0);
        (body.desired, body.flying, body.planted) = (desired, kind == 0, kind == 1);
        body.alignment = if kind < 4 { 0.7 } else { 0.0 };
        body.cohesion = if (3..6).contains(&kind) { 0.4 } else { 0.0 };
        body
    })
}

fn bits(body: &Body) -> [u32; 5] {
    let Body { position: [x, y], velocity: [vx, vy], pace, .. } = *body;
    [x, y, vx, vy, pace].map(f32::to_bits)
}

fn outcome(steering: &mut Steering, mut bodies: Vec<Body>, threads: usize) -> Vec<[u32; 5]> {
    (0..3).for_each(|_| steering.step(&yard(), &mut bodies, 0.05, threads));
    bodies.iter().map(bits).collect()
}

proptest! {
    #![proptest_config(crate::seeded(30))]

    #[test]
    fn the_kernels_match_their_scalar_twins(bodies in vec(body(), 0..400)) {
        let mut scalar = Steering::new(SteeringConfig::default().with_simd(false));
        prop_assert_eq!(outcome(&mut Steering::default(), bodies.clone(), 1), outcome(&mut scalar, bodies, 1));
    }

    /// Two bodies that are alike in everything may trade places, so the outcomes are compared as sets.
    #[test]
    fn neither_order_nor_earlier_calls_matter(
        (bodies, shuffled) in vec(body(), 0..900).prop_flat_map(|it| (Just(it.clone()), Just(it).prop_shuffle())),
    ) {
        let mut steering = Steering::default();
        let (mut first, mut second) = (outcome(&mut steering, bodies, 1), outcome(&mut steering, shuffled, 1));
        first.sort_unstable();
        second.sort_unstable();
        prop_assert_eq!(first, second);
    }

    #[test]
    fn bins_hide_no_neighbour(bodies in vec(body(), 1..120)) {
        let config = SteeringConfig::default().with_max_substeps(1);

        // A far giant of each size widens every search, which must then find nothing new.
        let mut widened = bodies.clone();
        for (flying, size) in (0..8).flat_map(|size| [(false, size), (true, size)]) {
            let mut giant = Body::new([100.0, 100.0], 0.094 * (1 << size) as f32, 0.0);
            giant.flying = flying;
            widened.push(giant);
        }
        let mut alone = bodies;
        let wide_map = map(128, 128, &[]);
        Steering::new(config).step(&wide_map, &mut alone, 0.05, 1);
        Steering::new(config).step(&wide_map, &mut widened, 0.05, 1);
        prop_assert!(alone.iter().map(bits).eq(widened[..alone.len()].iter().map(bits)));
    }

    #[test]
    fn nonsense_causes_no_panic_and_does_not_spread(
        sound in vec(body(), 20),
        spoilt in vec((body(), 0_usize..10, prop_oneof![proptest::num::f32::ANY, Just(f32::NAN), Just(f32::INFINITY), Just(-0.0)]), 30),
        dt in prop_oneof![4 => Just(0.05), 1 => proptest::num::f32::ANY],
    ) {
        let mut bodies = sound;
        bodies.extend(spoilt.into_iter().map(|(mut body, field, value)| {
            let Body { position: [x, y], velocity: [vx, _], desired: [dx, dy], radius, speed, alignment, cohesion, pace, .. } = &mut body;
            let fields = [x, y, vx, dx, dy, radius, speed, alignment, cohesion, pace];
            *fields[field] = value;
            body
        }));
        let twin = outcome(&mut Steering::new(SteeringConfig::default().with_simd(false)), bodies.clone(), 1);
        prop_assert_eq!(twin, outcome(&mut Steering::default(), bodies.clone(), 1));
        (0..3).for_each(|_| Steering::default().step(&yard(), &mut bodies, dt, 1));
        for body in &bodies[..20] {
            prop_assert!(body.position.iter().all(|it| (0.0..=24.0).contains(it)), "{:?}", body);
            prop_assert!(body.velocity.iter().all(|it| it.is_finite()) && (0.0..=1.0).contains(&body.pace));
        }
    }
}

/// Made without a random source, so that it is the same for ever.
fn fixed_crowd() -> Vec<Body> {
    let spread = |i: u32, step: u32| (i.wrapping_mul(step) >> 16) as f32 / 65_536.0;
    let body = |i: u32| {
        let position = [24.0 * spread(i, 0xC13F_A9A9), 24.0 * spread(i, 0x91E1_0DA5)];
        let mut body = Body::new(
            if i < 90 { [3.0; 2] } else { position },
            [0.2, 0.15, RADIUS][i as usize % 3],
            2.0,
        );
        body.desired = [4.0 * spread(i, 0x9E37_79B9) - 2.0, 1.0];
        (body.planted, body.flying) = (i.is_multiple_of(17), i.is_multiple_of(5));
        body.cohesion = if i.is_multiple_of(7) { 1.0 } else { 0.0 };
        body
    };
    (0..3000).map(body).collect()
}

#[test]
fn a_jam_breaks_the_same_way_whatever_the_order_and_the_kernel() {
    let grid = map(24, 3, &[([8, 0], [15, 0]), ([8, 2], [15, 2])]);
    let body = |i: usize| {
        let mut body = Body::new([4.5 + i as f32, 1.5], 0.5, 3.0);
        body.desired = [if i < 8 { 3.0 } else { -3.0 }, 0.0];
        body
    };
    let run = |simd, mut bodies: Vec<Body>| {
        let mut steering = Steering::new(SteeringConfig::default().with_simd(simd));
        (0..100).for_each(|_| steering.step(&grid, &mut bodies, 0.05, 1));
        bodies
    };
    let forward = run(true, (0..16).map(body).collect());
    assert!((forward[7].position[0] - 11.5).abs() > 2.0, "neither side gave way");
    assert!(forward.iter().eq(run(false, (0..16).rev().map(body).collect()).iter().rev()));
}

#[test]
fn threads_change_neither_the_outcome_nor_the_counters() {
    let run = |threads| {
        let mut steering = Steering::default();
        (
            outcome(&mut steering, fixed_crowd(), threads),
            steering.counters(),
            steering.bin_order().collect::<Vec<_>>(),
        )
    };
    let single = run(1);
    assert!([0, 2, 3, 64].into_iter().all(|threads| run(threads) == single));
    let mut order = single.2;
    order.sort_unstable();
    assert!(order.into_iter().eq(0..3000));
}

#[test]
fn a_crowd_at_rest_wakes_when_a_body_changes() {
    let changes: [fn(&mut Body); 5] = [
        |body| body.position[0] -= 0.6,
        |body| body.radius = 0.9,
        |body| body.desired = [-3.0, 0.0],
        |body| body.flying = true,
        |body| body.velocity = [1.0, 0.0],
    ];
    for change in changes {
        let mut bodies = [[2.9, 2.0], [2.0, 2.0], [3.0, 2.0]].map(|at| Body::new(at, RADIUS, 3.0));
        bodies[2].flying = true;
        let mut steering = Steering::default();
        outcome(&mut steering, bodies.to_vec(), 1);
        assert_eq!(steering.counters().pairs_tested, 0);
        change(&mut bodies[0]);
        let fresh = outcome(&mut Steering::default(), bodies.to_vec(), 1);
        assert_eq!(outcome(&mut steering, bodies.to_vec(), 1), fresh);
    }
}

#[cfg(feature = "rayon")]
#[test]
fn the_order_in_a_full_bin_does_not_depend_on_where_a_thread_begins() {
    for first in 530..562 {
        let body = |i: usize| {
            let place = if (first..first + 33).contains(&i) { first } else { i };
            let x = (place % 32) as f32 + 0.3 + (i - place) as f32 * 0.001;
            Body::new([x, (place / 32) as f32 + 0.5], RADIUS, 3.0)
        };
        let [one, two] = [1, 2].map(|threads| {
            let (mut steering, mut bodies) =
                (Steering::default(), Vec::from_iter((0..1024).map(body)));
            steering.steer(&map(32, 32, &[]), &mut bodies, 0.05, threads);
            Vec::from_iter(steering.bin_order())
        });
        assert!(one == two, "with the bin at {first}");
    }
}

#[test]
fn meeting_a_friend_and_an_enemy_at_once_does_not_depend_on_their_order() {
    let grid = map(12, 3, &[([0, 0], [11, 0]), ([0, 2], [11, 2])]);
    let body = |position, speed, side| {
        let mut body = Body::new(position, RADIUS, 3.0);
        body.desired = [speed, 0.0];
        body.set_side(side).unwrap();
        body
    };
    let [walker, enemy, friend] =
        [body([5.0, 1.5], 3.0, 0), body([5.6, 1.4], -3.0, 1), body([5.6, 1.6], -3.0, 0)];
    let [one, other] = [[walker, enemy, friend], [walker, friend, enemy]].map(|mut bodies| {
        Steering::default().step(&grid, &mut bodies, 0.05, 1);
        bodies[0]
    });
    assert_eq!(one, other);
}
