//! Dijkstra's algorithm, run backwards from the goals.

use breachwork_nav::{Cell, Direction};

use crate::layer::{Layer, NOWHERE, Packed, UNREACHED, through};
use crate::queue::Queue;
use crate::{FieldCounters, StepCost};

/// A budget of cells, and the counters that its spending goes into.
pub(crate) struct Meter<'a> {
    pub(crate) budget: &'a mut u32,
    pub(crate) counters: &'a mut FieldCounters,
}

impl Meter<'_> {
    /// Pays for one cell, if the budget allows.
    pub(crate) fn pay(&mut self) -> bool {
        let able = *self.budget > 0;
        self.spend(u32::from(able));
        able
    }

    fn spend(&mut self, cells: u32) {
        *self.budget -= cells;
        self.counters.settled += u64::from(cells);
    }
}

/// Wipes the layer, and queues its goals.
pub(crate) fn start(layer: &mut Layer, queue: &mut Queue, counters: &mut FieldCounters) {
    layer.costs.fill(UNREACHED);
    layer.ways.fill(NOWHERE);
    queue.clear();
    for goal in &layer.goals {
        let index = layer.index(goal.cell);
        layer.costs[index] = goal.cost;
        queue.seed(goal.cost, Packed::new(goal.cell));
    }
    counters.queue_operations += layer.goals.len() as u64;
}

/// Settles up to `most` cells, and says whether the queue ran dry. `note` hears of each cell's
/// index just before it is written.
pub(crate) fn run(
    layer: &mut Layer,
    queue: &mut Queue,
    costs: &impl StepCost,
    meter: &mut Meter,
    most: u32,
    mut note: impl FnMut(&Layer, usize),
) -> bool {
    queue.fit(costs.least_step());
    let allowed = most.min(*meter.budget);
    let (mut settled, mut operations) = (0, 0);
    while settled < allowed {
        let Some((cost, packed)) = queue.pop() else { break };
        operations += 1;
        let cell = packed.cell();
        if layer.costs[layer.index(cell)] != cost {
            continue;
        }
        settled += 1;
        let (offers, mut improved) = offers(layer, costs, cell, cost);
        while improved != 0 {
            let side = Direction::ALL[improved.trailing_zeros() as usize % 8];
            improved &= improved - 1;
            let (neighbour, offer) = (cell.step(side), offers[side.index()]);
            let index = layer.index(neighbour);
            note(layer, index);
            layer.costs[index] = offer;
            layer.ways[index] = side.opposite().index() as u8;
            queue.push(offer, Packed::new(neighbour));
            operations += 1;
        }
    }
    meter.spend(settled);
    meter.counters.queue_operations += operations;
    queue.is_empty()
}

/// What each neighbour would cost by way of `cell`, and a bit for each that it would improve.
#[inline]
fn offers(layer: &Layer, costs: &impl StepCost, cell: Cell, cost: u32) -> ([u32; 8], u32) {
    let (steps, known) = if layer.surrounds(cell) {
        let (index, width) = (layer.index(cell), layer.width as usize);
        let row = |middle: usize| &layer.costs[middle - 1..middle + 2];
        let (up, level, down) = (row(index - width), row(index), row(index + width));
        let known = [level[2], down[2], down[1], down[0], level[0], up[0], up[1], up[2]];
        (costs.steps_into(cell), known)
    } else {
        (layer.steps_into(costs, cell), Direction::ALL.map(|side| layer.cost(cell.step(side))))
    };
    let offers = steps.map(|step| through(cost, step));
    let improved = (0..8).fold(0, |bits, i| bits | u32::from(offers[i] < known[i]) << i);
    (offers, improved)
}
