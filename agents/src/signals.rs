//! What a unit leaves for the phases that run on one thread.
//!
//! The parallel phases write only to a unit's own row. Whatever touches shared state is flagged
//! here and done afterwards in row order, so the number of threads cannot matter.

use std::ops::{BitOr, BitOrAssign};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Signals(u8);

impl Signals {
    /// It must think in the next think phase.
    pub(crate) const RETHINK: Self = Self(1);
    /// Its order has changed.
    pub(crate) const ORDERED: Self = Self(2);
    /// It has an enemy to consider, or had one.
    pub(crate) const WARY: Self = Self(4);
    /// Both of its stuck clocks have run out.
    pub(crate) const STUCK: Self = Self(8);
    /// It has begun to strike the target of its order.
    pub(crate) const ENGAGED: Self = Self(16);
    /// A blow of its has landed.
    pub(crate) const STRUCK: Self = Self(32);
    /// It would like a slot.
    pub(crate) const CROWDED: Self = Self(64);

    #[inline]
    pub(crate) fn any(self, of: Self) -> bool {
        self.0 & of.0 != 0
    }

    /// Clears these, and says whether any was set.
    #[inline]
    pub(crate) fn take(&mut self, of: Self) -> bool {
        let was_set = self.any(of);
        self.0 &= !of.0;
        was_set
    }

    /// The first row from `start` on that has any of these.
    #[inline]
    pub(crate) fn find(column: &[Self], start: usize, of: Self) -> Option<usize> {
        // Most rows have none, and a whole block can be passed over in one vector operation.
        const BLOCK: usize = 32;
        let mut row = start;
        while let Some(block) = column.get(row..).and_then(<[Self]>::first_chunk::<BLOCK>) {
            if block.iter().fold(Self(0), |all, &one| all | one).any(of) {
                break;
            }
            row += BLOCK;
        }
        Some(row + column.get(row..)?.iter().position(|signals| signals.any(of))?)
    }
}

impl BitOr for Signals {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Signals {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
