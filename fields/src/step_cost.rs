//! What a field asks of the ground that it covers.

use breachwork_nav::{Cell, Direction, STRAIGHT_COST};

use crate::Walking;

/// The cost of a step that cannot be taken.
pub const IMPASSABLE: u32 = u32::MAX;

/// The price of every step on a map. Steps may cost 0, and differ by the way they are taken.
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
