//! Distances between points, cells and rectangles.

use breachwork_nav::{Bounds, Cell, Grid};

/// The cell that holds a point, unless it is off the map or NaN.
#[inline]
pub(crate) fn cell_under(grid: &Grid, point: [f32; 2]) -> Option<Cell> {
    let within = |at: f32, side: u32| (0.0..side as f32).contains(&at);
    (within(point[0], grid.width()) && within(point[1], grid.height()))
        .then(|| Cell::containing(point))
}

#[inline]
pub(crate) fn distance_squared(a: [f32; 2], b: [f32; 2]) -> f32 {
    let (dx, dy) = (a[0] - b[0], a[1] - b[1]);
    dx * dx + dy * dy
}

pub(crate) fn nearest_cell(bounds: Bounds, cell: Cell) -> Cell {
    Cell::new(cell.x.clamp(bounds.min.x, bounds.max.x), cell.y.clamp(bounds.min.y, bounds.max.y))
}

/// The shorter side, in cells.
pub(crate) fn thickness(bounds: Bounds) -> i32 {
    (bounds.max.x - bounds.min.x).min(bounds.max.y - bounds.min.y) + 1
}

/// How many steps, straight or diagonal, lead from `cell` into `bounds`.
pub(crate) fn cells_between(bounds: Bounds, cell: Cell) -> i32 {
    let nearest = nearest_cell(bounds, cell);
    (nearest.x - cell.x).abs().max((nearest.y - cell.y).abs())
}
