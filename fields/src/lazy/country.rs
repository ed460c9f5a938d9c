//! What a lazy field asks of the map.

use breachwork_nav::{Bounds, Cell};

use super::aim::octile;
use crate::{Goal, Links, StepCost};

/// Step costs and goals that are worked out a tile at a time, under the field's budget.
pub trait Country {
    /// The costs. A field asks only for steps into the tiles that have been prepared.
    fn costs(&self) -> impl StepCost;

    /// A part of `area` that holds every goal in it, and a cost that none of those is below. It may
    /// err toward more cells and less cost.
    fn goals_within(&mut self, area: Bounds, budget: &mut u32) -> Option<(Bounds, u32)>;

    /// False if no way can ever lead over this cell of the map, prepared or not.
    fn may_enter(&self, cell: Cell) -> bool;

    /// No way from `area` that takes a [hop](StepCost::hops_from) quicker than walking costs less than
    /// this. When it falls other than by a link, call [`LazyField::doubt`](super::LazyField::doubt).
    fn least_by_hop(&self, area: Bounds) -> u32 {
        let costs = self.costs();
        let shortcuts = costs.links().into_iter().flat_map(Links::all).filter_map(|(it, cost)| {
            let to_near_end = |area| octile(area, it.from.into(), costs.least_step());
            (u64::from(cost) < to_near_end(it.to.into()))
                .then(|| to_near_end(area) + u64::from(cost))
        });
        shortcuts.fold(u32::MAX.into(), u64::min) as u32
    }

    /// Works out the steps into a tile, and then adds its goals to the list, one to a cell. False
    /// if the budget ran out first: the same tile is asked for again before any other.
    fn prepare(&mut self, tile: Cell, goals: &mut Vec<Goal>, budget: &mut u32) -> bool;
}
