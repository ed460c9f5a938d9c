//! The lower priority makes way for the higher, and only among friends.

use breachwork_nav::{Bounds, Grid};
use breachwork_tactics::{Body, Priority, Steering, TacticsError};

use crate::trial::{RADIUS, SPEED, Trial, distance, map};

const DT: f32 = 1.0 / 60.0;

/// A lane along y = 4 and below, from x = 0 to 19, that opens on a yard.
fn lane(width: i32) -> Grid {
    map(30, 12, &[([0, 0], [19, 3]), ([0, 4 + width], [19, 11])])
}

fn walker(at: [f32; 2], radius: f32, speed: f32) -> Body {
    let mut body = Body::new(at, radius, speed.abs());
    body.desired = [speed, 0.0];
    body
}

fn striker(at: [f32; 2], radius: f32, priority: Priority) -> Body {
    let mut body = Body::new(at, radius, SPEED);
    body.planted = true;
    body.set_priority(priority);
    body
}

/// Steps until the first body is east of `x`, and returns the seconds that it took.
fn seconds_to(x: f32, steering: &mut Steering, grid: &Grid, bodies: &mut [Body]) -> Option<f32> {
    (1..=1800).find_map(|tick| {
        steering.step(grid, bodies, DT, 1);
        (bodies[0].position[0] > x).then_some(tick as f32 * DT)
    })
}

#[test]
fn strikers_of_lower_priority_clear_a_lane_and_stop_beside_it() {
    let mut trial = Trial::new(lane(1), 60);
    (0..6).for_each(|n| trial.add(striker([10.0 + 0.7 * n as f32, 4.5], RADIUS, Priority::Busy)));
    let like = Body::new([5.5, 4.5], RADIUS, SPEED);
    trial.spawn(like, 5, Bounds::new([0, 4], [7, 4]), Some(Bounds::new([28, 0], [28, 11])));
    trial.arrivals(14.0);
    trial.run(1.0, |_| {});
    for body in &trial.bodies {
        assert!(!body.is_making_way() && body.position[0] < 27.0, "{body:?}");
    }
}

#[test]
fn a_giant_drives_small_strikers_before_it_at_most_of_its_pace() {
    let mut bodies = vec![walker([6.0, 5.6], 1.4, 2.0)];
    let places = [[10.7, 5.4], [10.7, 4.3], [10.7, 4.9], [11.3, 5.3]];
    bodies.extend(places.map(|at| striker(at, 0.3, Priority::Busy)));
    let took = seconds_to(24.0, &mut Steering::default(), &lane(3), &mut bodies).unwrap();
    assert!(took < 9.0 / 0.75, "{took} s");
}

#[test]
fn a_body_that_stands_yields_to_no_equal_and_no_enemy_but_to_an_ally() {
    for (priority, side, is_allied, passes) in [
        (Priority::Normal, 0, false, false),
        (Priority::Idle, 1, false, false),
        (Priority::Idle, 1, true, true),
    ] {
        let mut bodies = [walker([6.0, 4.5], 0.5, SPEED), striker([10.0, 4.5], 0.5, priority)];
        bodies[1].set_side(side).unwrap();
        let mut steering = Steering::default();
        steering.set_allied(1, 0, is_allied).unwrap();
        assert_eq!(
            seconds_to(22.0, &mut steering.clone(), &lane(1), &mut bodies).is_some(),
            passes
        );
        assert_eq!(distance(bodies[1].position, [10.0, 4.5]) > 0.2, passes);
    }
}

#[test]
fn a_side_above_31_is_refused_and_allies_nobody() {
    let mut bodies = [walker([6.0, 4.5], 0.5, SPEED), striker([10.0, 4.5], 0.5, Priority::Idle)];
    bodies[1].set_side(31).unwrap();
    assert_eq!(bodies[1].set_side(32), Err(TacticsError::Side(32)));
    assert_eq!((bodies[1].side(), bodies[1].priority()), (31, Priority::Idle));
    let mut steering = Steering::default();
    assert_eq!(steering.set_allied(0, 32, true), Err(TacticsError::Side(32)));
    assert_eq!(steering.set_allied(255, 0, true), Err(TacticsError::Side(255)));
    assert_eq!(seconds_to(22.0, &mut steering, &lane(1), &mut bodies), None);
}

