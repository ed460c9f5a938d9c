//! Routes beside `pathfinding` and `grid_pathfinding`, and the hierarchy beside our exact search.

mod since_first;

use anyhow::{Result, ensure};
use breachwork_nav::{
    Cell, DIAGONAL_COST, Grid, Guarantee, Mover, Pathfinder, QueueConfig, Route, RouteQueue,
    STRAIGHT_COST, StepMap,
};
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use pathfinding::prelude::astar;

use crate::generated;
use crate::graph::{self, cell, node};
use crate::maps::{Kind, Map, Maps, Query, random_queries};
use crate::race::{Times, race};
use crate::row::Row;

const ROUNDS: usize = 3;
const QUERIES: usize = 20;
const LONG_QUERIES: usize = 20;

/// The ends of a long route are at least this many columns or rows apart.
const LONG: u32 = 512;

const A_STAR: &str = "pathfinding";
const A_STAR_NOTE: &str = "ours go through a `RouteQueue` as a horde's do, in slices, and are smoothed \
    too; its cache is off. `astar` has the octile estimate and four-byte nodes, and reads a ready \
    table of legal steps through an iterator that allocates nothing. The queries are spread evenly \
    over each map's list, and every cost is compared.";
const JUMPING: &str = "grid_pathfinding";
const JUMPING_NOTE: &str = "its components and jump points are worked out beforehand, it returns \
    waypoints only, as we do, and the faster of its two pruning modes counts on each map. It cuts \
    corners, so its routes are shorter and only their presence is compared.";

pub(crate) fn run(maps: &Maps) -> Result<Vec<Row>> {
    let (mut rows, mut a_star, mut jumping) = (Vec::new(), Vec::new(), Vec::new());
    for map in &maps.all {
        let times = beside_a_star(&map.grid, &map.sample(QUERIES))?;
        let row = Row::ratio(format!("route on {}", map.name), A_STAR, times);
        rows.push(if map.kind == Kind::Noise { row.at_least(2.0) } else { row });
        if map.kind == Kind::Game {
            a_star.push(times);
            jumping.push(beside_jumping(map)?);
        }
    }
    if !a_star.is_empty() {
        let mean = |peer, times| {
            Row::ratio("route on game maps, geometric mean", peer, Times::geometric_mean(times))
        };
        rows.push(mean(A_STAR, &a_star).at_least(50.0).with_note(A_STAR_NOTE));
        rows.push(mean(JUMPING, &jumping).at_least(5.0).with_note(JUMPING_NOTE));
    }
    rows.extend(since_first::rows(maps)?);
    let ground = generated::weighted(&generated::blocks(1024)?)?;
    let mut long = random_queries(&ground);
    let times = beside_a_star(&ground, &long[..QUERIES / 2])?;
    rows.push(Row::ratio("route on weighted ground, 1024²", A_STAR, times).at_least(5.0));
    long.retain(|it| it.start.x.abs_diff(it.goal.x).max(it.start.y.abs_diff(it.goal.y)) >= LONG);
    rows.extend(hierarchy(&ground, &long[..LONG_QUERIES]));
    Ok(rows)
}

/// Our side of a race: the queue that a horde's routes go through, with a horde's budget for each
/// tick. It has no cache, which would answer every round but the first.
struct Ours {
    queue: RouteQueue,
    guarantee: Guarantee,
    /// The cost of each route.
    costs: Vec<Option<u64>>,
}

impl Default for Ours {
    fn default() -> Self {
        let queue = RouteQueue::new(QueueConfig::default().with_cached_routes(0));
        Self { queue, guarantee: Guarantee::Shortest, costs: Vec::new() }
    }
}

impl Ours {
    fn answer(&mut self, grid: &Grid, queries: &[Query]) {
        self.costs.clear();
        self.costs.resize(queries.len(), None);
        for (requester, query) in (0..).zip(queries) {
            self.queue.submit(requester, asked(query, self.guarantee));
        }
        while self.queue.pending() > 0 {
            self.queue.advance(grid);
            for (requester, route) in self.queue.finished() {
                self.costs[requester as usize] = route.status().has_route().then(|| route.cost());
            }
        }
    }
}

fn asked(query: &Query, guarantee: Guarantee) -> breachwork_nav::Query {
    breachwork_nav::Query::new(query.start, query.goal).with_partial(true).with_guarantee(guarantee)
}

