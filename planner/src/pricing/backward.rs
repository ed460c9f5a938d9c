//! Walking costs for a field that spreads from a unit, and not from its goal.

use breachwork_fields::parts::Page;
use breachwork_fields::{Links, StepCost};
use breachwork_nav::{Cell, Direction};

use super::siege_cost::SiegeCost;

/// The same costs with each link turned round. A walk costs the same both ways.
#[derive(Clone, Copy)]
pub(crate) struct Backward<'a>(pub(crate) SiegeCost<'a>);

impl StepCost for Backward<'_> {
    #[inline]
    fn step(&self, from: Cell, direction: Direction) -> u32 {
        self.0.step(from, direction)
    }

    #[inline]
    fn steps_into(&self, to: Cell) -> [u32; 8] {
        self.0.steps_into(to)
    }

    fn least_step(&self) -> u32 {
        self.0.least_step()
    }

    #[inline]
    fn links(&self) -> Option<Links<'_>> {
        self.0.links().map(Links::backward)
    }

    fn plain_cells(&self, corner: Cell) -> Page<u8> {
        self.0.plain_cells(corner)
    }

    #[inline]
    fn plain_steps(&self, cell: Cell) -> u8 {
        self.0.plain_steps(cell)
    }

    #[inline]
    fn plain_costs(&self, cell: Cell) -> [u32; 2] {
        self.0.plain_costs(cell)
    }
}
