//! The one rule for whether a step is legal, and what it costs.

use super::terrain::PLAIN;
use crate::{Cell, Direction, Grid, Mover};

/// The cost of a straight step on plain floor. With [`DIAGONAL_COST`] it gives √2 to six digits.
pub const STRAIGHT_COST: u32 = 408;

/// The cost of a diagonal step on plain floor.
pub const DIAGONAL_COST: u32 = 577;

/// The cost of a step between two cells whose terrain is given in thousandths.
#[inline(always)]
pub(crate) fn cost_between(direction: Direction, from: u16, to: u16) -> u32 {
    let plain = if direction.is_diagonal() { DIAGONAL_COST } else { STRAIGHT_COST };
    (plain * (u32::from(from) + u32::from(to)) + u32::from(PLAIN)) / (2 * u32::from(PLAIN))
}

impl Grid {
    /// Whether the mover can stand at `cell`.
    #[inline]
    pub fn fits(&self, mover: Mover, cell: Cell) -> bool {
        let open = |cell| self.is_open(cell, mover.doors());
        open(cell) && (mover.width() == 1 || mover.square(cell).cells().all(open))
    }

    /// Whether the mover can stand at `from` and take one step.
    #[inline]
    pub fn can_step(&self, mover: Mover, from: Cell, direction: Direction) -> bool {
        self.fits(mover, from)
            && self.corners().allow(direction, |side| self.fits(mover, from.step(side)))
    }

    /// The step's length times the mean terrain under the mover's centre at its two ends, whether
    /// or not the step is legal.
    #[inline]
    pub fn step_cost(&self, mover: Mover, from: Cell, direction: Direction) -> u32 {
        if self.is_uniform() {
            return cost_between(direction, PLAIN, PLAIN);
        }
        let half = mover.width() as i32 / 2;
        let centre = from.offset(half, half);
        cost_between(direction, self.thousandths(centre), self.thousandths(centre.step(direction)))
    }

    /// [`Grid::step_cost`] in each direction. For the other breachwork crates alone.
    #[doc(hidden)]
    #[inline]
    pub fn step_costs(&self, mover: Mover, from: Cell) -> [u32; 8] {
        let half = mover.width() as i32 / 2;
        let centre = from.offset(half, half);
        let own = self.thousandths(centre);
        let mut costs = [0; 8];
        for side in Direction::ALL {
            costs[side.index()] = cost_between(side, own, self.thousandths(centre.step(side)));
        }
        costs
    }

    /// No step on this map costs less.
    pub fn least_step_cost(&self) -> u32 {
        STRAIGHT_COST * u32::from(self.terrain.least()) / u32::from(PLAIN)
    }
}
