//! Who is moving: a square body, the doors that open for it, and how it gets about.

use crate::{Bounds, Cell, Direction, LocomotionId, NavError, limits};

/// A set of up to 32 kinds of door, one bit each.
///
/// An obstacle lets a mover through if their sets share a bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Doors(pub u32);

impl Doors {
    /// On an obstacle, a plain wall; on a mover, one that no door opens for.
    pub const NONE: Self = Self(0);

    /// Whether the two sets share a kind.
    #[inline]
    pub const fn admit(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// A square body. Where it stands is named by the top left cell of its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("clearance", "agent size"))]
pub struct Mover {
    width: u8,
    locomotion: LocomotionId,
    doors: Doors,
}

impl Default for Mover {
    /// One cell wide, and stopped by every door.
    fn default() -> Self {
        Self { width: 1, locomotion: LocomotionId(0), doors: Doors::NONE }
    }
}

impl Mover {
    /// The widest body: 16 cells.
    pub const MAX_WIDTH: u32 = limits::MAX_WIDTH;

    /// A body of `width` cells a side.
    pub fn new(width: u32) -> Result<Self, NavError> {
        match width {
            1..=Self::MAX_WIDTH => Ok(Self { width: width as u8, ..Self::default() }),
            _ => Err(NavError::Width(width)),
        }
    }

    /// The smallest body that holds a disc whose radius is measured in cells.
    pub fn for_radius(radius: f32) -> Result<Self, NavError> {
        // A radius of exactly half a cell must stay one cell wide after a rounded division.
        const ROUNDING: f32 = 1.0 - 4.0 * f32::EPSILON;
        Self::new((2.0 * radius * ROUNDING).ceil() as u32)
    }

    /// The same body, with the doors that it may pass.
    #[must_use]
    pub const fn with_doors(self, doors: Doors) -> Self {
        Self { doors, ..self }
    }

    /// The same body, with the ground and the links that it takes.
    #[must_use]
    pub const fn with_locomotion(self, locomotion: LocomotionId) -> Self {
        Self { locomotion, ..self }
    }

    /// How it gets about.
    #[inline]
    pub const fn locomotion(self) -> LocomotionId {
        self.locomotion
    }

    /// The side of the square, in cells.
    #[inline]
    pub const fn width(self) -> u32 {
        self.width as u32
    }

    /// The doors that it may pass.
    #[inline]
    pub const fn doors(self) -> Doors {
        self.doors
    }

    /// The cells that it covers when it stands at `cell`.
    #[inline]
    pub fn square(self, cell: Cell) -> Bounds {
        let rest = i32::from(self.width) - 1;
        Bounds::new(cell, cell.offset(rest, rest))
    }

    /// Its middle, measured in cells, when it stands at `cell`.
    #[inline]
    pub fn centre(self, cell: Cell) -> [f32; 2] {
        let half = f32::from(self.width) / 2.0;
        [cell.x as f32 + half, cell.y as f32 + half]
    }

    /// Where it stands when its middle is nearest to `centre`.
    #[inline]
    pub fn cell_at(self, centre: impl Into<[f32; 2]>) -> Cell {
        Cell::containing(centre.into().map(|at| at - f32::from(self.width - 1) / 2.0))
    }

    /// The cells that one step from `from` passes over, beyond those that the body covers already.
    #[inline]
    pub fn swept(self, from: Cell, direction: Direction) -> impl Iterator<Item = Cell> + Clone {
        let here = self.square(from);
        here.union(self.square(from.step(direction))).cells().filter(move |&c| !here.contains(c))
    }
}
