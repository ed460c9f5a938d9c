//! The inner loop of a build: cells of one bucket, settled together.
//!
//! Which neighbours a cell will lower is as good as random, and a wrong guess costs the processor
//! more than the cell's whole work. So the work is split into short passes that do not branch on
//! the map. That also lets the cache misses of many cells overlap. The passes are not inlined,
//! so that each has all the registers to itself.

use breachwork_nav::Direction;
use wide::u32x4;

use super::layer::{Layer, Packed, SATURATED};
use super::queue::Queue;
use crate::{IMPASSABLE, StepCost};

/// As many cells as let a byte name any step into one of them.
const SIZE: usize = 32;

pub(crate) struct Batch {
    len: usize,
    cells: [Packed; SIZE],
    costs: [u32; SIZE],
    /// What each neighbour would cost by way of each cell.
    offers: [[u32; 8]; SIZE],
    /// The offers that were taken, as `8 * cell + side`.
    taken: [u8; 8 * SIZE],
}

impl Batch {
    pub(crate) fn new() -> Self {
        let (cells, costs) = ([Packed::default(); SIZE], [0; SIZE]);
        Self { len: 0, cells, costs, offers: [[0; 8]; SIZE], taken: [0; 8 * SIZE] }
    }

    pub(crate) fn len(&self) -> u32 {
        self.len as u32
    }

    /// Pops up to `most` entries, and keeps those that are not stale. Returns the number popped.
    #[inline(never)]
    pub(crate) fn take(&mut self, layer: &Layer, queue: &mut Queue, most: u32) -> u32 {
        let mut len = 0;
        let popped = queue.pop_some(most.min(SIZE as u32), |cost, cell| {
            (self.cells[len % SIZE], self.costs[len % SIZE]) = (cell, cost);
            len += usize::from(layer.costs[layer.index(cell.cell())] == cost);
        });
        self.len = len;
        popped
    }

    #[inline(never)]
    pub(crate) fn price(&mut self, layer: &Layer, costs: &impl StepCost) {
        let cells = self.cells[..self.len].iter().zip(&self.costs);
        for ((cell, &cost), offers) in cells.zip(&mut self.offers) {
            *offers = through_each(cost, layer.steps_into(costs, cell.cell()));
        }
    }

    /// Lowers, turns and queues the neighbours that gain by an offer. Returns how many did.
    #[inline(never)]
    pub(crate) fn settle(&mut self, layer: &mut Layer, queue: &mut Queue) -> u32 {
        let count = self.lower(layer);
        for &offer in &self.taken[..count] {
            let (slot, side) = (usize::from(offer / 8), Direction::ALL[usize::from(offer % 8)]);
            let neighbour = self.cells[slot].step(side);
            let index = layer.index(neighbour.cell());
            layer.ways[index] = side.opposite().index() as u8;
            queue.push(self.offers[slot][side.index()], neighbour);
        }
        count as u32
    }

    #[inline(never)]
    fn lower(&mut self, layer: &mut Layer) -> usize {
        let (stride, mut count) = (layer.stride as usize, 0);
        for (slot, (cell, offers)) in self.cells[..self.len].iter().zip(&self.offers).enumerate() {
            let corner = layer.index(cell.cell()) - stride - 1;
            let mut offer = |known: &mut u32, side: Direction| {
                let offer = offers[side.index()];
                self.taken[count % (8 * SIZE)] = (8 * slot + side.index()) as u8;
                count += usize::from(offer < *known);
                *known = offer.min(*known);
            };
            let above = &mut layer.costs[corner..corner + 3];
            offer(&mut above[0], Direction::NorthWest);
            offer(&mut above[1], Direction::North);
            offer(&mut above[2], Direction::NorthEast);
            let level = &mut layer.costs[corner + stride..corner + stride + 3];
            offer(&mut level[0], Direction::West);
            offer(&mut level[2], Direction::East);
            let below = &mut layer.costs[corner + 2 * stride..corner + 2 * stride + 3];
            offer(&mut below[0], Direction::SouthWest);
            offer(&mut below[1], Direction::South);
            offer(&mut below[2], Direction::SouthEast);
        }
        count
    }
}

/// [`through`](super::layer::through) for eight steps at once.
#[inline]
fn through_each(onward: u32, [a, b, c, d, e, f, g, h]: [u32; 8]) -> [u32; 8] {
    let four = |steps: [u32; 4]| {
        let steps = u32x4::from_array(steps);
        let sums = u32x4::splat(onward) + steps.min(u32x4::splat(SATURATED - onward));
        (sums | steps.simd_eq(u32x4::splat(IMPASSABLE))).to_array()
    };
    let ([a, b, c, d], [e, f, g, h]) = (four([a, b, c, d]), four([e, f, g, h]));
    [a, b, c, d, e, f, g, h]
}
