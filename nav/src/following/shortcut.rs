//! Whether a body can go straight from one cell to another.

use crate::map::occupants::RUN;
use crate::{Cell, Grid, Mover, Query};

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
pub(super) fn is_clear(grid: &Grid, query: &Query, ends: [Cell; 2], dearest: u16) -> bool {
    if only_walls_matter(grid, query) {
        misses_walls(grid, query.access().mover, ends)
    } else {
        is_clear_by_cells(grid, query, ends, dearest)
    }
}

/// The cells of one row that a sliding square overlaps lie side by side, so they are read as words.
fn misses_walls(grid: &Grid, mover: Mover, [from, to]: [Cell; 2]) -> bool {
    let rest = mover.width() as i32 - 1;
    let (dx, dy) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    // Rounded up in 32 binary places, the slope gives the exact quotient for every row of a map.
    let slope = ((dx as u64) << 32).div_ceil(dy.max(1) as u64);
    let columns_in = |rows: i32| ((rows.max(0) as u64 * slope) >> 32) as i32;
    (0..dy + rest + 1).all(|row| {
        // The columns that the slide has left behind before this row, and those it has yet to reach.
        let (behind, ahead) = (columns_in(row - rest - 1), columns_in(dy - row - 1));
        let x = if to.x > from.x { from.x + behind } else { to.x + ahead };
        let y = if to.y > from.y { from.y + row } else { from.y + rest - row };
        let (mut first, mut count) = (Cell::new(x, y), dx + rest + 1 - behind - ahead);
        while count > RUN {
            if grid.closed_bits(first, RUN, mover.doors()) != 0 {
                return false;
            }
            (first, count) = (first.offset(RUN, 0), count - RUN);
        }
        grid.closed_bits(first, count, mover.doors()) == 0
    })
}

fn is_clear_by_cells(grid: &Grid, query: &Query, [from, to]: [Cell; 2], dearest: u16) -> bool {
    let access = query.access();
    let rest = access.mover.width() as i32 - 1;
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::strewn::{cases, cell, grid, mover};

    proptest! {
        #![proptest_config(cases())]

        #[test]
        fn a_slide_meets_the_same_walls_by_words_as_by_cells(
            grid in grid(),
            mover in mover(),
            from in cell(),
            ends in prop::collection::vec(cell(), 8),
        ) {
            for end in ends.into_iter().filter(|_| grid.fits(mover, from)) {
                let near = from.offset((end.x - from.x) / 8, (end.y - from.y) / 8);
                for to in [end, near, Cell::new(end.x, from.y), Cell::new(from.x, end.y)] {
                    let query = Query::new(from, to).with_mover(mover);
                    let expected = is_clear_by_cells(&grid, &query, [from, to], u16::MAX);
                    prop_assert_eq!(misses_walls(&grid, mover, [from, to]), expected, "to {}", to);
                }
            }
        }
    }
}
