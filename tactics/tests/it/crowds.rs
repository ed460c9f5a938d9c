//! How whole crowds behave. Run with `--nocapture` to see the figures.

use breachwork_nav::{Bounds, Cell};
use breachwork_tactics::Body;
use glam::Vec2;

use crate::trial::{RADIUS, SPEED, Trial, distance, map};

const TICK_RATES: [u32; 3] = [10, 20, 60];

fn grunt(at: [f32; 2]) -> Body {
    Body::new(at, RADIUS, SPEED)
}

/// Bodies a second, leaving out the first and the last tenth.
fn flow(arrivals: &[f32]) -> f32 {
    let tenth = arrivals.len() / 10;
    (8 * tenth) as f32 / (arrivals[9 * tenth] - arrivals[tenth])
}

#[test]
fn a_crowd_pours_through_a_door_of_one_cell() {
    for rate in TICK_RATES {
        let mut trial = Trial::new(map(36, 21, &[([22, 0], [22, 9]), ([22, 11], [22, 20])]), rate);
        let goal = Bounds::new([30, 7], [30, 13]);
        trial.spawn(grunt([12.5, 10.5]), 200, Bounds::new([0, 0], [21, 20]), Some(goal));
        let flow = flow(&trial.arrivals(106.0));
        println!("door, {rate} Hz: {flow:.2} a second");
        assert!((4.0..=5.5).contains(&flow), "{flow} a second at {rate} Hz");
    }
}

#[test]
fn a_mass_pours_through_several_breaches() {
    let wall =
        [([50, 0], [50, 11]), ([50, 14], [50, 28]), ([50, 32], [50, 45]), ([50, 48], [50, 59])];
    let mut trial = Trial::new(map(60, 60, &wall), 20);
    let goal = Bounds::new([56, 0], [56, 59]);
    trial.spawn(grunt([35.0, 30.0]), 2000, Bounds::new([0, 0], [49, 59]), Some(goal));
    let flow = flow(&trial.arrivals(150.0)) / 7.0;
    println!("breaches: {flow:.2} a second and cell");
    assert!(flow >= 4.0, "{flow} a second through each open cell");
}

#[test]
fn opposing_crowds_pass_in_a_corridor() {
    for (rate, count, limit) in [
        (10, 30, 28.0),
        (20, 30, 24.0),
        (60, 30, 24.0),
        (20, 31, 24.0),
        (20, 100, 60.0),
        (60, 100, 60.0),
    ] {
        let mut trial = Trial::new(map(42, 13, &[([14, 0], [27, 4]), ([14, 8], [27, 12])]), rate);
        let (west, east) = (Bounds::new([1, 4], [1, 8]), Bounds::new([40, 4], [40, 8]));
        trial.spawn(grunt([8.5, 6.5]), count, Bounds::new([1, 0], [13, 12]), Some(east));
        trial.spawn(grunt([33.5, 6.5]), count, Bounds::new([28, 0], [40, 12]), Some(west));
        trial.arrivals(200.0);
        println!("head-on, {count} a side, {rate} Hz: {:.1} s", trial.time);
        assert!(trial.time <= limit);
    }
}

#[test]
fn large_and_small_share_a_door() {
    for rate in TICK_RATES {
        let mut trial = Trial::new(map(40, 21, &[([22, 0], [22, 8]), ([22, 12], [22, 20])]), rate);
        let (yard, goal) = (Bounds::new([0, 0], [21, 20]), Some(Bounds::new([33, 6], [33, 14])));
        trial.spawn(grunt([12.5, 10.5]), 100, yard, goal);
        trial.spawn(Body::new([4.0, 10.0], 0.9, 2.0), 6, yard, goal);
        trial.arrivals(100.0);
        println!("mixed sizes, {rate} Hz: {:.1} s", trial.time);
        assert!(trial.time <= 24.0);
    }
}

/// 500 bodies that want to reach one point behind a wall, or simply to go east.
fn pressed_on_a_wall(rate: u32, converging: bool) -> Trial {
    let mut trial = Trial::new(map(40, 40, &[([36, 0], [36, 39])]), rate);
    trial.spawn(grunt([22.3, 20.1]), 500, Bounds::new([0, 0], [35, 39]), None);
    trial.run(30.0, |body| {
        let way =
            if converging { Vec2::new(36.5, 20.5) - Vec2::from(body.position) } else { Vec2::X };
        body.desired = (way.normalize() * SPEED).into();
    });
    trial
}