/// A queue does not say what its pathfinder holds, so the same routes are found by a bare one.
fn hierarchy_bytes(grid: &Grid, queries: &[Query]) -> usize {
    let (mut pathfinder, mut route) = (Pathfinder::default(), Route::default());
    for query in queries {
        pathfinder.find(grid, &asked(query, Guarantee::NearlyShortest), &mut route);
    }
    pathfinder.heap_bytes()
}

/// No terrain may be below 1.
fn beside_a_star(grid: &Grid, queries: &[Query]) -> Result<Times> {
    let steps = &StepMap::new(grid, Mover::default());
    let successors = |&from: &u32| graph::successors(grid, steps, from);
    let search = |&Query { start, goal, .. }: &Query| {
        let octile = |&from: &u32| {
            let (dx, dy) = (cell(from).x.abs_diff(goal.x), cell(from).y.abs_diff(goal.y));
            STRAIGHT_COST * dx.abs_diff(dy) + DIAGONAL_COST * dx.min(dy)
        };
        astar(&node(start), successors, octile, |&it| it == node(goal))
            .map(|(_, cost)| u64::from(cost))
    };
    let (mut ours, mut theirs) = (Ours::default(), Vec::new());
    let times = race(
        ROUNDS,
        || ours.answer(grid, queries),
        || theirs = queries.iter().map(search).collect(),
    );
    ensure!(ours.costs == theirs, "{A_STAR} finds other costs");
    Ok(times.per(queries.len()))
}

fn beside_jumping(map: &Map) -> Result<Times> {
    let (grid, queries) = (&map.grid, map.sample(QUERIES));
    let point = |cell: Cell| Point::new(cell.x, cell.y);
    let mut peer = PathingGrid::new(grid.width() as usize, grid.height() as usize, true);
    let open = grid.bounds().cells().filter(|&cell| grid.fits(Mover::default(), cell));
    open.for_each(|cell| peer.grid.set(cell.x, cell.y, false));
    let mut modes = Vec::new();
    for improved_pruning in [false, true] {
        peer.improved_pruning = improved_pruning;
        peer.initialize();
        peer.generate_components();
        let search =
            |it: &Query| peer.get_waypoints_single_goal(point(it.start), point(it.goal), false);
        let (mut ours, mut found) = (Ours::default(), 0);
        modes.push(race(
            ROUNDS,
            || ours.answer(grid, &queries),
            || found = queries.iter().filter_map(search).count(),
        ));
        ensure!(found == queries.len(), "{JUMPING} misses a route on {}", map.name);
    }
    let faster = if modes[0].peer < modes[1].peer { modes[0] } else { modes[1] };
    Ok(faster.per(queries.len()))
}

fn hierarchy(grid: &Grid, queries: &[Query]) -> [Row; 5] {
    const PEER: &str = "our exact search";
    let planned = || Ours { guarantee: Guarantee::NearlyShortest, ..Ours::default() };
    let (mut ours, mut exact) = (planned(), Ours::default());
    let cold =
        race(1, || planned().answer(grid, queries), || Ours::default().answer(grid, queries));
    let warm = race(ROUNDS, || ours.answer(grid, queries), || exact.answer(grid, queries));
    let costs = ours.costs.iter().flatten().zip(exact.costs.iter().flatten());
    let excess = costs.map(|(&ours, &least)| 100.0 * (ours - least) as f64 / least as f64);
    let bytes = hierarchy_bytes(grid, queries) as f64 / f64::from(grid.width() * grid.height());
    [
        Row::ratio("long weighted route by hierarchy", PEER, warm.per(queries.len()))
            .at_least(5.0)
            .with_note(
                "the regions on the way are known from an earlier search. A horde does not \
                ask for these routes: its own are exact.",
            ),
        Row::ratio(format!("the first {LONG_QUERIES} of them"), PEER, cold.per(queries.len()))
            .with_note("both start from a new pathfinder, so the regions are worked out too."),
        Row::figure(
            "their extra cost, mean",
            excess.clone().sum::<f64>() / queries.len() as f64,
            "%",
        )
        .at_most(3.0),
        Row::figure("their extra cost, worst", excess.fold(0.0, f64::max), "%"),
        Row::figure("memory of that pathfinder", bytes, "bytes a cell").at_most(24.0),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_queue_finds_the_peers_costs() -> Result<()> {
        let plain = generated::blocks(128)?;
        for grid in [generated::weighted(&plain)?, plain] {
            assert!(beside_a_star(&grid, &random_queries(&grid)[..10])?.ratio() > 0.0);
        }
        Ok(())
    }
}
