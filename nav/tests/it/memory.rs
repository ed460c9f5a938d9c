use allocation_counter::measure;
use breachwork_nav::{
    Follower, Grid, Guarantee, Lane, Pathfinder, Query, QueueConfig, Route, RouteQueue,
};

use crate::world::World;

#[test]
fn a_pathfinder_holds_at_most_24_bytes_a_cell() {
    let (mut world, mut route) = (World::new(1), Route::default());
    world.grid = Grid::new(512, 512).unwrap();
    for _ in 0..50_000 {
        let cell = world.cell();
        world.grid.set_rock(cell, true).unwrap();
    }
    let mut muddy = world.grid.clone();
    muddy.set_terrain([9, 9], 3.0).unwrap();
    let queries = [(); 20].map(|()| {
        Query::new(world.cell(), world.cell())
            .with_guarantee(world.pick(&[Guarantee::Shortest, Guarantee::NearlyShortest]))
    });
    let mut pathfinder = Pathfinder::new();
    assert_eq!(pathfinder.heap_bytes(), 0);
    let held = measure(|| {
        for grid in [&world.grid, &muddy] {
            queries.iter().for_each(|query| _ = pathfinder.find(grid, query, &mut route));
        }
        drop(route);
    });
    assert_eq!(pathfinder.heap_bytes() as i64, held.bytes_current);
    assert!(held.bytes_max <= 24 * 512 * 512, "{held:?}");
}

#[test]
fn warm_searches_allocate_nothing() {
    for mut world in (0..20).map(World::new) {
        let queries = [(); 10].map(|()| {
            let guarantee = world.pick(&[Guarantee::Shortest, Guarantee::NearlyShortest]);
            world.question().query().with_guarantee(guarantee)
        });
        let (mut pathfinder, mut route, mut follower) =
            (Pathfinder::new(), Route::default(), Follower::default());
        let mut round = || {
            for query in &queries {
                pathfinder.find(&world.grid, query, &mut route);
                route.smooth(&world.grid);
                follower.follow(&route, Lane::CENTRE);
            }
        };
        round();
        assert_eq!(measure(round).count_total, 0);
    }
}

#[test]
fn a_warm_queue_allocates_nothing_even_after_edits() {
    let mut grid = Grid::new(90, 90).unwrap();
    let mut queue = RouteQueue::new(QueueConfig::default().with_cached_routes(4));
    let counts = [0, 1, 2, 3, 4, 5, 6, 7].map(|round| {
        grid.set_rock([40, 40], round % 2 == 0).unwrap();
        let ticks = || {
            (0..12).for_each(|i| queue.submit(i, Query::new([0, 34 + i as i32], [80, 40])));
            (0..2).for_each(|_| queue.advance(&grid));
        };
        measure(ticks).count_total
    });
    assert!(counts[0] > 0 && counts[4..] == [0; 4], "{counts:?}");
}

#[test]
fn a_queue_that_is_never_asked_holds_nothing() {
    let grid = Grid::new(512, 512).unwrap();
    assert_eq!(measure(|| RouteQueue::default().advance(&grid)).count_total, 0);
}

#[test]
fn asking_and_cancelling_behind_another_takes_no_more_room_and_keeps_the_order() {
    let (grid, mut queue) = (Grid::new(4, 4).unwrap(), RouteQueue::new(QueueConfig::default()));
    let query = |x| Query::new([0, 0], [x, 3]);
    queue.submit(1, query(1));
    let mut dither = |times| {
        for _ in 0..times {
            for (requester, x) in [(2, 2), (3, 3)] {
                queue.cancel(requester);
                queue.submit(requester, query(x));
            }
        }
    };
    dither(20);
    assert_eq!(measure(|| dither(1000)).bytes_current, 0);
    queue.advance(&grid);
    assert!(queue.finished().map(|(requester, _)| requester).eq([1, 2, 3]));
}
