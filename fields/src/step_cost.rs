//! What a field asks of the ground that it covers, and how plain walking answers.

use breachwork_nav::{Cell, Direction, STRAIGHT_COST};

use crate::tiles::Page;
use crate::walking::{even_costs, walking_steps};
use crate::{IMPASSABLE, Links, Walking};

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

    /// A [`Walking`] with exactly these costs, if there is one. That lets a build take a much
    /// faster path wherever the terrain is even.
    fn as_walking(&self) -> Option<Walking<'_>> {
        None
    }

    /// Calls `hop` with the start and the cost of each step into `to` from a cell that is not its
    /// neighbour, such as over a link.
    ///
    /// Such a hop costs at least 1. The cell that it ends on must not be [plain](StepCost::plain_cells),
    /// and a change to it must be reported at both of its ends. For [`StepCost::links`] a field sees to
    /// both by itself.
    #[doc(hidden)]
    #[inline]
    fn hops_into(&self, to: Cell, hop: &mut dyn FnMut(Cell, u32)) {
        if let Some(links) = self.links() {
            links.leading_to(to).for_each(|(crossing, cost)| hop(crossing.from, cost));
        }
    }

    /// The same hops by their start: calls `hop` with the end and the cost of each.
    #[doc(hidden)]
    #[inline]
    fn hops_from(&self, from: Cell, hop: &mut dyn FnMut(Cell, u32)) {
        if let Some(links) = self.links() {
            links.leading_from(from).for_each(|(crossing, cost)| hop(crossing.to, cost));
        }
    }

    /// The links that may be taken, besides the steps. When one comes, goes, opens or closes, tell
    /// [`CostField::repair`](crate::CostField::repair) of the ends that have changed.
    #[inline]
    fn links(&self) -> Option<Links<'_>> {
        self.as_walking()?.own_links()
    }

    /// The legal steps of each plain cell of the tile with this top left cell, and 0 for the rest.
    ///
    /// A cell is plain if, among it and its eight neighbours, the steps that can be taken are just
    /// those of a body that cuts no corner, and each has one of the cell's two plain costs.
    #[doc(hidden)]
    fn plain_cells(&self, corner: Cell) -> Page<u8> {
        self.as_walking().map_or_else(Page::default, |walking| walking.plain_page(corner))
    }

    /// The legal steps of a plain cell, or 0 if it no longer is one.
    #[doc(hidden)]
    #[inline]
    fn plain_steps(&self, cell: Cell) -> u8 {
        self.as_walking().map_or(0, |walking| walking.steps.steps(cell))
    }

    /// The costs of a straight step and of a diagonal one, round a plain cell.
    #[doc(hidden)]
    #[inline]
    fn plain_costs(&self, cell: Cell) -> [u32; 2] {
        self.as_walking().map_or([IMPASSABLE; 2], |it| even_costs(it.grid, it.steps.mover(), cell))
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

    #[inline]
    fn steps_into(&self, to: Cell) -> [u32; 8] {
        walking_steps(self.grid, self.steps.mover(), to, self.steps.steps(to))
    }

    fn least_step(&self) -> u32 {
        self.grid.least_step_cost()
    }

    fn as_walking(&self) -> Option<Walking<'_>> {
        Some(*self)
    }
}
