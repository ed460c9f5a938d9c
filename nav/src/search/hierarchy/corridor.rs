//! The part of the map that the exact search is held to.

use super::SIDE;
use super::regions::region_of;
use crate::bit_rows::ones;
use crate::memory::{bytes_of, refill};
use crate::{Bounds, Cell, Grid};

/// A corridor is made of square blocks of this many cells a side.
const BLOCK: i32 = 8;

/// The blocks along one side of a region and its two neighbours.
const SPAN: i32 = 3 * SIDE / BLOCK;

/// Has a border of one block, so that widening needs no test for the edge.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::search) struct Corridor {
    stride: i32,
    blocks: Vec<bool>,
}

impl Corridor {
    /// The bit for the block of `cell`, among those of the regions round `origin`.
    pub(super) fn bit(origin: Cell, cell: Cell) -> u64 {
        let first = first_block(origin);
        1 << ((cell.y / BLOCK - first.y) * SPAN + cell.x / BLOCK - first.x)
    }

    pub(super) fn reset(&mut self, grid: &Grid) {
        let Cell { x, y } = grid.bounds().max;
        self.stride = x / BLOCK + 3;
        refill(&mut self.blocks, (self.stride * (y / BLOCK + 3)) as usize);
    }

    /// Adds the blocks of a link, and their neighbours as room to straighten the route in.
    pub(super) fn add(&mut self, origin: Cell, blocks: u64) {
        for bit in ones(blocks).map(|bit| bit as i32) {
            for block in
                Bounds::from(first_block(origin).offset(bit % SPAN, bit / SPAN)).grown(1).cells()
            {
                let index = self.index(block.x, block.y);
                self.blocks[index] = true;
            }
        }
    }

    #[inline(always)]
    pub(in crate::search) fn contains(&self, cell: Cell) -> bool {
        self.blocks[self.index(cell.x >> BLOCK.ilog2(), cell.y >> BLOCK.ilog2())]
    }

    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        ((y + 1) * self.stride + x + 1) as usize
    }

    pub(super) fn heap_bytes(&self) -> usize {
        bytes_of(&self.blocks)
    }
}

fn first_block(origin: Cell) -> Cell {
    let region = region_of(origin).offset(-1, -1);
    Cell::new(region.x * SIDE / BLOCK, region.y * SIDE / BLOCK)
}
