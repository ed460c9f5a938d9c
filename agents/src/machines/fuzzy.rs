//! Truth by degrees.

use std::ops::Not;

/// How true something is, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Fuzzy(f32);

impl Fuzzy {
    /// This degree, kept from 0 to 1. NaN is 0.
    pub fn new(degree: f32) -> Self {
        Self(if degree > 0.0 { degree.min(1.0) } else { 0.0 })
    }

    /// False when `value` is at `none`, true when it is at `full`, and a straight line between.
    /// Either may be the greater.
    pub fn ramp(value: f32, none: f32, full: f32) -> Self {
        Self::new((value - none) / (full - none))
    }

    /// The lesser of the two.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    /// The greater of the two.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    /// From 0 to 1.
    pub fn degree(self) -> f32 {
        self.0
    }
}

impl Not for Fuzzy {
    type Output = Self;

    fn not(self) -> Self {
        Self(1.0 - self.0)
    }
}
