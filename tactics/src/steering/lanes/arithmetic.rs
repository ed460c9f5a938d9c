//! A number in each lane. Only operations that give the same bits at every width and on every target
//! are offered.

use std::ops::{Add, Div, Mul, Sub};

use fearless_simd::prelude::*;

use crate::rounding::WHOLE;

/// Terms are cut to whole numbers of 1/65,536 before they are added, so their order cannot matter.
const FIXED_ONE: f32 = 65_536.0;

/// A number in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<S: Simd>(pub(super) S::f32s);

/// A number for each lane, or one for all.
pub(crate) trait Operand<S: Simd>: Copy {
    fn spread(self, simd: S) -> S::f32s;
}

impl<S: Simd> Operand<S> for f32 {
    #[inline]
    fn spread(self, simd: S) -> S::f32s {
        S::f32s::splat(simd, self)
    }
}

impl<S: Simd> Operand<S> for Lanes<S> {
    #[inline]
    fn spread(self, _: S) -> S::f32s {
        self.0
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl<S: Simd, T: Operand<S>> $name<T> for Lanes<S> {
            type Output = Self;

            #[inline]
            fn $method(self, other: T) -> Self {
                Self(self.0.$method(other.spread(self.simd())))
            }
        }

        impl<S: Simd> $name<Lanes<S>> for f32 {
            type Output = Lanes<S>;

            #[inline]
            fn $method(self, other: Lanes<S>) -> Lanes<S> {
                Lanes::of(other.simd(), self).$method(other)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> Lanes<S> {
    pub(crate) const WIDTH: usize = S::f32s::LEN;

    #[inline]
    pub(crate) fn of(simd: S, value: f32) -> Self {
        Self(value.spread(simd))
    }

    #[inline]
    pub(crate) fn from_bits(bits: S::i32s) -> Self {
        Self(bits.bitcast())
    }

    #[inline]
    pub(crate) fn to_bits(self) -> S::i32s {
        self.0.bitcast()
    }

    #[inline]
    pub(crate) fn from_whole(whole: S::i32s) -> Self {
        Self(whole.to_float())
    }

    /// Drops the fraction of a number that fits an `i32`.
    #[inline]
    #[expect(clippy::disallowed_methods, reason = "targets differ only out of range")]
    pub(crate) fn to_whole(self) -> S::i32s {
        self.0.to_int()
    }

    /// The twin of [`quick_floor`](crate::rounding::quick_floor).
    #[inline]
    pub(crate) fn quick_floor(self) -> S::i32s {
        (self - 0.5 + WHOLE).to_bits() - WHOLE.to_bits().cast_signed()
    }

    #[inline]
    pub(crate) fn simd(self) -> S {
        self.0.token()
    }

    #[inline]
    pub(crate) fn root(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline]
    pub(crate) fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline]
    pub(crate) fn is_below(self, other: impl Operand<S>) -> S::mask32s {
        self.0.simd_lt(other.spread(self.simd()))
    }

    #[inline]
    pub(crate) fn is_above(self, other: impl Operand<S>) -> S::mask32s {
        self.0.simd_gt(other.spread(self.simd()))
    }

    #[inline]
    pub(crate) fn is_at_most(self, other: impl Operand<S>) -> S::mask32s {
        self.0.simd_le(other.spread(self.simd()))
    }

    #[inline]
    pub(crate) fn is_at_least(self, other: impl Operand<S>) -> S::mask32s {
        self.0.simd_ge(other.spread(self.simd()))
    }

    #[inline]
    pub(crate) fn is(self, other: impl Operand<S>) -> S::mask32s {
        self.0.simd_eq(other.spread(self.simd()))
    }

    #[inline]
    pub(crate) fn any_positive(self) -> bool {
        self.is_above(0.0).any_true()
    }

    /// `self` where `mask` holds, and `other` elsewhere.
    #[inline]
    pub(crate) fn or(self, mask: S::mask32s, other: impl Operand<S>) -> Self {
        Self(mask.select(self.0, other.spread(self.simd())))
    }

    /// `self` where `mask` holds, and zero elsewhere.
    #[inline]
    pub(crate) fn only(self, mask: S::mask32s) -> Self {
        self.or(mask, 0.0)
    }

    /// Neither may be NaN, and the sign of a zero must not reach a result. WebAssembly's own
    /// maximum is slower than a comparison.
    #[inline]
    pub(crate) fn at_least(self, other: impl Operand<S>) -> Self {
        if cfg!(target_family = "wasm") {
            return self.or(self.is_above(other), other);
        }
        Self(self.0.max(other.spread(self.simd())))
    }

    /// See [`Lanes::at_least`].
    #[inline]
    pub(crate) fn at_most(self, other: impl Operand<S>) -> Self {
        if cfg!(target_family = "wasm") {
            return self.or(self.is_below(other), other);
        }
        Self(self.0.min(other.spread(self.simd())))
    }

    #[inline]
    pub(crate) fn between(self, least: f32, most: f32) -> Self {
        self.at_least(least).at_most(most)
    }

    /// The twin of [`within`](crate::rounding::within), for numbers that may be NaN.
    #[inline]
    pub(crate) fn within(self, least: f32, most: f32) -> Self {
        self.or(self.is_above(least), least).at_most(most)
    }

    /// In fixed point, for a sum. It must lie within ±32,767.
    #[inline]
    pub(crate) fn term(self) -> S::i32s {
        (self * FIXED_ONE).to_whole()
    }

    #[inline]
    pub(crate) fn total(sum: S::i32s) -> Self {
        Self::from_whole(sum) * (1.0 / FIXED_ONE)
    }

    /// Cuts to fixed point, which also takes the sign off a zero.
    #[inline]
    pub(crate) fn fixed(self) -> Self {
        Self::total(self.term())
    }
}

/// The square of a vector's length.
#[inline]
pub(crate) fn squared<S: Simd>([x, y]: [Lanes<S>; 2]) -> Lanes<S> {
    x * x + y * y
}

/// 0 in the first lane, 1 in the next, and so on.
#[inline]
pub(crate) fn lane_numbers<S: Simd>(simd: S) -> S::i32s {
    S::i32s::from_fn(simd, |lane| lane as i32)
}

/// The lanes in which a mask holds.
#[inline]
pub(crate) fn lanes_of(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}
