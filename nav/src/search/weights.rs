//! A copy of the terrain, laid out as the nodes are.

use crate::memory::{bytes_of, refill};
use crate::revision::Version;
use crate::{Grid, Mover};

/// Being a copy, it also holds still while a search is spread over several ticks.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Weights {
    seen: Version,
    stride: usize,
    pub(super) greatest: u16,
    thousandths: Vec<u16>,
}

impl Weights {
    pub(super) fn update(&mut self, grid: &Grid) {
        if !grid.follows(self.seen) {
            self.stride = grid.width() as usize + 2;
            refill(&mut self.thousandths, self.stride * (grid.height() as usize + 2));
        }
        for cell in grid.areas_edited(self.seen).flat_map(|area| area.cells()) {
            let index = (cell.y as usize + 1) * self.stride + cell.x as usize + 1;
            self.thousandths[index] = grid.thousandths(cell);
        }
        [_, self.greatest] = grid.terrain.range();
        self.seen = grid.version();
    }

    /// The terrain under the mover's centre, by the index of the node where it stands.
    pub(super) fn under(&self, mover: Mover) -> &[u16] {
        &self.thousandths[mover.width() as usize / 2 * (self.stride + 1)..]
    }

    pub(super) fn heap_bytes(&self) -> usize {
        bytes_of(&self.thousandths)
    }
}
