//! The bin of a body, as one number to sort by.
//!
//! Bodies fall into layers, by whether they fly and by size, each size twice the last. A layer is
//! cut into rows about as high as its bodies can sense, and a row into bins a quarter of a cell
//! wide. No table of bins is kept, so empty ground costs nothing.

use fearless_simd::prelude::*;
use glam::Vec2;

use crate::body::{Body, usable_radius};
use crate::rounding::{quick_floor, within};
use crate::steering::lanes::{Bodies, Lanes};

/// Sizes of body. The layers of flyers come after those of walkers.
pub(crate) const SIZES: usize = 8;
pub(crate) const LAYERS: usize = 2 * SIZES;

/// Bits of a key for the bin within a row, and as many for the row within a layer.
pub(crate) const AXIS_BITS: u32 = 14;
pub(crate) const LAST_BIN: u32 = (1 << AXIS_BITS) - 1;
pub(crate) const BINS_PER_CELL: f32 = 4.0;

/// The largest radius of the smallest size, whose rows are a quarter of a cell high. Bodies of
/// radius 0.19 to 0.38 then get rows of one cell, which is just what they sense.
const SMALLEST_SIZE: f32 = 0.095;

/// The key of a body that is nowhere. It sorts last, in a row that no map has.
pub(crate) const ABSENT: u32 = u32::MAX;

#[inline]
pub(crate) fn key_of(body: &Body, map: Vec2) -> u32 {
    let [x, y] = body.position;
    if !(x >= 0.0 && y >= 0.0 && x <= map.x && y <= map.y) {
        return ABSENT;
    }
    let exponent = (usable_radius(body.radius) * (2.0 / SMALLEST_SIZE)).to_bits() >> 23;
    let size = (exponent as usize).saturating_sub(127).min(SIZES - 1);
    let layer = size + SIZES * usize::from(body.flying);
    row_key(layer, y) | quarter(x)
}

/// The twin of [`key_of`].
#[inline(always)]
pub(crate) fn keys_of<S: Simd>(bodies: &Bodies<S>, map: Vec2) -> S::u32s {
    let [x, y] = bodies.position;
    let is_on_map =
        x.is_at_least(0.0) & y.is_at_least(0.0) & x.is_at_most(map.x) & y.is_at_most(map.y);
    let exponent = (bodies.usable_radius() * (2.0 / SMALLEST_SIZE)).to_bits() >> 23;
    let size = (exponent - 127).max(0).min(SIZES as i32 - 1);
    let layer = bodies.flying().select(size + SIZES as i32, size);
    // Not every processor can shift each lane by its own count, but all can halve so often.
    let halvings = Lanes::<S>::from_bits((-size + 127) << 23);
    let row = (Lanes::<S>::from_whole(quarters(y)) * halvings).to_whole();
    ((layer << AXIS_BITS | row) << AXIS_BITS | quarters(x) | (!is_on_map).to_vector())
        .cast_unsigned()
}

#[inline(always)]
fn quarters<S: Simd>(coordinate: Lanes<S>) -> S::i32s {
    (coordinate * BINS_PER_CELL).within(0.0, LAST_BIN as f32).quick_floor()
}

/// The first key of the layer's row that holds this height.
#[inline]
pub(crate) fn row_key(layer: usize, y: f32) -> u32 {
    ((layer as u32) << AXIS_BITS | quarter(y) >> (layer % SIZES)) << AXIS_BITS
}

/// The top and the bottom of a key's row.
#[inline]
pub(crate) fn heights_of(key: u32) -> [f32; 2] {
    let row = key >> AXIS_BITS & LAST_BIN;
    [row, row + 1].map(|edge| (edge << (layer_of(key) % SIZES)) as f32 / BINS_PER_CELL)
}

#[inline]
pub(crate) fn layer_of(key: u32) -> usize {
    (key >> (2 * AXIS_BITS)) as usize
}

#[inline]
fn quarter(coordinate: f32) -> u32 {
    quick_floor(within(coordinate * BINS_PER_CELL, 0.0, LAST_BIN as f32)) as u32
}

/// A body's key and its index. They are plain words, so that they can be sorted in borrowed room.
pub(crate) type Entry = [u32; 2];

/// The two words of an [`Entry`].
pub(crate) trait Binned {
    fn key(&self) -> u32;
    fn index(&self) -> usize;
}

impl Binned for Entry {
    #[inline]
    fn key(&self) -> u32 {
        self[0]
    }

    #[inline]
    fn index(&self) -> usize {
        self[1] as usize
    }
}

/// The first place at or after `from` whose key is at least `key`. It gallops, so near is cheap.
#[inline]
pub(crate) fn first_from(entries: &[Entry], mut from: usize, key: u32) -> usize {
    let mut stride = 1;
    while entries.get(from + stride - 1).is_some_and(|entry| entry.key() < key) {
        from += stride;
        stride *= 2;
    }
    let rest = &entries[from..(from + stride - 1).min(entries.len())];
    from + rest.partition_point(|entry| entry.key() < key)
}
