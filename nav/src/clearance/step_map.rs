//! The step rule, worked out ahead for one mover.

use super::bit_rows::BitRows;
use super::footing::Footing;
use crate::map::revision::Version;
use crate::memory::{bytes_of, refill};
use crate::{Cell, Corners, Direction, Grid, Mover};

/// The legal steps from every cell for one mover, a byte a cell, for inner loops.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "clearance map")]
pub struct StepMap {
    footing: Footing,
    steps: Steps,
}

impl StepMap {
    /// The mover's steps on the grid as it is now.
    pub fn new(grid: &Grid, mover: Mover) -> Self {
        let mut map = Self { footing: Footing::new(mover.into()), steps: Steps::default() };
        map.update(grid);
        map
    }

    /// Whose steps these are.
    pub fn mover(&self) -> Mover {
        self.footing.access.mover
    }

    /// Catches up with the grid's edits, at a cost that follows their area.
    pub fn update(&mut self, grid: &Grid) {
        if self.footing.seen != grid.version() {
            self.footing.update(grid);
            self.steps.update(grid, &self.footing);
        }
    }

    /// Bit [`Direction::index`] is set for each legal step. Every legal step is legal backwards too.
    #[inline]
    pub fn steps(&self, cell: Cell) -> u8 {
        self.steps.from(cell)
    }

    /// The same for so many cells of a row. For the other breachwork crates alone.
    #[doc(hidden)]
    #[inline]
    pub fn run<const COUNT: usize>(&self, first: Cell) -> [u8; COUNT] {
        let Steps { width, cells, .. } = &self.steps;
        let (x, y) = (first.x as u32, first.y as u32);
        let is_inside = x < *width && x + COUNT as u32 <= *width && y < Grid::MAX_SIDE;
        let run = is_inside.then(|| cells.get((y * width + x) as usize..)?.first_chunk()).flatten();
        run.copied()
            .unwrap_or_else(|| std::array::from_fn(|x| self.steps(first.offset(x as i32, 0))))
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Steps {
    seen: Version,
    width: u32,
    cells: Vec<u8>,
}

/// Each bit of the index, moved to the lowest bit of a byte of its own.
const SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

/// The legal steps from a run of cells, a byte for each and eight to a word. `fits` gives a bit
/// for each cell of the run, moved by an offset.
#[inline]
pub(super) fn legal_bytes<const WORDS: usize>(
    corners: Corners,
    fits: impl Fn([i32; 2]) -> u64,
) -> [u64; WORDS] {
    let (here, beside) = (fits([0, 0]), Direction::ALL.map(|side| fits(side.offset())));
    let mut octets = [0; WORDS];
    for direction in Direction::ALL {
        let legal = corners.allow(direction, |side| beside[side.index()]) & here;
        for (octet, bits) in octets.iter_mut().zip(legal.to_le_bytes()) {
            *octet |= SPREAD[usize::from(bits)] << direction.index();
        }
    }
    octets
}

impl Steps {
    /// The footing must be up to date.
    pub(crate) fn update(&mut self, grid: &Grid, footing: &Footing) {
        if !grid.follows(self.seen) {
            self.width = grid.width();
            refill(&mut self.cells, (grid.width() * grid.height()) as usize);
        }
        for area in grid.areas_edited(self.seen) {
            for (column, y) in BitRows::words_over(footing.affected(grid, area, 1)) {
                self.redo_word(grid, &footing.fits, column, y);
            }
        }
        self.seen = grid.version();
    }

    fn redo_word(&mut self, grid: &Grid, fits: &BitRows, column: i32, y: i32) {
        let octets: [u64; 8] =
            legal_bytes(grid.corners(), |[dx, dy]| fits.shifted(column, y + dy, dx));
        let (width, first) = (self.width as usize, column as usize * 64);
        let count = (width - first).min(64);
        let bytes = octets.map(u64::to_le_bytes);
        self.cells[y as usize * width + first..][..count]
            .copy_from_slice(&bytes.as_flattened()[..count]);
    }

    #[inline(always)]
    pub(crate) fn from(&self, cell: Cell) -> u8 {
        let (x, y) = (cell.x as u32, cell.y as u32);
        if x >= self.width || y >= Grid::MAX_SIDE {
            return 0;
        }
        self.cells.get((y * self.width + x) as usize).copied().unwrap_or(0)
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        bytes_of(&self.cells)
    }
}
