//! Repair: correcting only the cells whose cost an edit has changed.
//!
//! First each cell near an edit is checked. One whose step has become dearer turns to a neighbour
//! that is as good, as most can on open ground. Failing that it loses its cost, and the cells that
//! led to it are checked in turn. Then all of them take the best that their neighbours offer, and a
//! flood spreads the gains.

use breachwork_nav::{Bounds, Cell, Direction};

use super::growth;
use super::layer::Layer;
use super::meter::Meter;
use super::queue::{Packed, Queue};
use super::tile::{HOP, NOWHERE, UNREACHED, through};
use crate::StepCost;
use crate::tiles::{place, tile_of};

/// A mend may touch one cell in this many of those in the layer. That keeps its lists within a
/// field's memory, and it visits a cell three times, so a much larger one would be slower than a
/// rebuild.
const LAYER_SHARE: usize = 10;

/// On a small map the lists are too short to matter.
const LEAST_LIMIT: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Done,
    OutOfBudget,
    TooLarge,
}

/// What is known of the layer that is mended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Premises {
    /// Steps may be priced only in the tiles that have been surveyed.
    pub(crate) is_fenced: bool,
    /// It was flooded to the end, at one set of prices. Otherwise a ray may have passed a neighbour
    /// by, trusting to a way that the edit has shut, so each suspect is expanded again.
    pub(crate) is_finished: bool,
}

/// What a cell held before it was written: itself and its way in one word, and its cost.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Before(u32, u32);

impl Before {
    const WAY_BITS: u32 = 4;

    fn restore(self, layer: &mut Layer) {
        let cell = Packed(self.0 >> Self::WAY_BITS).cell();
        let way = (self.0 % (1 << Self::WAY_BITS)) as u8;
        layer.tiles.make(tile_of(cell)).write(place(cell), self.1, way);
    }
}

/// A repair in progress, which can be paused or undone.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Mend {
    pub(crate) queue: Queue,
    premises: Premises,
    limit: u32,
    /// The first `edited` lie near an edit; the rest led to a cell that lost its cost.
    suspects: Vec<Packed>,
    edited: usize,
    checked: usize,
    seeded: usize,
    journal: Vec<Before>,
}

impl Mend {
    pub(crate) fn start(
        &mut self,
        layer: &mut Layer,
        premises: Premises,
        changed: impl Iterator<Item = Bounds>,
    ) {
        self.queue.clear();
        self.journal.clear();
        self.suspects.clear();
        let cells = match premises.is_fenced {
            true => (layer.area() as usize).min(layer.cells()),
            false => layer.area() as usize,
        };
        (self.premises, self.limit) = (premises, (cells / LAYER_SHARE).max(LEAST_LIMIT) as u32);
        // A step into a changed cell starts next to it.
        for area in changed.filter(|area| !area.is_empty()).map(|area| area.grown(1)) {
            if layer.make_odd(area) || !premises.is_fenced {
                let room = self.limit as usize + 1 - self.suspects.len();
                let cells = area.intersection(layer.bounds()).cells().take(room);
                cells.for_each(|cell| growth::push(&mut self.suspects, Packed::new(cell)));
            }
        }
        (self.edited, self.checked, self.seeded) = (self.suspects.len(), 0, 0);
    }

