//! One body, with nobody in its way.

use breachwork_nav::{Bounds, Grid};
use breachwork_tactics::{Body, Steering};

use crate::trial::{RADIUS, SPEED, Trial, distance, map};

fn stepped(grid: &Grid, body: Body, dt: f32) -> Body {
    let mut bodies = [body];
    Steering::default().step(grid, &mut bodies, dt, 1);
    bodies[0]
}

#[test]
fn it_goes_exactly_as_it_desires() {
    let mut body = Body::new([5.25, 5.5], RADIUS, SPEED);
    for desired in [[1.7, -2.1], [0.0, 0.0], [400.0, 30.0]] {
        body.desired = desired;
        let after = stepped(&map(40, 40, &[]), body, 0.05);
        assert_eq!(after.position, [5.25 + desired[0] * 0.05, 5.5 + desired[1] * 0.05]);
        assert_eq!((after.velocity, after.pace), (desired, 1.0));
    }
}

#[test]
fn planted_it_does_not_move() {
    let mut body = Body::new([0.3, 0.5], RADIUS, SPEED);
    (body.desired, body.planted) = ([3.0, 0.0], true);
    assert_eq!(stepped(&map(4, 1, &[]), body, 0.05), body);
}

#[test]
fn a_flyer_crosses_walls_but_stays_over_the_map() {
    let grid = Grid::from_rows(&[".#.."]).unwrap();
    let mut body = Body::new([0.5, 0.5], 0.25, SPEED);
    (body.desired, body.flying) = ([1.0, 0.0], true);
    assert_eq!(stepped(&grid, body, 1.0).position, [1.5, 0.5]);
    assert_eq!(stepped(&grid, body, 9.0).position, [3.75, 0.5]);
    body.position = [-5.0, 9.0];
    assert_eq!(stepped(&grid, body, 1.0).position, [0.25, 0.75]);
}

#[test]
fn steering_alone_gives_the_velocity_and_moves_nothing() {
    let mut body = Body::new([3.6, 2.0], RADIUS, SPEED);
    body.desired = [2.0, 2.0];
    let (grid, mut bodies) = (map(4, 9, &[]), [body]);
    Steering::default().steer(&grid, &mut bodies, 0.05, 1);
    assert_eq!(bodies[0].position, body.position);
    assert_eq!(bodies[0].velocity, stepped(&grid, body, 0.05).velocity);
    assert!(bodies[0].velocity[0] < 1.01);
}

#[test]
fn it_slips_into_a_door_that_it_is_not_lined_up_with() {
    for (radius, width) in [(RADIUS, 1), (0.5, 1), (0.9, 2), (1.0, 2)] {
        for (rate, offset) in
            [10, 20, 60].into_iter().flat_map(|it| [-0.48, -0.2, 0.01, 0.45].map(|y| (it, y)))
        {
            let mut trial =
                Trial::new(map(16, 10, &[([5, 0], [9, 3]), ([5, 4 + width], [9, 9])]), rate);
            trial.add(Body::new([2.0, 4.0 + width as f32 / 2.0 + offset], radius, SPEED));
            trial.run(3.0, |body| body.desired = [SPEED, 0.0]);
            let lost = 11.0 - trial.bodies[0].position[0];
            assert!(lost < 0.35, "radius {radius}, offset {offset}, {rate} Hz: {lost} cells lost");
        }
    }
}

#[test]
fn it_loses_no_time_in_a_winding_corridor_that_it_fills() {
    let rows = ["....#...", "###.#.#.", "....#.#.", ".####.#.", "......#."];
    for (radius, scale) in [(0.05, 1), (RADIUS, 1), (0.5, 1), (0.9, 2), (1.0, 2)] {
        let widened = |row: &str| row.chars().flat_map(|it| [it].repeat(scale)).collect::<String>();
        let rows: Vec<String> = rows.iter().flat_map(|row| vec![widened(row); scale]).collect();
        for rate in [10, 20, 60] {
            let mut trial = Trial::new(Grid::from_rows(&rows).unwrap(), rate);
            let end = [7 * scale as i32, 4 * scale as i32];
            trial.spawn(
                Body::new([0.0, 0.0], radius, SPEED),
                1,
                trial.grid.bounds(),
                Some(Bounds::new(end, end)),
            );
            let (took, eta) = (trial.arrivals(60.0)[0], 25.0 * scale as f32 / SPEED);
            assert!(took <= eta, "radius {radius}, {rate} Hz: {took} s, not {eta}");
        }
    }
}

#[test]
fn it_rests_in_a_corner_and_against_a_gap_too_narrow_for_it() {
    for (radius, desired) in [(RADIUS, [-2.0, -2.0]), (RADIUS, [-3.0, -0.4]), (0.7, [3.0, 0.0])] {
        let mut trial = Trial::new(map(9, 9, &[([5, 0], [5, 3]), ([5, 5], [5, 8])]), 20);
        trial.add(Body::new([2.0, 4.4], radius, SPEED));
        trial.run(12.0, |body| body.desired = desired);
        let rest = trial.bodies[0].position;
        trial.run(1.0, |body| {
            assert!(distance(body.position, rest) < 0.002, "{body:?}, not {rest:?}")
        });
    }
}
