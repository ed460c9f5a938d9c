//! Kinds of unit: a profile, and how it behaves beyond its plans.

use breachwork_planner::{Attacker, OutOfRange, Profile, settings};
use breachwork_tactics::Body;

use crate::{Horde, HordeError};

settings! {
    /// What a kind of unit does apart from planning. Lengths are in world units.
    pub struct Behaviour {
        /// The health that it spawns with.
        health / with_health: f32 = 100.0, in f32::MIN_POSITIVE..=f32::INFINITY;
        /// The seconds that a blow takes, landing at their end; at 0 a little lands every step.
        attack_interval / with_attack_interval: f32 = 0.0, in 0.0..=f32::MAX;
        /// How near a hostile unit or quarry must be to draw an attack. At most 64 cells.
        sight / with_sight: f32 = 6.0, in 0.0..=f32::MAX;
        /// The longest that it will walk to get at one.
        leash_seconds / with_leash_seconds: f32 = 4.0, in 0.0..=f32::INFINITY;
        /// Whether it turns on whatever [`Horde::report_hit`] says has hurt it.
        hits_back / with_hits_back: bool = false;
        /// How strongly it turns the way that its flock goes; 1 is as strong as its own wish.
        alignment / with_alignment: f32 = 0.0, in 0.0..=10.0;
        /// How strongly it turns toward the middle of its flock, on the same scale.
        cohesion / with_cohesion: f32 = 0.0, in 0.0..=10.0;
    }
}

const MAX_SIGHT_CELLS: f32 = 64.0;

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
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Breed {
    pub(crate) attacker: Attacker,
    pub(crate) behaviour: Behaviour,
    pub(crate) sight_cells: f32,
    pub(crate) living: u32,
}

impl Breed {
    /// The longest way that it goes for an enemy. Being slowed or stunned does not shorten it.
    pub(crate) fn leash_cells(&self, body: &Body) -> f32 {
        self.behaviour.leash_seconds * body.speed.max(self.attacker.speed())
    }
}

impl Horde {
    /// How many profiles there can be. Only [`Planner::MAX_CLASSES`](crate::Planner::MAX_CLASSES)
    /// pairs of a profile and a goal can be on the map at once.
    pub const MAX_PROFILES: usize = 4096;

    /// Adds a kind of unit, with the default [`Behaviour`].
    pub fn add_profile(&mut self, profile: Profile) -> Result<ProfileId, HordeError> {
        let default = Behaviour::default();
        let sight = default.sight.min(MAX_SIGHT_CELLS * self.grid.cell_size());
        self.add_profile_with(profile, default.with_sight(sight))
    }

    /// Adds a kind of unit.
    pub fn add_profile_with(
        &mut self,
        profile: Profile,
        behaviour: Behaviour,
    ) -> Result<ProfileId, HordeError> {
        let attacker = Attacker::new(&self.grid, profile)?;
        behaviour.check_ranges()?;
        let sight_cells = behaviour.sight / self.grid.cell_size();
        OutOfRange::check("sight in cells", sight_cells, 0.0..=MAX_SIGHT_CELLS)?;
        if self.breeds.len() == Self::MAX_PROFILES {
            return Err(HordeError::TooManyProfiles);
        }
        self.breeds.push(Breed { attacker, behaviour, sight_cells, living: 0 });
        Ok(ProfileId(self.breeds.len() as u16 - 1))
    }

    /// A kind of unit, as it was added.
    pub fn profile(&self, id: ProfileId) -> Option<(&Profile, &Behaviour)> {
        self.breeds.get(id.index()).map(|breed| (breed.attacker.profile(), &breed.behaviour))
    }
}
