//! Storeys as areas of one grid.

use crate::{Cell, Grid, NavError};

/// Lays the floors of a building out on one grid, with rock between them, and maps places to and fro.
/// Join them with [links](crate::Link).
///
/// ```
/// use breachwork_nav::{Cell, Components, Floors, Link, Mover};
///
/// let floors = Floors::new(2, [10, 8], 1)?;
/// let mut grid = floors.grid()?;
/// let [foot, head] = [0, 1].map(|floor| floors.cell(floor, [4, 4]).unwrap());
/// grid.add_link(Link::new(foot, head, 2.0))?;
///
/// assert!(Components::new(&grid, Mover::default()).can_reach([0, 0], head));
/// assert_eq!(floors.locate(head), Some((1, Cell::new(4, 4))));
/// # Ok::<(), breachwork_nav::NavError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias("storeys", "levels", "layers"))]
pub struct Floors {
    count: u32,
    size: [u32; 2],
    /// From the corner of one floor to that of the next.
    pitch: [u32; 2],
    /// How many lie side by side, before the next row of them begins.
    across: u32,
}

impl Floors {
    /// So many floors of this width and height, `gap` cells apart. They run left to right, and go on
    /// below when the grid's limit is reached. It is an error if the gap is not from 1 to
    /// [`Grid::MAX_SIDE`], or if the floors are empty or do not fit on a grid.
    ///
    /// Only bodies, direct fire and lines of sight are stopped by the gap. Make it wider than any
    /// other reach that must not pass from floor to floor.
    pub fn new(count: u32, size: [u32; 2], gap: u32) -> Result<Self, NavError> {
        if !(1..=Grid::MAX_SIDE).contains(&gap) {
            return Err(NavError::FloorGap(gap));
        }
        let pitch = size.map(|side| side.saturating_add(gap));
        let across = ((Grid::MAX_SIDE + gap) / pitch[0]).min(count).max(1);
        let floors = Self { count, size, pitch, across };
        match floors.extent() {
            [1..=Grid::MAX_SIDE, 1..=Grid::MAX_SIDE] if !size.contains(&0) => Ok(floors),
            [width, height] => Err(NavError::Size(width, height)),
        }
    }

    /// A map on which every floor is open, and all else is rock.
    pub fn grid(&self) -> Result<Grid, NavError> {
        let [width, height] = self.extent();
        let mut grid = Grid::new(width, height)?;
        for cell in grid.bounds().cells().filter(|&cell| self.locate(cell).is_none()) {
            grid.set_rock(cell, true)?;
        }
        Ok(grid)
    }

    /// The grid's cell for a cell of a floor, if there is such a floor and the cell is on it.
    pub fn cell(&self, floor: u32, cell: impl Into<Cell>) -> Option<Cell> {
        let (cell, corner) = (cell.into(), self.corner(floor)?);
        let is_on = (cell.x as u32) < self.size[0] && (cell.y as u32) < self.size[1];
        is_on.then(|| corner.offset(cell.x, cell.y))
    }

    /// The floor that a cell of the grid is on, and the cell there. `None` between floors.
    pub fn locate(&self, cell: impl Into<Cell>) -> Option<(u32, Cell)> {
        let cell = cell.into();
        let (x, y) = (u32::try_from(cell.x).ok()?, u32::try_from(cell.y).ok()?);
        let floor = (y / self.pitch[1]).checked_mul(self.across)?.checked_add(x / self.pitch[0])?;
        let local = Cell::new((x % self.pitch[0]) as i32, (y % self.pitch[1]) as i32);
        (self.cell(floor, local) == Some(cell)).then_some((floor, local))
    }

    /// [`Floors::cell`] for a point that is measured in cells.
    pub fn point(&self, floor: u32, point: impl Into<[f32; 2]>) -> Option<[f32; 2]> {
        let ([x, y], corner) = (point.into(), self.corner(floor)?);
        self.cell(floor, Cell::containing([x, y])).filter(|_| !(x + y).is_nan())?;
        Some([x + corner.x as f32, y + corner.y as f32])
    }

    /// [`Floors::locate`] for a point that is measured in cells.
    pub fn locate_point(&self, point: impl Into<[f32; 2]>) -> Option<(u32, [f32; 2])> {
        let [x, y] = point.into();
        let (floor, _) = self.locate(Cell::containing([x, y])).filter(|_| !(x + y).is_nan())?;
        let corner = self.corner(floor)?;
        Some((floor, [x - corner.x as f32, y - corner.y as f32]))
    }

    fn corner(&self, floor: u32) -> Option<Cell> {
        let along = |place: u32, axis: usize| (place * self.pitch[axis]) as i32;
        (floor < self.count)
            .then(|| Cell::new(along(floor % self.across, 0), along(floor / self.across, 1)))
    }

    fn extent(&self) -> [u32; 2] {
        let counts = [self.across, self.count.div_ceil(self.across)];
        [0, 1].map(|axis| {
            counts[axis]
                .saturating_mul(self.pitch[axis])
                .saturating_sub(self.pitch[axis] - self.size[axis])
        })
    }
}
