//! What a lazy field asks of the map.

use breachwork_nav::{Bounds, Cell};

use crate::{Goal, StepCost};

/// Step costs and goals that are worked out a tile at a time, under the field's budget.
pub trait Country {
    /// The costs. A field asks only for steps into the tiles that have been prepared.
    fn costs(&self) -> impl StepCost;

    /// A part of `area` that holds every goal in it, and a cost that none of those is below. It may
    /// err toward more cells and less cost.
    fn goals_within(&mut self, area: Bounds, budget: &mut u32) -> Option<(Bounds, u32)>;

    /// No way from `area` that takes a [hop](StepCost::hops_from) quicker than walking costs less than
    /// this. When it falls, call [`LazyField::doubt`](super::LazyField::doubt).
    fn least_by_hop(&self, _area: Bounds) -> u32 {
        u32::MAX
    }

    /// Works out the steps into a tile, and then adds its goals to the list, one to a cell. False
    /// if the budget ran out first: the same tile is asked for again before any other.
    fn prepare(&mut self, tile: Cell, goals: &mut Vec<Goal>, budget: &mut u32) -> bool;
}
