//! Sides, and which of them are at war.

use breachwork_nav::Doors;

/// One of up to 32 sides. Units and cores each belong to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "team")]
pub struct Faction(u8);

impl Faction {
    /// Faction 0.
    pub const ATTACKERS: Self = Self(0);
    /// Faction 1.
    pub const DEFENDERS: Self = Self(1);
    /// How many there can be.
    pub const COUNT: usize = 32;

    /// The faction with this number, if it is below [`Faction::COUNT`].
    pub const fn new(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// Its number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The doors that open for it: bit [`Faction::index`].
    #[inline]
    pub const fn doors(self) -> Doors {
        Doors(1 << self.0)
    }
}

/// A set of factions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Factions(u32);

impl Factions {
    /// No faction.
    pub const NONE: Self = Self(0);
    /// Every faction.
    pub const ALL: Self = Self(u32::MAX);

    /// Those whose bits are set, by [`Faction::index`].
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// A bit for each, by [`Faction::index`].
    #[inline]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// These and one more.
    #[must_use]
    pub const fn with(self, faction: Faction) -> Self {
        Self(self.0 | 1 << faction.0)
    }

    /// Whether it is among them.
    #[inline]
    pub const fn contains(self, faction: Faction) -> bool {
        self.0 >> faction.0 & 1 == 1
    }
}

impl From<Faction> for Factions {
    fn from(faction: Faction) -> Self {
        Self::NONE.with(faction)
    }
}

/// For each faction, a bit for each of its enemies.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Hostility([u32; Faction::COUNT]);

impl Default for Hostility {
    fn default() -> Self {
        Self(std::array::from_fn(|faction| !(1 << faction)))
    }
}

impl Hostility {
    #[inline]
    pub(crate) fn between(&self, one: Faction, other: Faction) -> bool {
        self.0[one.index()] >> other.0 & 1 == 1
    }

    #[inline]
    pub(crate) fn enemies_of(&self, faction: Faction) -> Factions {
        Factions(self.0[faction.index()])
    }

    /// Whether a faction would harm what has this owner. What has none is anybody's to break.
    #[inline]
    pub(crate) fn may_harm(&self, faction: Faction, owner: Option<Faction>) -> bool {
        owner.is_none_or(|owner| self.between(faction, owner))
    }

    pub(crate) fn set(&mut self, one: Faction, other: Faction, hostile: bool) {
        for (a, b) in [(one, other), (other, one)] {
            self.0[a.index()] = self.0[a.index()] & !(1 << b.0) | u32::from(hostile) << b.0;
        }
    }
}
