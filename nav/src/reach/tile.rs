//! The connected pieces of a square of 64 by 64 cells.

use super::sets::Sets;
use crate::clearance::bit_rows::ones;
use crate::memory::bytes_of;

/// The first cell of each run of set bits.
#[inline]
pub(super) fn run_starts(row: u64) -> u64 {
    row & !(row << 1)
}

/// Pieces are recorded for runs of cells in a row, so open ground takes next to no memory.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Tile {
    /// For each row, how many runs lie above it.
    runs_above: Vec<u16>,
    piece_of_run: Vec<u16>,
    pub(super) pieces: u32,
    /// Pairs of pieces that touch: one here, and one in the tile to the east or south.
    pub(super) links: [Vec<[u16; 2]>; 2],
}

impl Tile {
    pub(super) fn find_pieces(&mut self, rows: &[u64; 64], runs: &mut Sets) {
        let mut count = 0;
        self.runs_above.clear();
        self.runs_above.extend(rows.iter().map(|&row| {
            let above = count;
            count += run_starts(row).count_ones() as u16;
            above
        }));
        runs.reset(u32::from(count));
        for y in 1..64 {
            let (above, here) = (u32::from(self.runs_above[y - 1]), u32::from(self.runs_above[y]));
            if rows[y - 1] == rows[y] {
                (above..here).for_each(|run| runs.adopt(run, run + here - above));
                continue;
            }
            let mut last = None;
            for x in ones(run_starts(rows[y - 1] & rows[y])) {
                let (upper, lower) =
                    (self.run_at(rows[y - 1], x, y - 1), self.run_at(rows[y], x, y));
                match last.replace(lower) == Some(lower) {
                    true => runs.join(upper, lower),
                    false => runs.adopt(upper, lower),
                }
            }
        }
        self.pieces = runs.number();
        self.piece_of_run.clear();
        self.piece_of_run.extend(runs.0.iter().map(|&piece| piece as u16));
    }

    #[inline(always)]
    fn run_at(&self, row: u64, x: u32, y: usize) -> u32 {
        u32::from(self.runs_above[y]) + (run_starts(row) << (63 - x)).count_ones() - 1
    }

    /// Bit `x` of `row`, which is row `y` of the tile, must be set.
    #[inline]
    pub(super) fn piece_at(&self, row: u64, x: u32, y: usize) -> u16 {
        self.piece_of_run[self.run_at(row, x, y) as usize]
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let links: usize = self.links.iter().map(bytes_of).sum();
        bytes_of(&self.runs_above) + bytes_of(&self.piece_of_run) + links
    }
}
