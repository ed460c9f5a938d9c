//! Sorts entries by key, in time that follows their number.

use super::key::{AXIS_BITS, Binned, Entry, LAST_BIN};

/// Below this, clearing the tables of a counting sort costs more than comparing.
const FEW: usize = 96;

/// The widest digit. Its table still fits the first-level cache.
const MOST_DIGIT_BITS: u32 = 12;

/// Sorts entries that are in order of index into `sorted`. They begin in the first `room` if
/// `is_in_room`, and else in `sorted` itself. Their keys differ only in the bits of `differing`.
pub(crate) fn sort(
    is_in_room: bool,
    room: [&mut [Entry]; 2],
    sorted: &mut [Entry],
    differing: u32,
) {
    let [mut from, mut spare] = room;
    if sorted.len() < FEW {
        if is_in_room {
            sorted.copy_from_slice(from);
        }
        return sorted.sort_unstable();
    }
    // Only the bits in which keys differ need sorting, and each axis is sorted on its own.
    let widest = from.len().ilog2().min(MOST_DIGIT_BITS);
    let digits = |first: u32, bits: u32| {
        let width = u32::BITS - bits.leading_zeros();
        let count = width.div_ceil(widest).max(1);
        let each = width.div_ceil(count);
        (0..count).map(move |digit| (first + digit * each, each))
    };
    let mut digits =
        digits(0, differing & LAST_BIN).chain(digits(AXIS_BITS, differing >> AXIS_BITS)).peekable();
    let table = &mut [0; 1 << MOST_DIGIT_BITS];
    if !is_in_room && let Some((shift, bits)) = digits.next() {
        counting_pass(sorted, from, &mut table[..1 << bits], shift);
    }
    while let Some((shift, bits)) = digits.next() {
        let to = if digits.peek().is_some() { &mut *spare } else { &mut *sorted };
        counting_pass(from, to, &mut table[..1 << bits], shift);
        (from, spare) = (spare, from);
    }
}

fn counting_pass(from: &[Entry], to: &mut [Entry], table: &mut [u32], shift: u32) {
    let mask = table.len() - 1;
    table.fill(0);
    for entry in from {
        table[(entry.key() >> shift) as usize & mask] += 1;
    }
    let mut start = 0;
    for count in table.iter_mut() {
        start += std::mem::replace(count, start);
    }
    for entry in from {
        let next = &mut table[(entry.key() >> shift) as usize & mask];
        to[*next as usize] = *entry;
        *next += 1;
    }
}
