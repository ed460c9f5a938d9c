//! The one rule for whether a step is legal, and what it costs.

use super::terrain::PLAIN;
use crate::{Cell, Crossing, Direction, Grid, Mover};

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

/// No link costs more: over 300,000 cells of walking, and far from overflowing a sum.
const MOST_COST: u32 = 1 << 27;

impl Crossing {
    /// Its cost as one step, for a mover that walks this many cells a second on plain floor. It is at
    /// least 1. For the other breachwork crates alone, which have checked the speed.
    #[doc(hidden)]
    #[inline]
    pub fn cost(&self, cells_per_second: f32) -> u32 {
        ((self.seconds * cells_per_second * STRAIGHT_COST as f32 + 0.5) as u32).clamp(1, MOST_COST)
    }
}

impl Grid {
    /// Whether the mover can stand at `cell`.
    #[inline]
    pub fn fits(&self, mover: Mover, cell: Cell) -> bool {
        let open = |cell| self.admits(mover, cell);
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
        cost_between(
            direction,
            self.thousandths(mover, centre),
            self.thousandths(mover, centre.step(direction)),
        )
    }

    /// [`Grid::step_cost`] in each direction. For the other breachwork crates alone.
    #[doc(hidden)]
    #[inline]
    pub fn step_costs(&self, mover: Mover, from: Cell) -> [u32; 8] {
        let half = mover.width() as i32 / 2;
        let round = self.thousandths_over::<3>(mover, from.offset(half - 1, half - 1));
        let mut costs = [0; 8];
        for side in Direction::ALL {
            let [x, y] = side.offset().map(|step| (1 + step) as usize);
            costs[side.index()] = cost_between(side, round[1][1], round[y][x]);
        }
        costs
    }

    /// No step on this map costs less, for any mover. A link may.
    pub fn least_step_cost(&self) -> u32 {
        let least = self.terrain.least().min(self.grounds.least.unwrap_or(PLAIN));
        STRAIGHT_COST * u32::from(least) / u32::from(PLAIN)
    }
}
