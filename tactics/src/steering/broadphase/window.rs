//! Finds the neighbours of the bodies of one row, from left to right.

use std::ops::Range;

use super::bins::Bins;
use super::heap::MOST_SEEN_IN_A_BIN;
use super::key::{
    BINS_PER_CELL, Binned, Entry, LAST_BIN, SIZES, first_from, heights_of, layer_of, row_key,
};

/// Covers the rounding of a position plus a range, so that no neighbour is missed.
const ROUNDING: f32 = 2e-3;

/// Bodies of one nearby row that follow each other in bin order.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) ranks: Range<usize>,
    pub(crate) largest_radius: f32,
    row_key: u32,
    range_in_bins: u32,
}

impl Run {
    /// Those of them that are in range of one key.
    #[inline]
    pub(crate) fn near(&self, entries: &[Entry], key: u32) -> Range<usize> {
        let [first, after] = self.keys([key; 2]);
        let [start, end] = [first, after].map(|key| skip_below(entries, self.ranks.start, key));
        start..end.min(self.ranks.end)
    }

    /// The first key of its row that is in range of these, and the first after that.
    #[inline(always)]
    fn keys(&self, [first, last]: [u32; 2]) -> [u32; 2] {
        let left = (first & LAST_BIN).saturating_sub(self.range_in_bins);
        let right = ((last & LAST_BIN) + self.range_in_bins).min(LAST_BIN);
        [self.row_key + left, self.row_key + right + 1]
    }

    /// Leaves out the part of each bin that is not seen.
    #[cold]
    fn list_without_heaps(&self, entries: &[Entry], runs: &mut Vec<Run>) {
        let (mut unlisted, Range { mut start, end }) = (self.ranks.start, self.ranks.clone());
        while end - start > MOST_SEEN_IN_A_BIN {
            let bin_end = first_from(&entries[..end], start, entries[start].key() + 1);
            if bin_end - start > MOST_SEEN_IN_A_BIN {
                runs.push(Self { ranks: unlisted..start + MOST_SEEN_IN_A_BIN, ..*self });
                unlisted = bin_end;
            }
            start = bin_end;
        }
        runs.push(Self { ranks: unlisted..end, ..*self });
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Window {
    /// The stretch that is in range, of each nearby row in each layer. They only move to the right.
    stretches: Vec<Run>,
    without_heaps: Vec<Run>,
}

impl Default for Window {
    /// With room for all but a giant among midgets, so that a warm crowd does not allocate.
    fn default() -> Self {
        Self { stretches: Vec::with_capacity(64), without_heaps: Vec::with_capacity(64) }
    }
}

impl Window {
    /// Starts on the row of a key. `range` is how far apart two centres
    /// can matter, given the other's radius.
    pub(crate) fn open(&mut self, bins: &Bins, own_key: u32, range: impl Fn(f32) -> f32) {
        self.stretches.clear();
        let [top, bottom] = heights_of(own_key);
        let first_layer = layer_of(own_key) / SIZES * SIZES;
        for layer in (first_layer..first_layer + SIZES).filter(|&it| bins.census.radii[it] > 0.0) {
            let range = range(bins.census.radii[layer]) + ROUNDING;
            let (first, last) = (row_key(layer, top - range), row_key(layer, bottom + range));
            let mut start = bins.entries.partition_point(|entry| entry.key() < first);
            while let Some(entry) = bins.entries.get(start).filter(|it| it.key() <= last | LAST_BIN)
            {
                self.stretches.push(Run {
                    row_key: entry.key() & !LAST_BIN,
                    range_in_bins: (range * BINS_PER_CELL) as u32 + 1,
                    largest_radius: bins.census.radii[layer],
                    ranks: start..start,
                });
                if entry.key() >= last {
                    break;
                }
                start = first_from(&bins.entries, start, (entry.key() | LAST_BIN) + 1);
            }
        }
    }

    /// Moves on to the bodies from one key to another, and lists who is in range of them.
    #[inline]
    pub(crate) fn advance(&mut self, entries: &[Entry], keys: [u32; 2]) -> &[Run] {
        let mut longest = 0;
        for stretch in &mut self.stretches {
            let [first, after] = stretch.keys(keys);
            let start = skip_below(entries, stretch.ranks.start, first);
            stretch.ranks = start..skip_below(entries, stretch.ranks.end, after);
            longest = stretch.ranks.len().max(longest);
        }
        if longest <= MOST_SEEN_IN_A_BIN {
            return &self.stretches;
        }
        self.without_heaps.clear();
        self.stretches
            .iter()
            .for_each(|it| it.list_without_heaps(entries, &mut self.without_heaps));
        &self.without_heaps
    }
}

/// A window mostly moves by about a group. Halving a stretch of fixed length has no branch to
/// mispredict.
#[inline(always)]
fn skip_below(entries: &[Entry], from: usize, key: u32) -> usize {
    const AT_ONCE: usize = 32;
    if let Some(next) = entries[from..].first_chunk::<AT_ONCE>()
        && next[AT_ONCE - 1].key() >= key
    {
        let halve = |at: usize, half: usize| {
            at + half * usize::from(next[(at + half - 1) % AT_ONCE].key() < key)
        };
        return from + [16, 8, 4, 2, 1].into_iter().fold(0, halve);
    }
    first_from(entries, from, key)
}
