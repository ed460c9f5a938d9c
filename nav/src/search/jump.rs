//! Jump point search, for ground that costs the same everywhere.
//!
//! Of all the equal routes, it follows only the one that takes its diagonal steps first (on four
//! directions, its vertical ones). Such a route turns only at the end of a wall, so nothing else
//! goes on the open list. A *sweep* walks a diagonal and jumps along the row and the column of each
//! cell on it.

use super::aim::{Aim, Halt};
use super::nodes::{Node, Nodes, close};
use super::open_list::OpenList;
use super::stops::Stops;
use crate::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::clearance::bit_rows::ones;
use crate::memory::{bytes_of, refill};
use crate::routes::route::extend_turns;
use crate::{Cell, Corners, Counters, Directions};

/// A sweep is cut after this many cells and queued, so that no node is a long piece of work.
const LONGEST_SWEEP: u32 = 64;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Jumps {
    open: OpenList,
    parents: Vec<u32>,
}

impl Jumps {
    pub(super) fn begin(&mut self, nodes: &mut Nodes, start: Cell) {
        nodes.begin(start);
        if self.parents.len() != nodes.cells.len() {
            refill(&mut self.parents, nodes.cells.len());
        }
        self.open.reset(start);
    }

    /// Lists the turns from `end` back to the start.
    pub(super) fn trace_back(
        &self,
        nodes: &Nodes,
        ways: Directions,
        end: Cell,
        turns: &mut Vec<Cell>,
    ) {
        let mut cell = end;
        turns.push(end);
        while nodes.at(cell).arrival().is_some() {
            let parent = Cell::unpacked(self.parents[nodes.index(cell)]);
            let (dx, dy) = (cell.x - parent.x, cell.y - parent.y);
            let swept = dx.abs().min(dy.abs());
            let bend = match ways {
                Directions::Four => parent.offset(0, dy),
                Directions::Eight => parent.offset(dx.signum() * swept, dy.signum() * swept),
            };
            extend_turns(turns, bend);
            extend_turns(turns, parent);
            cell = parent;
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.open.heap_bytes() + bytes_of(&self.parents)
    }
}

pub(super) struct JumpSearch<'a> {
    pub(super) directions: Directions,
    pub(super) aim: Aim,
    pub(super) stops: &'a Stops,
    pub(super) nodes: &'a mut Nodes,
    pub(super) jumps: &'a mut Jumps,
    pub(super) counters: &'a mut Counters,
}

/// The node that is being expanded.
#[derive(Clone, Copy)]
struct Origin {
    cell: Cell,
    node: Node,
}

