//! What can be refused.

use breachwork_nav::Cell;

/// Why a call was refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TacticsError {
    /// A point's faction has no bit in a mask.
    #[error("point {index} is of faction {faction}, but factions go from 0 to 31")]
    Faction {
        /// The point's place among those given.
        index: usize,
        /// Its faction.
        faction: u8,
    },
    /// A radius is out of range.
    #[error("a radius must be above 0 and at most 8 cells, not {0}")]
    Radius(f32),
    /// An outline has no cells.
    #[error("an outline needs at least one cell")]
    EmptyOutline,
    /// A cell of an outline is not on the map.
    #[error("cell {0} is off the map")]
    OffMap(Cell),
    /// A [side](crate::Body::side) is above 31.
    #[error("sides go from 0 to 31, not {0}")]
    Side(u8),
}
