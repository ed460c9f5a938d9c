//! Answers a query, whole or in slices.

use super::foregone::{Foregone, SavedPathfinder};
use super::passes::{Passes, Search};
use crate::{Cell, Counters, Grid, Mover, Query, Route, Status};

/// A sliced search that has had to start again this often is run to its end at once. Otherwise a
/// steady stream of edits could keep it from ever finishing.
pub(crate) const MOST_SETBACKS: u8 = 2;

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
#[doc(alias("A*", "astar", "JPS", "jump point search", "pathfinding"))]
pub struct Pathfinder {
    passes: Passes,
    unfinished: Option<Search>,
    /// What stands for that search, after a save has been loaded.
    foregone: Option<Foregone>,
    /// How often that search has had to start again.
    setbacks: u8,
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
        let mut budget = nodes;
        let mut resumed = self.unfinished.take().filter(|search| search.query == *query);
        if let Some(mut foregone) = self.foregone.take().filter(|it| it.route.query == *query) {
            if grid.follows(foregone.version) {
                if !foregone.run(&mut budget, &mut self.passes.counters) {
                    route.reset(query, Status::Pending, foregone.version.revision);
                    self.foregone = Some(foregone);
                    return Status::Pending;
                }
                route.copy_from(&foregone.route);
                if !route.is_blocked(grid) {
                    return route.status;
                }
            }
            self.setbacks += 1;
        } else if resumed.is_none() {
            self.passes.counters.requests += 1;
            self.setbacks = 0;
        }
        loop {
            let mut search = match resumed.take().map_or_else(|| self.passes.begin(grid, query), Ok)
            {
                Ok(search) => search,
                Err(status) => {
                    route.reset(query, status, grid.revision());
                    return status;
                }
            };
            if self.setbacks >= MOST_SETBACKS {
                budget = u64::MAX;
            }
            if grid.follows(search.version) {
                if !self.passes.run(grid, &mut search, &mut budget) {
                    self.unfinished = Some(search);
                    route.reset(query, Status::Pending, search.version.revision);
                    return Status::Pending;
                }
                self.passes.trace(&search, route);
                if !route.is_blocked(grid) {
                    return route.status;
                }
            }
            self.setbacks += 1;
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
        self.passes.layers.select(grid, mover.into(), &mut self.passes.counters).can_reach(from, to)
    }

    /// The work done so far.
    pub fn counters(&self) -> Counters {
        self.passes.counters
    }

    /// The memory that it holds.
    pub fn heap_bytes(&self) -> usize {
        self.passes.heap_bytes()
    }

    pub(crate) fn abandon(&mut self) {
        (self.unfinished, self.foregone) = (None, None);
    }

    /// Runs a copy of any unfinished search to its end, so as to save its answer.
    pub(crate) fn save(&self, grid: &Grid) -> SavedPathfinder {
        let finish = |mut search: Search| {
            let (mut passes, mut route) = (self.passes.clone(), Route::default());
            passes.run(grid, &mut search, &mut { u64::MAX });
            passes.trace(&search, &mut route);
            let nodes = passes.counters.nodes - self.passes.counters.nodes;
            Foregone { route, version: search.version, nodes }
        };
        let foregone = self.unfinished.map(finish).or_else(|| self.foregone.clone());
        // Of the counts, a horde reads only the nodes, and whether any table was ever built.
        let Counters { nodes, rebuilds, .. } = self.passes.counters;
        let counters = Counters { nodes, rebuilds: rebuilds.min(1), ..Counters::default() };
        SavedPathfinder { foregone, setbacks: self.setbacks, counters }
    }

    /// `None` if it is not sound.
    pub(crate) fn load(saved: SavedPathfinder, grid: &Grid) -> Option<Self> {
        let SavedPathfinder { foregone, setbacks, counters } = saved;
        let mut loaded = Self { foregone, setbacks, ..Self::default() };
        loaded.passes.counters = counters;
        loaded.foregone.as_ref().is_none_or(|it| it.route.is_sound(grid)).then_some(loaded)
    }
}
