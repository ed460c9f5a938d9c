//! The links that one search may take, and an estimate that allows for them.

use super::aim::{Aim, Estimate};
use crate::clearance::footing::Footing;
use crate::memory::bytes_of;
use crate::{Cell, Crossing, Grid, Query};

/// The estimate is worked out for every node, so it knows only this many links by name.
const MOST_BEACONS: usize = 8;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Shortcut {
    pub(super) crossing: Crossing,
    pub(super) cost: u32,
    /// The least that the target may cost from its near end: by taking it, and in any way known.
    taken: u32,
    known: u32,
}

/// Being a copy, it holds still while a search is spread over several ticks.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Shortcuts {
    /// Sorted by near end, and then by cost.
    all: Vec<Shortcut>,
    /// The near ends of links that would beat a straight walk, each with the least cost from there.
    beacons: Vec<(Cell, u32)>,
    /// No way by any other such link costs less.
    ceiling: u32,
}

impl Shortcuts {
    /// Lists the links that are open to the query, and says whether there are any.
    pub(super) fn list(&mut self, grid: &Grid, query: &Query, footing: &Footing, aim: Aim) -> bool {
        self.all.clear();
        let open =
            grid.crossings(query.mover()).filter(|it| footing.fits(it.from) && footing.fits(it.to));
        self.all.extend(open.map(|crossing| {
            let cost = crossing.cost(query.speed()) + query.toll(crossing.to);
            let [known, beyond] =
                [crossing.from, crossing.to].map(|it| aim.estimate.between(it, aim.target));
            Shortcut { crossing, cost, taken: cost + beyond, known }
        }));
        self.all.sort_unstable_by_key(|it| (it.crossing.from, it.cost, it.crossing.link));
        self.light_beacons(aim.estimate);
        !self.all.is_empty()
    }

    /// Dijkstra's search back from the target, over the links alone, as if there were no walls.
    fn light_beacons(&mut self, estimate: Estimate) {
        self.beacons.clear();
        loop {
            let best = self.all.iter().filter(|it| it.taken < it.known).min_by_key(|it| it.taken);
            self.ceiling = best.map_or(u32::MAX, |it| it.taken);
            let Some(best) = best.filter(|_| self.beacons.len() < MOST_BEACONS) else { return };
            let (beacon, cost) = (best.crossing.from, best.taken);
            self.beacons.push((beacon, cost));
            for it in &mut self.all {
                it.known = it.known.min(cost + estimate.between(it.crossing.from, beacon));
                it.taken = it.taken.min(cost + it.cost + estimate.between(it.crossing.to, beacon));
            }
        }
    }

    /// No step or link lowers it by more than it costs.
    #[inline]
    pub(super) fn estimate(&self, aim: &Aim, cell: Cell) -> u32 {
        let by_beacons =
            self.beacons.iter().map(|&(at, cost)| cost + aim.estimate.between(cell, at));
        by_beacons.fold(self.ceiling.min(aim.estimate.between(cell, aim.target)), u32::min)
    }

    /// Those that begin at the cell, the cheapest first.
    #[inline]
    pub(super) fn leaving(&self, cell: Cell) -> impl Iterator<Item = &Shortcut> {
        let later = &self.all[self.all.partition_point(|it| it.crossing.from < cell)..];
        later.iter().take_while(move |it| it.crossing.from == cell)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        bytes_of(&self.all) + bytes_of(&self.beacons)
    }
}
