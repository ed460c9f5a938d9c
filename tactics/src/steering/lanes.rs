//! The arithmetic of the kernels, for as many bodies at once as the processor can take: 4, 8 or 16.
//!
//! Only operations that give the same bits at every width and on every target are offered here.
//!
//! All that takes an `S: Simd` must be `#[inline(always)]`, closures too. Code that is not inlined
//! into a `dispatch!` is compiled without the wide instructions, and calls out for each of them.

use std::ops::{Add, Div, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::u32x4;

use crate::rounding::WHOLE;

/// The lanes of the widest vector.
pub(super) const MOST_LANES: usize = 16;

/// Terms are cut to whole numbers of 1/65,536 before they are added, so their order cannot matter.
const FIXED_ONE: f32 = 65_536.0;

/// A number in each lane.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd>(S::f32s);

/// A number for each lane, or one for all.
pub(super) trait Operand<S: Simd>: Copy {
    fn spread(self, simd: S) -> S::f32s;
}

impl<S: Simd> Operand<S> for f32 {
    #[inline(always)]
    fn spread(self, simd: S) -> S::f32s {
        S::f32s::splat(simd, self)
    }
}

impl<S: Simd> Operand<S> for Lanes<S> {
    #[inline(always)]
    fn spread(self, _: S) -> S::f32s {
        self.0
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl<S: Simd, T: Operand<S>> $name<T> for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                Self(self.0.$method(other.spread(self.simd())))
            }
        }

        impl<S: Simd> $name<Lanes<S>> for f32 {
            type Output = Lanes<S>;

            #[inline(always)]
            fn $method(self, other: Lanes<S>) -> Lanes<S> {
                Lanes::of(other.simd(), self).$method(other)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> Lanes<S> {
    pub(super) const WIDTH: usize = S::f32s::LEN;

    #[inline(always)]
    pub(super) fn of(simd: S, value: f32) -> Self {
        Self(value.spread(simd))
    }

    #[inline(always)]
    pub(super) fn from_bits(bits: S::i32s) -> Self {
        Self(bits.bitcast())
    }

    #[inline(always)]
    pub(super) fn to_bits(self) -> S::i32s {
        self.0.bitcast()
    }

    #[inline(always)]
    pub(super) fn from_whole(whole: S::i32s) -> Self {
        Self(whole.to_float())
    }

    /// Drops the fraction of a number that fits an `i32`.
    #[inline(always)]
    #[expect(clippy::disallowed_methods, reason = "targets differ only out of range")]
    pub(super) fn to_whole(self) -> S::i32s {
        self.0.to_int()
    }

    /// The twin of [`quick_floor`](crate::rounding::quick_floor).
    #[inline(always)]
    pub(super) fn quick_floor(self) -> S::i32s {
        (self - 0.5 + WHOLE).to_bits() - WHOLE.to_bits().cast_signed()
    }

    #[inline(always)]
    pub(super) fn simd(self) -> S {
        self.0.token()
    }

    #[inline(always)]
    pub(super) fn root(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    pub(super) fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    pub(super) fn is_below(self, other: impl Operand<S>) -> S::mask32s {
        self.0.simd_lt(other.spread(self.simd()))
    }

    #[inline(always)]
    pub(super) fn is_above(self, other: impl Operand<S>) -> S::mask32s {
        self.0.simd_gt(other.spread(self.simd()))
    }

    #[inline(always)]
    pub(super) fn is_at_most(self, other: impl Operand<S>) -> S::mask32s {
        self.0.simd_le(other.spread(self.simd()))
    }

    #[inline(always)]
    pub(super) fn is_at_least(self, other: impl Operand<S>) -> S::mask32s {
        self.0.simd_ge(other.spread(self.simd()))
    }

    #[inline(always)]
    pub(super) fn is(self, other: impl Operand<S>) -> S::mask32s {
        self.0.simd_eq(other.spread(self.simd()))
    }

    #[inline(always)]
    pub(super) fn any_positive(self) -> bool {
        self.is_above(0.0).any_true()
    }

    /// `self` where `mask` holds, and `other` elsewhere.
    #[inline(always)]
    pub(super) fn or(self, mask: S::mask32s, other: impl Operand<S>) -> Self {
        Self(mask.select(self.0, other.spread(self.simd())))
    }

    /// `self` where `mask` holds, and zero elsewhere.
    #[inline(always)]
    pub(super) fn only(self, mask: S::mask32s) -> Self {
        self.or(mask, 0.0)
    }

    /// Neither may be NaN, and the sign of a zero must not reach a result. WebAssembly's own
    /// maximum is slower than a comparison.
    #[inline(always)]
    pub(super) fn at_least(self, other: impl Operand<S>) -> Self {
        if cfg!(target_family = "wasm") {
            return self.or(self.is_above(other), other);
        }
        Self(self.0.max(other.spread(self.simd())))
    }

    /// See [`Lanes::at_least`].
    #[inline(always)]
    pub(super) fn at_most(self, other: impl Operand<S>) -> Self {
        if cfg!(target_family = "wasm") {
            return self.or(self.is_below(other), other);
        }
        Self(self.0.min(other.spread(self.simd())))
    }

    #[inline(always)]
    pub(super) fn between(self, least: f32, most: f32) -> Self {
        self.at_least(least).at_most(most)
    }

    /// The twin of [`within`](crate::rounding::within), for numbers that may be NaN.
    #[inline(always)]
    pub(super) fn within(self, least: f32, most: f32) -> Self {
        self.or(self.is_above(least), least).at_most(most)
    }

    /// In fixed point, for a sum. It must lie within ±32,767.
    #[inline(always)]
    pub(super) fn term(self) -> S::i32s {
        (self * FIXED_ONE).to_whole()
    }

    #[inline(always)]
    pub(super) fn total(sum: S::i32s) -> Self {
        Self::from_whole(sum) * (1.0 / FIXED_ONE)
    }

    /// Cuts to fixed point, which also takes the sign off a zero.
    #[inline(always)]
    pub(super) fn fixed(self) -> Self {
        Self::total(self.term())
    }
}

/// The square of a vector's length.
#[inline(always)]
pub(super) fn squared<S: Simd>([x, y]: [Lanes<S>; 2]) -> Lanes<S> {
    x * x + y * y
}

/// 0 in the first lane, 1 in the next, and so on.
#[inline(always)]
pub(super) fn lane_numbers<S: Simd>(simd: S) -> S::i32s {
    S::i32s::from_fn(simd, |lane| lane as i32)
}

/// The lanes in which a mask holds.
#[inline(always)]
pub(super) fn lanes_of(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// Turns a row of four words for each lane into four columns.
#[inline(always)]
pub(super) fn columns<S: Simd>(simd: S, row: impl Fn(usize) -> [u32; 4]) -> [Lanes<S>; 4] {
    let (ac, bd) = stacked(simd, &row, 0).deinterleave(stacked(simd, &row, 1));
    let (later_ac, later_bd) = stacked(simd, &row, 2).deinterleave(stacked(simd, &row, 3));
    let ((a, c), (b, d)) = (ac.deinterleave(later_ac), bd.deinterleave(later_bd));
    [Lanes(a), Lanes(b), Lanes(c), Lanes(d)]
}

/// Turns four columns into a row of four words for each lane.
#[inline(always)]
pub(super) fn rows<S: Simd>([a, b, c, d]: [Lanes<S>; 4]) -> [[u32; 4]; MOST_LANES] {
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
pub(super) fn padded<'a, T: Copy>(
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
pub(super) fn overwrite<T: Copy>(old: &mut [T], new: &[T]) {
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
