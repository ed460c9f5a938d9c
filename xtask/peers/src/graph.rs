//! A grid as the `pathfinding` crate wants it, in the fastest form that its API allows.

use breachwork_nav::{Cell, Direction, Grid, StepMap};

/// Four bytes, which are quicker to hash and to store than a pair.
pub(crate) fn node(cell: Cell) -> u32 {
    (cell.y as u32) << 16 | cell.x as u32
}

pub(crate) fn cell(node: u32) -> Cell {
    Cell::new((node & 0xFFFF) as i32, (node >> 16) as i32)
}

/// The node and the cost of each legal step. It allocates nothing.
#[inline]
pub(crate) fn successors(
    grid: &Grid,
    steps: &StepMap,
    from: u32,
) -> impl Iterator<Item = (u32, u32)> {
    let (from, legal) = (cell(from), steps.steps(cell(from)));
    let sides = Direction::ALL.into_iter().filter(move |side| legal >> side.index() & 1 == 1);
    sides.map(move |side| (node(from.step(side)), grid.step_cost(steps.mover(), from, side)))
}
