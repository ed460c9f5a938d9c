use breachwork_nav::{
    Bounds, Cell, Corners, Directions, Doors, Grid, Guarantee, Mover, NavError, Pathfinder, Query,
    Route, STRAIGHT_COST, Status,
};
use proptest::prelude::*;

use crate::oracle::Oracle;
use crate::world::{World, cases, drawn};

pub(crate) fn find(grid: &Grid, query: Query) -> Route {
    let mut route = Route::default();
    Pathfinder::new().find(grid, &query, &mut route);
    route
}

fn turns(route: &Route) -> Vec<[i32; 2]> {
    route.turns().iter().map(|&cell| cell.into()).collect()
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn every_search_equals_dijkstra_under_edits(seed: u64) {
        let (mut world, mut pathfinder, mut route) = (World::new(seed), Pathfinder::new(), Route::default());
        for _ in 0..8 {
            let question = world.question();
            pathfinder.find(&world.grid, &question.query(), &mut route);
            Oracle::new(&world.grid, question).check_shortest(&route);
            world.edits();
        }
    }

    #[test]
    fn a_window_gives_the_best_route_inside_it_or_widens(seed: u64, margin in 0..6_u16) {
        let mut world = World::new(seed);
        let question = world.question();
        let route = find(&world.grid, question.query().with_guarantee(Guarantee::ShortestNearby { margin }));
        Oracle::new(&world.grid, question).check_walkable(&route);
        if let Some(&end) = route.turns().last() {
            let margins = std::iter::successors(Some(i32::from(margin)), |it| Some((it * 2).max(1)));
            let mut windows = margins.map(|it| Bounds::from(question.start).union(end.into()).grown(it));
            let best = windows.find_map(|it| Oracle::within(&world.grid, question, it).cost(end));
            prop_assert_eq!(Some(route.cost()), best);
        }
    }

    #[test]
    fn slices_give_the_same_route_and_keep_their_budget(seed: u64, budget in 1..40_u64) {
        let (mut world, mut pathfinder, mut route) = (World::new(seed), Pathfinder::new(), Route::default());
        let query = world.question().query();
        let mut slices = 1;
        while pathfinder.find_within(&world.grid, &query, budget, &mut route) == Status::Pending {
            prop_assert_eq!(pathfinder.counters().nodes, slices * budget);
            slices += 1;
        }
        prop_assert_eq!(route, find(&world.grid, query));
    }

    #[test]
    fn a_search_sliced_between_edits_ends_on_an_open_route(seed: u64) {
        let (mut world, mut pathfinder, mut route) = (World::new(seed), Pathfinder::new(), Route::default());
        let question = world.question();
        let mut history = vec![world.grid.clone()];
        while pathfinder.find_within(&world.grid, &question.query(), 25, &mut route) == Status::Pending {
            world.edits();
            history.push(world.grid.clone());
        }
        let then = history.iter().find(|grid| grid.revision() == route.revision()).unwrap();
        Oracle::new(then, question).check_shortest(&route);
        prop_assert!(route.cells().all(|cell| world.grid.fits(question.mover, cell)));
    }
}

#[test]
fn the_corner_rule_decides_whether_a_corner_is_cut() {
    let grid = drawn(&[".#", ".."]);
    let query = Query::new([0, 0], [1, 1]);
    assert_eq!(turns(&find(&grid, query)), [[0, 0], [0, 1], [1, 1]]);
    assert_eq!(turns(&find(&grid.with_corners(Corners::OneSideOpen), query)), [[0, 0], [1, 1]]);
    let pinched = drawn(&[".#", "#."]).with_corners(Corners::OneSideOpen);
    assert_eq!(find(&pinched, query).status(), Status::Unreachable);
}

#[test]
fn a_door_opens_only_for_those_who_hold_its_kind() {
    let grid = drawn(&[".D."]);
    let with =
        |doors| Query::new([0, 0], [2, 0]).with_mover(Mover::default().with_doors(Doors(doors)));
    assert_eq!(find(&grid, with(1)).status(), Status::Complete);
    assert_eq!(find(&grid, with(2)).status(), Status::Unreachable);
    assert_eq!(find(&grid, with(1).with_easy_ground_only(true)).status(), Status::Unreachable);
}

#[test]
fn a_blocked_goal_is_approached_from_the_near_side() {
    let grid = drawn(&[".....", ".###.", ".###.", ".###.", "....."]);
    let route = find(&grid, Query::new([4, 1], [2, 2]).with_partial(true));
    assert_eq!((route.status(), turns(&route)), (Status::Partial, vec![[4, 1], [4, 2]]));
}

