//! Where a straight jump has to stop, a bit a cell for each of the four ways.
//!
//! A bit depends only on the cell's neighbours, so an edit costs a few words.

use crate::clearance::bit_rows::{BitRows, transposed};
use crate::clearance::footing::Footing;
use crate::map::revision::Version;
use crate::{Bounds, Cell, Corners, Grid};

/// The rows of the map, or its columns laid out as rows.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Lines {
    pub(super) fits: BitRows,
    /// Set where a jump toward lower and toward higher places goes on.
    passes: [BitRows; 2],
}

impl Lines {
    /// How far a jump from `place` goes, and whether it ends on a turning point and not in a wall.
    #[inline(always)]
    pub(super) fn jump<const UP: bool>(&self, place: usize) -> (i32, bool) {
        let distance = self.passes[usize::from(UP)].distance_to_clear::<UP>(place);
        (distance as i32, self.fits.get(if UP { place + distance } else { place - distance }))
    }

    /// A route may turn into a link, so no jump passes over the end of one.
    fn stop_at(&mut self, x: i32, y: i32) {
        for passes in &mut self.passes {
            passes.set_word(x >> 6, y, passes.word(x >> 6, y) & !(1 << (x & 63)));
        }
    }

    fn boards(&mut self) -> impl Iterator<Item = &mut BitRows> {
        self.passes.iter_mut().chain([&mut self.fits])
    }

    fn redo(&mut self, area: Bounds, corners: Corners) {
        for (column, y) in BitRows::words_over(area) {
            let fits = |dx, dy| self.fits.shifted(column, y + dy, dx);
            for (passes, ahead) in self.passes.iter_mut().zip([-1, 1]) {
                // A shortest route turns only round the end of a wall that runs beside it.
                let turns = |side| match corners {
                    Corners::BothSidesOpen => fits(0, side) & !fits(-ahead, side),
                    Corners::OneSideOpen => fits(ahead, side) & !fits(0, side) & fits(ahead, 0),
                };
                passes.set_word(column, y, fits(0, 0) & !turns(-1) & !turns(1));
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Stops {
    seen: Version,
    pub(super) corners: Corners,
    pub(super) rows: Lines,
    pub(super) columns: Lines,
}

impl Stops {
    /// The footing must be up to date.
    pub(super) fn update(&mut self, grid: &Grid, footing: &Footing) {
        if self.seen == grid.version() {
            return;
        }
        if !grid.follows(self.seen) {
            self.rows.boards().for_each(|it| it.reset(grid.width(), grid.height()));
            self.columns.boards().for_each(|it| it.reset(grid.height(), grid.width()));
        }
        self.corners = grid.corners();
        for area in grid.areas_edited(self.seen) {
            self.copy(footing, footing.affected(grid, area, 0));
            let near = footing.affected(grid, area, 1);
            self.rows.redo(near, self.corners);
            let flipped = Bounds::new([near.min.y, near.min.x], [near.max.y, near.max.x]);
            self.columns.redo(flipped, self.corners);
        }
        for end in grid.links().flat_map(|(_, link)| [link.from, link.to]) {
            self.rows.stop_at(end.x, end.y);
            self.columns.stop_at(end.y, end.x);
        }
        self.seen = grid.version();
    }

    fn copy(&mut self, footing: &Footing, area: Bounds) {
        for (column, y) in BitRows::words_over(area) {
            self.rows.fits.set_word(column, y, footing.fits.word(column, y));
        }
        for tile in BitRows::tiles_over(area) {
            let columns = (tile.x * 64..).zip(transposed(footing.fits.tile(tile)));
            for (x, bits) in columns.filter(|(x, _)| (area.min.x..=area.max.x).contains(x)) {
                self.columns.fits.set_word(tile.y, x, bits);
            }
        }
    }

    #[inline(always)]
    pub(super) fn fits(&self, cell: Cell) -> bool {
        self.rows.fits.get(self.rows.fits.place(cell.x, cell.y))
    }

    /// False for most cells that are not the end of a link, and for none that is.
    #[inline(always)]
    pub(super) fn may_be_link_end(&self, cell: Cell) -> bool {
        !self.rows.passes[0].get(self.rows.fits.place(cell.x, cell.y))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        3 * (self.rows.fits.heap_bytes() + self.columns.fits.heap_bytes())
    }
}
