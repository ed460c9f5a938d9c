//! Cells that the grid calls open, but where units have got stuck.

use breachwork_nav::{Cell, Grid, NavError};

use crate::{PlanError, Planner};

/// The detour that a unit will take to keep off a snag.
pub(crate) const DETOUR_SECONDS: f32 = 120.0;

/// After this a snag is given another try, as whatever the host had there may have gone.
const MEMORY_SECONDS: f64 = 300.0;

/// With more than this, the oldest is forgotten.
const MOST: usize = 256;

/// Each cell, and when it was reported; oldest first.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Snags(Vec<(Cell, f64)>);

impl Snags {
    pub(crate) fn forget_old(&mut self, clock: f64) {
        let old = self.0.partition_point(|&(_, reported)| clock - reported > MEMORY_SECONDS);
        self.0.drain(..old);
    }

    pub(crate) fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.0.iter().map(|&(cell, _)| cell)
    }
}

impl Planner {
    /// Has walkers keep off a cell for five minutes, where there is another way.
    pub fn avoid(&mut self, grid: &Grid, cell: impl Into<Cell>) -> Result<(), PlanError> {
        let cell = cell.into();
        grid.index(cell).ok_or(NavError::OffMap(cell))?;
        if self.snags.cells().all(|known| known != cell) {
            self.snags.0.drain(..usize::from(self.snags.0.len() == MOST));
            self.snags.0.push((cell, self.clock));
            let fields = self.classes.iter_mut().flat_map(|class| &mut class.fields);
            fields.for_each(|field| field.stale = true);
        }
        Ok(())
    }

    /// The cells that are being avoided, newest first.
    pub fn avoided(&self) -> impl Iterator<Item = Cell> {
        self.snags.cells().rev()
    }
}
