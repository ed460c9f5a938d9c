//! Recent routes, kept for as long as no edit can have changed the answer.

use super::regions::Regions;
use crate::following::MOST_ROOM;
use crate::search::Estimate;
use crate::{Bounds, Cell, Grid, Query, Route, Status};

/// Entries are made this many at once: one at a time, every new route would allocate for minutes.
const BATCH: usize = 256;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Entry {
    /// 0 for an entry that is free.
    last_used: u64,
    route: Route,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Cache {
    regions: Regions,
    entries: Vec<Entry>,
    clock: u64,
}

impl Cache {
    pub(super) fn update(&mut self, grid: &Grid) {
        if !self.regions.update(grid) {
            self.entries.iter_mut().for_each(|entry| entry.last_used = 0);
        }
    }

    /// A route that is still open, and as good as a new search would find.
    pub(super) fn get(&mut self, grid: &Grid, query: &Query) -> Option<&Route> {
        let entry =
            self.entries.iter_mut().find(|it| it.route.query == *query && it.last_used > 0)?;
        let route = &mut entry.route;
        if route.revision != grid.revision()
            && (may_be_beaten(&self.regions, grid, route)
                || may_be_spoiled(&self.regions, grid, route))
        {
            entry.last_used = 0;
            return None;
        }
        self.clock += 1;
        (entry.last_used, route.revision) = (self.clock, grid.revision());
        Some(route)
    }

    /// When the cache is full, the route that was used longest ago makes way.
    pub(super) fn put(&mut self, route: &Route, capacity: usize) {
        if self.entries.len() < capacity && self.entries.iter().all(|it| it.last_used > 0) {
            let len = capacity.min(self.entries.len() + BATCH);
            self.entries.resize_with(len, || Entry { last_used: 0, route: Route::with_room() });
        }
        if let Some(entry) = self.entries.iter_mut().min_by_key(|entry| entry.last_used) {
            self.clock += 1;
            entry.last_used = self.clock;
            entry.route.copy_from(route);
        }
    }

    pub(super) fn is_sound(&self, grid: &Grid) -> bool {
        self.regions.is_sound(grid) && self.entries.iter().all(|it| it.route.is_sound(grid))
    }
}

/// Whether a region got worse under its steps, or under a lane of its smoothed form.
fn may_be_spoiled(regions: &Regions, grid: &Grid, route: &Route) -> bool {
    let reach = (route.query.mover().width() + MOST_ROOM as u32) as i32;
    let worsened = |area: Bounds| {
        regions.worsened_since(route.revision, area.grown(reach).intersection(grid.bounds()))
    };
    let leg =
        |pair: &[crate::Gate]| Bounds::around(pair.iter().map(|it| Cell::containing(it.centre)));
    route.cells().map(Bounds::from).any(worsened)
        || route.gates.windows(2).filter_map(leg).any(worsened)
}

/// Whether a region got easier near enough that a route through it could cost less.
fn may_be_beaten(regions: &Regions, grid: &Grid, route: &Route) -> bool {
    // A link may bring any part of the map near.
    if route.status != Status::Complete || grid.has_links() {
        return regions.eased > route.revision;
    }
    let (query, estimate) = (&route.query, Estimate::new(grid, &route.query));
    regions.eased_since(route.revision).any(|region| {
        let Bounds { min, max } = region.grown(query.mover().width() as i32);
        let nearest = |end: Cell| Cell::new(end.x.clamp(min.x, max.x), end.y.clamp(min.y, max.y));
        let least = [query.start, query.goal].map(|end| estimate.between(end, nearest(end)));
        u64::from(least[0] + least[1]) < route.cost
    })
}
