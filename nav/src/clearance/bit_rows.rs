//! A bit for each cell, in rows of 64-bit words.

use crate::memory::{bytes_of, refill};
use crate::{Bounds, Cell};

/// There is a clear row above and below the map and a clear word on each side, so a scan needs no
/// test for the edge.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct BitRows {
    stride: i32,
    words: Vec<u64>,
}

impl BitRows {
    pub(crate) fn reset(&mut self, width: u32, height: u32) {
        self.stride = width.div_ceil(64) as i32 + 1;
        refill(&mut self.words, (height as usize + 2) * self.stride as usize + 1);
    }

    /// Makes it clear, and as large as `other`.
    pub(crate) fn reset_like(&mut self, other: &Self) {
        self.stride = other.stride;
        refill(&mut self.words, other.words.len());
    }

    /// Whether it has never been reset.
    #[inline]
    pub(crate) fn is_unsized(&self) -> bool {
        self.words.is_empty()
    }

    /// The map, widened to a whole number of words.
    pub(crate) fn bounds(&self) -> Bounds {
        let rows = (self.words.len() as i32 - 1) / self.stride.max(1) - 2;
        Bounds::new([0, 0], [(self.stride - 1) * 64 - 1, rows - 1])
    }

    /// The column of words and the row of every word that holds a cell of `area`.
    pub(crate) fn words_over(area: Bounds) -> impl Iterator<Item = (i32, i32)> + Clone {
        Bounds::new([area.min.x >> 6, area.min.y], [area.max.x >> 6, area.max.y])
            .cells()
            .map(|word| (word.x, word.y))
    }

    /// The column and row of every square of 64 by 64 cells that holds a cell of `area`.
    pub(crate) fn tiles_over(area: Bounds) -> impl Iterator<Item = Cell> {
        Bounds::new([area.min.x >> 6, area.min.y >> 6], [area.max.x >> 6, area.max.y >> 6]).cells()
    }

    #[inline(always)]
    fn index(&self, column: i32, y: i32) -> usize {
        ((y + 1) * self.stride + column + 1) as usize
    }

    /// Anything below the map reads as clear.
    #[inline(always)]
    pub(crate) fn word(&self, column: i32, y: i32) -> u64 {
        self.words.get(self.index(column, y)).copied().unwrap_or(0)
    }

    pub(crate) fn set_word(&mut self, column: i32, y: i32, bits: u64) {
        let index = self.index(column, y);
        self.words[index] = bits;
    }

    pub(crate) fn set(&mut self, x: i32, y: i32, bit: bool) {
        let others = self.word(x >> 6, y) & !(1 << (x & 63));
        self.set_word(x >> 6, y, others | u64::from(bit) << (x & 63));
    }

    /// For each cell of a word, the bit of the cell `dx` columns away, which is under 64.
    #[inline(always)]
    pub(crate) fn shifted(&self, column: i32, y: i32, dx: i32) -> u64 {
        let here = self.word(column, y);
        match dx {
            0 => here,
            1.. => here >> dx | self.word(column + 1, y) << (64 - dx),
            _ => here << -dx | self.word(column - 1, y) >> (64 + dx),
        }
    }

    /// The number of the bit of a cell that is on the map or beside it.
    #[inline(always)]
    pub(crate) fn place(&self, x: i32, y: i32) -> usize {
        (((y + 1) * self.stride + 1) * 64 + x) as usize
    }

    #[inline(always)]
    pub(crate) fn get(&self, place: usize) -> bool {
        self.words[place >> 6] >> (place & 63) & 1 != 0
    }

    /// How far from `place` the next clear bit lies, up the row or down it.
    #[inline(always)]
    pub(crate) fn distance_to_clear<const UP: bool>(&self, place: usize) -> usize {
        let first = if UP { place + 1 } else { place - 1 };
        let mut index = first >> 6;
        let ahead = if UP { u64::MAX << (first & 63) } else { u64::MAX >> (63 - (first & 63)) };
        let mut clear = !self.words[index] & ahead;
        while clear == 0 {
            index = if UP { index + 1 } else { index - 1 };
            clear = !self.words[index];
        }
        if UP {
            index * 64 + clear.trailing_zeros() as usize - place
        } else {
            place - (index * 64 + clear.ilog2() as usize)
        }
    }

    /// The 64 words of a square of 64 by 64 cells.
    pub(crate) fn tile(&self, tile: Cell) -> [u64; 64] {
        std::array::from_fn(|row| self.word(tile.x, tile.y * 64 + row as i32))
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        bytes_of(&self.words)
    }
}

/// Swaps rows and columns, by swapping ever smaller blocks across the diagonal.
pub(crate) fn transposed(mut rows: [u64; 64]) -> [u64; 64] {
    let mut low_halves = u64::MAX;
    for size in [32, 16, 8, 4, 2, 1] {
        low_halves ^= low_halves << size;
        for block in rows.chunks_exact_mut(2 * size) {
            let (upper, lower) = block.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> size ^ *lower) & low_halves;
                *upper ^= differing << size;
                *lower ^= differing;
            }
        }
    }
    rows
}

/// The place of each set bit, lowest first.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
