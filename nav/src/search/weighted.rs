//! A*, for ground whose cost varies.

use super::aim::{Aim, Halt};
use super::buckets::Buckets;
use super::nodes::{Node, Nodes};
use super::route::extend_turns;
use crate::bit_rows::ones;
use crate::step::cost_between;
use crate::step_map::Steps;
use crate::{Cell, Counters, Direction, Query};

pub(super) struct WeightedSearch<'a> {
    pub(super) query: &'a Query,
    pub(super) aim: Aim,
    pub(super) steps: &'a Steps,
    pub(super) weights: &'a [u16],
    pub(super) nodes: &'a mut Nodes,
    pub(super) open: &'a mut Buckets,
}

impl WeightedSearch<'_> {
    /// Expands nodes, on cells that are `allowed`, until the budget is spent.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        allowed: impl Fn(Cell) -> bool,
        budget: &mut u64,
        counters: &mut Counters,
    ) -> Halt {
        let (mut left, mut operations) = (*budget, 0);
        let halt = loop {
            if left == 0 {
                break Halt::OutOfBudget;
            }
            let Some(cell) = self.open.pop().map(Cell::unpacked) else { break Halt::Exhausted };
            operations += 1;
            let index = self.nodes.index(cell);
            let Some(node) = self.nodes.close(index) else { continue };
            left -= 1;
            if cell == self.aim.target {
                break Halt::Found;
            }
            operations += self.expand(cell, index, node, &allowed);
        };
        counters.nodes += *budget - left;
        counters.queue_operations += operations;
        *budget = left;
        halt
    }

    /// Returns how many nodes it pushed.
    #[inline(always)]
    fn expand(
        &mut self,
        cell: Cell,
        index: usize,
        node: Node,
        allowed: impl Fn(Cell) -> bool,
    ) -> u64 {
        let stride = self.nodes.stride;
        let recorded = around(&self.nodes.cells, index, stride);
        let weights = around(self.weights, index, stride);
        // All eight are weighed without a branch, since which of them improve is hard to predict.
        let (mut costs, mut better) = ([0; 8], 0);
        for direction in Direction::ALL {
            let i = direction.index();
            costs[i] = cost_between(direction, self.weights[index], weights[i]);
            better |= u8::from(node.then(direction, costs[i]).beats(recorded[i])) << i;
        }
        better &= self.steps.from(cell) & self.query.directions.mask();

        let Aim { target, estimate, .. } = self.aim;
        let (here, mut pushed) = (estimate.between(cell, target), 0);
        for i in ones(u64::from(better)).map(|i| i as usize & 7) {
            let (direction, mut cost) = (Direction::ALL[i], costs[i]);
            let next = cell.step(direction);
            if self.query.has_spots() {
                cost += self.query.toll(next);
                if !node.then(direction, cost).beats(recorded[i]) {
                    continue;
                }
            }
            if allowed(next) {
                let index = self.nodes.index(next);
                self.nodes.cells[index] = node.then(direction, cost).0;
                self.open.push(cost + estimate.between(next, target) - here, next.packed());
                pushed += 1;
            }
        }
        pushed
    }
}

/// The eight neighbours, in the order of [`Direction::ALL`].
#[inline(always)]
fn around<T: Copy>(cells: &[T], index: usize, stride: usize) -> [T; 8] {
    let row = |middle: usize| &cells[middle - 1..middle + 2];
    let (above, level, below) = (row(index - stride), row(index), row(index + stride));
    [level[2], below[2], below[1], below[0], level[0], above[0], above[1], above[2]]
}

/// Lists the turns from `end` back to the start.
pub(super) fn trace_back(nodes: &Nodes, end: Cell, turns: &mut Vec<Cell>) {
    let before = |&cell: &Cell| Some(cell.step(nodes.at(cell).arrival()?.opposite()));
    std::iter::successors(Some(end), before).for_each(|cell| extend_turns(turns, cell));
}
