//! Finds the neighbours of the bodies of one row, from left to right.

use std::ops::Range;

use super::bins::Bins;
use super::heap::MOST_SEEN_IN_A_BIN;
use super::key::{
    BINS_PER_CELL, Entry, LAST_BIN, SIZES, first_from, heights_of, layer_of, row_key,
};

/// Covers the rounding of a position plus a range, so that no neighbour is missed.
const ROUNDING: f32 = 2e-3;

/// Bodies that follow each other in bin order.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) ranks: Range<usize>,
    pub(crate) largest_radius: f32,
}

/// The stretch of one nearby row that is in range.
#[derive(Clone, Debug)]
struct Stretch {
    row_key: u32,
    row_end: usize,
    range_in_bins: u32,
    largest_radius: f32,
    ranks: Range<usize>,
}

/// A stretch of each row in range, in each layer. They only ever move to the right.
#[derive(Clone, Debug)]
pub(crate) struct Window {
    stretches: Vec<Stretch>,
    runs: Vec<Run>,
}

impl Default for Window {
    /// With room for all but a giant among midgets, so that a warm crowd does not allocate.
    fn default() -> Self {
        Self { stretches: Vec::with_capacity(64), runs: Vec::with_capacity(64) }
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
                let row_end = first_from(&bins.entries, start, (entry.key() | LAST_BIN) + 1);
                self.stretches.push(Stretch {
                    row_key: entry.key() & !LAST_BIN,
                    row_end,
                    range_in_bins: (range * BINS_PER_CELL) as u32 + 1,
                    largest_radius: bins.census.radii[layer],
                    ranks: start..start,
                });
                start = row_end;
            }
        }
    }

    /// Moves on to the bodies from one key to another, and lists who is in range of them.
    #[inline]
    pub(crate) fn advance(&mut self, entries: &[Entry], first: u32, last: u32) -> &[Run] {
        self.runs.clear();
        for stretch in &mut self.stretches {
            let row = &entries[..stretch.row_end];
            let left = (first & LAST_BIN).saturating_sub(stretch.range_in_bins);
            let right = ((last & LAST_BIN) + stretch.range_in_bins).min(LAST_BIN);
            let start = skip_below(row, stretch.ranks.start, stretch.row_key + left);
            let end = skip_below(row, stretch.ranks.end.max(start), stretch.row_key + right + 1);
            stretch.ranks = start..end;
            if end - start > MOST_SEEN_IN_A_BIN {
                stretch.list_without_heaps(entries, &mut self.runs);
            } else {
                self.runs.push(Run { ranks: start..end, largest_radius: stretch.largest_radius });
            }
        }
        &self.runs
    }
}

impl Stretch {
    /// Leaves out the part of each bin that is not seen.
    #[cold]
    fn list_without_heaps(&self, entries: &[Entry], runs: &mut Vec<Run>) {
        let (mut unlisted, Range { mut start, end }) = (self.ranks.start, self.ranks.clone());
        let run = |ranks| Run { ranks, largest_radius: self.largest_radius };
        while end - start > MOST_SEEN_IN_A_BIN {
            let bin_end = first_from(&entries[..end], start, entries[start].key() + 1);
            if bin_end - start > MOST_SEEN_IN_A_BIN {
                runs.push(run(unlisted..start + MOST_SEEN_IN_A_BIN));
                unlisted = bin_end;
            }
            start = bin_end;
        }
        runs.push(run(unlisted..end));
    }
}

/// A window mostly moves by a few bodies. Counting them has no branch to mispredict.
#[inline(always)]
fn skip_below(row: &[Entry], from: usize, key: u32) -> usize {
    const AT_ONCE: usize = 8;
    let bound = Entry::new(key, 0);
    if let Some(next) = row[from..].first_chunk::<AT_ONCE>()
        && next[AT_ONCE - 1] >= bound
    {
        return from + next[..AT_ONCE - 1].iter().filter(|&&entry| entry < bound).count();
    }
    first_from(row, from, key)
}
