//! The arithmetic of the kernels, four bodies at a time or one.
//!
//! Each kernel is written once over [`Lanes`], so its scalar twin is the same text over `f32`.

use std::ops::{Add, Div, Mul, Sub};

use wide::{f32x4, i32x4};

/// Terms are cut to whole numbers of 1/65,536 before they are added, so their order cannot matter.
const FIXED_ONE: f32 = 65_536.0;

/// Declares [`Lanes`] from each operation's signature, its body for one lane, and its body for four.
/// The two must give the same bits, which is easiest to see with them side by side.
macro_rules! lanes {
    ($($(#[$doc:meta])* fn $name:ident $arguments:tt $(-> $result:ty)? [$one:expr, $four:expr $(,)?])*) => {
        pub(super) trait Lanes:
            Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
        {
            const WIDTH: usize;

            /// A fixed-point sum in each lane.
            type Sum: Copy + Default;

            $($(#[$doc])* fn $name $arguments $(-> $result)?;)*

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

            $(#[inline(always)] fn $name $arguments $(-> $result)? { $one })*
        }

        #[expect(
            clippy::disallowed_methods,
            reason = "no kernel meets NaN or overflows, and the sign of a zero is dropped from their results"
        )]
        impl Lanes for f32x4 {
            const WIDTH: usize = 4;
            type Sum = i32x4;

            $(#[inline(always)] fn $name $arguments $(-> $result)? { $four })*
        }
    };
}

lanes! {
    fn of(value: f32) -> Self [value, Self::splat(value)]

    fn lane(self, index: usize) -> f32 [[self; 4][index], self.as_array()[index]]

    fn any_positive(self) -> bool [self > 0.0, self.simd_gt(Self::ZERO).any()]

    fn root(self) -> Self [self.sqrt(), self.sqrt()]

    fn at_least(self, other: Self) -> Self [
        if self > other { self } else { other },
        self.fast_max(other),
    ]

    fn at_most(self, other: Self) -> Self [
        if self < other { self } else { other },
        self.fast_min(other),
    ]

    /// `self` where `low < high`, and zero elsewhere.
    fn if_below(self, low: Self, high: Self) -> Self [
        if low < high { self } else { 0.0 },
        self & low.simd_lt(high),
    ]

    /// Adds `self`, which must lie within ±32,767.
    fn add_to(self, sum: &mut Self::Sum) [
        *sum = sum.wrapping_add((self * FIXED_ONE) as i32),
        *sum += (self * Self::splat(FIXED_ONE)).fast_trunc_int(),
    ]

    fn total(sum: Self::Sum) -> Self [
        sum as f32 * (1.0 / FIXED_ONE),
        Self::from_i32x4(sum) * Self::splat(1.0 / FIXED_ONE),
    ]

    /// Turns a row of four numbers for each lane into four columns.
    fn columns(row: impl Fn(usize) -> [f32; 4]) -> [Self; 4] [
        row(0),
        Self::transpose([row(0).into(), row(1).into(), row(2).into(), row(3).into()]),
    ]

    /// Shifts a bit into `marks`: whether `0 < self < limit`. Counts `0 < self` in `positive`.
    fn mark(self, limit: Self, marks: &mut Self::Sum, positive: &mut Self::Sum) [
        {
            *marks = *marks << 1 | i32::from((0.0 < self) & (self < limit));
            *positive += i32::from(0.0 < self);
        },
        {
            // A true lane is -1.
            let is_positive = Self::ZERO.simd_lt(self);
            *marks = *marks + *marks - (is_positive & self.simd_lt(limit)).to_bits().cast_signed();
            *positive -= is_positive.to_bits().cast_signed();
        },
    ]

    /// The bits of each lane, and zero for the lanes that there are not.
    fn words(sum: Self::Sum) -> [u32; 4] [[sum as u32, 0, 0, 0], sum.cast_unsigned().to_array()]
}
