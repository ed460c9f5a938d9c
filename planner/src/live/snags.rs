//! Cells that the grid calls open, but where units have got stuck.

use breachwork_nav::Cell;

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
    /// False if it is known already.
    pub(crate) fn add(&mut self, cell: Cell, clock: f64) -> bool {
        let is_new = self.cells().all(|known| known != cell);
        if is_new {
            self.0.drain(..usize::from(self.0.len() == MOST));
            self.0.push((cell, clock));
        }
        is_new
    }

    pub(crate) fn forget_old(&mut self, clock: f64) {
        let old = self.0.partition_point(|&(_, reported)| clock - reported > MEMORY_SECONDS);
        self.0.drain(..old);
    }

    pub(crate) fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.0.iter().map(|&(cell, _)| cell)
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.0.len() <= MOST
    }
}
