//! Dijkstra's algorithm, run backwards from the goals.

use super::batch::Batch;
use super::layer::{Layer, NOWHERE, Packed, UNREACHED};
use super::queue::Queue;
use super::rays;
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

/// [`run`] for a layer that has just been started, which is faster if it need not stop halfway.
pub(crate) fn run_from_start(
    layer: &mut Layer,
    queue: &mut Queue,
    costs: &impl StepCost,
    meter: &mut Meter,
) -> bool {
    let plain = costs.as_walking().and_then(|walking| walking.plain_steps(layer.bounds()));
    if let Some(steps) = plain.filter(|_| *meter.budget >= layer.area()) {
        if let Some(reached) = rays::cast(layer, queue, steps, meter.counters) {
            meter.spend(reached.min(layer.area()));
            return true;
        }
        start(layer, queue, meter.counters);
    }
    run(layer, queue, costs, meter)
}

/// Settles cells while the budget lasts, and says whether the queue ran dry.
pub(crate) fn run(
    layer: &mut Layer,
    queue: &mut Queue,
    costs: &impl StepCost,
    meter: &mut Meter,
) -> bool {
    queue.fit(costs.least_step());
    let mut batch = Batch::new();
    while *meter.budget > 0 && !queue.is_empty() {
        let popped = batch.take(layer, queue, *meter.budget);
        batch.price(layer, costs);
        let pushed = batch.settle(layer, queue);
        meter.spend(batch.len());
        meter.counters.queue_operations += u64::from(popped + pushed);
    }
    queue.is_empty()
}
