//! The cells that a body newly passes over in one step, by number.

use breachwork_nav::{Cell, Direction, Mover};

/// Those of [`Mover::swept`]: first the ones that share an edge with the body, in reading order, and
/// last the corner that a diagonal step ends on.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    from: Cell,
    width: i32,
    /// The column and the row that the body moves into.
    ahead: Cell,
    starts_with_row: bool,
    pub(super) len: i32,
}

impl Sweep {
    #[inline]
    pub(super) fn of(mover: Mover, from: Cell, direction: Direction) -> Self {
        let (width, [dx, dy]) = (mover.width() as i32, direction.offset());
        let beyond = |step: i32| if step > 0 { width } else { -1 };
        let len = if direction.is_diagonal() { 2 * width + 1 } else { width };
        let ahead = from.offset(beyond(dx), beyond(dy));
        Self { from, width, ahead, starts_with_row: dx == 0 || dy < 0, len }
    }

    #[inline]
    pub(super) fn is_corner(&self, place: i32) -> bool {
        place == 2 * self.width
    }

    #[inline]
    pub(super) fn cell(&self, place: i32) -> Cell {
        let is_first = place < self.width;
        let along = if is_first { place } else { place - self.width };
        if self.is_corner(place) {
            self.ahead
        } else if is_first == self.starts_with_row {
            Cell::new(self.from.x + along, self.ahead.y)
        } else {
            Cell::new(self.ahead.x, self.from.y + along)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_has_the_cells_that_the_mover_sweeps() {
        for (width, direction) in (1..5).flat_map(|width| Direction::ALL.map(|it| (width, it))) {
            let (mover, from) = (Mover::new(width).unwrap(), Cell::new(3, 7));
            let (body, sweep) = (mover.square(from), Sweep::of(mover, from, direction));
            let is_corner = |cell: &Cell| {
                !(body.min.x..=body.max.x).contains(&cell.x)
                    && !(body.min.y..=body.max.y).contains(&cell.y)
            };
            let mut swept: Vec<Cell> = mover.swept(from, direction).collect();
            swept.sort_by_key(is_corner);
            assert_eq!((0..sweep.len).map(|place| sweep.cell(place)).collect::<Vec<_>>(), swept);
            assert!((0..sweep.len).all(|at| sweep.is_corner(at) == is_corner(&sweep.cell(at))));
        }
    }
}
