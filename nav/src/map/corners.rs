//! When a diagonal step may pass a corner.

use std::ops::{BitAnd, BitOr};

use crate::Direction;

/// When a diagonal step may pass a corner. No rule lets it squeeze between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias = "corner cutting")]
pub enum Corners {
    /// Both of the straight steps beside it must be open, so no corner is cut.
    #[default]
    BothSidesOpen,
    /// One of them is enough.
    OneSideOpen,
}

impl Corners {
    /// The step rule. `fits` says whether the body could stand one step away in a direction:
    /// as a `bool` for one cell, or as a word of bits for many at once.
    #[inline(always)]
    pub(crate) fn allow<T>(self, direction: Direction, fits: impl Fn(Direction) -> T) -> T
    where
        T: BitAnd<Output = T> + BitOr<Output = T>,
    {
        if !direction.is_diagonal() {
            return fits(direction);
        }
        let (left, right) = (fits(direction.turned(-1)), fits(direction.turned(1)));
        fits(direction)
            & match self {
                Self::BothSidesOpen => left & right,
                Self::OneSideOpen => left | right,
            }
    }
}
