//! The arithmetic of the kernels, four bodies at a time or one.
//!
//! Each kernel is written once over [`Lanes`], so its scalar twin is the same text over `f32`.

use std::ops::{Add, Div, Mul, Sub};

use wide::{f32x4, i32x4};

/// Terms are cut to whole numbers of 1/65,536 before they are added, so their order cannot matter.
const FIXED_ONE: f32 = 65_536.0;

pub(super) trait Lanes:
    Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    const WIDTH: usize;

    /// A fixed-point sum in each lane.
    type Sum: Copy + Default;

    fn of(value: f32) -> Self;
    fn lane(self, index: usize) -> f32;
    fn any_positive(self) -> bool;
    fn root(self) -> Self;
    fn at_least(self, other: Self) -> Self;
    fn at_most(self, other: Self) -> Self;
    /// `self` where `low < high`, and zero elsewhere.
    fn if_below(self, low: Self, high: Self) -> Self;
    /// Adds `self`, which must lie within ±32,767.
    fn add_to(self, sum: &mut Self::Sum);
    fn total(sum: Self::Sum) -> Self;
    /// Turns a row of four numbers for each lane into four columns.
    fn columns(row: impl Fn(usize) -> [f32; 4]) -> [Self; 4];
    /// Shifts a bit into `marks`: whether `0 < self < limit`. Counts `0 < self` in `positive`.
    fn mark(self, limit: Self, marks: &mut Self::Sum, positive: &mut Self::Sum);
    /// The bits of each lane, and zero for the lanes that there are not.
    fn words(sum: Self::Sum) -> [u32; 4];

    #[inline(always)]
    fn between(self, least: f32, most: f32) -> Self {
        self.at_least(Self::of(least)).at_most(Self::of(most))
    }

    /// Cuts to fixed point, which also takes the sign off a zero.
    #[inline(always)]
    fn fixed(self) -> Self {
        let mut sum = Self::Sum::default();
        self.add_to(&mut sum);
        Self::total(sum)
    }
}

impl Lanes for f32 {
    const WIDTH: usize = 1;
    type Sum = i32;

    #[inline(always)]
    fn of(value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn lane(self, _: usize) -> f32 {
        self
    }

    #[inline(always)]
    fn any_positive(self) -> bool {
        self > 0.0
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn at_least(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn if_below(self, low: Self, high: Self) -> Self {
        if low < high { self } else { 0.0 }
    }

    #[inline(always)]
    fn add_to(self, sum: &mut i32) {
        *sum = sum.wrapping_add((self * FIXED_ONE) as i32);
    }

    #[inline(always)]
    fn total(sum: i32) -> Self {
        sum as f32 * (1.0 / FIXED_ONE)
    }

    #[inline(always)]
    fn columns(row: impl Fn(usize) -> [f32; 4]) -> [Self; 4] {
        row(0)
    }

    #[inline(always)]
    fn mark(self, limit: Self, marks: &mut i32, positive: &mut i32) {
        *marks = *marks << 1 | i32::from((0.0 < self) & (self < limit));
        *positive += i32::from(0.0 < self);
    }

    #[inline(always)]
    fn words(sum: i32) -> [u32; 4] {
        [sum as u32, 0, 0, 0]
    }
}

#[expect(
    clippy::disallowed_methods,
    reason = "no kernel meets NaN or overflows, and the sign of a zero is dropped from their results"
)]
impl Lanes for f32x4 {
    const WIDTH: usize = 4;
    type Sum = i32x4;

    #[inline(always)]
    fn of(value: f32) -> Self {
        Self::splat(value)
    }

    #[inline(always)]
    fn lane(self, index: usize) -> f32 {
        self.as_array()[index]
    }

    #[inline(always)]
    fn any_positive(self) -> bool {
        self.simd_gt(Self::ZERO).any()
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn at_least(self, other: Self) -> Self {
        self.fast_max(other)
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        self.fast_min(other)
    }

    #[inline(always)]
    fn if_below(self, low: Self, high: Self) -> Self {
        self & low.simd_lt(high)
    }

    #[inline(always)]
    fn add_to(self, sum: &mut i32x4) {
        *sum += (self * Self::splat(FIXED_ONE)).fast_trunc_int();
    }

    #[inline(always)]
    fn total(sum: i32x4) -> Self {
        Self::from_i32x4(sum) * Self::splat(1.0 / FIXED_ONE)
    }

    #[inline(always)]
    fn columns(row: impl Fn(usize) -> [f32; 4]) -> [Self; 4] {
        Self::transpose([row(0).into(), row(1).into(), row(2).into(), row(3).into()])
    }

    #[inline(always)]
    fn mark(self, limit: Self, marks: &mut i32x4, positive: &mut i32x4) {
        // A true lane is -1.
        let is_positive = Self::ZERO.simd_lt(self);
        *marks = *marks + *marks - (is_positive & self.simd_lt(limit)).to_bits().cast_signed();
        *positive -= is_positive.to_bits().cast_signed();
    }

    #[inline(always)]
    fn words(sum: i32x4) -> [u32; 4] {
        sum.cast_unsigned().to_array()
    }
}
