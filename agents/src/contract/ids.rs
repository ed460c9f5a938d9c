//! The names of units, and of kinds of unit.

/// Names a unit. It never comes to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct UnitId {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

impl UnitId {
    /// A small number that no other unit has now, for the host's side tables.
    #[inline]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// A number that no other unit of this horde ever has.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.index as u64
    }

    /// The id that [`Self::to_bits`] gave this for. Any other number is safe, and may name nothing.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// Names a kind of unit in one horde.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ProfileId(pub(crate) u16);

impl ProfileId {
    /// Profiles are numbered from 0, in the order in which they were added.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// It as a plain number, to store or to hand to another language.
    #[inline]
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The id that [`Self::to_bits`] gave this for. Any other number is safe, and may name nothing.
    #[inline]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }
}
