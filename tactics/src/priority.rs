//! Who makes way for whom.

/// How much a body's errand matters to its side. Where friends cannot both have their way, the
/// lower yields: it steps aside, or backs out until there is room to.
///
/// Equals that walk take turns. One that stands yields only to a higher priority.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "right of way", alias = "avoidance priority")]
#[non_exhaustive]
pub enum Priority {
    /// It waits, or has nowhere to go. If it has no room to yield, a `Normal` body squeezes past.
    Idle,
    /// It is at work, but could do that from other places.
    Busy,
    /// It walks with a purpose, or works where it must.
    #[default]
    Normal,
    /// It does what no other can, such as getting out of a lane that it plugs. It squeezes past any
    /// friend of lower priority that has no room to yield, and a larger vital one that holds it up.
    Vital,
    /// It stands fast. Nobody pushes it, squeezes past it or has it make way, whether friend or enemy.
    #[doc(alias = "hold position", alias = "immovable")]
    Fixed,
}

impl Priority {
    #[inline]
    pub(crate) fn of_bits(bits: u8) -> Self {
        [Self::Idle, Self::Busy, Self::Normal, Self::Vital, Self::Fixed][usize::from(bits.min(4))]
    }
}
