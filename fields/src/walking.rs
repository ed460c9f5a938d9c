//! The ground as it is to a body that only walks.

use breachwork_nav::{Bounds, Cell, Corners, Direction, Grid, StepMap};

/// The grid's own step rule and terrain, for one mover. A straight step on plain floor costs
/// [`STRAIGHT_COST`](crate::STRAIGHT_COST).
#[derive(Clone, Copy, Debug)]
pub struct Walking<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) steps: &'a StepMap,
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
    pub(crate) fn terrain_costs(self, from: Cell) -> [u32; 8] {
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
