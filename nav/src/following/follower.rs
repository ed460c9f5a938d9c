//! One unit's progress along a route.

use glam::Vec2;

use super::room::{narrow, surroundings};
use crate::routes::route::{Hop, are_stretches};
use crate::{ChangeKind, Crossing, Gate, Grid, Lane, Query, Revision, Route, Status};

/// A unit has arrived within this many cells of the end: well inside the goal's cell.
const ARRIVAL: f32 = 0.25;

/// A body that fills its square turns to the next gate this many cells from its point.
const LEAST_TOLERANCE: f32 = 0.02;

/// A unit that a crowd has pushed this far past the end of a gate still counts as going through.
/// Any further, and there may be a wall between them.
const BESIDE_GATE: f32 = 1.0;

/// Where a unit should go now. All is measured in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The point to steer for.
    pub target: [f32; 2],
    /// The distance to the target, and from its gate to the end of the route.
    pub distance_left: f32,
    /// Whether the unit is within a quarter of a cell of the end.
    pub arrived: bool,
    /// The link whose near end the target is, if it is one. When the unit has got there, carry it over
    /// and call [`Follower::cross`].
    pub crossing: Option<Crossing>,
}

/// Leads one unit through the gates of a route. The default has no route.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("path following", "path corridor"))]
pub struct Follower {
    gates: Vec<Gate>,
    /// The first gate of the stretch that it is on, and the gate that it makes for.
    first: u32,
    next: usize,
    /// The links still ahead, the next one last.
    hops: Vec<Hop>,
    lane: Lane,
    query: Query,
    status: Status,
    found: Revision,
    checked: Revision,
    blocked: bool,
}

impl Follower {
    /// Starts on a route that has been [smoothed](Route::smooth), reusing the buffer of the last.
    pub fn follow(&mut self, route: &Route, lane: Lane) {
        self.gates.clear();
        self.gates.reserve(route.gates().len().next_multiple_of(Route::USUAL_GATES));
        self.gates.extend_from_slice(route.gates());
        self.hops.clear();
        self.hops.extend(route.hops.iter().rev().filter(|_| !route.gates.is_empty()));
        self.begin_stretch(0);
        (self.lane, self.query, self.status) = (lane, route.query, route.status);
        (self.found, self.checked, self.blocked) = (route.revision, route.revision, false);
    }

    /// Says that the unit has come out of the next link, and goes on from there. With no link
    /// ahead it does nothing.
    pub fn cross(&mut self) {
        if let Some(hop) = self.hops.pop() {
            self.begin_stretch(hop.gates as usize);
        }
    }

    /// The unit is in the first gate's cell already, and would have to turn back for its centre.
    fn begin_stretch(&mut self, first: usize) {
        self.first = first as u32;
        self.next = first + usize::from(first + 1 < self.stretch_end());
    }

    fn stretch_end(&self) -> usize {
        self.hops.last().map_or(self.gates.len(), |hop| hop.gates as usize)
    }

    /// Drops the route, and keeps the buffer.
    pub fn clear(&mut self) {
        self.follow(&Route::default(), Lane::CENTRE);
    }

    /// How the route's query ended. [`Status::Pending`] if it was given none.
    pub fn status(&self) -> Status {
        self.status
    }

    /// What the route answers.
    pub fn query(&self) -> &Query {
        &self.query
    }

    /// The gates still ahead.
    pub fn gates(&self) -> &[Gate] {
        &self.gates[self.next..]
    }

    /// The links still ahead, in order.
    pub fn crossings(&self) -> impl ExactSizeIterator<Item = Crossing> {
        self.hops.iter().rev().map(|hop| hop.crossing)
    }

    /// Moves on past the gates that a disc at `position` has gone through, and says where it should
    /// go. `None` if there are no gates, or the position is not finite.
    pub fn steer(&mut self, position: impl Into<[f32; 2]>, radius: f32) -> Option<Progress> {
        let position = Some(Vec2::from(position.into())).filter(|it| it.is_finite())?;
        let end = self.stretch_end();
        while self.next + 1 < end && self.has_passed(&self.gates[self.next], position, radius) {
            self.next += 1;
        }
        let (gate, last) = (self.gates().first()?, self.next + 1 == end);
        let target = if last { gate.centre } else { gate.point(self.lane, radius) };
        let distance_left = position.distance(target.into()) + gate.distance_left;
        let crossing = self.hops.last().filter(|_| last).map(|hop| hop.crossing);
        let arrived = last && crossing.is_none() && distance_left <= ARRIVAL;
        Some(Progress { target, distance_left, arrived, crossing })
    }

    fn has_passed(&self, gate: &Gate, position: Vec2, radius: f32) -> bool {
        let offset = position - Vec2::from(gate.centre);
        let beside = -gate.room[0] - BESIDE_GATE..=gate.room[1] + BESIDE_GATE;
        let through =
            offset.dot(gate.direction.into()) >= 0.0 && beside.contains(&offset.dot(gate.right()));
        let tolerance = gate.spare(radius).max(LEAST_TOLERANCE);
        through || position.distance(gate.point(self.lane, radius).into()) <= tolerance
    }

    /// Whether something placed since the search stands across what is left of the route. One that
    /// only stands in a lane narrows the gates there. Each edit is looked at once, and it costs one
    /// comparison when there is none.
    pub fn is_blocked(&mut self, grid: &Grid) -> bool {
        if !self.blocked && grid.blocked_revision() > self.checked && !self.gates.is_empty() {
            let blocks = grid.changes_since(self.checked);
            let blocks = blocks.map(|all| all.filter(|change| change.kind == ChangeKind::Blocked));
            for end in self.next..self.gates.len() {
                let is_first = end == self.first as usize
                    || self.hops.iter().any(|it| it.gates as usize == end);
                let leg = &mut self.gates[end - usize::from(!is_first)..=end];
                let area = surroundings(leg);
                if blocks.clone().is_none_or(|mut all| all.any(|it| it.bounds.overlaps(area))) {
                    self.blocked |= !narrow(grid, &self.query, leg);
                }
            }
            let mover = self.query.access().mover;
            self.blocked |= self.hops.iter().any(|hop| !grid.can_cross(mover, &hop.crossing));
        }
        self.checked = grid.revision();
        self.blocked
    }

    /// Whether the route fell short of the goal, and something has been opened since.
    pub fn is_worth_retrying(&self, grid: &Grid) -> bool {
        !matches!(self.status, Status::Complete | Status::Pending)
            && grid.opened_revision() > self.found
    }

    /// For `Horde::load` alone: whether the gates that it counts on are there.
    #[doc(hidden)]
    pub fn is_sound(&self) -> bool {
        (self.first as usize..=self.gates.len()).contains(&self.next)
            && (self.gates.is_empty() && self.hops.is_empty()
                || are_stretches(&self.gates, self.first as usize, self.hops.iter().rev()))
    }
}
