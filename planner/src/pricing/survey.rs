//! Reading ways from a field.

use breachwork_fields::parts::Layer;
use breachwork_nav::{Bounds, Cell};

use super::pricer::Pricer;
use super::siege_cost::SiegeCost;
use crate::base::prizes::Prizes;

/// The squares from `start` to where the field ends, or takes a link.
pub(crate) fn descend(field: &Layer, start: Cell) -> impl Iterator<Item = Cell> + Clone {
    let start = field.cost(start).map(|_| start);
    std::iter::successors(start, |&cell| Some(cell.step(field.direction(cell)?)))
        .take(field.longest_way())
}

/// Whether a body of this width, on these squares or stepping between them, might touch `bounds`.
pub(crate) fn passes(mut cells: impl Iterator<Item = Cell>, width: u32, bounds: Bounds) -> bool {
    let near = bounds.grown(width as i32);
    cells.any(|cell| near.contains(cell))
}

/// A field, with all that it takes to read plans from it.
#[derive(Clone, Copy)]
pub(crate) struct Survey<'a> {
    pub(crate) field: &'a Layer,
    pub(crate) costs: SiegeCost<'a>,
    pub(crate) pricer: Pricer<'a>,
    pub(crate) prizes: Prizes<'a>,
}
