//! What a search finds.

use crate::{Cell, Crossing, Direction, Gate, Grid, Query, Revision};

/// How a query ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Status {
    /// The route reaches the goal.
    Complete,
    /// The goal cannot be reached, and the route ends as near to it as the mover can get.
    Partial,
    /// The search has not finished.
    #[default]
    Pending,
    /// The goal cannot be reached.
    Unreachable,
    /// The mover does not fit at the start.
    StartBlocked,
}

impl Status {
    /// Whether there is something to walk.
    pub fn has_route(self) -> bool {
        matches!(self, Self::Complete | Self::Partial)
    }
}

/// The answer to a query. Pass the same one to each search, and its buffers are reused.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "path")]
pub struct Route {
    pub(crate) query: Query,
    pub(crate) status: Status,
    pub(crate) revision: Revision,
    pub(crate) cost: u64,
    pub(crate) turns: Vec<Cell>,
    pub(crate) gates: Vec<Gate>,
    pub(crate) hops: Vec<Hop>,
}

/// A link on a route. It ends one *stretch* of walking, and the next begins at its far end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Hop {
    pub(crate) crossing: Crossing,
    /// How many turns, and how many gates, come before it.
    pub(crate) turns: u32,
    pub(crate) gates: u32,
}

impl Route {
    /// Buffers that pass from route to route start with this much room, so that they seldom grow.
    pub(crate) const USUAL_GATES: usize = 16;

    /// No route, with room for a usual one.
    pub(crate) fn with_room() -> Self {
        let mut route = Self::default();
        route.turns.reserve(Self::USUAL_GATES);
        route.gates.reserve(Self::USUAL_GATES);
        route
    }

    /// What was asked.
    pub fn query(&self) -> &Query {
        &self.query
    }

    /// How the query ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The state of the map for which this is the answer.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// The sum of [`Grid::step_cost`] over its steps, of [`Crossing::cost`] over its links, and of the
    /// charges for spots that it crosses.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// Its length in cells, whatever the terrain: 1 for a straight step and √2 for a diagonal. A link
    /// has none.
    pub fn length(&self) -> f64 {
        let (mut straight, mut diagonal) = (0, 0);
        for pair in self.stretches().flat_map(|turns| turns.windows(2)) {
            let (dx, dy) = (pair[0].x.abs_diff(pair[1].x), pair[0].y.abs_diff(pair[1].y));
            straight += dx.abs_diff(dy);
            diagonal += dx.min(dy);
        }
        f64::from(straight) + f64::from(diagonal) * std::f64::consts::SQRT_2
    }

    /// The start, each cell where the direction changes, both ends of each link, and the end.
    /// Empty if there is no route.
    pub fn turns(&self) -> &[Cell] {
        &self.turns
    }

