//! Takes a query, picks the search that suits the ground, and runs it whole or in slices.

use super::aim::{Aim, Estimate, Halt, is_level};
use super::buckets::Buckets;
use super::jump::{JumpSearch, Jumps};
use super::layers::{Layer, Layers};
use super::nodes::Nodes;
use super::weighted::{self, WeightedSearch};
use super::weights::Weights;
use crate::revision::Version;
use crate::step::cost_between;
use crate::{
    Bounds, Cell, Corners, Counters, Direction, Directions, Grid, Guarantee, Mover, Query, Route,
    Status,
};

/// A sliced search that has had to start again this often is run to its end at once. Otherwise a
/// steady stream of edits could keep it from ever finishing.
pub(crate) const MOST_SETBACKS: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Method {
    Jumping,
    Weighing,
}

/// A search that has begun. It sees the map as it was then.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Search {
    query: Query,
    version: Version,
    method: Method,
    aim: Aim,
    margin: i32,
    setbacks: u8,
}

/// Finds routes. It holds scratch memory and tables that follow the grid's edits, all allocated on
/// first use, so keep one for each thread that searches.
///
/// ```
/// use breachwork_nav::{Grid, Pathfinder, Query, Route, Status};
///
/// let grid = Grid::from_rows(&[".#.", "..."])?;
/// let (mut pathfinder, mut route) = (Pathfinder::new(), Route::default());
/// assert_eq!(pathfinder.find(&grid, &Query::new([0, 0], [2, 0]), &mut route), Status::Complete);
/// assert_eq!(route.length(), 4.0);
/// # Ok::<(), breachwork_nav::NavError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pathfinder {
    layers: Layers,
    weights: Weights,
    nodes: Nodes,
    jumps: Jumps,
    buckets: Buckets,
    unfinished: Option<Search>,
    counters: Counters,
}

impl Pathfinder {
    /// A pathfinder that holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers the query into `route`.
    pub fn find(&mut self, grid: &Grid, query: &Query, route: &mut Route) -> Status {
        self.abandon();
        self.find_within(grid, query, u64::MAX, route)
    }

    /// Like [`Pathfinder::find`], but gives [`Status::Pending`] once it has expanded `nodes` nodes.
    /// Call it again with the same query to go on. Any other question drops the search.
    ///
    /// The grid may be edited between calls. The answer is then the one for [`Route::revision`],
    /// but never a blocked route: the search starts again instead. The second time that happens it
    /// runs to its end, past the budget, so that edits cannot hold it off for ever.
    pub fn find_within(
        &mut self,
        grid: &Grid,
        query: &Query,
        nodes: u64,
        route: &mut Route,
    ) -> Status {
        let (mut budget, mut setbacks) = (nodes, 0);
        let mut resumed = self.unfinished.take().filter(|search| search.query == *query);
        self.counters.requests += u64::from(resumed.is_none());
        loop {
            let mut search =
                match resumed.take().map_or_else(|| self.begin(grid, query, setbacks), Ok) {
                    Ok(search) => search,
                    Err(status) => {
                        route.reset(query, status, grid.revision());
                        return status;
                    }
                };
            if search.setbacks >= MOST_SETBACKS {
                budget = u64::MAX;
            }
            if grid.follows(search.version) {
                if !self.run(grid, &mut search, &mut budget) {
                    self.unfinished = Some(search);
                    route.reset(query, Status::Pending, search.version.revision);
                    return Status::Pending;
                }
                self.trace(&search, route);
                if !route.is_blocked(grid) {
                    return route.status;
                }
            }
            setbacks = search.setbacks + 1;
        }
    }