#[test]
fn enemies_that_meet_in_a_lane_neither_back_off_nor_pass() {
    for radius in [RADIUS, 0.5] {
        let mut bodies = [walker([6.0, 4.5], radius, SPEED), walker([14.0, 4.5], radius, -SPEED)];
        bodies[1].set_side(7).unwrap();
        assert_eq!(seconds_to(10.2, &mut Steering::default(), &lane(1), &mut bodies), None);
        assert!(bodies[0].position[0] > 9.0 && bodies[1].position[0] < 11.0, "{bodies:?}");
    }
}

#[test]
fn of_two_that_meet_the_lower_backs_out_and_says_for_whom() {
    for start in 0..8 {
        let mut bodies =
            [walker([5.0 + 0.1 * start as f32, 4.5], 0.5, SPEED), walker([9.0, 4.5], 0.5, -SPEED)];
        bodies[0].set_priority(Priority::Vital);
        let (mut steering, grid) = (Steering::default(), lane(1));
        assert!(seconds_to(15.0, &mut steering, &grid, &mut bodies).is_some_and(|it| it < 5.0));
        assert!(
            bodies[1].is_making_way_for(&bodies[0]) && !bodies[0].is_making_way_for(&bodies[1])
        );
    }
}

#[test]
fn of_two_vital_bodies_only_the_smaller_squeezes_past() {
    for (own, theirs, passes) in [(0.4, 0.5, true), (0.5, 0.5, false), (0.5, 0.4, false)] {
        let mut bodies =
            [walker([6.0, 0.5], own, SPEED), striker([11.5, 0.5], theirs, Priority::Vital)];
        bodies[0].set_priority(Priority::Vital);
        let took = seconds_to(11.4, &mut Steering::default(), &map(12, 1, &[]), &mut bodies);
        assert_eq!(took.is_some(), passes, "{own} behind {theirs}");
    }
}

#[test]
fn in_a_dead_end_only_a_body_far_below_is_squeezed_past() {
    let grid = map(12, 1, &[]);
    for (own, theirs, passes) in [
        (Priority::Normal, Priority::Idle, true),
        (Priority::Normal, Priority::Busy, false),
        (Priority::Vital, Priority::Busy, true),
    ] {
        let mut bodies = [walker([6.0, 0.5], 0.5, SPEED), striker([11.5, 0.5], 0.5, theirs)];
        bodies[0].set_priority(own);
        assert_eq!(
            seconds_to(11.4, &mut Steering::default(), &grid, &mut bodies).is_some(),
            passes,
            "{own:?} {theirs:?}"
        );
    }
}

#[test]
fn a_host_that_moves_the_bodies_is_told_to_make_way() {
    let mut bodies = [walker([9.0, 4.5], 0.5, SPEED), striker([10.0, 4.5], 0.5, Priority::Busy)];
    let (mut steering, grid) = (Steering::default(), lane(1));
    for _ in 0..420 {
        steering.steer(&grid, &mut bodies, DT, 1);
        for body in &mut bodies {
            body.position = [0, 1].map(|axis| body.position[axis] + body.velocity[axis] * DT);
        }
    }
    assert!(bodies[0].position[0] > bodies[1].position[0].max(22.0), "{bodies:?}");
}