    /// Every cell from the start to the end.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.stretches().flat_map(|turns| {
            let rest = steps_along(turns).map(|(from, direction)| from.step(direction));
            turns.first().copied().into_iter().chain(rest)
        })
    }

    /// The links that it takes, in order.
    pub fn crossings(&self) -> impl ExactSizeIterator<Item = Crossing> {
        self.hops.iter().map(|hop| hop.crossing)
    }

    /// The turns of each walk between links.
    fn stretches(&self) -> impl Iterator<Item = &[Cell]> {
        let ends = self.hops.iter().map(|hop| hop.turns as usize).chain([self.turns.len()]);
        ends.scan(0, |start, end| Some(&self.turns[std::mem::replace(start, end)..end]))
    }

    /// The cross-sections of the smoothed route. Empty until [`Route::smooth`] is called.
    pub fn gates(&self) -> &[Gate] {
        &self.gates
    }

    /// Whether something that was placed since the search stops one of its steps, or one of its
    /// links is closed or gone.
    pub fn is_blocked(&self, grid: &Grid) -> bool {
        let mover = self.query.access().mover;
        let stopped = |(from, direction)| !grid.can_step(mover, from, direction);
        grid.blocked_revision() > self.revision
            && (self.turns.first().is_some_and(|&start| !grid.fits(mover, start))
                || self.stretches().flat_map(steps_along).any(stopped)
                || self.crossings().any(|it| !grid.can_cross(mover, &it)))
    }

    /// Whether it fell short of the goal, and something has been opened since.
    pub fn is_worth_retrying(&self, grid: &Grid) -> bool {
        self.status != Status::Complete && grid.opened_revision() > self.revision
    }

    pub(crate) fn reset(&mut self, query: &Query, status: Status, revision: Revision) {
        (self.query, self.status, self.revision, self.cost) = (*query, status, revision, 0);
        self.turns.clear();
        self.gates.clear();
        self.hops.clear();
    }

    /// Unlike the derived `clone_from`, this keeps the buffers.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.reset(&other.query, other.status, other.revision);
        self.cost = other.cost;
        self.turns.extend_from_slice(&other.turns);
        self.gates.extend_from_slice(&other.gates);
        self.hops.extend_from_slice(&other.hops);
    }

    /// Whether it is on the map and no longer than that has room for, and each link has a turn on both
    /// sides of it and, once it is smoothed, a gate after it.
    pub(crate) fn is_sound(&self, grid: &Grid) -> bool {
        let is_inside = |hop: &Hop| (1..self.turns.len()).contains(&(hop.turns as usize));
        let most_cells = (grid.width() * grid.height()) as usize;
        self.turns.iter().all(|&turn| grid.index(turn).is_some())
            && self.hops.is_sorted_by(|a, b| a.turns < b.turns)
            && self.hops.iter().all(is_inside)
            && self.cells().nth(most_cells).is_none()
            && (self.gates.is_empty() || are_stretches(&self.gates, 0, self.hops.iter()))
    }
}

/// Adds a cell that lies in a straight or diagonal line from the last, and drops a collinear one.
#[inline]
pub(crate) fn extend_turns(turns: &mut Vec<Cell>, next: Cell) {
    extend_stretch(turns, 0, next);
}

/// The same for the stretch that begins with the turn at `first`.
#[inline]
pub(crate) fn extend_stretch(turns: &mut Vec<Cell>, first: usize, next: Cell) {
    let heading = |from: Cell, to: Cell| [(to.x - from.x).signum(), (to.y - from.y).signum()];
    match &mut turns[first..] {
        [.., last] if *last == next => {}
        [.., before, last] if heading(*before, *last) == heading(*last, next) => *last = next,
        _ => turns.push(next),
    }
}

/// The cell that each step leaves, and its direction.
pub(crate) fn steps_along(turns: &[Cell]) -> impl Iterator<Item = (Cell, Direction)> {
    turns.windows(2).flat_map(|pair| {
        let (from, to) = (pair[0], pair[1]);
        let count = (to.x - from.x).abs().max((to.y - from.y).abs());
        let offset = [(to.x - from.x).signum(), (to.y - from.y).signum()];
        let toward = Direction::ALL.into_iter().find(|direction| direction.offset() == offset);
        toward.into_iter().flat_map(move |direction| {
            let [dx, dy] = direction.offset();
            (0..count).map(move |i| (from.offset(dx * i, dy * i), direction))
        })
    })
}

/// Whether these links cut the gates from `first` on into stretches, in each of which every gate is
/// near the one before. The ground between two gates is gone over cell by cell.
pub(crate) fn are_stretches<'a>(
    gates: &[Gate],
    first: usize,
    hops: impl Iterator<Item = &'a Hop>,
) -> bool {
    /// Far more than smoothing leaves between them.
    const MOST_CELLS: f32 = 32.0;
    let is_near = |pair: &[Gate]| {
        (0..2).all(|axis| (pair[0].centre[axis] - pair[1].centre[axis]).abs() <= MOST_CELLS)
    };
    let (mut start, mut ends) = (first, hops.map(|hop| hop.gates as usize).chain([gates.len()]));
    ends.all(|end| {
        let stretch = gates.get(std::mem::replace(&mut start, end)..end);
        stretch.is_some_and(|it| !it.is_empty() && it.windows(2).all(is_near))
    })
}
