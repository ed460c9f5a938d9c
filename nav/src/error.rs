//! Why a call was refused.

use crate::{Cell, limits};

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NavError {
    /// A side of the grid is 0, or longer than [`Grid::MAX_SIDE`](crate::Grid::MAX_SIDE).
    #[error("a grid of {0} by {1} cells is outside the limit of 1 to {max} a side", max = limits::MAX_SIDE)]
    Size(u32, u32),
    /// The cell size is not a positive, finite number.
    #[error("the cell size must be finite and above 0, not {0}")]
    CellSize(f32),
    /// The origin is not finite.
    #[error("the origin must be finite, not {0:?}")]
    Origin([f32; 2]),
    /// The terrain is outside [`Grid::TERRAIN_RANGE`](crate::Grid::TERRAIN_RANGE).
    #[error("terrain must be from {min} to {max}, not {0}", min = limits::TERRAIN_RANGE.start(), max = limits::TERRAIN_RANGE.end())]
    Terrain(f32),
    /// The width is 0, or above [`Mover::MAX_WIDTH`](crate::Mover::MAX_WIDTH).
    #[error("a mover must be 1 to {max} cells wide, not {0}", max = limits::MAX_WIDTH)]
    Width(u32),
    /// The cell is not on the grid.
    #[error("cell {0} is off the map")]
    OffMap(Cell),
    /// The cell already holds rock or an obstacle.
    #[error("cell {0} is already blocked")]
    Occupied(Cell),
    /// An obstacle was given no cells.
    #[error("a footprint needs at least one cell")]
    EmptyFootprint,
    /// The obstacle has been removed, or belongs to another grid.
    #[error("the obstacle no longer exists")]
    StaleObstacle,
    /// The ids are not all those of one grid, or this grid has obstacles already.
    #[error("the ids of the obstacles repeat or have gaps")]
    Ids,
    /// The query already has [`Query::MAX_SPOTS`](crate::Query::MAX_SPOTS) spots to avoid.
    #[error("a query can avoid at most {max} spots", max = limits::MAX_SPOTS)]
    TooManySpots,
    /// The grid already has [`Grid::MAX_LOCOMOTIONS`](crate::Grid::MAX_LOCOMOTIONS) of them.
    #[error("more than the limit of {max} different locomotions", max = limits::MAX_LOCOMOTIONS)]
    TooManyLocomotions,
    /// The locomotion was added to another grid.
    #[error("the locomotion is not one of this grid")]
    UnknownLocomotion,
    /// The grid already has [`Grid::MAX_LINKS`](crate::Grid::MAX_LINKS) of them.
    #[error("more than the limit of {max} links", max = limits::MAX_LINKS)]
    TooManyLinks,
    /// The link has been removed, or belongs to another grid.
    #[error("the link no longer exists")]
    StaleLink,
    /// An end of a link is in rock.
    #[error("a link cannot end at {0}, which is rock")]
    LinkInRock(Cell),
    /// Both ends of a link are this cell.
    #[error("a link needs two different ends, and both are {0}")]
    LinkToItself(Cell),
    /// A link's seconds are NaN, or not from 0 to 1,000,000.
    #[error("a link's seconds must be from 0 to {max}, not {0}", max = limits::MAX_LINK_SECONDS)]
    LinkSeconds(f32),
    /// A link's interval is NaN, or not from 0 to 1,000,000 seconds.
    #[error("a link's interval must be from 0 to {max}, not {0}", max = limits::MAX_LINK_SECONDS)]
    LinkInterval(f32),
    /// A link's width is 0, or above [`Mover::MAX_WIDTH`](crate::Mover::MAX_WIDTH).
    #[error("a link must be 1 to {max} cells wide, not {0}", max = limits::MAX_WIDTH)]
    LinkWidth(u32),
    /// The gap between floors is 0, or above [`Grid::MAX_SIDE`](crate::Grid::MAX_SIDE).
    #[error("the gap between floors must be 1 to {max} cells, not {0}", max = limits::MAX_SIDE)]
    FloorGap(u32),
    /// A speed is not a positive, finite number.
    #[error("a speed must be finite and above 0, not {0}")]
    Speed(f32),
}

impl NavError {
    /// Passes a speed on if it is finite and above 0. For the other breachwork crates alone.
    #[doc(hidden)]
    #[inline]
    pub fn check_speed(speed: f32) -> Result<f32, Self> {
        if speed > 0.0 && speed.is_finite() { Ok(speed) } else { Err(Self::Speed(speed)) }
    }
}
