use breachwork_nav::{Bounds, Grid, Guarantee, Pathfinder, Query, Route, Status};
use proptest::prelude::*;

use crate::oracle::Oracle;
use crate::search::find;
use crate::world::{World, cases};

fn nearly(query: Query) -> Query {
    query.with_guarantee(Guarantee::NearlyShortest)
}

/// The sums of cost and of nodes, for routes from the left edge to the right, on a second run.
fn crossings(grid: &Grid, guarantee: Guarantee) -> [u64; 2] {
    let (mut pathfinder, mut route) = (Pathfinder::new(), Route::default());
    let last = grid.bounds().max;
    let rounds = [(); 2].map(|()| {
        let (mut cost, before) = (0, pathfinder.counters().nodes);
        for y in (0..last.y).step_by(50) {
            let start = (y..)
                .map(|y| [0, y])
                .find(|&it| pathfinder.can_reach(grid, Default::default(), it, last));
            let query = Query::new(start.unwrap(), [last.x, last.y - y]).with_partial(true);
            assert!(
                pathfinder.find(grid, &query.with_guarantee(guarantee), &mut route).has_route()
            );
            cost += route.cost();
        }
        [cost, pathfinder.counters().nodes - before]
    });
    rounds[1]
}

fn check_cheaper_and_near(grid: &Grid, times_fewer: u64) {
    let [least, exact_nodes] = crossings(grid, Guarantee::Shortest);
    let [cost, nodes] = crossings(grid, Guarantee::NearlyShortest);
    assert!(cost * 100 <= least * 103, "{cost} against {least}");
    assert!(nodes * times_fewer < exact_nodes, "{nodes} against {exact_nodes}");
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn a_planned_route_is_walkable_and_the_same_as_from_fresh_regions(seed: u64, budget in 1..900_u64) {
        let (mut world, mut pathfinder, mut route) = (World::sized(seed, &[[200, 40], [50, 150]]), Pathfinder::new(), Route::default());
        let questions = [(); 2].map(|()| world.question());
        for question in questions.into_iter().cycle().take(6) {
            let query = nearly(question.query());
            while pathfinder.find_within(&world.grid, &query, budget, &mut route) == Status::Pending {}
            Oracle::new(&world.grid, question).check_walkable(&route);
            prop_assert_eq!(&route, &find(&world.grid, query));
            (0..8).for_each(|_| world.edits());
        }
    }
}

#[test]
fn long_weighted_routes_take_far_fewer_nodes_and_cost_little_more() {
    let mut world = World::new(1);
    world.grid = Grid::new(512, 512).unwrap();
    for _ in 0..900 {
        let patch =
            Bounds::from(world.cell()).grown(world.below(20)).intersection(world.grid.bounds());
        let terrain = world.pick(&[1.0, 2.0, 3.0, 5.0]);
        patch.cells().for_each(|cell| world.grid.set_terrain(cell, terrain).unwrap());
    }
    check_cheaper_and_near(&world.grid, 5);
}

#[test]
fn a_noisy_map_is_planned_too() {
    let mut world = World::new(1);
    world.grid = Grid::new(768, 768).unwrap();
    for _ in 0..200_000 {
        let cell = world.cell();
        world.grid.set_rock(cell, (1..767).contains(&cell.x)).unwrap();
    }
    check_cheaper_and_near(&world.grid, 1);
}

#[test]
fn a_passage_with_no_hubs_is_still_found() {
    // It changes sides of a border between regions so often that no piece is large enough.
    let (upper, lower) = ("....##".repeat(30), ".##...".repeat(30));
    let rows: Vec<&str> = [""; 15].into_iter().chain([&*upper, &*lower]).collect();
    let mut grid = Grid::from_rows(&rows).unwrap();
    grid.set_terrain([0, 15], 2.0).unwrap();
    let query = Query::new([0, 15], [179, 16]);
    let route = find(&grid, nearly(query));
    assert_eq!((route.status(), route.cost()), (Status::Complete, find(&grid, query).cost()));
}
