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

    /// The first cell that stops sight along a line from a point of the map, and the share of the line
    /// that comes before it. What stands at `from` is passed over, and off the map is rock.
    ///
    /// For the other breachwork crates alone, which have checked both points.
    #[doc(hidden)]
    pub fn first_in_the_way(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
    ) -> Option<(Cell, f32)> {
        let (from, to) = (from.into(), to.into());
        let start = Cell::containing(from);
        self.index(start).filter(|_| from.iter().chain(&to).all(|at| at.is_finite()))?;
        let own = Some(self.occupant(start)).filter(|&it| it != Occupant::Rock);
        self.walk_line(from, to, |cell| self.hides(cell) && Some(self.occupant(cell)) != own)
    }

    fn is_clear(&self, from: [f32; 2], to: [f32; 2]) -> bool {
        let end = Cell::containing(to);
        self.walk_line(from, to, |cell| cell != end && self.hides(cell)).is_none()
    }

    #[inline]
    fn walk_line(
        &self,
        from: [f32; 2],
        to: [f32; 2],
        stops: impl Fn(Cell) -> bool,
    ) -> Option<(Cell, f32)> {
        let (mut cell, end) = (Cell::containing(from), Cell::containing(to));
        let (dx, dy) = ((end.x - cell.x).signum(), (end.y - cell.y).signum());
        let leaves = |axis: usize, at: i32, step: i32| {
            ((at + step.max(0)) as f32 - from[axis]) / (to[axis] - from[axis])
        };
        while cell != end {
            let [sideways, onward] = [leaves(0, cell.x, dx), leaves(1, cell.y, dy)];
            let (lead, across, down) = (onward - sideways, cell.offset(dx, 0), cell.offset(0, dy));
            let share;
            (cell, share) = if cell.y == end.y || cell.x != end.x && lead > THROUGH_CORNER {
                (across, sideways)
            } else if cell.x == end.x || lead < -THROUGH_CORNER {
                (down, onward)
            } else if stops(across) && stops(down) {
                return Some((across, sideways));
            } else {
                (cell.offset(dx, dy), sideways)
            };
            if stops(cell) {
                return Some((cell, share));
            }
        }
        None
    }

    fn hides(&self, cell: Cell) -> bool {
        match self.occupant(cell) {
            Occupant::Open => false,
            Occupant::Rock => true,
            Occupant::Obstacle(id) => self.obstacle(id).is_some_and(|it| !it.is_low && !it.is_open),
        }
    }
}
