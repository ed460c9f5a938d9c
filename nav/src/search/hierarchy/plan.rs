//! A* over the hubs, which ends in a corridor.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::corridor::Corridor;
use super::regions::{Link, Regions, region_of};
use super::survey::Survey;
use crate::memory::{bytes_of, refill};
use crate::search::aim::{Aim, Halt};
use crate::{Bounds, Cell, Grid};

/// Stands for the start as a parent, and for the target in the open list.
const END: u32 = (1 << HUB_BITS) - 1;

/// The largest map has 2^18 places for hubs.
const HUB_BITS: u32 = 19;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Visit {
    cost: u64,
    parent: u32,
    closed: bool,
}

impl Default for Visit {
    fn default() -> Self {
        Self { cost: u64::MAX, parent: END, closed: false }
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::search) struct Plan {
    from_start: Vec<Link>,
    from_target: Vec<Link>,
    visits: Vec<Visit>,
    target: Visit,
    /// The total, and below it the hub.
    open: BinaryHeap<Reverse<u64>>,
    pub(in crate::search) corridor: Corridor,
}

impl Plan {
    pub(in crate::search) fn begin(&mut self, survey: &mut Survey, start: Cell, aim: Aim) {
        survey.link(start, &mut self.from_start);
        survey.link(aim.target, &mut self.from_target);
        refill(&mut self.visits, survey.regions.hubs.len());
        self.target = Visit::default();
        self.open.clear();
        for place in 0..self.from_start.len() {
            self.relax(survey.regions, aim, (END, 0), self.from_start[place]);
        }
    }

    /// The budget also pays for the cells that are flooded to learn a hub's links.
    pub(in crate::search) fn run(
        &mut self,
        survey: &mut Survey,
        aim: Aim,
        budget: &mut u64,
    ) -> Halt {
        let near_target = Bounds::from(region_of(aim.target)).grown(1);
        while *budget > 0 {
            let Some(Reverse(entry)) = self.open.pop() else { return Halt::Exhausted };
            let (hub, queued, before) =
                (entry as u32 & END, self.open.len(), survey.counters.nodes);
            survey.counters.queue_operations += 1;
            let Some(visit) = self.visits.get_mut(hub as usize) else { return Halt::Found };
            if std::mem::replace(&mut visit.closed, true) {
                continue;
            }
            let cost = visit.cost;
            survey.link_hub(hub);
            let expanded = &survey.regions.hubs[hub as usize];
            expanded
                .links
                .iter()
                .for_each(|&link| self.relax(survey.regions, aim, (hub, cost), link));
            if near_target.contains(region_of(expanded.cell)) {
                self.relax_target(hub, cost);
            }
            survey.counters.nodes += 1;
            survey.counters.queue_operations += (self.open.len() - queued) as u64;
            *budget = budget.saturating_sub(survey.counters.nodes - before);
        }
        Halt::OutOfBudget
    }

    #[inline(always)]
    fn relax(&mut self, regions: &Regions, aim: Aim, (parent, cost): (u32, u64), link: Link) {
        let (visit, cost) = (&mut self.visits[link.hub as usize], cost + u64::from(link.cost));
        if cost < visit.cost {
            (visit.cost, visit.parent) = (cost, parent);
            let estimate = aim.estimate.between(regions.hubs[link.hub as usize].cell, aim.target);
            self.open.push(Reverse((cost + u64::from(estimate)) << HUB_BITS | u64::from(link.hub)));
        }
    }

    fn relax_target(&mut self, parent: u32, cost: u64) {
        let total = link_to(&self.from_target, parent).map(|link| cost + u64::from(link.cost));
        if let Some(cost) = total.filter(|&total| total < self.target.cost) {
            (self.target.cost, self.target.parent) = (cost, parent);
            self.open.push(Reverse(cost << HUB_BITS | u64::from(END)));
        }
    }

    /// Lays the corridor along the links that were found.
    pub(in crate::search) fn lay_corridor(
        &mut self,
        grid: &Grid,
        regions: &Regions,
        [start, target]: [Cell; 2],
    ) {
        let blocks = |links, hub| link_to(links, hub).map_or(0, |link| link.blocks);
        let mut hub = self.target.parent;
        self.corridor.reset(grid);
        self.corridor.add(target, blocks(&self.from_target, hub));
        while let Some(&Visit { parent, .. }) = self.visits.get(hub as usize) {
            let (origin, links) = regions
                .hubs
                .get(parent as usize)
                .map_or((start, &self.from_start), |it| (it.cell, &it.links));
            self.corridor.add(origin, blocks(links, hub));
            hub = parent;
        }
    }

    pub(in crate::search) fn heap_bytes(&self) -> usize {
        bytes_of(&self.from_start)
            + bytes_of(&self.from_target)
            + bytes_of(&self.visits)
            + self.open.capacity() * size_of::<u64>()
            + self.corridor.heap_bytes()
    }
}

fn link_to(links: &[Link], hub: u32) -> Option<&Link> {
    links.iter().find(|link| link.hub == hub)
}
