//! Which part of the frontier to go on from, to reach one want and prove its ways the best.

use breachwork_nav::{Bounds, Cell, DIAGONAL_COST, STRAIGHT_COST};

use super::wants::Want;
use crate::solver::tile::UNREACHED;
use crate::tiles::SIDE;

/// A way is proved for this many cells round a want, so that a reader may stray and lean sideways.
pub(super) const MARGIN_CELLS: u32 = 8;

/// A rough way may be longer than the best by one part in this many of the straight line.
const ROUGH_SHARE: u64 = 40;

/// Nearer its goal than this, a rough way would save next to no work.
pub const FAR_CELLS: u32 = 384;

/// Close to a want, a rough way is held to one part in this many of what is left of it. That keeps
/// the ground round the readers wide enough for a crowd.
const CLOSE_SHARE: u64 = 4;

/// A want this far from its goal is first reached by a dash, which bounds the search that follows.
const DASH_CELLS: u32 = 128;

/// How much the straight line to the want counts in a dash, in sixteenths. Rough ground and detours
/// hold up each in turn, and after the last the search is plain A*.
const PULLS: [u64; 3] = [17, 24, 64];

/// Each pull may visit this many times the tiles on the straight line.
const VISITS_PER_TILE: u32 = 8;

/// So many visits are a few times the work of finding out whether a want is shut in.
const FIRST_SUSPICION: u32 = 64;

/// What a cell of distance from the straight line costs a dash. Many ways tie on open ground, and
/// this picks the one that a body walks quickest.
const STRAY_COST: u64 = STRAIGHT_COST as u64 / 8;

/// The cost of the shortest way between two rectangles, where a straight step costs `step`.
#[inline]
pub fn octile(one: Bounds, other: Bounds, step: u32) -> u64 {
    let gap = |a: [i32; 2], b: [i32; 2]| (a[0] - b[1]).max(b[0] - a[1]).max(0) as u64;
    let dx = gap([one.min.x, one.max.x], [other.min.x, other.max.x]);
    let dy = gap([one.min.y, one.max.y], [other.min.y, other.max.y]);
    let turn = step * (DIAGONAL_COST - STRAIGHT_COST) / STRAIGHT_COST;
    dx.max(dy) * u64::from(step) + dx.min(dy) * u64::from(turn)
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Aim {
    pub(super) want: Want,
    pub(super) area: Bounds,
    /// The cost of the dearest of its cells.
    pub(super) worst: u32,
    least_step: u32,
    /// No way from it that beats the straight line costs less.
    by_hop: u32,
    margin: u32,
    /// If not, it ends when the want and the ground just round it have some way.
    pub(super) seeks_proof: bool,
    slack: u64,
    /// An index into [`PULLS`], or past them.
    pull: u32,
    visits_left: u32,
    visits: u32,
}

/// What the search thinks of going on from somewhere.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rank {
    /// The lowest goes first.
    pub(super) order: u64,
    /// Whether it could give the want a way that matters.
    pub(super) matters: bool,
}

impl Aim {
    pub(super) fn new(
        want: Want,
        worst: u32,
        least_step: u32,
        by_hop: u32,
        seeks_proof: bool,
    ) -> Self {
        let area = want.bounds();
        let line = |step| want.goal.map_or(0, |goal| octile(goal.into(), area, step));
        let margin = u64::from(MARGIN_CELLS / 2 + want.spare_cells) * u64::from(least_step);
        let slack = if want.is_rough {
            line(least_step).min(by_hop.into()) / ROUGH_SHARE + margin
        } else {
            0
        };
        let dashes = line(STRAIGHT_COST) >= u64::from(DASH_CELLS * STRAIGHT_COST)
            && line(least_step) <= u64::from(by_hop);
        let pull = if dashes { 0 } else { PULLS.len() as u32 };
        let margin = (MARGIN_CELLS + want.spare_cells).saturating_mul(least_step);
        let aim = Self {
            want,
            area,
            worst,
            least_step,
            by_hop,
            margin,
            seeks_proof,
            slack,
            pull,
            visits_left: 0,
            visits: 0,
        };
        Self { visits_left: aim.allowance(), ..aim }
    }

    fn allowance(&self) -> u32 {
        let cells = self.want.goal.map_or(0, |goal| octile(goal.into(), self.area, 1));
        VISITS_PER_TILE * (cells as u32 / SIDE as u32 + 1)
    }

    /// The cost below which nothing is left to find, once nothing on the frontier matters.
    pub(super) fn level(&self) -> u32 {
        self.worst.saturating_add(self.margin)
    }

    /// Whether the want has stayed out of reach for so long that it may be shut in. It says so after
    /// four times as many visits each time.
    pub(super) fn is_suspect(&self) -> bool {
        let Self { worst, visits, .. } = *self;
        worst == UNREACHED
            && visits >= FIRST_SUSPICION
            && visits.is_power_of_two()
            && visits.ilog2().is_multiple_of(2)
    }

    /// Takes in a visit. True if the frontier must be ranked afresh.
    pub(super) fn note_visit(&mut self, worst: u32) -> bool {
        self.visits += 1;
        let was_reached = std::mem::replace(&mut self.worst, worst) != UNREACHED;
        if worst != UNREACHED || self.pull as usize >= PULLS.len() {
            return worst != UNREACHED && !was_reached;
        }
        self.visits_left -= 1;
        let is_held_up = self.visits_left == 0;
        if is_held_up {
            (self.pull, self.visits_left) = (self.pull + 1, self.allowance());
        }
        is_held_up
    }

    /// For going on from somewhere in `from`, at no less than `cost`.
    #[inline]
    pub(super) fn rank(&self, from: Bounds, cost: u32) -> Rank {
        let (cost, rest) =
            (u64::from(cost), octile(from, self.area, self.least_step).min(self.by_hop.into()));
        if self.worst != UNREACHED {
            let least = cost + rest + self.slack.min(rest / CLOSE_SHARE);
            // With a way in hand, an order nearer to Dijkstra's goes over fewer tiles twice.
            let level = u64::from(self.worst) + u64::from(self.margin);
            let is_in_scope = self.seeks_proof || rest <= u64::from(self.margin);
            return Rank { order: cost + rest - rest / 4, matters: least < level && is_in_scope };
        }
        let dash = |pull: &u64| octile(from, self.area, STRAIGHT_COST) * pull / 16;
        Rank { order: cost + PULLS.get(self.pull as usize).map_or(rest, dash), matters: true }
    }

    /// What a dash adds to the order of a place, for being off the straight line.
    pub(super) fn stray(&self, at: Cell) -> u64 {
        let is_dash = self.worst == UNREACHED && (self.pull as usize) < PULLS.len();
        let Some(goal) = self.want.goal.filter(|_| is_dash) else { return 0 };
        let from_goal = |cell: Cell| [cell.x - goal.x, cell.y - goal.y].map(i64::from);
        let ([x, y], [dx, dy]) = (from_goal(at), from_goal(self.area.min));
        (x * dy - y * dx).unsigned_abs() * STRAY_COST / dx.abs().max(dy.abs()).max(1) as u64
    }
}
