//! The step rule, worked out ahead for one mover.

use crate::{Bounds, Cell, Direction, Grid, Mover, Revision};

/// The legal steps from every cell for one mover, a byte a cell, for inner loops.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StepMap {
    mover: Mover,
    width: u32,
    revision: Revision,
    steps: Vec<u8>,
}

impl StepMap {
    /// The mover's steps on the grid as it is now.
    pub fn new(grid: &Grid, mover: Mover) -> Self {
        let steps = vec![0; (grid.width() * grid.height()) as usize];
        let mut map = Self { mover, width: grid.width(), revision: grid.revision(), steps };
        map.redo(grid, grid.bounds());
        map
    }

    /// Whose steps these are.
    pub fn mover(&self) -> Mover {
        self.mover
    }

    /// Catches up with the grid's edits, at a cost that follows their area.
    pub fn update(&mut self, grid: &Grid) {
        match grid.changes_since(self.revision) {
            Some(changes) => changes.for_each(|change| self.redo(grid, change.bounds)),
            None => self.redo(grid, grid.bounds()),
        }
        self.revision = grid.revision();
    }

    /// Bit [`Direction::index`] is set for each legal step. Every legal step is legal backwards too.
    #[inline]
    pub fn steps(&self, cell: Cell) -> u8 {
        let (x, y) = (cell.x as u32, cell.y as u32);
        if x >= self.width || y >= Grid::MAX_SIDE {
            return 0;
        }
        self.steps.get((y * self.width + x) as usize).copied().unwrap_or(0)
    }

    fn redo(&mut self, grid: &Grid, changed: Bounds) {
        let reach = self.mover.width() as i32;
        let area = Bounds::new(changed.min.offset(-reach, -reach), changed.max.offset(1, 1));
        for cell in area.intersection(grid.bounds()).cells() {
            let mut steps = 0;
            if grid.fits(self.mover, cell) {
                let fits = Direction::ALL.map(|side| grid.fits(self.mover, cell.step(side)));
                for direction in Direction::ALL {
                    let legal = grid.corners().allow(direction, |side| fits[side.index()]);
                    steps |= u8::from(legal) << direction.index();
                }
            }
            self.steps[cell.y as usize * self.width as usize + cell.x as usize] = steps;
        }
    }
}
