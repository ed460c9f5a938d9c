use breachwork_nav::{Bounds, Cell, Follower, Grid, Lane, Mover, Query, Route};
use proptest::prelude::*;

use crate::search::find;
use crate::world::{World, cases, drawn};

fn smoothed(grid: &Grid, query: Query) -> Route {
    let mut route = find(grid, query);
    route.smooth(grid);
    route
}

fn following(route: &Route, lane: Lane) -> Follower {
    let mut follower = Follower::default();
    follower.follow(route, lane);
    follower
}

fn along([ax, ay]: [f32; 2], [bx, by]: [f32; 2]) -> impl Iterator<Item = [f32; 2]> {
    (0..=40_u8).map(|i| f32::from(i) / 40.0).map(move |t| [ax + (bx - ax) * t, ay + (by - ay) * t])
}

fn distance([ax, ay]: [f32; 2], [bx, by]: [f32; 2]) -> f32 {
    ((ax - bx) * (ax - bx) + (ay - by) * (ay - by)).sqrt()
}

fn overlaps_wall(grid: &Grid, mover: Mover, [x, y]: [f32; 2], half: f32) -> bool {
    let square =
        Bounds::new(Cell::containing([x - half, y - half]), Cell::containing([x + half, y + half]));
    square.cells().any(|cell| !grid.is_open(cell, mover.doors()))
}

/// Every straight line between the edges or centres of two gates in a row is checked.
pub(crate) fn check_gates(grid: &Grid, mover: Mover, gates: &[breachwork_nav::Gate]) {
    for leg in gates.windows(2) {
        let [from, to] = [leg[0], leg[1]].map(|gate| {
            let ([x, y], [dx, dy], [left, right]) = (gate.centre(), gate.direction(), gate.room());
            [-left, 0.0, right].map(|offset| [x - dy * offset, y + dx * offset])
        });
        for point in from.into_iter().flat_map(|a| to.into_iter().flat_map(move |b| along(a, b))) {
            assert!(
                !overlaps_wall(grid, mover, point, mover.width() as f32 / 2.0 - 0.01),
                "{point:?} {leg:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn no_smoothed_route_or_lane_touches_a_wall(seed: u64) {
        let mut world = World::new(seed);
        let question = world.question();
        let route = smoothed(&world.grid, question.query());
        check_gates(&world.grid, question.mover, route.gates());
        let end = route.turns().last().map(|&end| question.mover.centre(end));
        prop_assert_eq!(route.gates().last().map(|gate| gate.centre()), end);
    }

    #[test]
    fn a_unit_that_steers_as_told_arrives_without_touching_a_wall(seed: u64, fill in 0.2..=1.0_f32) {
        let mut world = World::new(seed);
        let question = world.question();
        let route = smoothed(&world.grid, question.query());
        let (mut follower, mover) = (following(&route, Lane::of(seed)), question.mover);
        let (mut at, radius) = (mover.centre(question.start), fill * mover.width() as f32 / 2.0);
        let mut walked = 0.0;
        while let Some(progress) = follower.steer(at, radius).filter(|it| !it.arrived) {
            let share = (0.1 / distance(at, progress.target)).min(1.0);
            at = [0, 1].map(|i| at[i] + (progress.target[i] - at[i]) * share);
            walked += 0.1;
            prop_assert!(!overlaps_wall(&world.grid, mover, at, radius - 0.03));
            prop_assert!(walked < 2.0 * route.length() + 20.0);
        }
    }

    #[test]
    fn after_edits_a_follower_is_blocked_or_its_lanes_are_clear(seed: u64) {
        let mut world = World::new(seed);
        let question = world.question();
        let mut follower = following(&smoothed(&world.grid, question.query()), Lane::CENTRE);
        for _ in 0..4 {
            world.edits();
            if !follower.is_blocked(&world.grid) {
                check_gates(&world.grid, question.mover, follower.gates());
            }
        }
    }
}

#[test]
fn open_ground_is_crossed_in_a_straight_line() {
    let route = smoothed(&Grid::new(50, 50).unwrap(), Query::new([5, 5], [45, 35]));
    assert!((route.gates()[0].distance_left() - 50.0).abs() < 0.001);
    assert!(route.gates().iter().all(|gate| gate.width() == 5.0));
}

#[test]
fn neither_smoothing_nor_a_lane_cuts_across_mud() {
    let grid = drawn(&["..mmmm..", "..mmmm..", "..mmmm..", "........", "........"]);
    let route = smoothed(&grid, Query::new([0, 0], [7, 0]));
    for lane in (0..8).map(Lane::of).chain([Lane::CENTRE]) {
        let legs = route.gates().windows(2);
        let mut points =
            legs.flat_map(|leg| along(leg[0].point(lane, 0.5), leg[1].point(lane, 0.5)));
        assert!(points.all(|point| grid.terrain(Cell::containing(point)) == 1.0));
    }
}

#[test]
fn lanes_spread_in_the_open_and_line_up_before_a_gap() {
    let mut grid = Grid::new(41, 11).unwrap();
    (0..11).filter(|&y| y != 5).for_each(|y| grid.set_rock([20, y], true).unwrap());
    let route = smoothed(&grid, Query::new([0, 5], [40, 5]));
    let spread = |x: f32| {
        let gate = route.gates().iter().find(|gate| gate.centre()[0] == x).unwrap();
        let rows = (0..16).map(|id| gate.point(Lane::of(id), 0.5)[1]);
        rows.clone().fold(f32::MIN, f32::max) - rows.fold(f32::MAX, f32::min)
    };
    assert!(spread(8.5) > 3.5 && spread(32.5) > 3.5);
    assert_eq!([16.5, 20.5].map(spread), [0.0; 2]);
}

#[test]
fn only_a_block_on_what_is_left_stops_a_follower() {
    let mut grid = Grid::new(41, 11).unwrap();
    let mut follower = following(&smoothed(&grid, Query::new([0, 5], [40, 5])), Lane::CENTRE);
    assert_eq!(follower.steer([21.0, 5.5], 0.4).unwrap().distance_left, 19.5);
    for (cell, blocked) in [([10, 5], false), ([30, 0], false), ([30, 6], false), ([34, 5], true)] {
        grid.set_rock(cell, true).unwrap();
        assert_eq!(follower.is_blocked(&grid), blocked, "{cell:?}");
    }
}

#[test]
fn an_opening_matters_only_to_a_route_that_fell_short() {
    let mut grid = drawn(&["..#.."]);
    let routes =
        [[1, 0], [4, 0]].map(|goal| smoothed(&grid, Query::new([0, 0], goal).with_partial(true)));
    assert!(!routes[1].is_worth_retrying(&grid));
    grid.set_rock([2, 0], false).unwrap();
    for (route, retry) in routes.iter().zip([false, true]) {
        assert_eq!(route.is_worth_retrying(&grid), retry);
        assert_eq!(following(route, Lane::CENTRE).is_worth_retrying(&grid), retry);
    }
}

#[test]
fn a_follower_without_a_route_or_a_position_gives_no_target() {
    let mut follower =
        following(&smoothed(&drawn(&["."]), Query::new([0, 0], [0, 0])), Lane::of(1));
    assert!(follower.steer([0.5, 0.5], f32::NAN).unwrap().arrived);
    assert_eq!(follower.steer([f32::NAN, 0.5], 0.4), None);
    follower.clear();
    assert_eq!(follower.steer([0.5, 0.5], 0.4), None);
}
