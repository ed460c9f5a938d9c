//! How much work has been done.

/// Running totals of work. They are the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Counters {
    /// Queries taken on.
    pub requests: u64,
    /// Nodes expanded.
    pub nodes: u64,
    /// Pushes to and pops from the list of open nodes.
    pub queue_operations: u64,
    /// Requests answered from the cache of a [`RouteQueue`](crate::RouteQueue).
    pub cache_hits: u64,
    /// Requests answered together with an equal one.
    pub merged: u64,
    /// Times that a mover's tables were patched where the map was edited.
    pub repairs: u64,
    /// Times that a mover's tables were built for the whole map.
    pub rebuilds: u64,
}
