//! What a kind of unit can do, as far as its plans depend on it.

use breachwork_nav::LocomotionId;

use crate::{Faction, Kind, Material, settings};

/// How a unit's blows travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Fire {
    /// Along a clear line.
    Direct,
    /// Over walls and rock.
    Indirect,
}

settings! {
    /// What a kind of unit can do. Lengths are in world units.
    pub struct Profile {
        /// World units a second, on plain floor.
        speed / with_speed: f32 = 3.0, in f32::MIN_POSITIVE..=f32::MAX;
        /// Of its body, which is a disc. At most 8 cells.
        radius / with_radius: f32 = 0.35, in f32::MIN_POSITIVE..=f32::MAX;
        /// Health taken from a target each second.
        dps / with_dps: f32 = 10.0, in 0.0..=f32::MAX;
        /// How far beyond its rim it strikes, at most 64 cells. Melee, at 0, reaches half a cell.
        range / with_range: f32 = 0.0, in 0.0..=f32::MAX;
        /// How its blows travel. Melee is always direct.
        fire / with_fire: Fire = Fire::Direct;
        /// Scales break time when choosing: 0 goes straight through, and infinity breaks only if
        /// there is no open way.
        reluctance / with_reluctance: f32 = 1.0, in 0.0..=f32::INFINITY;
        /// Whether it crosses walls, rock and all ground as if they were not there. It takes no links.
        flying / with_flying: bool = false;
        /// The ground that it crosses and the links that it takes, from
        /// [`Grid::add_locomotion`](crate::Grid::add_locomotion).
        locomotion / with_locomotion: LocomotionId = LocomotionId::default();
        /// Its side, which decides the cores it attacks and the doors it passes.
        faction / with_faction: Faction = Faction::ATTACKERS;
        /// What multiplies its dps, by [`Material::index`]. At 0 it cannot break that material.
        damage / with_damage: [f32; Material::COUNT] = [1.0; Material::COUNT];
        /// The kinds of structure that it destroys before its goal, a bit for each [`Kind::index`].
        raids / with_raids: u32 = 0;
        /// The rank of each kind that it raids, by [`Kind::index`] and below [`Profile::RAID_RANKS`]. It
        /// goes for a higher number only when it can reach none of a lower.
        raid_ranks / with_raid_ranks: [u8; 32] = [0; 32];
        /// The seconds of detour that it takes to avoid one point of damage from towers.
        caution / with_caution: f32 = 0.0, in 0.0..=f32::MAX;
    }
}

impl Profile {
    /// How many ranks of raid there are.
    pub const RAID_RANKS: u8 = 4;

    /// Multiplies its dps against one material.
    #[must_use]
    pub fn with_damage_to(mut self, material: Material, multiplier: f32) -> Self {
        self.damage[material.index()] = multiplier;
        self
    }

    /// Makes it destroy every structure of this kind that it can reach before it goes for its goal.
    #[must_use]
    pub fn with_raid_on(self, kind: Kind) -> Self {
        self.with_raids(self.raids | 1 << kind.index())
    }

    /// The same, but after the kinds of a lower rank: "towers, then any building, then the core".
    /// A profile with a rank of [`Profile::RAID_RANKS`] or more is refused wherever it is used.
    #[must_use]
    #[doc(alias = "target priority")]
    pub fn with_ranked_raid_on(mut self, kind: Kind, rank: u8) -> Self {
        self.raid_ranks[kind.index()] = rank;
        self.with_raid_on(kind)
    }

    /// The health that it takes from this material each second.
    #[inline]
    pub fn dps_against(&self, material: Material) -> f32 {
        (self.dps * self.damage[material.index()]).min(f32::MAX)
    }
}
