//! A build for plain floor, where most cells never enter the queue.
//!
//! Of all the equally short ways from a goal, it is enough to follow those that take their diagonal
//! steps first and turn only at corners. Those form rays: straight ones, and diagonal ones that
//! sprout two straight rays at each cell. A ray writes costs until it meets a cell that is no
//! dearer already, and goes through the queue only at a corner or the horizon. (The idea is that of
//! Sturtevant and Rabin's canonical Dijkstra.)

use breachwork_nav::{Cell, DIAGONAL_COST, Direction, STRAIGHT_COST, StepMap};

use super::layer::{Layer, NOWHERE, Packed, UNREACHED};
use super::queue::Queue;
use crate::FieldCounters;

/// Rays pause at each multiple of this cost until the rest have caught up. Otherwise one could
/// cover much of the map, only for the next to write it all again.
const HORIZON: u32 = 1 << 14;

/// Rays do not guard against saturation, so they give up on costs from here on.
const TOO_DEAR: u32 = 1 << 31;

/// The rays that leave a cell, by its way to the goal and its legal steps.
static ONWARD: [[u8; 256]; NOWHERE as usize + 1] = {
    let mut table = [[0; 256]; NOWHERE as usize + 1];
    let mut entry = 0;
    while entry < 256 * table.len() {
        table[entry / 256][entry % 256] = onward(entry / 256, entry as u8);
        entry += 1;
    }
    table
};

const fn onward(way: usize, legal: u8) -> u8 {
    if way == NOWHERE as usize {
        return legal;
    }
    let ahead = Direction::ALL[way].opposite();
    let mut wanted = bit(ahead, 0);
    let mut hand = -1;
    while hand <= 1 {
        if ahead.is_diagonal() {
            wanted |= bit(ahead, hand);
        } else if legal & bit(ahead, 3 * hand) == 0 {
            // The cell behind had no diagonal step to this side, so the ways there turn here.
            wanted |= bit(ahead, hand) | bit(ahead, 2 * hand);
        }
        hand += 2;
    }
    wanted & legal
}

const fn bit(direction: Direction, eighths: i32) -> u8 {
    1 << direction.turned(eighths).index()
}

/// Finishes a layer that has just been started, and returns the number of cells reached. `None`,
/// with the layer half done, if its costs grow too large.
pub(crate) fn cast(
    layer: &mut Layer,
    queue: &mut Queue,
    steps: &StepMap,
    counters: &mut FieldCounters,
) -> Option<u32> {
    queue.fit(STRAIGHT_COST);
    let reached = layer.goals.len() as u32;
    let mut rays = Rays { layer, queue, steps, horizon: 0, reached, operations: 0 };
    while let Some((cost, packed)) = rays.queue.pop() {
        if cost >= TOO_DEAR {
            return None;
        }
        rays.operations += 1;
        rays.leave(packed.cell(), cost);
    }
    counters.queue_operations += rays.operations;
    Some(rays.reached)
}

struct Rays<'a> {
    layer: &'a mut Layer,
    queue: &'a mut Queue,
    steps: &'a StepMap,
    horizon: u32,
    reached: u32,
    operations: u64,
}

impl Rays<'_> {
    /// Casts every ray of a cell from the queue, unless it has been lowered since.
    fn leave(&mut self, cell: Cell, cost: u32) {
        let index = self.layer.index(cell);
        if self.layer.costs[index] != cost {
            return;
        }
        self.horizon = (cost + 1).next_multiple_of(HORIZON);
        let way = self.layer.ways[index];
        let mut rays = ONWARD[usize::from(way)][usize::from(self.steps.steps(cell))];
        while rays != 0 {
            let ahead = Direction::ALL[rays.trailing_zeros() as usize % 8];
            rays &= rays - 1;
            if ahead.is_diagonal() {
                self.diagonal(cell, cost, ahead);
            } else {
                self.straight(cell, cost, ahead);
            }
        }
    }

    fn diagonal(&mut self, mut cell: Cell, mut cost: u32, ahead: Direction) {
        loop {
            (cell, cost) = (cell.step(ahead), cost + DIAGONAL_COST);
            if !self.layer.contains(cell) || cost >= self.layer.cost(cell) {
                return;
            }
            let index = self.layer.index(cell);
            self.reached += u32::from(self.layer.costs[index] == UNREACHED);
            self.layer.costs[index] = cost;
            self.layer.ways[index] = ahead.opposite().index() as u8;
            if cost >= self.horizon {
                return self.pause(cell, cost);
            }
            let legal = self.steps.steps(cell);
            for hand in [-1, 1] {
                if legal & bit(ahead, hand) != 0 {
                    self.straight(cell, cost, ahead.turned(hand));
                }
            }
            if legal & bit(ahead, 0) == 0 {
                return;
            }
        }
    }

    #[inline]
    fn straight(&mut self, mut cell: Cell, mut cost: u32, ahead: Direction) {
        let (way, [dx, dy]) = (ahead.opposite().index(), ahead.offset());
        let (onward, straight_on) = (&ONWARD[way], bit(ahead, 0));
        let (mut index, stride) = (self.layer.index(cell), dy * self.layer.stride as i32 + dx);
        let costs = self.layer.costs.as_mut_slice();
        let ways = &mut self.layer.ways[..costs.len()];
        let (steps, horizon, mut reached) = (self.steps, self.horizon, 0);
        let rays = loop {
            (cell, cost) = (cell.offset(dx, dy), cost + STRAIGHT_COST);
            index = index.wrapping_add_signed(stride as isize);
            let Some(known) = costs.get_mut(index).filter(|known| cost < **known) else { break 0 };
            reached += u32::from(*known == UNREACHED);
            (*known, ways[index]) = (cost, way as u8);
            let rays = onward[usize::from(steps.steps(cell))];
            if rays != straight_on || cost >= horizon {
                break rays;
            }
        };
        self.reached += reached;
        if rays != 0 {
            self.pause(cell, cost);
        }
    }

    fn pause(&mut self, cell: Cell, cost: u32) {
        self.queue.push(cost, Packed::new(cell));
        self.operations += 1;
    }
}
