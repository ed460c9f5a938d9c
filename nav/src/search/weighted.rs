//! A*, for ground whose cost varies.

use super::aim::{Aim, Halt};
use super::buckets::Buckets;
use super::nodes::{Node, Nodes, close, index_of};
use crate::bit_rows::ones;
use crate::step::cost_between;
use crate::step_map::Steps;
use crate::{Cell, Counters, Direction, Mover, Query};

pub(super) struct WeightedSearch<'a> {
    pub(super) query: &'a Query,
    pub(super) aim: Aim,
    pub(super) steps: &'a Steps,
    pub(super) weights: &'a [u16],
    /// The greatest of the weights.
    pub(super) dearest: u16,
    pub(super) nodes: &'a mut Nodes,
    pub(super) open: &'a mut Buckets,
}

impl WeightedSearch<'_> {
    pub(super) fn begin(&mut self, start: Cell) {
        let step = cost_between(Direction::SouthEast, self.dearest, self.dearest);
        self.open.reset(
            step + self.query.toll_over(self.aim.window.grown(Mover::MAX_WIDTH as i32))
                + self.aim.estimate.diagonal,
        );
        self.open.push(0, start.packed());
        self.nodes.begin(start);
    }

    /// Expands nodes, on cells that are `allowed`, until the budget is spent.
    pub(super) fn run(
        &mut self,
        allowed: impl Fn(Cell) -> bool,
        budget: &mut u64,
        counters: &mut Counters,
    ) -> Halt {
        let (stride, mask) = (self.nodes.stride, self.query.directions.mask());
        let ground =
            Ground { steps: self.steps, weights: self.weights, stride, mask, aim: self.aim };
        let (cells, query) = (&mut self.nodes.cells[..], self.query);
        let (before, queued) = (*budget, self.open.len());
        let (halt, popped) = if query.has_spots() {
            ground.search(cells, self.open, budget, |cell| allowed(cell).then(|| query.toll(cell)))
        } else {
            ground.search(cells, self.open, budget, |cell| allowed(cell).then_some(0))
        };
        counters.nodes += before - *budget;
        counters.queue_operations += 2 * popped + self.open.len() - queued;
        halt
    }
}

/// What the inner loop reads, by value, so that its writes do not force it all to be read again.
#[derive(Clone, Copy)]
struct Ground<'a> {
    steps: &'a Steps,
    weights: &'a [u16],
    stride: usize,
    mask: u8,
    aim: Aim,
}

impl Ground<'_> {
    /// `toll` is the extra cost of entering a cell, if it may be entered. Also counts the pops.
    #[inline(never)]
    fn search(
        self,
        cells: &mut [u64],
        open: &mut Buckets,
        budget: &mut u64,
        toll: impl Fn(Cell) -> Option<u32>,
    ) -> (Halt, u64) {
        let Aim { target, estimate, .. } = self.aim;
        let mut popped = 0;
        while *budget > 0 {
            let Some(cell) = open.pop().map(Cell::unpacked) else {
                return (Halt::Exhausted, popped);
            };
            popped += 1;
            let index = index_of(cell, self.stride);
            let Some(node) = close(&mut cells[index]) else { continue };
            *budget -= 1;
            let (costs, better) = self.weigh(cells, index, node);
            let here = estimate.between(cell, target);
            for i in
                ones(u64::from(better & self.steps.from(cell) & self.mask)).map(|i| i as usize & 7)
            {
                let next = cell.step(Direction::ALL[i]);
                let Some(toll) = toll(next) else { continue };
                let (reached, recorded) = (
                    node.then(Direction::ALL[i], costs[i] + toll),
                    &mut cells[index_of(next, self.stride)],
                );
                if toll == 0 || reached.beats(*recorded) {
                    *recorded = reached.0;
                    open.push(
                        costs[i] + toll + estimate.between(next, target) - here,
                        next.packed(),
                    );
                }
            }
            // The target is expanded too, so that a flood can go on to another.
            if cell == target {
                return (Halt::Found, popped);
            }
        }
        (Halt::OutOfBudget, popped)
    }

    /// The cost of each step, and a bit for each that beats what is recorded. It has no branch,
    /// since which of them improve is hard to predict.
    #[inline(always)]
    fn weigh(&self, cells: &[u64], index: usize, node: Node) -> ([u32; 8], u8) {
        let recorded = around(cells, index, self.stride);
        let weights = around(self.weights, index, self.stride);
        let (mut costs, mut better) = ([0; 8], 0);
        for direction in Direction::ALL.into_iter().rev() {
            let i = direction.index();
            costs[i] = cost_between(direction, self.weights[index], weights[i]);
            better = 2 * better + u32::from(node.then(direction, costs[i]).beats(recorded[i]));
        }
        (costs, better as u8)
    }
}

/// The eight neighbours, in the order of [`Direction::ALL`].
#[inline(always)]
fn around<T: Copy>(cells: &[T], index: usize, stride: usize) -> [T; 8] {
    let block = &cells[index - stride - 1..];
    let (below, level, above) = (&block[2 * stride..][..3], &block[stride..][..3], &block[..3]);
    [level[2], below[2], below[1], below[0], level[0], above[0], above[1], above[2]]
}

/// The cells from `end` back to the start.
pub(super) fn way_back(nodes: &Nodes, end: Cell) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(end), |&cell| Some(cell.step(nodes.at(cell).arrival()?.opposite())))
}
