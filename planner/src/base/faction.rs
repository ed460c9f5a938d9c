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

    pub(crate) fn set(&mut self, one: Faction, other: Faction, hostile: bool) {
        for (a, b) in [(one, other), (other, one)] {
            self.0[a.index()] = self.0[a.index()] & !(1 << b.0) | u32::from(hostile) << b.0;
        }
    }
}
