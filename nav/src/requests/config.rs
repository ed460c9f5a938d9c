//! How much a queue of requests may do and keep.

/// The limits of a [`RouteQueue`](crate::RouteQueue). They count work and not time, so results come
/// in the same tick on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct QueueConfig {
    pub(super) repaths: u32,
    pub(super) nodes: u32,
    pub(super) cached_routes: u16,
}

impl Default for QueueConfig {
    /// 6 repaths and 20,000 nodes a tick, which is a small part of a frame, and 256 cached routes.
    fn default() -> Self {
        Self { repaths: 6, nodes: 20_000, cached_routes: 256 }
    }
}

impl QueueConfig {
    /// The most searches that end in one tick; 0 is taken as 1. Cached and merged answers are extra.
    #[must_use]
    pub fn with_repaths(self, repaths: u32) -> Self {
        Self { repaths: repaths.max(1), ..self }
    }

    /// The most nodes expanded in one tick; 0 is taken as 1.
    #[must_use]
    pub fn with_nodes(self, nodes: u32) -> Self {
        Self { nodes: nodes.max(1), ..self }
    }

    /// The most routes that are kept to answer later requests. 0 turns the cache off.
    #[must_use]
    pub fn with_cached_routes(self, cached_routes: u16) -> Self {
        Self { cached_routes, ..self }
    }

    /// What [`QueueConfig::with_repaths`] set.
    pub fn repaths(self) -> u32 {
        self.repaths
    }

    /// What [`QueueConfig::with_nodes`] set.
    pub fn nodes(self) -> u32 {
        self.nodes
    }

    /// What [`QueueConfig::with_cached_routes`] set.
    pub fn cached_routes(self) -> u16 {
        self.cached_routes
    }
}
