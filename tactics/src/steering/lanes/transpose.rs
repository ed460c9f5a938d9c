//! Between the rows that memory holds, one for each body, and the columns that vectors hold.

use fearless_simd::prelude::*;
use fearless_simd::u32x4;

use super::arithmetic::Lanes;

/// The lanes of the widest vector.
pub(crate) const MOST_LANES: usize = 16;

/// Turns a row of four words for each lane into four columns.
#[inline(always)]
pub(crate) fn columns<S: Simd>(simd: S, row: impl Fn(usize) -> [u32; 4]) -> [Lanes<S>; 4] {
    let (ac, bd) = stacked(simd, &row, 0).deinterleave(stacked(simd, &row, 1));
    let (later_ac, later_bd) = stacked(simd, &row, 2).deinterleave(stacked(simd, &row, 3));
    let ((a, c), (b, d)) = (ac.deinterleave(later_ac), bd.deinterleave(later_bd));
    [Lanes(a), Lanes(b), Lanes(c), Lanes(d)]
}

/// Turns four columns into a row of four words for each lane.
#[inline(always)]
pub(crate) fn rows<S: Simd>([a, b, c, d]: [Lanes<S>; 4]) -> [[u32; 4]; MOST_LANES] {
    let ((ac, later_ac), (bd, later_bd)) = (a.0.interleave(c.0), b.0.interleave(d.0));
    let ((first, second), (third, fourth)) = (ac.interleave(bd), later_ac.interleave(later_bd));
    let (mut rows, width) = ([[0; 4]; MOST_LANES], Lanes::<S>::WIDTH);
    let words = rows.as_flattened_mut();
    first.to_bits().store_slice(&mut words[..width]);
    second.to_bits().store_slice(&mut words[width..2 * width]);
    third.to_bits().store_slice(&mut words[2 * width..3 * width]);
    fourth.to_bits().store_slice(&mut words[3 * width..4 * width]);
    rows
}

/// One quarter of the rows, end to end.
#[inline(always)]
fn stacked<S: Simd>(simd: S, row: &impl Fn(usize) -> [u32; 4], quarter: usize) -> S::f32s {
    let first = quarter * Lanes::<S>::WIDTH / 4;
    let one = u32x4::load_array(simd, row(first));
    if Lanes::<S>::WIDTH == 4 {
        return S::u32s::from_slice(simd, one.as_slice()).bitcast();
    }
    let two = one.combine(row(first + 1));
    if Lanes::<S>::WIDTH == 8 {
        return S::u32s::from_slice(simd, two.as_slice()).bitcast();
    }
    let four = two.combine(u32x4::load_array(simd, row(first + 2)).combine(row(first + 3)));
    S::u32s::from_slice(simd, four.as_slice()).bitcast()
}

/// The first `width` of `items`. If there are too few, they are copied to `room`, and the last is repeated.
#[inline(always)]
pub(crate) fn padded<'a, T: Copy>(
    items: &'a [T],
    width: usize,
    room: &'a mut Option<[T; MOST_LANES]>,
) -> &'a [T] {
    let repeat = |lane: usize| items[lane.min(items.len() - 1)];
    let enough = if items.len() < width { room.insert(std::array::from_fn(repeat)) } else { items };
    &enough[..width]
}

/// Writes as much of `new` as there is room for. All of it is the usual case, and needs no call.
#[inline(always)]
pub(crate) fn overwrite<T: Copy>(old: &mut [T], new: &[T]) {
    if old.len() < new.len() {
        return overwrite_end(old, new);
    }
    old[..new.len()].copy_from_slice(new);
}

#[cold]
#[inline(never)]
fn overwrite_end<T: Copy>(old: &mut [T], new: &[T]) {
    old.copy_from_slice(&new[..old.len()]);
}
