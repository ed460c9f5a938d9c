//! The hubs and links that are known so far.

use crate::clearance::footing::Footing;
use crate::map::revision::Version;
use crate::memory::bytes_of;
use crate::{Bounds, Cell, Grid};

/// The side of a region, in cells.
pub(in crate::search) const SIDE: i32 = 16;

/// A region has at most this many hubs. Links run through any cell, so a piece without a hub can
/// still be crossed.
pub(super) const MOST_HUBS: usize = 4;

pub(super) fn region_of(cell: Cell) -> Cell {
    Cell::new(cell.x / SIDE, cell.y / SIDE)
}

/// The cheapest way from a cell to a hub, within the regions round the cell.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Link {
    pub(super) hub: u32,
    pub(super) cost: u32,
    /// What it passes through, for a [`Corridor`](super::corridor::Corridor).
    pub(super) blocks: u64,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Hub {
    pub(super) cell: Cell,
    pub(super) linked: bool,
    pub(super) links: Vec<Link>,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::search) struct Regions {
    seen: Version,
    last: Cell,
    /// How many hubs each region has, if that is known.
    pub(super) counts: Vec<Option<u8>>,
    /// `MOST_HUBS` places for each region.
    pub(super) hubs: Vec<Hub>,
}

impl Regions {
    /// Forgets the hubs of each edited region, and every link that could lead to it or through it.
    pub(in crate::search) fn update(&mut self, grid: &Grid, footing: &Footing) {
        self.last = region_of(grid.bounds().max);
        let count = self.index(self.last) + 1;
        self.counts.resize(count, None);
        self.hubs.resize_with(count * MOST_HUBS, Hub::default);
        for area in grid.areas_edited(self.seen) {
            let Bounds { min, max } = footing.affected(grid, area, 1);
            let edited = Bounds::new(region_of(min), region_of(max));
            for region in self.around(edited).cells() {
                let index = self.index(region);
                self.counts[index].take_if(|_| edited.contains(region));
                self.hubs[index * MOST_HUBS..][..MOST_HUBS]
                    .iter_mut()
                    .for_each(|hub| hub.linked = false);
            }
        }
        self.seen = grid.version();
    }

    /// These regions and their neighbours.
    pub(super) fn around(&self, regions: Bounds) -> Bounds {
        regions.grown(1).intersection(Bounds::new([0, 0], self.last))
    }

    pub(super) fn index(&self, region: Cell) -> usize {
        (region.y * (self.last.x + 1) + region.x) as usize
    }

    pub(in crate::search) fn heap_bytes(&self) -> usize {
        let links: usize = self.hubs.iter().map(|hub| bytes_of(&hub.links)).sum();
        bytes_of(&self.counts) + bytes_of(&self.hubs) + links
    }
}
