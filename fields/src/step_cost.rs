//! What a field asks of the ground that it covers, and how plain walking answers.

use breachwork_nav::{Cell, DIAGONAL_COST, Direction, STRAIGHT_COST};

use crate::Walking;

/// The cost of a step that cannot be taken.
pub const IMPASSABLE: u32 = u32::MAX;

/// The price of every step on a map. Steps may cost 0, and differ by the way they are taken.
#[doc(alias("edge cost", "cost function"))]
pub trait StepCost {
    /// The cost of one step, or [`IMPASSABLE`]. A field asks only if both ends are on the map.
    fn step(&self, from: Cell, direction: Direction) -> u32;

    /// Entry `d.index()` is the cost of stepping from `to.step(d)` into `to`.
    ///
    /// A build spends its time here, so override it if eight steps are cheaper to price together.
    /// It must agree with [`StepCost::step`]. A field asks only if all nine cells are on the map.
    #[inline]
    fn steps_into(&self, to: Cell) -> [u32; 8] {
        Direction::ALL.map(|side| self.step(to.step(side), side.opposite()))
    }

    /// The cost of the cheapest step, which sets the width of the queue's buckets. A wrong value
    /// costs time, never correctness.
    fn least_step(&self) -> u32 {
        STRAIGHT_COST
    }

    /// A [`Walking`] with exactly these costs, if there is one. On a map without terrain, that
    /// lets a build in one go take a much faster path.
    fn as_walking(&self) -> Option<Walking<'_>> {
        None
    }
}

/// The cost of each step on plain floor, for every set of legal steps.
static PLAIN: [[u32; 8]; 256] = {
    let mut table = [[IMPASSABLE; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (legal, side) = (entry / 8, entry % 8);
        if legal >> side & 1 == 1 {
            let diagonal = Direction::ALL[side].is_diagonal();
            table[legal][side] = if diagonal { DIAGONAL_COST } else { STRAIGHT_COST };
        }
        entry += 1;
    }
    table
};

impl StepCost for Walking<'_> {
    #[inline]
    fn step(&self, from: Cell, direction: Direction) -> u32 {
        match self.steps.steps(from) >> direction.index() & 1 {
            0 => IMPASSABLE,
            _ => self.grid.step_cost(self.steps.mover(), from, direction),
        }
    }

    /// Walking costs the same both ways, so the steps out of a cell serve for those into it.
    #[inline]
    fn steps_into(&self, to: Cell) -> [u32; 8] {
        let mut steps = PLAIN[usize::from(self.steps.steps(to))];
        if !self.grid.is_uniform() {
            for (step, cost) in steps.iter_mut().zip(self.terrain_costs(to)) {
                *step = if *step == IMPASSABLE { IMPASSABLE } else { cost };
            }
        }
        steps
    }

    fn least_step(&self) -> u32 {
        self.grid.least_step_cost()
    }

    fn as_walking(&self) -> Option<Walking<'_>> {
        Some(*self)
    }
}
