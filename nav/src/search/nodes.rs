//! What a search knows of each cell.

use crate::memory::{bytes_of, refill};
use crate::{Cell, Direction, Grid};

/// From the top: the number of the search (16 bits), the complement of the cost (40 bits, enough
/// for the dearest terrain on every cell of the largest map), and how the cell was reached.
///
/// A later search or a lower cost makes a greater number, so one comparison tells whether a way is
/// better than what is recorded, and nothing is cleared between searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node(pub(super) u64);

const COST_SHIFT: u32 = 8;
const COST_MASK: u64 = (1 << 40) - 1;
const STAMP_SHIFT: u32 = 48;
const LINKED: u64 = 1 << 5;
const CLOSED: u64 = 1 << 4;
const START: u64 = 1 << 3;
const FLAGS: u64 = 0xff;

impl Node {
    #[inline(always)]
    pub(super) fn cost(self) -> u64 {
        !self.0 >> COST_SHIFT & COST_MASK
    }

    /// The direction of the last step, unless this is the start or was reached by a link.
    #[inline(always)]
    pub(super) fn arrival(self) -> Option<Direction> {
        (self.0 & START == 0).then(|| Direction::ALL[self.0 as usize & 7])
    }

    /// The node that is reached from this one for `cost` more, by a last step in `direction`.
    #[inline(always)]
    pub(super) fn then(self, direction: Direction, cost: u32) -> Self {
        Self((self.0 & !FLAGS).wrapping_sub(u64::from(cost) << COST_SHIFT) | direction as u64)
    }

    /// The node that is reached from this one by a link. Like the start, it may be left any way.
    pub(super) fn then_link(self, cost: u32) -> Self {
        Self(self.then(Direction::East, cost).0 | START | LINKED)
    }

    pub(super) fn is_by_link(self) -> bool {
        self.0 & LINKED != 0
    }

    #[inline(always)]
    pub(super) fn beats(self, recorded: u64) -> bool {
        self.0 & !FLAGS > recorded
    }
}

/// The map's cells with a border of one, so that every cell has eight neighbours to read.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Nodes {
    pub(super) stride: usize,
    stamp: u16,
    pub(super) cells: Vec<u64>,
}

impl Nodes {
    pub(super) fn fit(&mut self, grid: &Grid) {
        self.stride = grid.width() as usize + 2;
        let count = self.stride * (grid.height() as usize + 2);
        if self.cells.len() != count {
            refill(&mut self.cells, count);
        }
    }

    /// Forgets the last search, and records the start of the next.
    pub(super) fn begin(&mut self, start: Cell) {
        if self.stamp == u16::MAX {
            self.cells.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
        let index = self.index(start);
        self.cells[index] = u64::from(self.stamp) << STAMP_SHIFT | COST_MASK << COST_SHIFT | START;
    }

    #[inline(always)]
    pub(super) fn index(&self, cell: Cell) -> usize {
        index_of(cell, self.stride)
    }

    pub(super) fn at(&self, cell: Cell) -> Node {
        Node(self.cells[self.index(cell)])
    }

    /// Whether this search has expanded the cell.
    pub(super) fn is_closed(&self, cell: Cell) -> bool {
        let Node(bits) = self.at(cell);
        bits >> STAMP_SHIFT == u64::from(self.stamp) && bits & CLOSED != 0
    }

    pub(super) fn heap_bytes(&self) -> usize {
        bytes_of(&self.cells)
    }
}

#[inline(always)]
pub(super) fn index_of(cell: Cell, stride: usize) -> usize {
    (cell.y + 1) as usize * stride + (cell.x + 1) as usize
}

/// Marks a node as expanded. `None` if it was already: the open list's entry for it was stale.
#[inline(always)]
pub(super) fn close(recorded: &mut u64) -> Option<Node> {
    let node = *recorded;
    *recorded |= CLOSED;
    (node & CLOSED == 0).then_some(Node(node))
}

/// The eight neighbours, in the order of [`Direction::ALL`].
#[inline(always)]
pub(super) fn around<T: Copy>(cells: &[T], index: usize, stride: usize) -> [T; 8] {
    let block = &cells[index - stride - 1..];
    let (below, level, above) = (&block[2 * stride..][..3], &block[stride..][..3], &block[..3]);
    [level[2], below[2], below[1], below[0], level[0], above[0], above[1], above[2]]
}
