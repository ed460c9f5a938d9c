//! The first pass of a step: each body's key, and what is true of the crowd as a whole.

use fearless_simd::prelude::*;
use glam::Vec2;

use super::key::{ABSENT, AXIS_BITS, Binned, Entry, LAYERS, keys_of, layer_of};
use crate::body::{Body, usable_radius};
use crate::steering::lanes::{
    Bodies, Lanes, MOST_LANES, lane_numbers, lanes_of, overwrite, padded,
};
use crate::steering::share::MOST_PARTS;

/// The most that one body adds to the crowd's haste, in radii a second.
const MOST_HASTE: f32 = 256.0;

/// What one look at every body finds. Only the sizes of the bands depend on their order.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(128))]
pub(crate) struct Census {
    /// The largest radius in each layer, and 0 in an empty one.
    pub(crate) radii: [f32; LAYERS],
    /// The sum of the top speeds, in sixteenths of the body's own radius a second.
    pub(super) haste: u64,
    pub(crate) flocking: bool,
    pub(crate) has_fixed: bool,
    /// The bits that are set in any key, and those that are clear in any.
    key_bits: [u32; 2],
    pub(super) band_sizes: [usize; MOST_PARTS],
}

impl Census {
    /// Counts in the bodies from the index `first` on, and writes their entries. `bands` has the last
    /// key of each band.
    #[inline(always)]
    pub(super) fn count<S: Simd>(
        &mut self,
        simd: S,
        ((bodies, entries), first): ((&[Body], &mut [Entry]), usize),
        map: Vec2,
        bands: &[u32],
    ) {
        let (width, zero) = (Lanes::<S>::WIDTH, S::u32s::splat(simd, 0));
        let (mut haste, mut set, mut clear, mut known) = (zero, zero, zero, (0, 0.0));
        for start in (0..bodies.len()).step_by(width) {
            let mut room = None;
            let each = padded(&bodies[start..], width, &mut room);
            let group = Bodies::of(simd, |lane| &each[lane]);
            let (keys, radius) = (keys_of(&group, map), group.usable_radius());
            let indices = (lane_numbers(simd) + (first + start) as i32).cast_unsigned();
            write(&mut entries[start..], keys.interleave(indices));

            let is_known = (keys >> (2 * AXIS_BITS)).simd_eq(known.0) & radius.is_at_most(known.1);
            for lane in lanes_of((!is_known & keys.simd_ne(ABSENT)).to_bitmask()) {
                let layer = layer_of(keys[lane]);
                self.radii[layer] = self.radii[layer].max(usable_radius(each[lane].radius));
                known = (layer as u32, self.radii[layer]);
            }
            self.flocking |= group.flocks().any_true();
            self.has_fixed |= group.is_fixed().any_true();
            let is_member = lane_numbers(simd).simd_lt((bodies.len() - start) as i32);
            let sixteenths = ((group.speed / radius).within(0.0, MOST_HASTE) * 16.0).quick_floor();
            haste += (sixteenths & is_member.to_vector()).cast_unsigned();
            (set, clear) = (set | keys, clear | !keys);
        }
        for lane in 0..width {
            self.haste += u64::from(haste[lane]);
            self.key_bits = [self.key_bits[0] | set[lane], self.key_bits[1] | clear[lane]];
        }
        let mut before = 0;
        for (size, &last) in self.band_sizes.iter_mut().zip(bands) {
            let up_to =
                || entries.iter().map(|it| u32::from(it.key() <= last)).sum::<u32>() as usize;
            let so_far = if last == ABSENT { entries.len() } else { up_to() };
            *size += so_far - std::mem::replace(&mut before, so_far);
        }
    }

    /// The bits in which any two keys differ.
    pub(super) fn differing_bits(&self) -> u32 {
        self.key_bits[0] & self.key_bits[1]
    }

    pub(super) fn merged(self, other: Self) -> Self {
        Self {
            radii: std::array::from_fn(|layer| self.radii[layer].max(other.radii[layer])),
            haste: self.haste + other.haste,
            flocking: self.flocking | other.flocking,
            has_fixed: self.has_fixed | other.has_fixed,
            key_bits: [0, 1].map(|it| self.key_bits[it] | other.key_bits[it]),
            band_sizes: std::array::from_fn(|band| self.band_sizes[band] + other.band_sizes[band]),
        }
    }
}

/// Writes two vectors over as many entries as they fill, or as there are.
#[inline(always)]
fn write<S: Simd, V: SimdBase<S, Element = u32>>(entries: &mut [Entry], (low, high): (V, V)) {
    let (words, mut both) = (entries.as_flattened_mut(), [0; 2 * MOST_LANES]);
    low.store_slice(&mut both[..V::LEN]);
    high.store_slice(&mut both[V::LEN..2 * V::LEN]);
    overwrite(words, &both[..2 * V::LEN]);
}