#[test]
fn a_crowd_pressed_on_a_wall_is_firm_and_still() {
    for (rate, converging) in TICK_RATES.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut trial = pressed_on_a_wall(rate, converging);
        let overlaps = trial.overlaps();
        let mean = overlaps.iter().sum::<f32>() / overlaps.len() as f32;
        let p99 = overlaps[overlaps.len() * 99 / 100];
        let drift = trial.drift();
        let held_up = trial.bodies.iter().filter(|it| it.pace < 0.3).count();
        let free_to_walk = trial.bodies.iter().filter(|it| it.position[0] < 35.3).count();
        let reaches = |body: &&Body| {
            distance(body.position, Cell::new(36, 20).nearest_point(body.position)) <= RADIUS + 0.5
        };
        let in_reach = trial.bodies.iter().filter(reaches).count();
        println!(
            "wall, {rate} Hz, converging {converging}: overlap {mean:.3}, p99 {p99:.3}, drift {drift:.3}, held up {held_up} of {free_to_walk}, in reach {in_reach}"
        );
        trial.assert_solid();
        assert!(mean <= 0.10 && p99 <= 0.25 && drift < 0.1);
        assert!(held_up * 100 >= free_to_walk * 90);
        assert!((3..=6).contains(&in_reach));
    }
}

#[test]
fn attackers_flow_round_those_who_strike_and_surround_a_core() {
    for rate in TICK_RATES {
        let mut trial = Trial::new(map(30, 21, &[([18, 8], [21, 11])]), rate);
        trial.spawn(grunt([4.5, 10.5]), 40, Bounds::new([0, 0], [15, 20]), None);
        trial.run(12.0, |body| {
            let at = Vec2::from(body.position);
            let way = at.clamp(Vec2::new(18.0, 8.0), Vec2::new(22.0, 12.0)) - at;
            body.planted = way.length() <= RADIUS + 0.5;
            body.desired = (way.normalize() * SPEED).into();
        });
        let striking = trial.bodies.iter().filter(|body| body.planted).count();
        println!("core, {rate} Hz: {striking} strike");
        trial.assert_solid();
        assert!(striking >= 16);
    }
}

#[test]
fn a_crowd_gets_past_bodies_that_stand_in_its_way() {
    for (rate, planted) in TICK_RATES.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut trial = Trial::new(map(40, 21, &[]), rate);
        let mut stander = grunt([20.5, 10.5]);
        stander.planted = planted;
        trial.spawn(stander, 21, trial.grid.bounds(), None);
        let posts = trial.bodies.clone();
        trial.spawn(
            grunt([6.5, 10.5]),
            60,
            trial.grid.bounds(),
            Some(Bounds::new([34, 0], [34, 20])),
        );
        trial.arrivals(60.0);
        let shifts = posts.iter().zip(&trial.bodies).map(|(a, b)| distance(a.position, b.position));
        let shift = shifts.fold(0.0, f32::max);
        println!("standers, {rate} Hz, planted {planted}: {:.1} s, shifted {shift:.2}", trial.time);
        assert!(trial.time <= 20.0);
        assert!(!planted || shift < 0.3);
    }
}

#[test]
fn a_crowd_behind_those_who_strike_comes_to_rest() {
    for (rate, count) in [(20, 60), (60, 60), (20, 500), (60, 500)] {
        for target in [Bounds::new([36, 20], [36, 20]), Bounds::new([36, 0], [36, 39])] {
            let mut trial = Trial::new(map(40, 40, &[([36, 0], [36, 39])]), rate);
            trial.spawn(grunt([22.3, 20.1]), count, Bounds::new([0, 0], [35, 39]), None);
            let (low, high) =
                (Vec2::from(target.min.centre()) - 0.5, Vec2::from(target.max.centre()) + 0.5);
            trial.run(25.0, |body| {
                let way = Vec2::from(body.position).clamp(low, high) - Vec2::from(body.position);
                body.planted = way.length() <= RADIUS + 0.5;
                body.desired = (way.normalize() * SPEED).into();
            });
            let (drift, striking) =
                (trial.drift(), trial.bodies.iter().filter(|it| it.planted).count());
            println!(
                "strikers, {count} at {} cells, {rate} Hz: {striking} strike, drift {drift:.3}",
                target.cells().count()
            );
            trial.assert_solid();
            assert!(drift < 0.1);
            assert!(striking >= (4 * target.cells().count()).min(30));
        }
    }
}

#[test]
fn tiny_and_fast_bodies_stay_solid_in_a_doorway() {
    for (radius, speed, rate) in [
        (0.05, SPEED, 60),
        (0.1, SPEED, 20),
        (0.2, SPEED, 20),
        (RADIUS, 12.0, 20),
        (0.5, SPEED, 20),
    ] {
        let mut trial = Trial::new(map(36, 21, &[([22, 0], [22, 9]), ([22, 11], [22, 20])]), rate);
        let goal = Some(Bounds::new([30, 7], [30, 13]));
        trial.spawn(
            Body::new([12.5, 10.5], radius, speed),
            200,
            Bounds::new([0, 0], [21, 20]),
            goal,
        );
        let flow = flow(&trial.arrivals(106.0));
        println!("door, radius {radius}, speed {speed}: {flow:.2} a second");
        assert!(flow >= 0.7 * speed / (2.0 * radius));
    }
}
