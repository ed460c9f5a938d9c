//! Where the ways of a field end.

use breachwork_nav::Cell;

/// A cell at which a way may end, and what ending there costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Goal {
    /// Where it is. A goal off the map is ignored.
    pub cell: Cell,
    /// Added to every way that ends here. A goal at [`IMPASSABLE`](crate::IMPASSABLE) is ignored.
    pub cost: u32,
}

impl Goal {
    /// A goal that adds `cost` to every way that ends at it.
    #[inline]
    pub fn new(cell: impl Into<Cell>, cost: u32) -> Self {
        Self { cell: cell.into(), cost }
    }
}

impl From<Cell> for Goal {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self::new(cell, 0)
    }
}

impl From<[i32; 2]> for Goal {
    #[inline]
    fn from(cell: [i32; 2]) -> Self {
        Self::new(cell, 0)
    }
}
