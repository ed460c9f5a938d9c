//! The step cost of a body that only walks.

use breachwork_nav::{
    Bounds, Cell, Corners, DIAGONAL_COST, Direction, Grid, STRAIGHT_COST, StepMap,
};

use crate::{IMPASSABLE, StepCost};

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

/// The grid's own step rule and terrain, for one mover. A straight step on plain floor costs
/// [`STRAIGHT_COST`].
#[derive(Clone, Copy, Debug)]
pub struct Walking<'a> {
    grid: &'a Grid,
    steps: &'a StepMap,
}

impl<'a> Walking<'a> {
    /// Walking by `steps`, which should be up to date with `grid`.
    #[inline]
    pub fn new(grid: &'a Grid, steps: &'a StepMap) -> Self {
        Self { grid, steps }
    }

    /// The legal steps, if every step has its plain cost and none cuts a corner.
    pub(crate) fn plain_steps(self, map: Bounds) -> Option<&'a StepMap> {
        let plain = self.grid.is_uniform() && self.grid.corners() == Corners::BothSidesOpen;
        (plain && self.grid.bounds() == map).then_some(self.steps)
    }

    /// The cost of each step out of a cell, whether or not it is legal. Written out, because the
    /// compiler shares the lookups of the cell itself only if it sees all eight.
    #[inline]
    fn terrain_costs(self, from: Cell) -> [u32; 8] {
        let (grid, mover) = (self.grid, self.steps.mover());
        [
            grid.step_cost(mover, from, Direction::East),
            grid.step_cost(mover, from, Direction::SouthEast),
            grid.step_cost(mover, from, Direction::South),
            grid.step_cost(mover, from, Direction::SouthWest),
            grid.step_cost(mover, from, Direction::West),
            grid.step_cost(mover, from, Direction::NorthWest),
            grid.step_cost(mover, from, Direction::North),
            grid.step_cost(mover, from, Direction::NorthEast),
        ]
    }
}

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
