//! A copy of one locomotion's terrain, laid out as the nodes are.

use super::nodes::{around, index_of};
use crate::map::revision::Version;
use crate::memory::{bytes_of, refill};
use crate::{Grid, Mover};

/// Being a copy, it also holds still while a search is spread over several ticks.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Weights {
    seen: Version,
    stride: usize,
    pub(super) greatest: u16,
    thousandths: Vec<u16>,
    /// A bit for each cell whose eight neighbours have the same terrain as itself.
    even: Vec<u64>,
}

impl Weights {
    pub(super) fn update(&mut self, grid: &Grid, mover: Mover) {
        if !grid.follows(self.seen) {
            self.stride = grid.width() as usize + 2;
            refill(&mut self.thousandths, self.stride * (grid.height() as usize + 2));
            refill(&mut self.even, self.thousandths.len().div_ceil(64));
        }
        for area in grid.areas_edited(self.seen) {
            for cell in area.cells() {
                self.thousandths[index_of(cell, self.stride)] = grid.thousandths(mover, cell);
            }
            area.grown(1).intersection(grid.bounds()).cells().for_each(|cell| {
                let index = index_of(cell, self.stride);
                let even =
                    around(&self.thousandths, index, self.stride) == [self.thousandths[index]; 8];
                let word = &mut self.even[index >> 6];
                *word = *word & !(1 << (index & 63)) | u64::from(even) << (index & 63);
            });
        }
        [_, self.greatest] = grid.terrain_range(mover);
        self.seen = grid.version();
    }

    /// The terrain under the mover's centre, by the index of the node where it stands.
    pub(super) fn under(&self, mover: Mover) -> Underfoot<'_> {
        let shift = mover.width() as usize / 2 * (self.stride + 1);
        Underfoot { thousandths: &self.thousandths[shift..], even: &self.even, shift }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        bytes_of(&self.thousandths) + bytes_of(&self.even)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Underfoot<'a> {
    pub(super) thousandths: &'a [u16],
    even: &'a [u64],
    shift: usize,
}

impl Underfoot<'_> {
    #[inline(always)]
    pub(super) fn is_even(&self, index: usize) -> bool {
        let place = index + self.shift;
        self.even[place >> 6] >> (place & 63) & 1 != 0
    }
}