#[test]
fn only_the_head_of_a_queue_reports_who_holds_it_up() {
    let mut bodies = vec![striker([10.0, 4.5], 0.5, Priority::Normal)];
    bodies.extend((1..6).map(|n| walker([10.0 - n as f32, 4.5], 0.5, SPEED)));
    let (mut steering, grid, mut heard) = (Steering::default(), lane(1), Vec::new());
    for _ in 0..135 {
        steering.step(&grid, &mut bodies, DT, 1);
        heard.extend(steering.holdups().iter().map(|it| (it.body, it.by, it.seconds)));
    }
    assert_eq!(heard, [0.5, 1.0, 1.5, 2.0].map(|seconds| (1, 0, seconds)));
}

#[test]
fn runners_overtake_a_block_of_walkers() {
    for seed in 0..6 {
        let mut bodies = vec![walker([2.0, 9.0 + 0.37 * seed as f32], RADIUS, 4.0)];
        let place = |n: usize| [8.0 + 0.75 * (n / 4) as f32, 9.0 + 0.75 * (n % 4) as f32];
        bodies.extend((0..12).map(|n| walker(place(n), RADIUS, 1.5)));
        let took = seconds_to(34.0, &mut Steering::default(), &map(60, 20, &[]), &mut bodies);
        assert!(took.is_some_and(|it| it < 8.0 / 0.8), "{took:?}");
    }
}

#[test]
fn fixed_bodies_are_neither_pushed_nor_passed_by_any_size_at_any_speed() {
    for (radius, speed, dt) in [(0.15, SPEED, DT), (RADIUS, 12.0, 0.1), (1.4, SPEED, DT)] {
        let mut bodies =
            [4.5, 5.5, 6.5].map(|y| striker([16.0, y], 0.48, Priority::Fixed)).to_vec();
        let (posts, files) = (bodies.clone(), (1.5 / radius) as usize);
        let place = |n: usize| {
            [14.0 - 2.0 * radius * (n / files) as f32, 4.0 + radius * (1 + 2 * (n % files)) as f32]
        };
        bodies.extend((0..4 * files).map(|n| walker(place(n), radius, speed)));
        bodies[3].set_priority(Priority::Vital);
        let (mut steering, grid) = (Steering::default(), lane(3));
        (0..600).for_each(|_| steering.step(&grid, &mut bodies, dt, 1));
        assert!(bodies.iter().zip(&posts).all(|(now, was)| now.position == was.position));
        let foremost = bodies[3..].iter().map(|it| it.position[0]).fold(0.0, f32::max);
        assert!((15.0 - radius..16.0).contains(&foremost), "radius {radius}: {foremost}");
    }
}

#[test]
fn a_body_that_keeps_stopping_to_work_lets_its_claim_go() {
    let mut bodies = [walker([10.5, 0.5], 0.5, SPEED), striker([11.5, 0.5], 0.5, Priority::Busy)];
    bodies[0].set_priority(Priority::Vital);
    let (mut steering, grid) = (Steering::default(), map(12, 1, &[]));
    (0..60).for_each(|_| steering.step(&grid, &mut bodies, DT, 1));
    assert!(bodies[1].is_making_way());
    for works in [true, false].repeat(90) {
        (bodies[0].planted, bodies[0].desired) = (works, [if works { 0.0 } else { SPEED }, 0.0]);
        steering.step(&grid, &mut bodies, DT, 1);
    }
    assert!(!bodies[1].is_making_way());
}

#[test]
fn only_a_vital_body_does_not_yield_to_pressure_that_goes_its_way() {
    for (priority, yields) in [(Priority::Normal, true), (Priority::Vital, false)] {
        let mut bodies = [
            walker([8.5, 0.5], 0.5, SPEED),
            striker([9.5, 0.5], 0.5, Priority::Busy),
            walker([10.5, 0.5], 0.5, 0.1),
        ];
        bodies[0].set_priority(Priority::Vital);
        bodies[2].set_priority(priority);
        let (mut steering, grid) = (Steering::default(), map(20, 1, &[]));
        let has_yielded = (0..110).any(|_| {
            steering.step(&grid, &mut bodies, DT, 1);
            bodies[2].is_making_way()
        });
        assert_eq!(has_yielded, yields, "{priority:?}");
    }
}
