//! The ground as it is to a body that only walks.

use breachwork_nav::{
    Cell, Corners, DIAGONAL_COST, Direction, Grid, Mover, NavError, STRAIGHT_COST, StepMap,
    TileSteps,
};

use crate::tiles::{Page, SIDE};
use crate::{IMPASSABLE, Links};

/// The grid's own step rule and terrain, for one mover. A straight step on plain floor costs
/// [`STRAIGHT_COST`](crate::STRAIGHT_COST).
#[derive(Clone, Copy, Debug)]
pub struct Walking<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) steps: &'a StepMap,
    pub(crate) speed: f32,
}

impl<'a> Walking<'a> {
    /// Walking by `steps`, which should be up to date with `grid`.
    #[inline]
    pub fn new(grid: &'a Grid, steps: &'a StepMap) -> Self {
        Self { grid, steps, speed: 1.0 }
    }

    /// Says how many cells of plain floor the mover walks in a second, which is what weighs a link's
    /// seconds against walking. The default is 1. It is an error unless it is finite and above 0.
    #[inline]
    pub fn with_speed(self, cells_per_second: f32) -> Result<Self, NavError> {
        Ok(Self { speed: NavError::check_speed(cells_per_second)?, ..self })
    }

    #[inline]
    pub(crate) fn own_links(self) -> Option<Links<'a>> {
        Links::new(self.grid, self.steps.mover())?.with_speed(self.speed).ok()
    }

    pub(crate) fn plain_page(self, corner: Cell) -> Page<u8> {
        let legal = std::array::from_fn(|y| self.steps.run(corner.offset(0, y as i32)));
        keep_plain(legal, self.grid, self.steps.mover(), corner)
    }
}

/// The legal steps of a tile, with none left where terrain or a cut corner keeps a cell from being
/// [plain](crate::StepCost::plain_cells).
#[doc(hidden)]
pub fn keep_plain(mut legal: Page<u8>, grid: &Grid, mover: Mover, corner: Cell) -> Page<u8> {
    if grid.corners() != Corners::BothSidesOpen {
        keep_open(&mut legal);
    }
    for (row, even) in legal.iter_mut().zip(TileSteps::even_ground(grid, mover, corner)) {
        keep_bits(row, even);
    }
    legal
}

/// Leaves no steps to the cells that lack any.
#[doc(hidden)]
pub fn keep_open(legal: &mut Page<u8>) {
    legal.as_flattened_mut().iter_mut().for_each(|it| *it = if *it == u8::MAX { *it } else { 0 });
}

/// Leaves no steps to the cells of a row whose bits are not set.
#[inline]
#[doc(hidden)]
pub fn keep_bits(row: &mut [u8; SIDE], bits: u16) {
    if bits != u16::MAX {
        (0..SIDE).for_each(|x| row[x] = if bits >> x & 1 == 1 { row[x] } else { 0 });
    }
}

/// The costs of a straight step and of a diagonal one, where the terrain is even.
#[inline]
#[doc(hidden)]
pub fn even_costs(grid: &Grid, mover: Mover, cell: Cell) -> [u32; 2] {
    [
        grid.step_cost(mover, cell, Direction::East),
        grid.step_cost(mover, cell, Direction::SouthEast),
    ]
}

/// The cost of each step on plain floor, for every set of legal steps.
static PLAIN: [[u32; 8]; 256] = {
    let mut table = [[IMPASSABLE; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (legal, side) = (entry / 8, entry % 8);
        if legal >> side & 1 == 1 {
            let diagonal = Direction::ALL[side].is_diagonal();
            table[legal][side] = if diagonal { DIAGONAL_COST } else { STRAIGHT_COST };
        }
        entry += 1;
    }
    table
};

/// The cost of each of these steps of a cell. Walking costs the same both ways, so the steps out
/// of it serve for those into it.
#[inline]
#[doc(hidden)]
pub fn walking_steps(grid: &Grid, mover: Mover, cell: Cell, legal: u8) -> [u32; 8] {
    let mut steps = PLAIN[usize::from(legal)];
    if !grid.is_uniform() {
        for (step, cost) in steps.iter_mut().zip(grid.step_costs(mover, cell)) {
            *step = if *step == IMPASSABLE { IMPASSABLE } else { cost };
        }
    }
    steps
}
