//! Serves requests for routes in turn, a little each tick.

use super::cache::Cache;
use super::line::{Line, Ticket};
use crate::search::{MOST_SETBACKS, SavedPathfinder};
use crate::{Counters, Grid, Pathfinder, Query, QueueConfig, Route, Status};

/// Room for answers is made this many at once, as the cache can give many in one tick.
const ANSWERS_BATCH: usize = 32;

/// Takes requests from many units, and answers them first come, first served, under a budget.
///
/// ```
/// use breachwork_nav::{Grid, Query, RouteQueue, Status};
///
/// let grid = Grid::new(64, 64)?;
/// let mut queue = RouteQueue::default();
/// queue.submit(7, Query::new([0, 0], [60, 20]));
/// queue.advance(&grid);
/// let (unit, route) = queue.finished().next().unwrap();
/// assert_eq!((unit, route.status()), (7, Status::Complete));
/// # Ok::<(), breachwork_nav::NavError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("time slicing", "path request"))]
pub struct RouteQueue {
    config: QueueConfig,
    line: Line,
    /// Whether the pathfinder is part of the way through the query at the front.
    searching: bool,
    pathfinder: Pathfinder,
    cache: Cache,
    /// Each requester answered in this tick, with a place in `routes`.
    finished: Vec<(u64, usize)>,
    routes: Vec<Route>,
    counters: Counters,
}

impl RouteQueue {
    /// An empty queue, which holds no memory until it is asked for a route.
    pub fn new(config: QueueConfig) -> Self {
        Self { config, ..Self::default() }
    }

    /// Asks for a route. It replaces the requester's unanswered query, and keeps its place in line.
    ///
    /// If the old query's search had begun, the new one goes to the back. After two such setbacks
    /// it is searched in one go, past the budget, so one who keeps asking is still answered.
    pub fn submit(&mut self, requester: u64, query: Query) {
        self.counters.requests += 1;
        let mut setbacks = 0;
        if let Some(old) =
            self.line.front().filter(|it| self.searching && it.requester == requester)
            && old.query != query
        {
            self.cancel(requester);
            setbacks = old.setbacks + 1;
        }
        self.line.put(Ticket { requester, query, setbacks });
    }

    /// Withdraws the requester's unanswered query, and says whether there was one.
    pub fn cancel(&mut self, requester: u64) -> bool {
        if self.line.front().is_some_and(|front| front.requester == requester) {
            self.searching = false;
            self.pathfinder.abandon();
        }
        self.line.remove(requester).is_some()
    }

    /// Whether the requester has an unanswered query.
    pub fn is_pending(&self, requester: u64) -> bool {
        self.line.holds(requester)
    }

    /// How many queries are unanswered.
    pub fn pending(&self) -> usize {
        self.line.len()
    }

    /// Does one tick's work. Equal queries are answered together, and a long search goes on in the
    /// next tick as [`Pathfinder::find_within`] describes.
    pub fn advance(&mut self, grid: &Grid) {
        self.finished.clear();
        if self.line.len() == 0 {
            return;
        }
        self.cache.update(grid);
        let (mut repaths, mut nodes) = (self.config.repaths, u64::from(self.config.nodes));
        let mut answered = 0;
        while let Some(ticket) = self.line.front().filter(|_| repaths > 0 && nodes > 0) {
            if self.routes.len() == answered {
                self.routes.resize_with(answered + ANSWERS_BATCH, Route::with_room);
                self.finished.reserve(ANSWERS_BATCH);
            }
            if !self.recall(grid, &ticket.query, answered) {
                if self.search(grid, &ticket, answered, &mut nodes) == Status::Pending {
                    return;
                }
                repaths -= 1;
            }
            // Handing a route over is work too, or a flood of cached answers would have no bound.
            nodes = nodes.saturating_sub(1 + self.routes[answered].gates().len() as u64);
            let before = self.finished.len();
            self.line.serve(&ticket.query, |requester| self.finished.push((requester, answered)));
            self.counters.merged += (self.finished.len() - before - 1) as u64;
            answered += 1;
        }
    }

    /// The requesters answered by the last [`RouteQueue::advance`], each with a smoothed route
    /// whose status is not pending.
    pub fn finished(&self) -> impl ExactSizeIterator<Item = (u64, &Route)> {
        self.finished.iter().map(|&(requester, place)| (requester, &self.routes[place]))
    }

    /// The work done so far.
    pub fn counters(&self) -> Counters {
        let Counters { requests, cache_hits, merged, .. } = self.counters;
        Counters { requests, cache_hits, merged, ..self.pathfinder.counters() }
    }

    fn recall(&mut self, grid: &Grid, query: &Query, place: usize) -> bool {
        let Some(route) = self.cache.get(grid, query) else { return false };
        self.routes[place].copy_from(route);
        self.counters.cache_hits += 1;
        true
    }

    fn search(&mut self, grid: &Grid, ticket: &Ticket, place: usize, nodes: &mut u64) -> Status {
        let (route, before) = (&mut self.routes[place], self.pathfinder.counters().nodes);
        let budget = if ticket.setbacks >= MOST_SETBACKS { u64::MAX } else { *nodes };
        let status = self.pathfinder.find_within(grid, &ticket.query, budget, route);
        *nodes = nodes.saturating_sub(self.pathfinder.counters().nodes - before);
        self.searching = status == Status::Pending;
        if status.has_route() {
            route.smooth(grid);
            if route.revision() == grid.revision() {
                self.cache.put(route, usize::from(self.config.cached_routes));
            }
        }
        status
    }
}

/// For `Horde::save` alone: a [`RouteQueue`] with no tables, and without the last tick's answers.
/// It goes on bit for bit unless a query is `NearlyShortest`, whose tables are paid for in nodes.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct SavedQueue {
    line: Line,
    searching: bool,
    pathfinder: SavedPathfinder,
    cache: Cache,
    counters: Counters,
}

#[doc(hidden)]
impl SavedQueue {
    /// The grid is the one that the queue serves.
    pub fn of(queue: &RouteQueue, grid: &Grid) -> Self {
        let RouteQueue { line, searching, pathfinder, cache, counters, .. } = queue;
        Self {
            line: line.clone(),
            searching: *searching,
            pathfinder: pathfinder.save(grid),
            cache: cache.clone(),
            counters: *counters,
        }
    }

    /// `None` if it is not sound.
    pub fn load(self, grid: &Grid, config: QueueConfig) -> Option<RouteQueue> {
        let Self { line, searching, pathfinder, cache, counters } = self;
        let pathfinder = Pathfinder::load(pathfinder, grid)
            .filter(|_| line.is_sound() && cache.is_sound(grid))?;
        Some(RouteQueue { line, searching, pathfinder, cache, counters, ..RouteQueue::new(config) })
    }
}
