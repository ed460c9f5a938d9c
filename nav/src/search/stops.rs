//! Where a straight jump has to stop, a bit a cell for each of the four ways.
//!
//! A bit depends only on the cell's neighbours, so an edit costs a few words. The dead ends that
//! follow from the stops are mended with them.

use super::dead_ends::DeadEnds;
use crate::clearance::bit_rows::{BitRows, transposed};
use crate::clearance::footing::Footing;
use crate::map::revision::Version;
use crate::{Bounds, Cell, Corners, Direction, Grid};

/// Up to this many cells are turned into columns one by one, which is quicker than turning their tile.
const FEW_CELLS: i32 = 64;

/// The rows of the map, or its columns laid out as rows.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Lines {
    pub(super) fits: BitRows,
    /// Set where a jump toward lower and toward higher places goes on.
    passes: [BitRows; 2],
    /// For jumps toward lower and toward higher places. A save leaves them out.
    #[cfg_attr(feature = "serde", serde(skip))]
    dead_ends: [DeadEnds; 2],
}

impl Lines {
    /// How far a jump from `place` goes, and whether it ends on a turning point and not in a wall.
    #[inline(always)]
    pub(super) fn jump<const UP: bool>(&self, place: usize) -> (i32, bool) {
        let distance = self.passes[usize::from(UP)].distance_to_clear::<UP>(place);
        (distance as i32, self.fits.get(if UP { place + distance } else { place - distance }))
    }

    /// A route may turn into a link, so no jump passes over the end of one.
    fn stop_at(&mut self, x: i32, y: i32) {
        if !self.passes.iter().any(|passes| passes.get(passes.place(x, y))) {
            return;
        }
        for passes in &mut self.passes {
            passes.set(x, y, false);
        }
        self.mend_dead_ends(Cell::new(x, y).into());
    }

    fn mend_dead_ends(&mut self, area: Bounds) {
        self.dead_ends[0].mend::<false>(&self.fits, &self.passes[0], area);
        self.dead_ends[1].mend::<true>(&self.fits, &self.passes[1], area);
    }

    fn restore_dead_ends(&mut self) {
        if self.dead_ends[0].is_missing() {
            self.dead_ends = [
                DeadEnds::new::<false>(&self.fits, &self.passes[0]),
                DeadEnds::new::<true>(&self.fits, &self.passes[1]),
            ];
        }
    }

    fn reset(&mut self, width: u32, height: u32) {
        self.passes.iter_mut().chain([&mut self.fits]).for_each(|it| it.reset(width, height));
        self.dead_ends.iter_mut().for_each(|it| it.reset(&self.fits));
    }

