use breachwork_nav::{Cell, Grid, Query, QueueConfig, RouteQueue};
use proptest::prelude::*;

use crate::following::check_gates;
use crate::oracle::Oracle;
use crate::world::{World, cases};

fn tick(queue: &mut RouteQueue, grid: &Grid) -> Vec<u64> {
    queue.advance(grid);
    queue.finished().map(|(requester, _)| requester).collect()
}

/// A search over it expands every cell of its route.
fn muddy(width: u32, height: u32) -> Grid {
    let mut grid = Grid::new(width, height).unwrap();
    grid.set_terrain([0, height as i32 - 1], 2.0).unwrap();
    grid
}

proptest! {
    #![proptest_config(cases(80))]

    #[test]
    fn the_cache_never_returns_a_blocked_or_beaten_route(seed: u64) {
        let mut world = World::new(seed);
        let mut queue = RouteQueue::new(QueueConfig::default().with_nodes(u32::MAX).with_cached_routes(2));
        let questions = [(); 3].map(|()| world.question());
        for _ in 0..16 {
            let question = world.pick(&questions);
            queue.submit(0, question.query());
            queue.advance(&world.grid);
            let (_, route) = queue.finished().next().unwrap();
            Oracle::new(&world.grid, question).check_shortest(route);
            check_gates(&world.grid, question.mover, route.gates());
            world.edit();
        }
    }
}

#[test]
fn six_are_served_a_tick_in_the_order_they_asked() {
    let (grid, mut queue) = (Grid::new(20, 20).unwrap(), RouteQueue::default());
    (0..9).for_each(|i| queue.submit(100 - i, Query::new([0, 0], [9, i as i32])));
    queue.submit(99, Query::new([0, 0], [5, 5]));
    assert!(queue.cancel(98) && !queue.cancel(98) && !queue.is_pending(98));
    assert_eq!(tick(&mut queue, &grid), [100, 99, 97, 96, 95, 94]);
    assert_eq!(queue.finished().nth(1).unwrap().1.query().goal(), Cell::new(5, 5));
    assert_eq!(tick(&mut queue, &grid), [93, 92]);
    assert_eq!((tick(&mut queue, &grid).len(), queue.pending()), (0, 0));
}

#[test]
fn equal_requests_share_one_search() {
    let grid = Grid::new(20, 20).unwrap();
    let mut queue = RouteQueue::new(QueueConfig::default().with_repaths(1).with_cached_routes(0));
    (0..6).for_each(|i| queue.submit(i, Query::new([0, 0], [9, 9]).with_partial(i % 2 == 0)));
    assert_eq!(tick(&mut queue, &grid), [0, 2, 4]);
    assert_eq!(tick(&mut queue, &grid), [1, 3, 5]);
    assert_eq!((queue.counters().requests, queue.counters().merged), (6, 4));
}

#[test]
fn a_cached_route_outlives_far_edits_but_not_near_ones() {
    let (mut grid, mut queue) = (Grid::new(128, 128).unwrap(), RouteQueue::default());
    for (cell, rock, hits) in
        [([99, 99], true, 0), ([90, 90], true, 1), ([99, 99], false, 2), ([9, 0], true, 2)]
    {
        grid.set_rock(cell, rock).unwrap();
        queue.submit(0, Query::new([0, 0], [30, 0]));
        assert_eq!((tick(&mut queue, &grid), queue.counters().cache_hits), (vec![0], hits));
    }
}

#[test]
fn the_cache_forgets_the_route_that_was_used_longest_ago() {
    let grid = Grid::new(9, 9).unwrap();
    let mut queue = RouteQueue::new(QueueConfig::default().with_cached_routes(2));
    for (goal, hits) in [(1, 0), (2, 0), (1, 1), (3, 1), (1, 2), (2, 2)] {
        queue.submit(0, Query::new([0, 0], [goal, 8]));
        assert_eq!((tick(&mut queue, &grid), queue.counters().cache_hits), (vec![0], hits));
    }
}

#[test]
fn a_long_search_is_spread_over_ticks() {
    let (grid, mut queue) = (muddy(100, 2), RouteQueue::new(QueueConfig::default().with_nodes(10)));
    queue.submit(0, Query::new([0, 0], [94, 0]));
    for ticks in 1..10 {
        assert_eq!((tick(&mut queue, &grid).len(), queue.counters().nodes), (0, 10 * ticks));
    }
    assert_eq!(tick(&mut queue, &grid), [0]);
}

#[test]
fn one_who_keeps_asking_starves_neither_others_nor_themselves() {
    let (grid, mut queue) = (muddy(100, 2), RouteQueue::new(QueueConfig::default().with_nodes(10)));
    let mut served = Vec::new();
    for round in 0..4 {
        queue.submit(0, Query::new([0, 0], [99 - round, 0]));
        if round == 0 {
            queue.submit(1, Query::new([0, 0], [3, 0]));
        }
        served.extend(tick(&mut queue, &grid));
    }
    assert_eq!(served, [1, 0]);
}

#[test]
fn walls_that_keep_moving_cannot_hold_a_search_off() {
    let (mut grid, mut queue) =
        (muddy(100, 60), RouteQueue::new(QueueConfig::default().with_nodes(50)));
    queue.submit(0, Query::new([0, 0], [99, 0]));
    // The one gap in the wall moves every tick, so every sliced search ends on a blocked route.
    let gap = (0..60).find(|&gap| {
        (0..60).for_each(|y| grid.set_rock([50, y], y != gap).unwrap());
        !tick(&mut queue, &grid).is_empty()
    });
    let (_, route) = queue.finished().next().unwrap();
    assert!(route.cells().any(|cell| cell == Cell::new(50, gap.unwrap())));
}
