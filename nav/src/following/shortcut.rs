//! Whether a body can go straight from one cell to another.

use crate::{Cell, Grid, Query};

/// The terrain under the mover's centre, in thousandths, when it stands at `cell`.
pub(super) fn ground(grid: &Grid, query: &Query, cell: Cell) -> u16 {
    let half = query.mover().width() as i32 / 2;
    grid.thousandths(query.mover(), cell.offset(half, half))
}

/// Whether all ground is plain and no spot is avoided, so that an open cell needs no second look.
pub(super) fn only_walls_matter(grid: &Grid, query: &Query) -> bool {
    grid.is_uniform() && !grid.ground_may_bar() && !query.has_spots()
}

/// Whether the slide overlaps no wall and no spot to avoid, and no ground above `dearest`.
pub(super) fn is_clear(grid: &Grid, query: &Query, [from, to]: [Cell; 2], dearest: u16) -> bool {
    let access = query.access();
    let rest = access.mover.width() as i32 - 1;
    if rest == 0 && only_walls_matter(grid, query) {
        return overlapped(from, to).all(|cell| grid.is_open(cell, access.mover.doors()));
    }
    let lead = [to.x > from.x, to.y > from.y].map(|rising| if rising { rest } else { 0 });
    // All but its leading column and row lay under the body one cell earlier.
    let fits = |cell: Cell| {
        let admits = |dx, dy| access.admits(grid, cell.offset(dx, dy));
        (0..=rest).all(|i| admits(lead[0], i) && (i == lead[0] || admits(i, lead[1])))
    };
    overlapped(from, to)
        .all(|cell| fits(cell) && ground(grid, query, cell) <= dearest && query.toll(cell) == 0)
}

/// The cells that a square of one cell overlaps as it slides from `from` to `to`.
fn overlapped(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let steep = dy.abs() > dx.abs();
    let (long, short) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
    (0..=long).flat_map(move |along| {
        let middle = along * short / long.max(1);
        ((middle - 1).max(0)..=(middle + 2).min(short))
            .filter(move |across| (across * long - along * short).abs() < (long + short).max(1))
            .map(move |across| {
                let (x, y) = if steep { (across, along) } else { (along, across) };
                from.offset(x * dx.signum(), y * dy.signum())
            })
    })
}
