//! Jump point search, for ground that costs the same everywhere.
//!
//! Of all the equal routes, it follows only the one that takes its diagonal steps first (on four
//! directions, its vertical ones). Such a route turns only at the end of a wall, so nothing else
//! goes on the open list. A *sweep* walks a diagonal and jumps along the row and the column of each
//! cell on it, but for those from which both jumps are known to be dead ends.
//!
//! The end of a link is a turning point too. A link's cost is too far from a step's for the buckets of
//! the weighted search, so with links on weighted ground this search takes single steps instead.

use super::aim::{Aim, Halt};
use super::nodes::{Node, Nodes, close};
use super::open_list::OpenList;
use super::shortcuts::Shortcuts;
use super::stops::Stops;
use super::weights::Underfoot;
use crate::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::clearance::bit_rows::ones;
use crate::clearance::step_map::Steps;
use crate::map::step::cost_between;
use crate::memory::{bytes_of, refill};
use crate::routes::route::{Hop, extend_stretch};
use crate::{Cell, Corners, Counters, Directions, Query, Route};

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

    /// Lists the turns from `end` back to the start, and the links with the turns that follow them.
    pub(super) fn trace_back(
        &self,
        nodes: &Nodes,
        shortcuts: &Shortcuts,
        end: Cell,
        route: &mut Route,
    ) {
        let Route { query, turns, hops, .. } = route;
        let (mut cell, mut first) = (end, 0);
        turns.push(end);
        while nodes.at(cell).arrival().is_some() || nodes.at(cell).is_by_link() {
            let parent = Cell::unpacked(self.parents[nodes.index(cell)]);
            if nodes.at(cell).is_by_link() {
                first = turns.len();
                let taken = shortcuts.leaving(parent).find(|it| it.crossing.to == cell);
                hops.extend(taken.map(|it| Hop {
                    crossing: it.crossing,
                    turns: first as u32,
                    gates: 0,
                }));
            } else {
                let (dx, dy) = (cell.x - parent.x, cell.y - parent.y);
                let swept = dx.abs().min(dy.abs());
                let bend = match query.directions {
                    Directions::Four => parent.offset(0, dy),
                    Directions::Eight => parent.offset(dx.signum() * swept, dy.signum() * swept),
                };
                extend_stretch(turns, first, bend);
            }
            extend_stretch(turns, first, parent);
            cell = parent;
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.open.heap_bytes() + bytes_of(&self.parents)
    }
}

/// Without `LINKED`, it never looks at `shortcuts` or `stepping`.
pub(super) struct JumpSearch<'a, const LINKED: bool> {
    pub(super) directions: Directions,
    pub(super) aim: Aim,
    pub(super) stops: &'a Stops,
    pub(super) nodes: &'a mut Nodes,
    pub(super) jumps: &'a mut Jumps,
    pub(super) counters: &'a mut Counters,
    pub(super) shortcuts: &'a Shortcuts,
    pub(super) stepping: Option<Stepping<'a>>,
}

/// What it takes single steps by, where it cannot jump.
#[derive(Clone, Copy)]
pub(super) struct Stepping<'a> {
    pub(super) query: &'a Query,
    pub(super) steps: &'a Steps,
    pub(super) weights: Underfoot<'a>,
}

/// The node that is being expanded.
#[derive(Clone, Copy)]
struct Origin {
    cell: Cell,
    node: Node,
}

