//! Running totals of work.

use crate::Horde;

/// Running totals of work. They are the same on every machine and any number of threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Counters {
    /// Times that a unit thought because it was its turn.
    pub periodic_rethinks: u64,
    /// Changes of order.
    pub orders: u64,
    /// Blows landed.
    pub strikes: u64,
    /// Times that a unit was found stuck.
    pub stuck: u64,
    /// Times that one body was tested against another.
    pub pairs_tested: u64,
    /// Cells settled in the planner's fields.
    pub cells_settled: u64,
    /// Fields mended after an edit.
    pub field_repairs: u64,
    /// Fields built afresh.
    pub field_rebuilds: u64,
    /// Routes asked for.
    pub route_requests: u64,
    /// Routes answered from the cache.
    pub route_cache_hits: u64,
    /// Nodes expanded in searching for them.
    pub route_nodes: u64,
}

impl Horde {
    /// The work done so far.
    pub fn counters(&self) -> Counters {
        let (fields, routes) = (self.planner.counters(), self.routes.counters());
        Counters {
            cells_settled: fields.settled,
            field_repairs: fields.repairs,
            field_rebuilds: fields.rebuilds,
            route_requests: routes.requests,
            route_cache_hits: routes.cache_hits,
            route_nodes: routes.nodes,
            ..self.counters
        }
    }
}
