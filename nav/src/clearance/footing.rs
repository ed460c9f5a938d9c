//! Where one mover can stand, a bit a cell.

use super::bit_rows::{BitRows, ones};
use crate::map::revision::Version;
use crate::map::terrain::PLAIN;
use crate::{Bounds, Cell, Grid, Mover};

/// All that decides where a body may stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Access {
    pub(crate) mover: Mover,
    /// Terrain above 1 counts as rock.
    pub(crate) shuns_rough: bool,
}

impl Access {
    /// Whether a part of the body may lie on the cell.
    #[inline]
    pub(crate) fn admits(self, grid: &Grid, cell: Cell) -> bool {
        grid.is_open(cell, self.mover.doors()) && !self.shuns(grid, cell)
    }

    #[inline]
    fn shuns(self, grid: &Grid, cell: Cell) -> bool {
        grid.ground_bars(self.mover, cell)
            || self.shuns_rough && grid.thousandths(self.mover, cell) > PLAIN
    }

    fn admitted_bits(self, grid: &Grid, first: Cell) -> u64 {
        let open = grid.open_bits(first, self.mover.doors());
        if !grid.ground_may_bar() && (!self.shuns_rough || grid.is_uniform()) {
            return open;
        }
        let shunned = ones(open).filter(|&i| self.shuns(grid, first.offset(i as i32, 0)));
        shunned.fold(open, |bits, i| bits & !(1 << i))
    }
}

impl From<Mover> for Access {
    fn from(mover: Mover) -> Self {
        Self { mover, shuns_rough: false }
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Footing {
    pub(crate) access: Access,
    pub(crate) seen: Version,
    pub(crate) fits: BitRows,
    open: BitRows,
}

impl Footing {
    /// It is empty until its first update.
    pub(crate) fn new(access: Access) -> Self {
        Self { access, ..Self::default() }
    }

    pub(crate) fn update(&mut self, grid: &Grid) {
        if !grid.follows(self.seen) {
            self.open.reset(grid.width(), grid.height());
            self.fits.reset(grid.width(), grid.height());
        }
        for area in grid.areas_edited(self.seen) {
            for (column, y) in BitRows::words_over(area) {
                let bits = self.access.admitted_bits(grid, Cell::new(column * 64, y));
                self.open.set_word(column, y, bits);
            }
            for (column, y) in BitRows::words_over(self.affected(grid, area, 0)) {
                self.fits.set_word(column, y, self.fitting_bits(column, y));
            }
        }
        self.seen = grid.version();
    }

    /// The cells within `margin` of one where an edit of `area` may have changed the fit.
    pub(crate) fn affected(&self, grid: &Grid, area: Bounds, margin: i32) -> Bounds {
        let rest = self.access.mover.width() as i32 - 1;
        let standing = Bounds::new(area.min.offset(-rest, -rest), area.max);
        standing.grown(margin).intersection(grid.bounds())
    }

    fn fitting_bits(&self, column: i32, y: i32) -> u64 {
        let width = self.access.mover.width() as i32;
        let all_rows =
            |column| (y..y + width).fold(u64::MAX, |it, y| it & self.open.word(column, y));
        let wide = u128::from(all_rows(column + 1)) << 64 | u128::from(all_rows(column));
        (0..width).fold(u64::MAX, |bits, dx| bits & (wide >> dx) as u64)
    }

    /// The cell must be on the map or beside it.
    #[inline(always)]
    pub(crate) fn fits(&self, cell: Cell) -> bool {
        self.fits.get(self.fits.place(cell.x, cell.y))
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.fits.heap_bytes() + self.open.heap_bytes()
    }
}
