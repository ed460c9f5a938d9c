//! Quick proofs that nothing is in the way. They may say no where a closer look would say yes.
//!
//! They are for the other breachwork crates alone.

use crate::{Bounds, Grid};

/// With more rows than this, it is quicker to look only at the cells that matter.
const MOST_ROWS: u32 = 24;

impl Grid {
    /// Whether it is plain that nothing in these bounds stops any mover or any shot.
    #[doc(hidden)]
    #[inline]
    pub fn is_bare(&self, bounds: Bounds) -> bool {
        bounds.max.y.abs_diff(bounds.min.y) < MOST_ROWS
            && !self.ground_may_bar()
            && self.is_unoccupied(bounds)
    }

    /// The same for up to 64 squares of two cells by two, as a bit for each. A square is given by the
    /// [index](Grid::index) of its top left cell, which is not in the last column.
    #[doc(hidden)]
    #[inline(always)]
    pub fn bare_squares(&self, corners: &[u32]) -> u64 {
        let width = self.width() as usize;
        let end =
            if self.ground_may_bar() { 0 } else { self.occupants.len().saturating_sub(width) };
        let taken = |at| self.occupants.taken_from(at) | self.occupants.taken_from(at + width);
        let is_bare = |at: usize| at < end && taken(at) & 0b11 == 0;
        corners.iter().rev().fold(0, |bits, &at| bits << 1 | u64::from(is_bare(at as usize)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Ground, Mover};

    #[test]
    fn bounds_are_bare_if_and_only_if_every_cell_is_open() {
        let mut grid =
            Grid::from_rows(&["...........", "....#......", "...........", "..........#"]).unwrap();
        let cells = || Bounds::new([-1, -1], [11, 4]).cells();
        for (one, other) in cells().flat_map(|one| cells().map(move |other| (one, other))) {
            let bounds = Bounds::from(one).union(other.into());
            let is_open = bounds.cells().all(|it| grid.admits(Mover::default(), it));
            assert_eq!(grid.is_bare(bounds), is_open, "{bounds:?}");
        }
        for corner in Bounds::new([0, 0], [9, 3]).cells() {
            let bits = grid.bare_squares(&[u32::MAX, grid.index(corner).unwrap() as u32]);
            assert_eq!(bits, 2 * u64::from(grid.is_bare(Bounds::new(corner, corner.offset(1, 1)))));
        }
        grid.set_ground([0, 0], Ground::new(1).unwrap(), f32::INFINITY).unwrap();
        assert!(!grid.is_bare(Cell::new(0, 0).into()) && grid.bare_squares(&[0]) == 0);
    }
}
