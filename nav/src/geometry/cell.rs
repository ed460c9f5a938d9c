//! Cells, and rectangles of them.

use std::fmt;

use crate::Direction;

/// A square of the grid: column `x` and row `y`, from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell that holds a point, measured in cells.
    #[inline]
    pub fn containing(point: impl Into<[f32; 2]>) -> Self {
        // On baseline x86-64 `f32::floor` is a library call, and `as i32` a dozen instructions.
        // Sums of this size have no fraction, so their low bits are the rounded value.
        const WHOLE: f32 = 12_582_912.0;
        let floor = |value: f32| {
            if value.abs() < WHOLE / 4.0 {
                let sum = value + WHOLE;
                sum.to_bits().wrapping_sub(WHOLE.to_bits()) as i32 - i32::from(sum - WHOLE > value)
            } else {
                value.floor() as i32
            }
        };
        let [x, y] = point.into();
        Self::new(floor(x), floor(y))
    }

    /// The middle of the cell, measured in cells.
    #[inline]
    pub fn centre(self) -> [f32; 2] {
        [self.x as f32 + 0.5, self.y as f32 + 0.5]
    }

    /// The point of the cell, edges included, that is nearest to `point`.
    #[inline]
    pub fn nearest_point(self, point: impl Into<[f32; 2]>) -> [f32; 2] {
        let [x, y] = point.into();
        let (left, top) = (self.x as f32, self.y as f32);
        [x.clamp(left, left + 1.0), y.clamp(top, top + 1.0)]
    }

    /// The cell `dx` columns and `dy` rows away.
    #[inline]
    #[must_use]
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.wrapping_add(dx), self.y.wrapping_add(dy))
    }

    /// The neighbour one step away.
    #[inline]
    #[must_use]
    pub const fn step(self, direction: Direction) -> Self {
        let [dx, dy] = direction.offset();
        self.offset(dx, dy)
    }

    /// A cell of the map in 32 bits.
    #[inline]
    pub(crate) const fn packed(self) -> u32 {
        (self.y as u32) << 16 | self.x as u32
    }

    #[inline]
    pub(crate) const fn unpacked(bits: u32) -> Self {
        Self::new((bits & 0xffff) as i32, (bits >> 16) as i32)
    }
}

impl From<[i32; 2]> for Cell {
    #[inline]
    fn from([x, y]: [i32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Cell> for [i32; 2] {
    #[inline]
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

/// A rectangle of cells, both corners included. It is empty if `min` lies beyond `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bounds {
    /// The top left cell.
    pub min: Cell,
    /// The bottom right cell.
    pub max: Cell,
}

impl Bounds {
    /// The rectangle from `min` to `max`.
    #[inline]
    pub fn new(min: impl Into<Cell>, max: impl Into<Cell>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    /// The smallest rectangle that holds all of `cells`, if there are any.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(Self::from).reduce(Self::union)
    }

    /// Whether `cell` lies inside.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    /// Whether there is no cell inside.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x || self.min.y > self.max.y
    }

    /// Whether the two share a cell.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The cells that lie in both.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self::new(
            [self.min.x.max(other.min.x), self.min.y.max(other.min.y)],
            [self.max.x.min(other.max.x), self.max.y.min(other.max.y)],
        )
    }

    /// The smallest rectangle that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self::new(
            [self.min.x.min(other.min.x), self.min.y.min(other.min.y)],
            [self.max.x.max(other.max.x), self.max.y.max(other.max.y)],
        )
    }

    /// The rectangle with `cells` more on every side.
    #[inline]
    #[must_use]
    pub fn grown(self, cells: i32) -> Self {
        Self::new(
            [self.min.x.saturating_sub(cells), self.min.y.saturating_sub(cells)],
            [self.max.x.saturating_add(cells), self.max.y.saturating_add(cells)],
        )
    }

    /// Every cell inside, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let columns = self.min.x..self.max.x.saturating_add(1);
        (self.min.y..self.max.y.saturating_add(1))
            .flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }
}

impl From<Cell> for Bounds {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self::new(cell, cell)
    }
}