impl<const LINKED: bool> JumpSearch<'_, LINKED> {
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

    fn step_round(&mut self, origin: Origin, Stepping { query, steps, weights }: Stepping) {
        let here = weights.thousandths[self.nodes.index(origin.cell)];
        for way in ones(u64::from(steps.from(origin.cell) & self.directions.mask())) {
            let direction = Direction::ALL[way as usize & 7];
            let next = origin.cell.step(direction);
            let cost = cost_between(direction, here, weights.thousandths[self.nodes.index(next)]);
            self.reach(origin, next, cost + query.toll(next), direction);
        }
    }

    fn expand(&mut self, origin: Origin) {
        if LINKED {
            for link in self.shortcuts.leaving(origin.cell) {
                self.offer(origin, link.crossing.to, origin.node.then_link(link.cost));
            }
            if let Some(stepping) = self.stepping {
                return self.step_round(origin, stepping);
            }
        }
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
        1 << arrival.index() | self.forced(cell, arrival, -1) | self.forced(cell, arrival, 1)
    }

    /// The directions that the end of a wall opens on one side, which is -1 or 1.
    #[inline(always)]
    fn forced(&self, cell: Cell, arrival: Direction, side: i32) -> u8 {
        let (slant, across) =
            (1 << arrival.turned(side).index(), 1 << arrival.turned(2 * side).index());
        let beside = self.stops.fits(cell.step(arrival.turned(2 * side)));
        let wall_ends = beside & !self.stops.fits(cell.step(arrival.turned(3 * side)));
        match (self.stops.corners, arrival.is_diagonal()) {
            (Corners::BothSidesOpen, true) => 0,
            (Corners::BothSidesOpen, false) => u8::from(wall_ends) * (slant | across),
            (Corners::OneSideOpen, true) => u8::from(wall_ends) * across,
            (Corners::OneSideOpen, false) => u8::from(!beside) * slant,
        }
    }

    #[inline(always)]
    fn sweep(&mut self, origin: Origin, direction: Direction, branches: [Direction; 2]) {
        let Aim { target, window, estimate } = self.aim;
        let step_cost = if direction.is_diagonal() { estimate.diagonal } else { estimate.straight };
        let ([dx, dy], mut cell, mut count) = (direction.offset(), origin.cell, 0);
        while self.stops.corners.allow(direction, |side| self.stops.fits(cell.step(side))) {
            (cell, count) = (cell.step(direction), count + 1);
            if !self.cuts_corner(cell, direction) {
                let most = self.steps_to_target(cell, direction).min(LONGEST_SWEEP - count);
                let idle = self.stops.dead_ends_along(cell, direction, branches, most);
                (cell, count) = (cell.offset(dx * idle as i32, dy * idle as i32), count + idle);
            }
            if !(self.stops.fits(cell) && window.contains(cell)) {
                return;
            }
            let cost = count * step_cost;
            self.jump(origin, cell, cost, branches[0]);
            self.jump(origin, cell, cost, branches[1]);
            let cuts_corner = self.cuts_corner(cell, direction);
            let enters_link = LINKED
                && self.stops.may_be_link_end(cell)
                && self.shortcuts.leaving(cell).next().is_some();
            if cell == target || cuts_corner || enters_link || count == LONGEST_SWEEP {
                return self.reach(origin, cell, cost, direction);
            }
        }
    }

    #[inline(always)]
    fn cuts_corner(&self, cell: Cell, arrival: Direction) -> bool {
        self.stops.corners == Corners::OneSideOpen
            && self.ways_on(cell, arrival) != 1 << arrival.index()
    }

    /// How many steps a sweep takes from `cell` to the target's row or column, if it is heading there.
    #[inline(always)]
    fn steps_to_target(&self, cell: Cell, direction: Direction) -> u32 {
        let ([dx, dy], target) = (direction.offset(), self.aim.target);
        // What lies behind wraps round to a great number.
        let steps = |gap: i32, sign: i32| if sign == 0 { u32::MAX } else { (gap * sign) as u32 };
        steps(target.x - cell.x, dx).min(steps(target.y - cell.y, dy))
    }

    /// Jumps straight from a cell that lies `cost` beyond the origin.
    #[inline(always)]
    fn jump(&mut self, origin: Origin, from: Cell, cost: u32, direction: Direction) {
        let (Stops { rows, columns, .. }, target) = (self.stops, self.aim.target);
        let [dx, dy] = direction.offset();
        let is_in_line = if dx == 0 { from.x == target.x } else { from.y == target.y };
        if self.stops.is_dead_end(from, direction) && !is_in_line {
            return;
        }
        let (mut distance, mut turns) = match direction {
            East => rows.jump::<true>(rows.fits.place(from.x, from.y)),
            West => rows.jump::<false>(rows.fits.place(from.x, from.y)),
            South => columns.jump::<true>(columns.fits.place(from.y, from.x)),
            _ => columns.jump::<false>(columns.fits.place(from.y, from.x)),
        };
        if is_in_line {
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
        self.offer(origin, cell, origin.node.then(arrival, cost));
    }

    #[inline(always)]
    fn offer(&mut self, origin: Origin, cell: Cell, node: Node) {
        let index = self.nodes.index(cell);
        if node.beats(self.nodes.cells[index]) && self.aim.window.contains(cell) {
            self.nodes.cells[index] = node.0;
            self.jumps.parents[index] = origin.cell.packed();
            let estimate = match LINKED {
                true => self.shortcuts.estimate(&self.aim, cell),
                false => self.aim.estimate.between(cell, self.aim.target),
            };
            self.jumps.open.push(node.cost() + u64::from(estimate), estimate, cell);
            self.counters.queue_operations += 1;
        }
    }
}
