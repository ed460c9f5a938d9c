//! Clamping and rounding that are quick, and the same on every target.

/// Sums of this size have no fraction, so their low bits are the rounded value.
pub(crate) const WHOLE: f32 = 12_582_912.0;

/// Like `clamp`, but NaN gives `least`, and the sign of a zero is the same on every target.
#[inline]
pub(crate) fn within(value: f32, least: f32, most: f32) -> f32 {
    let raised = if value > least { value } else { least };
    if raised < most { raised } else { most }
}

/// The floor in two additions, except that an odd whole number may give the one below it.
/// Anything beyond ±4,000,000 gives some number that is far off every map.
#[inline]
pub(crate) fn quick_floor(value: f32) -> i32 {
    ((value - 0.5) + WHOLE).to_bits().wrapping_sub(WHOLE.to_bits()) as i32
}
