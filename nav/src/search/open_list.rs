//! The open list for jumps, whose costs are too far apart for buckets.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Cell;
use crate::memory::bytes_of;

/// Gives the least total first, and among those the least estimate.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct OpenList {
    /// The total of the last entry that was popped.
    total: u64,
    /// The successors that kept that total, as estimate and cell, with the least last. Each has a
    /// smaller estimate than its parent, so it comes before all of the heap and need not enter it.
    ready: Vec<u64>,
    /// Total, estimate and cell.
    heap: BinaryHeap<Reverse<u128>>,
}

impl OpenList {
    pub(super) fn reset(&mut self, start: Cell) {
        self.total = 0;
        self.heap.clear();
        self.ready.clear();
        self.ready.push(u64::from(start.packed()));
    }

    #[inline(always)]
    pub(super) fn push(&mut self, total: u64, estimate: u32, cell: Cell) {
        let tie = u64::from(estimate) << 32 | u64::from(cell.packed());
        if total == self.total {
            let place = self.ready.iter().rposition(|&other| other > tie).map_or(0, |it| it + 1);
            self.ready.insert(place, tie);
        } else {
            self.heap.push(Reverse(u128::from(total) << 64 | u128::from(tie)));
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Cell> {
        let tie = self.ready.pop().or_else(|| {
            let Reverse(entry) = self.heap.pop()?;
            self.total = (entry >> 64) as u64;
            Some(entry as u64)
        })?;
        Some(Cell::unpacked(tie as u32))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        bytes_of(&self.ready) + self.heap.capacity() * size_of::<u128>()
    }
}
