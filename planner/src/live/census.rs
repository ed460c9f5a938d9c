//! Where the units of a class are, roughly.

use breachwork_nav::{Cell, Grid};

use crate::pricing::sparse::Sparse;

/// A block of three by three districts holds all that is within about 9 cells of its middle.
const DISTRICT_CELLS: u32 = 6;

/// How many units stand for the class when the planner asks what its plans are.
pub(crate) const SCOUTS: usize = 8;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Census {
    pub(crate) living: u32,
    /// Those of them that cannot strike just now.
    stunned: u32,
    /// Districts are stored with an empty border, so every one on the map has eight neighbours.
    districts: Sparse<u8>,
    /// A sample of the units, spaced evenly through the last count. Their plans stand for all.
    pub(crate) scouts: Vec<[f32; 2]>,
    stride: u32,
    next_scout: u32,
}

impl Census {
    pub(crate) fn restart(&mut self) {
        self.stride = self.living.div_ceil(SCOUTS as u32).max(1);
        self.next_scout = self.stride / 2;
        (self.living, self.stunned) = (0, 0);
        self.districts.clear();
        self.scouts.clear();
    }

    /// Counts a unit, whose point must be on the map.
    #[inline]
    pub(crate) fn count(&mut self, grid: &Grid, point: [f32; 2], cell: Cell, can_strike: bool) {
        if self.living == self.next_scout && self.scouts.len() < SCOUTS {
            self.scouts.push(point);
            self.next_scout += self.stride;
        }
        self.living += 1;
        if !can_strike {
            self.stunned += 1;
            return;
        }
        let count = columns(grid) * (grid.height() / DISTRICT_CELLS + 3) as usize;
        self.districts.raise(district(grid, cell), count, |units| units.saturating_add(1));
    }

    /// How many a unit can count on at a wall, itself included.
    pub(crate) fn able(&self) -> u32 {
        (self.living - self.stunned).max(1)
    }

    /// How many that can strike were counted near this cell of the map.
    #[inline]
    pub(crate) fn near(&self, grid: &Grid, cell: Cell) -> u32 {
        let (middle, columns) = (district(grid, cell), columns(grid));
        let row =
            |at: usize| (at - 1..=at + 1).map(|at| u32::from(self.districts.get(at))).sum::<u32>();
        row(middle - columns) + row(middle) + row(middle + columns)
    }
}

#[inline]
fn columns(grid: &Grid) -> usize {
    (grid.width() / DISTRICT_CELLS + 3) as usize
}

#[inline]
fn district(grid: &Grid, cell: Cell) -> usize {
    let [x, y] = [cell.x, cell.y].map(|at| (at as u32 / DISTRICT_CELLS + 1) as usize);
    y * columns(grid) + x
}
