//! The part of the map that the exact search is held to.

use super::SIDE;
use super::regions::region_of;
use crate::clearance::bit_rows::ones;
use crate::memory::{bytes_of, refill};
use crate::{Bounds, Cell, Grid};

/// A link's way is known to square blocks of this many cells a side.
const BLOCK: i32 = 8;

/// A corridor is made of tiles of this side, and is one tile wider than its blocks all round.
/// Twice that finds routes hardly shorter, in a third more time.
const TILE: i32 = BLOCK / 2;

/// The blocks along one side of a region and its two neighbours.
const SPAN: i32 = 3 * SIDE / BLOCK;

/// Has a border of tiles, so that widening needs no test for the edge.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::search) struct Corridor {
    stride: i32,
    tiles: Vec<bool>,
}

impl Corridor {
    /// The bit for the block of `cell`, among those of the regions round `origin`.
    pub(super) fn bit(origin: Cell, cell: Cell) -> u64 {
        let first = first_block(origin);
        1 << ((cell.y / BLOCK - first.y) * SPAN + cell.x / BLOCK - first.x)
    }

    pub(super) fn reset(&mut self, grid: &Grid) {
        let Cell { x, y } = grid.bounds().max;
        self.stride = x / TILE + 4;
        refill(&mut self.tiles, (self.stride * (y / TILE + 4)) as usize);
    }

    /// Adds the blocks of a link, and a margin as room to straighten the route in.
    pub(super) fn add(&mut self, origin: Cell, blocks: u64) {
        for bit in ones(blocks).map(|bit| bit as i32) {
            let block = first_block(origin).offset(bit % SPAN, bit / SPAN);
            let first = Cell::new(2 * block.x, 2 * block.y);
            for tile in Bounds::new(first, first.offset(1, 1)).grown(1).cells() {
                let index = self.index(tile.x, tile.y);
                self.tiles[index] = true;
            }
        }
    }

    #[inline(always)]
    pub(in crate::search) fn contains(&self, cell: Cell) -> bool {
        self.tiles[self.index(cell.x >> TILE.ilog2(), cell.y >> TILE.ilog2())]
    }

    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        ((y + 1) * self.stride + x + 1) as usize
    }

    pub(super) fn heap_bytes(&self) -> usize {
        bytes_of(&self.tiles)
    }
}

fn first_block(origin: Cell) -> Cell {
    let region = region_of(origin).offset(-1, -1);
    Cell::new(region.x * SIDE / BLOCK, region.y * SIDE / BLOCK)
}
