//! A*, for ground whose cost varies.

use super::aim::{Aim, Halt};
use super::buckets::Buckets;
use super::nodes::{Node, Nodes, around, close, index_of};
use super::weights::Underfoot;
use crate::clearance::bit_rows::ones;
use crate::clearance::step_map::Steps;
use crate::map::step::cost_between;
use crate::{Cell, Counters, Direction, Directions, Mover, Query};

pub(super) struct WeightedSearch<'a> {
    pub(super) query: &'a Query,
    pub(super) aim: Aim,
    pub(super) steps: &'a Steps,
    pub(super) weights: Underfoot<'a>,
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
        let ground = Ground {
            steps: self.steps,
            weights: self.weights,
            stride,
            mask,
            prunes: !self.query.has_spots(),
            aim: self.aim,
        };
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
    weights: Underfoot<'a>,
    stride: usize,
    mask: u8,
    /// Whether equal terrain means equal costs, which spots would spoil.
    prunes: bool,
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
            let here = estimate.between(cell, target);
            let mut relax = |cells: &mut [u64], direction: Direction, cost: u32| {
                let next = cell.step(direction);
                let Some(cost) = toll(next).map(|toll| toll + cost) else { return };
                let (reached, recorded) =
                    (node.then(direction, cost), &mut cells[index_of(next, self.stride)]);
                if reached.beats(*recorded) {
                    *recorded = reached.0;
                    open.push(cost + estimate.between(next, target) - here, next.packed());
                }
            };
            let (steps, weight) =
                (self.steps.from(cell) & self.mask, self.weights.thousandths[index]);
            let is_even = (steps == u8::MAX) & self.weights.is_even(index);
            let is_inside = || {
                [[-1, -1], [1, -1], [-1, 1], [1, 1]]
                    .iter()
                    .all(|&[dx, dy]| toll(cell.offset(dx, dy)).is_some())
            };
            if let Some(arrival) = node.arrival().filter(|_| is_even & self.prunes && is_inside()) {
                // As in jump point search, any other neighbour is reached as cheaply without this cell.
                if arrival.is_diagonal() {
                    let straight = cost_between(Direction::East, weight, weight);
                    relax(cells, arrival.turned(-1), straight);
                    relax(cells, arrival.turned(1), straight);
                }
                relax(cells, arrival, cost_between(arrival, weight, weight));
            } else {
                let weights = around(self.weights.thousandths, index, self.stride);
                let (costs, better) =
                    weigh(node, weight, weights, around(cells, index, self.stride));
                for i in diagonals_last(better & steps) {
                    relax(cells, Direction::ALL[i], costs[i]);
                }
            }
            // The target is expanded too, so that a flood can go on to another.
            if cell == target {
                return (Halt::Found, popped);
            }
        }
        (Halt::OutOfBudget, popped)
    }
}

/// The cost of each step, and a bit for each that beats what is recorded. It has no branch, since
/// which of them improve is hard to predict.
#[inline(always)]
fn weigh(node: Node, weight: u16, weights: [u16; 8], recorded: [u64; 8]) -> ([u32; 8], u8) {
    let (mut costs, mut better) = ([0; 8], 0);
    for direction in Direction::ALL.into_iter().rev() {
        let i = direction.index();
        costs[i] = cost_between(direction, weight, weights[i]);
        better = 2 * better + u32::from(node.then(direction, costs[i]).beats(recorded[i]));
    }
    (costs, better as u8)
}

/// Diagonals are pushed last so that they are popped first: on even ground a straight run never
/// turns, so it is a dead end unless it is in line with the target.
#[inline(always)]
fn diagonals_last(directions: u8) -> impl Iterator<Item = usize> {
    let straight = Directions::Four.mask();
    ones(u64::from(directions & straight) | u64::from(directions & !straight) << 8)
        .map(|i| i as usize & 7)
}

/// The cells from `end` back to the start.
pub(super) fn way_back(nodes: &Nodes, end: Cell) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(end), |&cell| Some(cell.step(nodes.at(cell).arrival()?.opposite())))
}
