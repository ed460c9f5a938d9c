//! Ground, links and floors.

use breachwork_nav::{
    Cell, Components, Doors, Floors, Follower, Grid, Ground, Guarantee, Lane, Link, Locomotion,
    Mover, NavError, Pathfinder, Query, Route, RouteQueue, Status,
};
use proptest::prelude::*;

use crate::oracle::Oracle;
use crate::search::find;
use crate::world::{Question, World, cases, drawn};

const WATER: Ground = Ground::new(1).unwrap();

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn every_search_equals_dijkstra_over_ground_and_links(seed: u64, budget in 1..400_u64) {
        let (mut world, mut pathfinder, mut route) = (World::varied(seed), Pathfinder::new(), Route::default());
        for _ in 0..8 {
            let question = world.question();
            while pathfinder.find_within(&world.grid, &question.query(), budget, &mut route) == Status::Pending {}
            Oracle::new(&world.grid, question).check_shortest(&route);
            prop_assert!(!route.is_blocked(&world.grid));
            world.edits();
        }
    }

    #[test]
    fn every_guarantee_finds_a_route_if_there_is_one(seed: u64, margin in 0..6_u16) {
        let mut world = World::varied(seed);
        for guarantee in [Guarantee::ShortestNearby { margin }, Guarantee::NearlyShortest] {
            let question = world.question();
            let route = find(&world.grid, question.query().with_guarantee(guarantee));
            Oracle::new(&world.grid, question).check_walkable(&route);
        }
    }

    #[test]
    fn components_agree_with_a_flood_under_edits(seed: u64) {
        let mut world = World::varied(seed);
        let mut components = Components::new(&world.grid, world.movers[0]);
        for _ in 0..4 {
            world.edits();
            components.update(&world.grid);
            let question = Question { mover: world.movers[0], easy: false, ..world.question() };
            let oracle = Oracle::new(&world.grid, question);
            for cell in world.grid.bounds().cells() {
                prop_assert_eq!(components.can_reach(question.start, cell), oracle.cost(cell).is_some());
            }
        }
    }

    #[test]
    fn a_cached_route_is_as_good_as_a_new_one(seed: u64) {
        let (mut world, mut queue) = (World::varied(seed), RouteQueue::default());
        let question = world.question();
        for _ in 0..6 {
            queue.submit(0, question.query());
            while queue.pending() > 0 {
                queue.advance(&world.grid);
            }
            Oracle::new(&world.grid, question).check_shortest(queue.finished().next().unwrap().1);
            world.edit();
        }
    }

    #[test]
    fn a_follower_leads_over_each_link_to_the_end(seed: u64) {
        let mut world = World::varied(seed);
        let question = world.question();
        let (mut route, mut follower) = (find(&world.grid, question.query()), Follower::default());
        route.smooth(&world.grid);
        follower.follow(&route, Lane::CENTRE);
        let (mut at, mut crossed) = (question.mover.centre(question.start), Vec::new());
        while let Some(progress) = follower.steer(at, 0.3).filter(|it| !it.arrived) {
            at = progress.target;
            if let Some(crossing) = progress.crossing {
                prop_assert_eq!(at, question.mover.centre(crossing.from));
                at = question.mover.centre(crossing.to);
                crossed.push(crossing);
                follower.cross();
            }
        }
        prop_assert!(route.crossings().eq(crossed));
        prop_assert!(route.turns().last().is_none_or(|&end| question.mover.cell_at(at) == end));
        prop_assert!(route.gates().is_sorted_by(|a, b| a.distance_left() >= b.distance_left()));
    }
}

#[test]
fn a_moat_leaves_the_map_uniform_and_in_sight() {
    let mut grid = drawn(&["...", "..."]);
    grid.set_ground([1, 0], WATER, f32::INFINITY).unwrap();
    let boat =
        Locomotion::default().with_terrain(WATER, 1.0).with_terrain(Ground::FLOOR, f32::INFINITY);
    let boat = Mover::default().with_locomotion(grid.add_locomotion(boat).unwrap());
    assert!(grid.is_uniform() && grid.sees([0.5, 0.5], [2.5, 0.5]));
    assert_eq!(find(&grid, Query::new([0, 0], [2, 0])).length(), 4.0);
    let terrains = |mover| [0, 1].map(|x| grid.terrain_for(mover, Cell::new(x, 0)));
    assert_eq!(
        [terrains(Mover::default()), terrains(boat)],
        [[1.0, f32::INFINITY], [f32::INFINITY, 1.0]]
    );
    grid.set_terrain([1, 0], 2.0).unwrap();
    assert_eq!((grid.ground(Cell::new(1, 0)), grid.terrain(Cell::new(1, 0))), (WATER, 2.0));
}

