//! The reachable cell that is nearest to one that is not.

use super::Components;
use super::tile::run_starts;
use crate::Cell;
use crate::clearance::bit_rows::ones;

impl Components {
    /// The cell that the mover can walk to from `from` that is nearest to `to` in a straight line.
    /// Of several, it is the one nearest to `from`. `None` if the mover does not fit at `from`.
    pub fn nearest(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Option<Cell> {
        let (from, to) = (from.into(), to.into());
        let component = self.component(from)?;
        let leads_to = |other| self.one_way.leads(component, other);
        let rank = |cell: Cell| (squared(cell, to), squared(cell, from), cell);
        let [last_x, last_y] = self.size.map(|side| side as i32 - 1);
        let middle = to.y.clamp(0, last_y);
        let mut best = rank(from);
        // Rows nearest the goal come first, so that a good cell soon rules out the rest.
        let rows = (1..=2 * last_y + 1).map(|i| middle + if i % 2 == 0 { i / 2 } else { -i / 2 });
        for y in rows.filter(|y| (0..=last_y).contains(y)) {
            if squared(Cell::new(to.x, y), to) > best.0 {
                break;
            }
            for column in 0..=last_x >> 6 {
                let left = column * 64;
                if squared(Cell::new(to.x.clamp(left, left + 63), y), to) > best.0 {
                    continue;
                }
                let row = self.footing.fits.word(column, y);
                for start in ones(run_starts(row)) {
                    let first = left + start as i32;
                    let last = first + (row >> start).trailing_ones() as i32 - 1;
                    let cell = Cell::new(to.x.clamp(first, last), y);
                    if rank(cell) < best && self.component(cell).is_some_and(leads_to) {
                        best = rank(cell);
                    }
                }
            }
        }
        Some(best.2)
    }
}

fn squared(a: Cell, b: Cell) -> u64 {
    let [dx, dy] = [a.x.abs_diff(b.x), a.y.abs_diff(b.y)].map(u64::from);
    (dx * dx).saturating_add(dy * dy)
}
