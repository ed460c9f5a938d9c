//! The eight ways out of a cell.

/// A step to one of the eight neighbours. Rows grow southward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Direction {
    /// `[1, 0]`
    East,
    /// `[1, 1]`
    SouthEast,
    /// `[0, 1]`
    South,
    /// `[-1, 1]`
    SouthWest,
    /// `[-1, 0]`
    West,
    /// `[-1, -1]`
    NorthWest,
    /// `[0, -1]`
    North,
    /// `[1, -1]`
    NorthEast,
}

impl Direction {
    /// All eight, clockwise from east, so that `ALL[d.index()] == d`.
    pub const ALL: [Self; 8] = [
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
        Self::North,
        Self::NorthEast,
    ];

    /// The four that cross an edge.
    pub const STRAIGHT: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// The place in [`Direction::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The change in column and row.
    #[inline]
    pub const fn offset(self) -> [i32; 2] {
        const OFFSETS: [[i32; 2]; 8] =
            [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
        OFFSETS[self.index()]
    }

    /// Whether the step crosses a corner.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self.index() % 2 == 1
    }

    /// The direction after so many clockwise turns of 45°.
    #[inline]
    #[must_use]
    pub const fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32).wrapping_add(eighths) as usize % 8]
    }

    /// The way back.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(4)
    }
}