#[test]
fn a_fast_mover_walks_where_a_slow_one_takes_the_link() {
    let mut grid = drawn(&["..........."]);
    grid.add_link(Link::new([0, 0], [10, 0], 2.0)).unwrap();
    let taken = |speed| {
        find(&grid, Query::new([0, 0], [10, 0]).with_speed(speed).unwrap()).crossings().len()
    };
    assert_eq!([taken(4.0), taken(6.0)], [1, 0]);
}

#[test]
fn a_speed_that_is_not_finite_and_above_0_is_refused() {
    for speed in [0.0, -1.0, f32::INFINITY, f32::NAN] {
        let error = Query::new([0, 0], [1, 0]).with_speed(speed).unwrap_err();
        assert_eq!(error.to_string(), format!("a speed must be finite and above 0, not {speed}"));
    }
}

#[test]
fn a_route_is_blocked_when_its_link_is_built_on_or_removed() {
    let mut grid = drawn(&["..#.."]);
    let link = grid.add_link(Link::new([1, 0], [3, 0], 1.0)).unwrap();
    let (mut route, mut follower) = (find(&grid, Query::new([0, 0], [4, 0])), Follower::default());
    route.smooth(&grid);
    follower.follow(&route, Lane::CENTRE);
    let (mut plugged, mut elsewhere) = (grid.clone(), grid.clone());
    elsewhere.set_rock([2, 0], false).and_then(|()| elsewhere.set_rock([2, 0], true)).unwrap();
    assert!(!route.is_blocked(&elsewhere) && !follower.clone().is_blocked(&elsewhere));
    plugged.add_obstacle([[3, 0]], Doors::NONE).unwrap();
    grid.remove_link(link).unwrap();
    for grid in [&plugged, &grid] {
        assert!(route.is_blocked(grid) && follower.clone().is_blocked(grid));
    }
    assert_eq!(grid.remove_link(link), Err(NavError::StaleLink));
}

#[test]
fn bad_links_and_grounds_are_refused_and_change_nothing() {
    let mut grid = drawn(&["..#"]);
    let (link, before) = (Link::new([0, 0], [1, 0], 1.0), grid.revision());
    let refusals = [
        (Link::new([0, 0], [2, 0], 1.0), NavError::LinkInRock(Cell::new(2, 0))),
        (Link::new([0, -1], [1, 0], 1.0), NavError::OffMap(Cell::new(0, -1))),
        (Link::new([0, 0], [0, 0], 1.0), NavError::LinkToItself(Cell::new(0, 0))),
        (Link::new([0, 0], [1, 0], -1.0), NavError::LinkSeconds(-1.0)),
        (link.with_interval(f32::INFINITY), NavError::LinkInterval(f32::INFINITY)),
        (link.with_width(0), NavError::LinkWidth(0)),
    ];
    refusals.into_iter().for_each(|(link, error)| assert_eq!(grid.add_link(link), Err(error)));
    assert_eq!(grid.set_ground([0, 0], WATER, 0.0), Err(NavError::Terrain(0.0)));
    assert!(grid.add_locomotion(Locomotion::default().with_terrain(WATER, f32::NAN)).is_err());
    assert_eq!(grid.add_locomotion(Locomotion::default()), Ok(Default::default()));
    assert_eq!(grid.revision(), before);
    (0..Grid::MAX_LINKS).for_each(|_| _ = grid.add_link(link).unwrap());
    assert_eq!(grid.add_link(link), Err(NavError::TooManyLinks));
}

#[test]
fn floors_map_to_and_fro_and_go_on_below_the_widest_row() {
    let floors = Floors::new(3, [1500, 2], 4).unwrap();
    let grid = floors.grid().unwrap();
    assert_eq!((grid.width(), grid.height()), (3004, 8));
    assert_eq!(floors.cell(2, [7, 1]), Some(Cell::new(7, 7)));
    for cell in grid.bounds().grown(1).cells() {
        let back = floors.locate(cell).and_then(|(floor, local)| floors.cell(floor, local));
        assert_eq!(back, grid.is_open(cell, Doors::NONE).then_some(cell));
    }
    assert_eq!(
        floors.point(1, [0.25, 1.5]).and_then(|it| floors.locate_point(it)),
        Some((1, [0.25, 1.5]))
    );
    assert_eq!((floors.cell(3, [0, 0]), floors.point(0, [f32::NAN, 0.0])), (None, None));
    for (count, size) in [(0, [4, 4]), (2, [0, 4]), (9, [2000, 2000]), (u32::MAX, [u32::MAX; 2])] {
        assert!(matches!(Floors::new(count, size, 1), Err(NavError::Size(..))));
    }
}

#[test]
fn floors_that_touch_or_lie_further_apart_than_any_map_are_refused() {
    for gap in [0, Grid::MAX_SIDE + 1, u32::MAX] {
        assert_eq!(Floors::new(1, [4, 4], gap), Err(NavError::FloorGap(gap)));
    }
    assert_eq!(Floors::new(1, [4, 4], Grid::MAX_SIDE).unwrap().grid().unwrap().width(), 4);
}
