//! Sorts entries by key, in time that follows their number.

use super::key::{AXIS_BITS, Entry, LAST_BIN};

/// Below this, clearing the tables of a counting sort costs more than comparing.
const FEW: usize = 96;

/// The widest digit. Its table still fits the first-level cache.
const MOST_DIGIT_BITS: u32 = 12;

/// Sorts `unsorted`, which is in order of index and is spoilt, into `sorted`.
pub(crate) fn sort_into(unsorted: &mut [Entry], sorted: &mut [Entry]) {
    if unsorted.len() < FEW {
        sorted.copy_from_slice(unsorted);
        return sorted.sort_unstable();
    }
    // Only the bits in which keys differ need sorting, so the two axes are closed up.
    let first = unsorted[0].key();
    let differing = unsorted.iter().fold(0, |bits, entry| bits | (entry.key() ^ first));
    let width = |bits: u32| u32::BITS - bits.leading_zeros();
    let (bin_bits, row_bits) = (width(differing & LAST_BIN), width(differing >> AXIS_BITS));
    let bin_mask = (1 << bin_bits) - 1;
    let packed = |entry: Entry| (entry.key() >> AXIS_BITS << bin_bits) | (entry.key() & bin_mask);

    let widest = unsorted.len().ilog2().min(MOST_DIGIT_BITS);
    let passes = (bin_bits + row_bits).div_ceil(widest).max(1);
    let digit_bits = (bin_bits + row_bits).div_ceil(passes);
    let table = &mut [0; 1 << MOST_DIGIT_BITS][..1 << digit_bits];
    let (mut from, mut to) = (unsorted, sorted);
    for pass in 0..passes {
        counting_pass(from, to, table, |entry| (packed(entry) >> (pass * digit_bits)) as usize);
        (from, to) = (to, from);
    }
    if passes.is_multiple_of(2) {
        to.copy_from_slice(from);
    }
}

fn counting_pass(
    from: &[Entry],
    to: &mut [Entry],
    table: &mut [u32],
    digit: impl Fn(Entry) -> usize,
) {
    let mask = table.len() - 1;
    table.fill(0);
    for &entry in from {
        table[digit(entry) & mask] += 1;
    }
    let mut start = 0;
    for count in table.iter_mut() {
        start += std::mem::replace(count, start);
    }
    for &entry in from {
        let next = &mut table[digit(entry) & mask];
        to[*next as usize] = entry;
        *next += 1;
    }
}