    /// Whether the mover can walk from one cell to the other. Apart from catching up with edits it
    /// takes constant time. [`Components`](crate::Components) answers the same through `&self`.
    pub fn can_reach(
        &mut self,
        grid: &Grid,
        mover: Mover,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> bool {
        self.abandon();
        self.layers.select(grid, mover.into(), &mut self.counters).can_reach(from, to)
    }

    /// The work done so far.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// The memory that it holds.
    pub fn heap_bytes(&self) -> usize {
        self.layers.heap_bytes()
            + self.weights.heap_bytes()
            + self.nodes.heap_bytes()
            + self.jumps.heap_bytes()
            + self.buckets.heap_bytes()
    }

    pub(crate) fn abandon(&mut self) {
        self.unfinished = None;
    }

    /// Sets up a search that is sure to succeed, or says why there is none.
    fn begin(&mut self, grid: &Grid, query: &Query, setbacks: u8) -> Result<Search, Status> {
        let components = self.layers.select(grid, query.access(), &mut self.counters);
        components.component(query.start).ok_or(Status::StartBlocked)?;
        let target = match components.can_reach(query.start, query.goal) {
            true => Some(query.goal),
            false if query.partial => components.nearest(query.start, query.goal),
            false => None,
        };
        let target = target.ok_or(Status::Unreachable)?;
        let margin = match query.guarantee {
            Guarantee::ShortestNearby { margin } => i32::from(margin),
            _ => Grid::MAX_SIDE as i32,
        };
        let estimate = Estimate::new(grid, query.directions);
        let aim = Aim { target, window: grid.bounds(), estimate };
        let method = self.prepare(grid, query);
        let mut search =
            Search { query: *query, version: grid.version(), method, aim, margin, setbacks };
        self.begin_pass(grid, &mut search);
        Ok(search)
    }

    /// Picks the method, and brings the tables that it reads up to date.
    fn prepare(&mut self, grid: &Grid, query: &Query) -> Method {
        let Layer { components, steps, stops } = self.layers.current();
        // The stops for cutting corners are not those at which a route on four directions turns.
        let stops_suit =
            query.directions == Directions::Eight || grid.corners() == Corners::BothSidesOpen;
        if is_level(grid, query.access()) && !query.has_spots() && stops_suit {
            stops.update(grid, &components.footing);
            return Method::Jumping;
        }
        steps.update(grid, &components.footing);
        self.weights.update(grid);
        Method::Weighing
    }

    fn begin_pass(&mut self, grid: &Grid, search: &mut Search) {
        let start = search.query.start;
        let ends = Bounds::from(start).union(search.aim.target.into());
        search.aim.window = ends.grown(search.margin).intersection(grid.bounds());
        self.nodes.begin(grid, start);
        self.counters.queue_operations += 1;
        if search.method == Method::Jumping {
            return self.jumps.begin(&self.nodes, start);
        }
        let dearest =
            cost_between(Direction::SouthEast, self.weights.greatest, self.weights.greatest);
        let toll = search.query.toll_over(grid.bounds());
        self.buckets.reset(dearest + toll + search.aim.estimate.diagonal);
        self.buckets.push(0, start.packed());
    }

    /// Whether the target was reached within the budget.
    fn run(&mut self, grid: &Grid, search: &mut Search, budget: &mut u64) -> bool {
        loop {
            match self.run_pass(grid, search, budget) {
                Halt::Found => return true,
                Halt::OutOfBudget => return false,
                Halt::Exhausted => {
                    debug_assert!(search.aim.window != grid.bounds(), "the target is in reach");
                    search.margin = search.margin.saturating_mul(2).max(1);
                    self.begin_pass(grid, search);
                }
            }
        }
    }

    fn run_pass(&mut self, grid: &Grid, search: &Search, budget: &mut u64) -> Halt {
        let Self { layers, weights, nodes, jumps, buckets: open, counters, .. } = self;
        let (Layer { steps, stops, .. }, Search { query, aim, .. }) = (layers.current(), search);
        if search.method == Method::Jumping {
            let directions = query.directions;
            return JumpSearch { directions, aim: *aim, stops, nodes, jumps, counters }.run(budget);
        }
        let weights = weights.under(query.mover());
        let mut pass = WeightedSearch { query, aim: *aim, steps, weights, nodes, open };
        if aim.window == grid.bounds() {
            pass.run(|_| true, budget, counters)
        } else {
            pass.run(|cell| aim.window.contains(cell), budget, counters)
        }
    }

    fn trace(&self, search: &Search, route: &mut Route) {
        let (query, end) = (&search.query, search.aim.target);
        let status = if end == query.goal { Status::Complete } else { Status::Partial };
        route.reset(query, status, search.version.revision);
        route.cost = self.nodes.at(end).cost();
        match search.method {
            Method::Jumping => {
                self.jumps.trace_back(&self.nodes, query.directions, end, &mut route.turns)
            }
            Method::Weighing => weighted::trace_back(&self.nodes, end, &mut route.turns),
        }
        route.turns.reverse();
    }
}