    fn redo(&mut self, area: Bounds, corners: Corners) {
        for (column, y) in BitRows::words_over(area) {
            let row = |dy| {
                [
                    self.fits.shifted(column, y + dy, -1),
                    self.fits.word(column, y + dy),
                    self.fits.shifted(column, y + dy, 1),
                ]
            };
            let (above, level, below) = (row(-1), row(0), row(1));
            for (passes, (ahead, behind)) in self.passes.iter_mut().zip([(0, 2), (2, 0)]) {
                // A shortest route turns only round the end of a wall that runs beside it.
                let turns = |side: [u64; 3]| match corners {
                    Corners::BothSidesOpen => side[1] & !side[behind],
                    Corners::OneSideOpen => side[ahead] & !side[1] & level[ahead],
                };
                passes.set_word(column, y, level[1] & !turns(above) & !turns(below));
            }
        }
        self.mend_dead_ends(area);
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Stops {
    seen: Version,
    pub(super) corners: Corners,
    pub(super) rows: Lines,
    pub(super) columns: Lines,
}

impl Stops {
    /// The footing must be up to date.
    pub(super) fn update(&mut self, grid: &Grid, footing: &Footing) {
        if self.seen == grid.version() {
            return;
        }
        if !grid.follows(self.seen) {
            self.rows.reset(grid.width(), grid.height());
            self.columns.reset(grid.height(), grid.width());
        }
        self.restore();
        self.corners = grid.corners();
        for area in grid.areas_edited(self.seen) {
            self.copy(footing, footing.affected(grid, area, 0));
            let near = footing.affected(grid, area, 1);
            self.rows.redo(near, self.corners);
            let flipped = Bounds::new([near.min.y, near.min.x], [near.max.y, near.max.x]);
            self.columns.redo(flipped, self.corners);
        }
        for end in grid.links().flat_map(|(_, link)| [link.from, link.to]) {
            self.rows.stop_at(end.x, end.y);
            self.columns.stop_at(end.y, end.x);
        }
        self.seen = grid.version();
    }

    /// Works out again what a save has left out.
    #[inline]
    pub(super) fn restore(&mut self) {
        self.rows.restore_dead_ends();
        self.columns.restore_dead_ends();
    }

    fn copy(&mut self, footing: &Footing, area: Bounds) {
        for (column, y) in BitRows::words_over(area) {
            self.rows.fits.set_word(column, y, footing.fits.word(column, y));
        }
        if (area.max.x - area.min.x + 1) * (area.max.y - area.min.y + 1) <= FEW_CELLS {
            return area.cells().for_each(|it| self.columns.fits.set(it.y, it.x, footing.fits(it)));
        }
        for tile in BitRows::tiles_over(area) {
            let columns = (tile.x * 64..).zip(transposed(footing.fits.tile(tile)));
            for (x, bits) in columns.filter(|(x, _)| (area.min.x..=area.max.x).contains(x)) {
                self.columns.fits.set_word(tile.y, x, bits);
            }
        }
    }

    #[inline(always)]
    pub(super) fn fits(&self, cell: Cell) -> bool {
        self.rows.fits.get(self.rows.fits.place(cell.x, cell.y))
    }

    /// The dead ends of a straight direction, and the place of a cell among them.
    #[inline(always)]
    fn dead_ends(&self, cell: Cell, direction: Direction) -> (&DeadEnds, usize) {
        let [dx, dy] = direction.offset();
        match dy {
            0 => (&self.rows.dead_ends[usize::from(dx > 0)], self.rows.fits.place(cell.x, cell.y)),
            _ => (
                &self.columns.dead_ends[usize::from(dy > 0)],
                self.columns.fits.place(cell.y, cell.x),
            ),
        }
    }

    #[inline(always)]
    pub(super) fn is_dead_end(&self, cell: Cell, direction: Direction) -> bool {
        let (dead_ends, place) = self.dead_ends(cell, direction);
        dead_ends.get(place)
    }

    /// How many cells in a line, from `cell` on and `most` at most, are dead ends for both branches.
    /// Both sides of a step from such a cell are open, so it can be taken if its end fits.
    #[inline(always)]
    pub(super) fn dead_ends_along(
        &self,
        cell: Cell,
        direction: Direction,
        [first, second]: [Direction; 2],
        most: u32,
    ) -> u32 {
        let lane = |branch| {
            let (dead_ends, place) = self.dead_ends(cell, branch);
            (dead_ends, place, self.dead_ends(cell.step(direction), branch).1.wrapping_sub(place))
        };
        let ((first, mut a, a_stride), (second, mut b, b_stride)) = (lane(first), lane(second));
        let mut count = 0;
        while count < most && first.get(a) && second.get(b) {
            (a, b, count) = (a.wrapping_add(a_stride), b.wrapping_add(b_stride), count + 1);
        }
        count
    }

    /// False for most cells that are not the end of a link, and for none that is.
    #[inline(always)]
    pub(super) fn may_be_link_end(&self, cell: Cell) -> bool {
        !self.rows.passes[0].get(self.rows.fits.place(cell.x, cell.y))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let dead_ends = self.rows.dead_ends.iter().chain(&self.columns.dead_ends);
        3 * (self.rows.fits.heap_bytes() + self.columns.fits.heap_bytes())
            + dead_ends.map(DeadEnds::heap_bytes).sum::<usize>()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::strewn::{cases, cell, grid};
    use crate::{Link, Mover};

    /// Makes the jump a cell at a time.
    fn is_dead_end_by_walking(stops: &Stops, from: Cell, direction: Direction) -> bool {
        let [dx, dy] = direction.offset();
        let passes = |cell: Cell| {
            let (lines, x, y) = if dy == 0 {
                (&stops.rows, cell.x, cell.y)
            } else {
                (&stops.columns, cell.y, cell.x)
            };
            lines.passes[usize::from(dx + dy > 0)].get(lines.fits.place(x, y))
        };
        let passed =
            (0..).take_while(|&steps| passes(from.offset(dx * steps, dy * steps))).count() as i32;
        passed >= 2 && !stops.fits(from.offset(dx * passed, dy * passed))
    }

    proptest! {
        #![proptest_config(cases())]

        #[test]
        fn dead_ends_follow_edits_and_links_and_come_back_after_a_save(
            mut grid in grid(),
            width in 1..3_u32,
            edits in prop::collection::vec((cell(), cell(), 0..8), 6),
        ) {
            let mut footing = Footing::new(Mover::new(width).unwrap().into());
            let mut stops = Stops::default();
            for &(cell, other, kind) in &edits {
                footing.update(&grid);
                stops.update(&grid, &footing);
                match kind {
                    0 => _ = grid.add_link(Link::new(cell, other, 1.0)),
                    1 => [stops.rows.dead_ends, stops.columns.dead_ends] = Default::default(),
                    2 => _ = grid.set_rock(edits[0].0, false),
                    _ => _ = grid.set_rock(other, true),
                }
                let _ = grid.set_rock(cell, kind > 0);
            }
            footing.update(&grid);
            stops.update(&grid, &footing);
            stops.restore();
            let is_near_edit = |it: &Cell| edits.iter().any(|(at, ..)| at.x.abs_diff(it.x).min(at.y.abs_diff(it.y)) < 3);
            for cell in grid.bounds().cells().filter(is_near_edit) {
                prop_assert_eq!(stops.columns.fits.get(stops.columns.fits.place(cell.y, cell.x)), footing.fits(cell));
                for way in Direction::STRAIGHT {
                    let expected = is_dead_end_by_walking(&stops, cell, way);
                    prop_assert_eq!(stops.is_dead_end(cell, way), expected, "{:?} from {}", way, cell);
                }
            }
        }
    }
}
