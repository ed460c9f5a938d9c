//! A search that a save has run ahead to its end.

use crate::map::revision::Version;
use crate::{Counters, Route};

/// The answer that an unfinished search is going to give. The tables that lead to it are large and
/// cannot be checked, so a save holds this instead, and the loaded game waits just as long for it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Foregone {
    pub(super) route: Route,
    /// Of the grid, when the search began.
    pub(super) version: Version,
    /// How many the search had still to expand.
    pub(super) nodes: u64,
}

impl Foregone {
    /// Spends the budget as the search would have. Returns whether it would have ended.
    pub(super) fn run(&mut self, budget: &mut u64, counters: &mut Counters) -> bool {
        let paid = self.nodes.min(*budget);
        (self.nodes, *budget) = (self.nodes - paid, *budget - paid);
        counters.nodes += paid;
        self.nodes == 0
    }
}

/// All that a save holds of a [`Pathfinder`](crate::Pathfinder). Its tables follow from the grid.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SavedPathfinder {
    pub(super) foregone: Option<Foregone>,
    pub(super) setbacks: u8,
    pub(super) counters: Counters,
}