impl JumpSearch<'_> {
    /// Expands nodes until the budget is spent.
    pub(super) fn run(&mut self, budget: &mut u64) -> Halt {
        while *budget > 0 {
            let Some(cell) = self.jumps.open.pop() else { return Halt::Exhausted };
            self.counters.queue_operations += 1;
            let index = self.nodes.index(cell);
            let Some(node) = close(&mut self.nodes.cells[index]) else { continue };
            *budget -= 1;
            self.counters.nodes += 1;
            if cell == self.aim.target {
                return Halt::Found;
            }
            self.expand(Origin { cell, node });
        }
        Halt::OutOfBudget
    }

    fn expand(&mut self, origin: Origin) {
        let ways = origin.node.arrival().map_or(u8::MAX, |it| self.ways_on(origin.cell, it));
        let four = self.directions == Directions::Four;
        for way in ones(u64::from(ways & self.directions.mask())) {
            // Each arm is compiled for its own direction.
            match Direction::ALL[way as usize & 7] {
                South if four => self.sweep(origin, South, [East, West]),
                North if four => self.sweep(origin, North, [East, West]),
                East => self.jump(origin, origin.cell, 0, East),
                South => self.jump(origin, origin.cell, 0, South),
                West => self.jump(origin, origin.cell, 0, West),
                North => self.jump(origin, origin.cell, 0, North),
                SouthEast => self.sweep(origin, SouthEast, [East, South]),
                SouthWest => self.sweep(origin, SouthWest, [West, South]),
                NorthWest => self.sweep(origin, NorthWest, [West, North]),
                NorthEast => self.sweep(origin, NorthEast, [East, North]),
            }
        }
    }

    /// A bit for each direction in which a shortest route may leave `cell`.
    #[inline(always)]
    fn ways_on(&self, cell: Cell, arrival: Direction) -> u8 {
        let bit = |eighths: i32| 1 << arrival.turned(eighths).index();
        let fits = |eighths: i32| self.stops.fits(cell.step(arrival.turned(eighths)));
        let forced = |side: i32| match (self.stops.corners, arrival.is_diagonal()) {
            (Corners::BothSidesOpen, true) => 0,
            (Corners::BothSidesOpen, false) => {
                u8::from(fits(2 * side) & !fits(3 * side)) * (bit(side) | bit(2 * side))
            }
            (Corners::OneSideOpen, true) => {
                u8::from(!fits(3 * side) & fits(2 * side)) * bit(2 * side)
            }
            (Corners::OneSideOpen, false) => u8::from(!fits(2 * side)) * bit(side),
        };
        bit(0) | forced(-1) | forced(1)
    }

    #[inline(always)]
    fn sweep(&mut self, origin: Origin, direction: Direction, branches: [Direction; 2]) {
        let Aim { target, window, estimate } = self.aim;
        let step_cost = if direction.is_diagonal() { estimate.diagonal } else { estimate.straight };
        let (corners, mut cell) = (self.stops.corners, origin.cell);
        for count in 1..=LONGEST_SWEEP {
            if !corners.allow(direction, |side| self.stops.fits(cell.step(side))) {
                return;
            }
            cell = cell.step(direction);
            if !window.contains(cell) {
                return;
            }
            let cost = count * step_cost;
            self.jump(origin, cell, cost, branches[0]);
            self.jump(origin, cell, cost, branches[1]);
            let cuts_corner = corners == Corners::OneSideOpen
                && self.ways_on(cell, direction) != 1 << direction.index();
            if cell == target || cuts_corner || count == LONGEST_SWEEP {
                return self.reach(origin, cell, cost, direction);
            }
        }
    }

    /// Jumps straight from a cell that lies `cost` beyond the origin.
    #[inline(always)]
    fn jump(&mut self, origin: Origin, from: Cell, cost: u32, direction: Direction) {
        let (Stops { rows, columns, .. }, target) = (self.stops, self.aim.target);
        let (mut distance, mut turns) = match direction {
            East => rows.jump::<true>(rows.fits.place(from.x, from.y)),
            West => rows.jump::<false>(rows.fits.place(from.x, from.y)),
            South => columns.jump::<true>(columns.fits.place(from.y, from.x)),
            _ => columns.jump::<false>(columns.fits.place(from.y, from.x)),
        };
        let [dx, dy] = direction.offset();
        if if dx == 0 { from.x == target.x } else { from.y == target.y } {
            let ahead = (target.x - from.x) * dx + (target.y - from.y) * dy;
            if (1..=distance).contains(&ahead) {
                (distance, turns) = (ahead, true);
            }
        }
        if turns {
            let cost = cost + distance as u32 * self.aim.estimate.straight;
            self.reach(origin, from.offset(dx * distance, dy * distance), cost, direction);
        }
    }

    #[inline]
    fn reach(&mut self, origin: Origin, cell: Cell, cost: u32, arrival: Direction) {
        let (index, node) = (self.nodes.index(cell), origin.node.then(arrival, cost));
        if node.beats(self.nodes.cells[index]) && self.aim.window.contains(cell) {
            self.nodes.cells[index] = node.0;
            self.jumps.parents[index] = origin.cell.packed();
            let estimate = self.aim.estimate.between(cell, self.aim.target);
            self.jumps.open.push(node.cost() + u64::from(estimate), estimate, cell);
            self.counters.queue_operations += 1;
        }
    }
}