    pub(crate) fn run(
        &mut self,
        layer: &mut Layer,
        costs: &impl StepCost,
        meter: &mut Meter,
    ) -> Progress {
        self.queue.fit(costs.least_step());
        while self.suspects.len().max(self.journal.len()) <= self.limit as usize {
            if let Some(suspect) = self.suspects.get(self.checked).map(|it| it.cell()) {
                if !meter.pay() {
                    return Progress::OutOfBudget;
                }
                self.check(layer, costs, suspect);
                self.checked += 1;
            } else if let Some(suspect) = self.suspects.get(self.seeded).map(|it| it.cell()) {
                let is_lost = layer.cost(suspect).is_none();
                if self.seeded < self.edited || is_lost || !self.premises.is_finished {
                    if !meter.pay() {
                        return Progress::OutOfBudget;
                    }
                    let pushed = self.seed(layer, costs, suspect);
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

    /// Whether it has changed any cell.
    pub(crate) fn has_written(&self) -> bool {
        !self.journal.is_empty()
    }

    pub(crate) fn undo(&mut self, layer: &mut Layer) {
        self.journal.drain(..).rev().for_each(|before| before.restore(layer));
    }

    /// Whether the steps into this cell may be priced.
    fn may_enter(&self, layer: &Layer, cell: Cell) -> bool {
        !self.premises.is_fenced || layer.is_surveyed(cell)
    }

    /// Takes away the cell's cost unless a neighbour still bears it out.
    fn check(&mut self, layer: &mut Layer, costs: &impl StepCost, cell: Cell) {
        let cost = layer.raw_cost(cell);
        let is_cheaper = |to| layer.raw_cost(to) < cost && self.may_enter(layer, to);
        let is_borne_out = match layer.direction(cell) {
            Some(way) => layer.cost_by(costs, cell, way) <= cost,
            None if layer.hops(cell) => {
                layer.best_hop(costs, cell, is_cheaper).is_some_and(|(offer, _)| offer <= cost)
            }
            None => true,
        };
        if is_borne_out {
            return;
        }
        // A neighbour of equal cost might lead back here.
        let as_good = |&side: &Direction| {
            is_cheaper(cell.step(side)) && layer.cost_by(costs, cell, side) <= cost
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
        costs.hops_into(cell, &mut |from, _| {
            if layer.hops(from) {
                growth::push(&mut self.suspects, Packed::new(from));
            }
        });
    }

    /// Queues the cell if a neighbour or a goal offers less than it costs now.
    fn seed(&mut self, layer: &mut Layer, costs: &impl StepCost, cell: Cell) -> bool {
        let known = layer.raw_cost(cell);
        let mut best = (if known == UNREACHED { layer.goal_cost(cell) } else { known }, NOWHERE);
        for side in Direction::ALL {
            if layer.raw_cost(cell.step(side)) < best.0 && self.may_enter(layer, cell.step(side)) {
                let offer = layer.cost_by(costs, cell, side);
                if offer < best.0 {
                    best = (offer, side.index() as u8);
                }
            }
        }
        let hop = layer.best_hop(costs, cell, |to| self.may_enter(layer, to));
        best = hop.filter(|&(offer, _)| offer < best.0).map_or(best, |(offer, _)| (offer, HOP));
        if best.0 < known {
            self.write(layer, cell, best.0, best.1);
        }
        // The far end of a new hop may lie where the search has never been.
        let mut owes_offers = !self.premises.is_finished;
        costs.hops_into(cell, &mut |_, _| owes_offers = true);
        let is_queued = best.0 < known || known != UNREACHED && owes_offers;
        if is_queued {
            self.queue.seed(best.0, Packed::new(cell));
        }
        is_queued
    }

    /// Takes one cell from the queue, and lowers the neighbours that it can.
    fn spread(&mut self, layer: &mut Layer, costs: &impl StepCost, meter: &mut Meter) {
        let Some((cost, cell)) = self.queue.pop().map(|(cost, it)| (cost, it.cell())) else {
            return;
        };
        meter.counters.queue_operations += 1;
        if layer.raw_cost(cell) != cost {
            return;
        }
        if !self.may_enter(layer, cell) {
            return layer.park(cell);
        }
        meter.pay();
        let steps = layer.steps_into(costs, cell);
        let mut offer = |from: Cell, step: u32, way: u8| {
            let offer = through(cost, step);
            if offer < layer.raw_cost(from) && layer.contains(from) {
                self.write(layer, from, offer, way);
                self.queue.push(offer, Packed::new(from));
                meter.counters.queue_operations += 1;
            }
        };
        for (side, step) in Direction::ALL.into_iter().zip(steps) {
            offer(cell.step(side), step, side.opposite().index() as u8);
        }
        costs.hops_into(cell, &mut |from, step| offer(from, step, HOP));
    }

    fn write(&mut self, layer: &mut Layer, cell: Cell, cost: u32, way: u8) {
        let (tile, place) = (layer.tiles.make(tile_of(cell)), place(cell));
        let word = Packed::new(cell).0 << Before::WAY_BITS | u32::from(tile.way(place));
        growth::push(&mut self.journal, Before(word, tile.cost(place)));
        tile.write(place, cost, way);
    }

    /// Its journal is left out: that of a mend which is saved is never undone.
    pub(crate) fn is_sound(&self, map: Bounds) -> bool {
        self.queue.is_sound(|cell| map.contains(cell))
            && self.suspects.iter().all(|it| map.contains(it.cell()))
    }
}
