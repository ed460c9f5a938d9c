//! Repair: correcting only the cells whose cost an edit has changed.
//!
//! First each cell near an edit is checked. One whose step has become dearer turns to a neighbour
//! that is as good, as most can on open ground. Failing that it loses its cost, and the cells that
//! led to it are checked in turn. Then all of them take the best that their neighbours offer, and a
//! flood spreads the gains.

use breachwork_nav::{Bounds, Cell, Direction};

use super::flood::Meter;
use super::growth;
use super::layer::{Layer, NOWHERE, Packed, UNREACHED, through};
use super::queue::Queue;
use crate::StepCost;

/// A mend may touch one cell in this many. That keeps its lists within a field's memory, and it
/// visits a cell three times, so a much larger one would be slower than a rebuild.
const MAP_SHARE: usize = 10;

/// On a small map the lists are too short to matter.
const LEAST_LIMIT: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Done,
    OutOfBudget,
    TooLarge,
}

/// What a cell held before it was written: its index and way in one word, and its cost.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Before(u32, u32);

impl Before {
    const WAY_BITS: u32 = 4;

    fn of(layer: &Layer, index: usize) -> Self {
        Self((index as u32) << Self::WAY_BITS | u32::from(layer.ways[index]), layer.costs[index])
    }

    fn restore(self, layer: &mut Layer) {
        let index = (self.0 >> Self::WAY_BITS) as usize;
        layer.ways[index] = (self.0 % (1 << Self::WAY_BITS)) as u8;
        layer.costs[index] = self.1;
    }
}

/// A repair in progress, which can be paused or undone.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Mend {
    pub(crate) queue: Queue,
    /// The first `edited` lie near an edit; the rest led to a cell that lost its cost.
    suspects: Vec<Packed>,
    edited: usize,
    checked: usize,
    seeded: usize,
    journal: Vec<Before>,
}

impl Mend {
    pub(crate) fn start(&mut self, layer: &Layer, changed: impl Iterator<Item = Bounds>) {
        self.queue.clear();
        self.journal.clear();
        self.suspects.clear();
        // A step into a changed cell starts next to it.
        let areas = changed.filter(|area| !area.is_empty()).map(|area| area.grown(1));
        let cells = areas.flat_map(|area| area.intersection(layer.bounds()).cells());
        for cell in cells.take(limit(layer) + 1) {
            growth::push(&mut self.suspects, Packed::new(cell));
        }
        (self.edited, self.checked, self.seeded) = (self.suspects.len(), 0, 0);
    }

    pub(crate) fn run(
        &mut self,
        layer: &mut Layer,
        costs: &impl StepCost,
        meter: &mut Meter,
    ) -> Progress {
        let limit = limit(layer);
        self.queue.fit(costs.least_step());
        while self.suspects.len().max(self.journal.len()) <= limit {
            if let Some(suspect) = self.suspects.get(self.checked) {
                if !meter.pay() {
                    return Progress::OutOfBudget;
                }
                self.check(layer, costs, suspect.cell());
                self.checked += 1;
            } else if let Some(suspect) = self.suspects.get(self.seeded) {
                if self.seeded < self.edited || layer.cost(suspect.cell()) == UNREACHED {
                    if !meter.pay() {
                        return Progress::OutOfBudget;
                    }
                    let pushed = self.seed(layer, costs, suspect.cell());
                    meter.counters.queue_operations += u64::from(pushed);
                }
                self.seeded += 1;
            } else if self.queue.is_empty() {
                return Progress::Done;
            } else if *meter.budget == 0 {
                return Progress::OutOfBudget;
            } else {
                self.spread(layer, costs, meter);
            }
        }
        Progress::TooLarge
    }

    pub(crate) fn undo(&mut self, layer: &mut Layer) {
        self.journal.drain(..).rev().for_each(|before| before.restore(layer));
    }

    /// Takes away the cell's cost unless a neighbour still bears it out.
    fn check(&mut self, layer: &mut Layer, costs: &impl StepCost, cell: Cell) {
        let Some(way) = layer.direction(cell) else { return };
        let cost = layer.cost(cell);
        if layer.cost_by(costs, cell, way) <= cost {
            return;
        }
        // A neighbour of equal cost might lead back here.
        let as_good = |&side: &Direction| {
            layer.cost(cell.step(side)) < cost && layer.cost_by(costs, cell, side) <= cost
        };
        if let Some(side) = Direction::ALL.into_iter().find(as_good) {
            return self.write(layer, cell, cost, side.index() as u8);
        }
        self.write(layer, cell, UNREACHED, NOWHERE);
        for side in Direction::ALL {
            if layer.direction(cell.step(side)) == Some(side.opposite()) {
                growth::push(&mut self.suspects, Packed::new(cell.step(side)));
            }
        }
    }

    /// Queues the cell if a neighbour or a goal offers less than it costs now.
    fn seed(&mut self, layer: &mut Layer, costs: &impl StepCost, cell: Cell) -> bool {
        let known = layer.cost(cell);
        let mut best = (if known == UNREACHED { layer.goal_cost(cell) } else { known }, NOWHERE);
        for side in Direction::ALL {
            if layer.cost(cell.step(side)) < best.0 {
                let offer = layer.cost_by(costs, cell, side);
                if offer < best.0 {
                    best = (offer, side.index() as u8);
                }
            }
        }
        if best.0 < known {
            self.write(layer, cell, best.0, best.1);
            self.queue.seed(best.0, Packed::new(cell));
        }
        best.0 < known
    }

    /// Takes one cell from the queue, and lowers the neighbours that it can.
    fn spread(&mut self, layer: &mut Layer, costs: &impl StepCost, meter: &mut Meter) {
        let Some((cost, packed)) = self.queue.pop() else { return };
        meter.counters.queue_operations += 1;
        if layer.cost(packed.cell()) == cost && meter.pay() {
            let cell = packed.cell();
            for (side, step) in Direction::ALL.into_iter().zip(layer.steps_into(costs, cell)) {
                let (neighbour, offer) = (cell.step(side), through(cost, step));
                if offer < layer.cost(neighbour) {
                    self.write(layer, neighbour, offer, side.opposite().index() as u8);
                    self.queue.push(offer, Packed::new(neighbour));
                    meter.counters.queue_operations += 1;
                }
            }
        }
    }

    fn write(&mut self, layer: &mut Layer, cell: Cell, cost: u32, way: u8) {
        let index = layer.index(cell);
        growth::push(&mut self.journal, Before::of(layer, index));
        (layer.costs[index], layer.ways[index]) = (cost, way);
    }
}

fn limit(layer: &Layer) -> usize {
    (layer.area() as usize / MAP_SHARE).max(LEAST_LIMIT)
}
