//! Whether one point sees another.

use crate::{Cell, Grid, Occupant};

/// A line that passes this near a corner, as a share of its length, passes through it.
const THROUGH_CORNER: f32 = 1e-5;

impl Grid {
    /// Whether nothing hides one point from the other. Both are measured in cells, and the answer is
    /// the same both ways.
    ///
    /// Rock hides, and so does an obstacle that is neither low nor open. No line passes between two
    /// such cells that touch at a corner. What stands in the points' own cells hides nothing, so a
    /// wall can be seen, and seen from. A point off the map sees nothing.
    ///
    /// ```
    /// use breachwork_nav::{Doors, Grid};
    ///
    /// let mut grid = Grid::new(5, 1)?;
    /// let fence = grid.add_obstacle([[2, 0]], Doors::NONE)?;
    /// assert!(!grid.sees([0.5, 0.5], [4.5, 0.5]));
    /// grid.set_low(fence, true)?;
    /// assert!(grid.sees([0.5, 0.5], [4.5, 0.5]));
    /// # Ok::<(), breachwork_nav::NavError>(())
    /// ```
    #[doc(alias("line of sight", "LOS", "raycast", "visibility"))]
    pub fn sees(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> bool {
        let (from, to) = (from.into(), to.into());
        let on_map = |point: [f32; 2]| {
            point.iter().all(|at| at.is_finite()) && self.index(Cell::containing(point)).is_some()
        };
        // Always walking the same way keeps rounding from favouring one end.
        on_map(from)
            && on_map(to)
            && if from < to { self.is_clear(from, to) } else { self.is_clear(to, from) }
    }

    fn is_clear(&self, from: [f32; 2], to: [f32; 2]) -> bool {
        let (mut cell, end) = (Cell::containing(from), Cell::containing(to));
        let (dx, dy) = ((end.x - cell.x).signum(), (end.y - cell.y).signum());
        let leaves = |axis: usize, at: i32, step: i32| {
            ((at + step.max(0)) as f32 - from[axis]) / (to[axis] - from[axis])
        };
        while cell != end {
            let lead = leaves(1, cell.y, dy) - leaves(0, cell.x, dx);
            let (across, down) = (cell.offset(dx, 0), cell.offset(0, dy));
            cell = if cell.y == end.y || cell.x != end.x && lead > THROUGH_CORNER {
                across
            } else if cell.x == end.x || lead < -THROUGH_CORNER {
                down
            } else if self.hides(across) && self.hides(down) {
                return false;
            } else {
                cell.offset(dx, dy)
            };
            if cell != end && self.hides(cell) {
                return false;
            }
        }
        true
    }

    fn hides(&self, cell: Cell) -> bool {
        match self.occupant(cell) {
            Occupant::Open => false,
            Occupant::Rock => true,
            Occupant::Obstacle(id) => self.obstacle(id).is_some_and(|it| !it.is_low && !it.is_open),
        }
    }
}
