//! Reading and mending the ways that go on over a link.

use breachwork_nav::{Bounds, Cell, Crossing};

use super::layer::Layer;
use crate::StepCost;

impl Layer {
    /// As [`CostField::crossing`](crate::CostField::crossing).
    #[inline]
    pub fn crossing(&self, costs: &impl StepCost, cell: Cell) -> Option<Crossing> {
        let (links, to) = (costs.links()?, self.hop(costs, cell)?);
        Some(links.best_between(cell, to)?.0)
    }

    /// The cells from `start` to where its way ends, over any hops.
    pub fn cells_from(
        &self,
        costs: impl StepCost + Copy,
        start: Cell,
    ) -> impl Iterator<Item = Cell> + Clone {
        std::iter::successors(self.cost(start).map(|_| start), move |&cell| {
            self.direction(cell).map(|onward| cell.step(onward)).or_else(|| self.hop(&costs, cell))
        })
        .take(self.longest_way())
    }
}

/// The changes, and with them both ends of each link that they touch. `None` if they touch none.
pub(crate) fn with_other_ends(costs: &impl StepCost, changed: &[Bounds]) -> Option<Vec<Bounds>> {
    let links = costs.links()?;
    let mut ends: Vec<_> = changed.iter().flat_map(|&area| links.ends_joined_to(area)).collect();
    ends.sort_unstable();
    ends.dedup();
    let all = changed.iter().copied().chain(ends.iter().map(|&end| end.into()));
    (!ends.is_empty()).then(|| all.collect())
}