#[test]
fn cells_far_off_the_map_are_answered() {
    let grid = Grid::new(5, 5).unwrap();
    for far in [[i32::MAX, 2], [i32::MIN, i32::MIN], [-1, 0], [2, i32::MAX]] {
        assert_eq!(find(&grid, Query::new(far, [1, 1])).status(), Status::StartBlocked);
        assert_eq!(find(&grid, Query::new([1, 1], far)).status(), Status::Unreachable);
        let route = find(&grid, Query::new([1, 1], far).with_partial(true));
        assert_eq!(turns(&route).last(), Some(&far.map(|it| it.clamp(0, 4))));
    }
}

#[test]
fn a_spot_is_crossed_only_when_going_round_costs_more() {
    let grid = drawn(&["...", ".#.", "..."]);
    let avoiding = |detour| Query::new([0, 0], [2, 0]).avoiding(Cell::new(1, 0), detour).unwrap();
    assert_eq!(find(&grid, avoiding(3)).length(), 2.0);
    assert_eq!(find(&grid, avoiding(5)).length(), 6.0);
    let crowded =
        (0..Query::MAX_SPOTS).try_fold(avoiding(1), |it, _| it.avoiding(Cell::new(0, 0), 1));
    assert_eq!(crowded, Err(NavError::TooManySpots));
}

#[test]
fn a_hopeless_query_expands_nothing() {
    let (grid, mut pathfinder) = (drawn(&["..#..", "..#.."]), Pathfinder::new());
    pathfinder.find(&grid, &Query::new([0, 0], [4, 0]), &mut Route::default());
    assert_eq!((pathfinder.counters().requests, pathfinder.counters().nodes), (1, 0));
}

#[test]
fn ties_on_open_ground_do_not_widen_the_search() {
    let mut grid = Grid::new(200, 200).unwrap();
    grid.set_terrain([199, 0], 2.0).unwrap();
    for directions in [Directions::Four, Directions::Eight] {
        let (mut pathfinder, mut route) = (Pathfinder::new(), Route::default());
        pathfinder.find(
            &grid,
            &Query::new([3, 5], [190, 90]).with_directions(directions),
            &mut route,
        );
        assert_eq!(pathfinder.counters().nodes, route.cells().count() as u64);
    }
}

#[test]
fn routes_stay_right_when_the_search_number_wraps() {
    let grid = drawn(&["..m.#..", "....#.."]);
    let (rare, usual) = (Query::new([0, 0], [3, 0]), Query::new([5, 0], [6, 1]));
    let (mut pathfinder, mut route) = (Pathfinder::new(), Route::default());
    // The second search would meet what the first left: at the same number, or at a higher one.
    for gap in [65_534, 65_535, 40_000, 40_000] {
        pathfinder.find(&grid, &rare, &mut route);
        assert_eq!(route, find(&grid, rare));
        (0..gap).for_each(|_| assert!(pathfinder.find(&grid, &usual, &mut route).has_route()));
    }
}

#[test]
fn one_pathfinder_tells_apart_grids_at_the_same_revision() {
    let (mut pathfinder, mut route) = (Pathfinder::new(), Route::default());
    let mut grids =
        vec![drawn(&["...", "..."]), drawn(&[".#.", "..."]), drawn(&[".#.", ".#.", "..."])];
    for cell in [[1, 0], [1, 1]] {
        grids.push(grids[0].clone());
        grids.last_mut().unwrap().set_rock(cell, true).unwrap();
    }
    for (grid, length) in grids.iter().zip([2.0, 4.0, 6.0, 4.0, 2.0]) {
        pathfinder.find(grid, &Query::new([0, 0], [2, 0]), &mut route);
        assert_eq!(route.length(), length);
    }
}

#[test]
fn an_edit_is_a_repair_and_a_flood_of_edits_a_rebuild() {
    let (mut grid, mut pathfinder) = (Grid::new(8, 1).unwrap(), Pathfinder::new());
    for (edits, reachable, counts) in [(0, true, [1, 0]), (1, false, [1, 1]), (5001, false, [2, 1])]
    {
        (0..edits).for_each(|i| grid.set_rock([4, 0], i % 2 == 0).unwrap());
        assert_eq!(pathfinder.can_reach(&grid, Mover::default(), [0, 0], [7, 0]), reachable);
        assert_eq!([pathfinder.counters().rebuilds, pathfinder.counters().repairs], counts);
    }
}

#[test]
fn a_cost_may_pass_32_bits() {
    let rows: Vec<String> = (0..161)
        .map(|y| match y % 4 {
            1 => "#".repeat(2199) + ".",
            3 => ".".into(),
            _ => ".".repeat(2200),
        })
        .collect();
    let mut grid = Grid::from_rows(&rows).unwrap();
    grid.bounds().cells().for_each(|cell| grid.set_terrain(cell, 64.0).unwrap());
    grid.set_terrain([5, 1], 1.0).unwrap();
    let route = find(&grid, Query::new([0, 0], [2199, 160]));
    assert_eq!(route.cost(), (81 * 2199 + 160) * 64 * u64::from(STRAIGHT_COST));
    assert!(route.cost() > u64::from(u32::MAX));
}
