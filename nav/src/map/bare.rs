//! Quick proofs that nothing is in the way. They may say no where a closer look would say yes.
//!
//! They are for the other breachwork crates alone.

use super::grid::OPEN;
use crate::{Bounds, Grid};

/// The cells of a row that are looked at in one go. A row may be twice as long.
const RUN: usize = 8;

/// With more rows than this, it is quicker to look only at the cells that matter.
const MOST_ROWS: i32 = 12;

impl Grid {
    /// Whether it is plain that nothing in these bounds stops any mover or any shot.
    #[doc(hidden)]
    #[inline]
    pub fn is_bare(&self, Bounds { min, max }: Bounds) -> bool {
        let Some((first, _)) = self.index(min).zip(self.index(max)) else { return false };
        let (across, down) = ((max.x - min.x) as usize, max.y - min.y);
        let second = across.saturating_sub(RUN - 1);
        let is_open = |at: usize| {
            let run = self.occupants.get(at..).and_then(<[u32]>::first_chunk::<RUN>);
            run.is_some_and(|run| run.iter().fold(OPEN, |all, it| all & it) == OPEN)
        };
        let mut rows = (0..down + 1).map(|row| first + row as usize * self.width() as usize);
        (second <= RUN && down < MOST_ROWS && !self.ground_may_bar())
            && rows.all(|row| is_open(row) & is_open(row + second))
    }

    /// The same for up to 64 squares of two cells by two, as a bit for each. A square is given by the
    /// [index](Grid::index) of its top left cell.
    #[doc(hidden)]
    #[inline(always)]
    pub fn bare_squares(&self, corners: &[u32]) -> u64 {
        let below = self.occupants.get(self.width() as usize..).filter(|_| !self.ground_may_bar());
        let (pairs, mut bits) = (below.unwrap_or_default().len().saturating_sub(1), 0);
        for (place, &at) in corners.iter().enumerate() {
            let (at, below) = (at as usize, below.unwrap_or_default());
            if at < pairs {
                let is_open = |row: &[u32]| row[at..at + 2] == [OPEN; 2];
                bits |= u64::from(is_open(below) & is_open(&self.occupants)) << place;
            }
        }
        bits
    }
}
