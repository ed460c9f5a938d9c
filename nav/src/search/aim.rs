//! Where one pass of a search is heading, and how far it may stray.

use crate::clearance::footing::Access;
use crate::map::step::cost_between;
use crate::map::terrain::PLAIN;
use crate::{Bounds, Cell, Direction, Directions, Grid, Query};

/// The octile or Manhattan distance over the cheapest ground. No step lowers it by more than the
/// step costs, so a node is final once it is expanded.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Estimate {
    pub(crate) straight: u32,
    pub(crate) diagonal: u32,
}

impl Estimate {
    pub(crate) fn new(grid: &Grid, query: &Query) -> Self {
        let [least, _] = grid.terrain_range(query.mover());
        let straight = cost_between(Direction::East, least, least);
        let diagonal = match query.directions {
            Directions::Four => 2 * straight,
            Directions::Eight => cost_between(Direction::SouthEast, least, least),
        };
        Self { straight, diagonal }
    }

    #[inline(always)]
    pub(crate) fn between(self, a: Cell, b: Cell) -> u32 {
        let (dx, dy) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
        self.straight * dx.max(dy) + (self.diagonal - self.straight) * dx.min(dy)
    }
}

/// Whether every cell that the body may stand on has the same terrain.
pub(super) fn is_level(grid: &Grid, access: Access) -> bool {
    let [least, greatest] = grid.terrain_range(access.mover);
    least == greatest || (access.shuns_rough && least == PLAIN)
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Aim {
    /// The goal, or the nearest cell to it that can be reached.
    pub(super) target: Cell,
    pub(super) window: Bounds,
    pub(super) estimate: Estimate,
}

/// Why a pass stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Found,
    OutOfBudget,
    Exhausted,
}
