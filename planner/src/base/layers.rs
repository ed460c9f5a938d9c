//! Ground and air.

/// Which units something can strike, or a question is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias("anti-air", "target mask"))]
pub enum Layers {
    /// Those that do not fly.
    Ground,
    /// Those that do.
    Air,
    /// All of them.
    #[default]
    Both,
    /// None of them.
    Neither,
}

impl Layers {
    /// Whether a unit that flies, or one that does not, is among them.
    #[inline]
    pub fn admit(self, flying: bool) -> bool {
        self == Self::Both || self == if flying { Self::Air } else { Self::Ground }
    }
}
