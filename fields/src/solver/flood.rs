//! Dijkstra's algorithm, run backwards from the goals.

use breachwork_nav::{Cell, Direction};
use wide::u32x4;

use super::layer::{Layer, survey};
use super::meter::Meter;
use super::queue::{Packed, Queue};
use super::tile::{HOP, NOWHERE, ODD, SATURATED, UNREACHED, through};
use crate::tiles::{SIDE, place, tile_of};
use crate::{FieldCounters, IMPASSABLE, StepCost};

/// Where a flood may spread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fence {
    /// Anywhere. It surveys each tile that it comes to, and pays once for each cell.
    None,
    /// Anywhere, but it stops at each tile that has not been surveyed.
    Surveyed,
    /// In this tile. The cells that it lowers in others are parked.
    Tile(Cell),
}

/// Why a flood has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Dry,
    OutOfBudget,
    Unsurveyed(Cell),
}

/// Wipes the layer, and queues its goals.
pub(crate) fn start(layer: &mut Layer, queue: &mut Queue, counters: &mut FieldCounters) {
    layer.tiles.wipe(&mut { u32::MAX });
    queue.clear();
    for (index, goal) in (0..).zip(&layer.goals) {
        let tile = layer.tiles.make(tile_of(goal.cell));
        tile.goals = [if tile.goals[1] == 0 { index } else { tile.goals[0] }, index + 1];
        tile.write(place(goal.cell), goal.cost, NOWHERE);
        queue.seed(goal.cost, Packed::new(goal.cell));
    }
    queue.owed = layer.goals.len() as u32;
    counters.queue_operations += layer.goals.len() as u64;
}

/// Expands cells while the budget lasts. One expansion may cast rays over a few thousand cells:
/// what the budget cannot pay for is owed, and paid before any more is done.
pub(crate) fn run(
    layer: &mut Layer,
    queue: &mut Queue,
    costs: &impl StepCost,
    fence: Fence,
    meter: &mut Meter,
) -> Stop {
    queue.fit(costs.least_step());
    let mut flood =
        Flood { layer, queue, costs, fence, horizon: 0, reached: 0, worked: 0, pops: 0 };
    let (mut owed, mut stop) = (flood.queue.owed, Stop::OutOfBudget);
    while owed < *meter.budget {
        let Some((cost, cell)) = flood.queue.pop() else { break };
        if let Some(tile) = flood.expand(cell.cell(), cost) {
            flood.queue.seed(cost, cell);
            stop = Stop::Unsurveyed(tile);
            break;
        }
        let done = if fence == Fence::None { flood.reached } else { flood.worked };
        owed = flood.queue.owed.saturating_add(done);
    }
    meter.counters.queue_operations += 2 * u64::from(flood.pops);
    queue.owed = meter.pay_toward(owed);
    if queue.owed == 0 && queue.is_empty() { Stop::Dry } else { stop }
}

pub(super) struct Flood<'a, C> {
    pub(super) layer: &'a mut Layer,
    pub(super) queue: &'a mut Queue,
    pub(super) costs: &'a C,
    pub(super) fence: Fence,
    /// The cost at which rays pause.
    pub(super) horizon: u32,
    /// Cells that have got their first cost.
    pub(super) reached: u32,
    /// Cells that have been expanded, or passed by a ray.
    pub(super) worked: u32,
    pops: u32,
}

/// How far each neighbour is from a cell that is not on its tile's edge.
const STRIDES: [isize; 8] = {
    const ROW: isize = SIDE as isize;
    [1, ROW + 1, ROW, ROW - 1, -1, -ROW - 1, -ROW, 1 - ROW]
};

impl<C: StepCost> Flood<'_, C> {
    /// Offers the cell to its neighbours, unless it has been lowered since it was queued. Returns
    /// its tile if that must be surveyed first.
    #[inline]
    fn expand(&mut self, cell: Cell, cost: u32) -> Option<Cell> {
        self.pops += 1;
        let (at, place) = (tile_of(cell), place(cell));
        let tile = self.layer.tiles.get_mut(at).filter(|tile| tile.cost(place) == cost)?;
        if !tile.is_surveyed {
            if self.fence != Fence::None {
                return Some(at);
            }
            survey(tile, self.costs, at);
        }
        let (kind, way) = (tile.kind(place), tile.way(place));
        self.worked += 1;
        if kind == ODD || !self.cast(cell, cost, kind, way) {
            self.offer_all(cell, cost);
            let costs = self.costs;
            costs.hops_into(cell, &mut |from, step| self.offer(from, through(cost, step), HOP));
        }
        None
    }

    #[inline]
    fn offer_all(&mut self, cell: Cell, cost: u32) {
        let offers = through_each(cost, self.layer.steps_into(self.costs, cell));
        let is_inside = |at: i32| (1..SIDE - 1).contains(&(at as usize % SIDE));
        if !(is_inside(cell.x) && is_inside(cell.y)) {
            return self.offer_across(cell, &offers);
        }
        let Some(tile) = self.layer.tiles.get_mut(tile_of(cell)) else { return };
        // Which neighbours gain is as good as random, so they are found with no branch.
        let beside = |side: usize| place(cell).wrapping_add_signed(STRIDES[side]);
        let gains = |side: usize| u8::from(offers[side] < tile.cost(beside(side))) << side;
        let mut gainers = (0..8).fold(0, |all, side| all | gains(side));
        while gainers != 0 {
            let side = Direction::ALL[gainers.trailing_zeros() as usize % 8];
            gainers &= gainers - 1;
            let (place, offer) = (beside(side.index()), offers[side.index()]);
            self.reached += u32::from(tile.cost(place) == UNREACHED);
            tile.write(place, offer, side.opposite().index() as u8);
            self.queue.push(offer, Packed::new(cell.step(side)));
        }
    }

    /// The same for a cell with neighbours in other tiles.
    fn offer_across(&mut self, cell: Cell, offers: &[u32; 8]) {
        let mut gainers = 0_u8;
        for side in Direction::ALL {
            let known = self.layer.raw_cost(cell.step(side));
            gainers |= u8::from(offers[side.index()] < known) << side.index();
        }
        while gainers != 0 {
            let side = Direction::ALL[gainers.trailing_zeros() as usize % 8];
            gainers &= gainers - 1;
            self.offer(cell.step(side), offers[side.index()], side.opposite().index() as u8);
        }
    }

    #[inline]
    fn offer(&mut self, cell: Cell, cost: u32, way: u8) {
        if cost != UNREACHED && self.layer.contains(cell) {
            let tile = self.layer.tiles.make(tile_of(cell));
            if cost < tile.cost(place(cell)) {
                self.reached += u32::from(tile.cost(place(cell)) == UNREACHED);
                tile.write(place(cell), cost, way);
                self.hold(cell, cost);
            }
        }
    }

    /// Has a cell that has just been lowered wait for its turn.
    #[inline]
    pub(super) fn hold(&mut self, cell: Cell, cost: u32) {
        match self.fence {
            Fence::Tile(tile) if tile != tile_of(cell) => self.layer.park(cell),
            _ => self.queue.push(cost, Packed::new(cell)),
        }
    }
}

/// [`through`] for eight steps at once.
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
