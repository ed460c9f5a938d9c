//! Kinds of unit.

use breachwork_nav::{Locomotion, LocomotionId};
use breachwork_planner::Profile;

use crate::contract::behaviour::Behaviour;
use crate::contract::error::{self, HordeError};
use crate::contract::ids::ProfileId;
use crate::horde::Horde;
use crate::world::breeds::MAX_SIGHT_CELLS;

impl Horde {
    /// How many profiles there can be. Only [`Planner::MAX_CLASSES`](crate::Planner::MAX_CLASSES)
    /// pairs of a profile and a goal can be on the map at once.
    pub const MAX_PROFILES: usize = error::MAX_PROFILES;

    /// The id for a [`Profile::locomotion`]: the ground that it crosses, and the links that it takes.
    #[doc(alias("swimmer", "boat", "amphibious"))]
    pub fn add_locomotion(&mut self, locomotion: Locomotion) -> Result<LocomotionId, HordeError> {
        Ok(self.world.grid.add_locomotion(locomotion)?)
    }

    /// Adds a kind of unit, with the default [`Behaviour`]. On very small cells its sight is cut to the
    /// limit of 64 cells.
    pub fn add_profile(&mut self, profile: Profile) -> Result<ProfileId, HordeError> {
        let default = Behaviour::default();
        let sight = default.sight.min(MAX_SIGHT_CELLS * self.world.grid.cell_size());
        self.add_profile_with(profile, default.with_sight(sight))
    }

    /// Adds a kind of unit.
    pub fn add_profile_with(
        &mut self,
        profile: Profile,
        behaviour: Behaviour,
    ) -> Result<ProfileId, HordeError> {
        self.world.breeds.add(&self.world.grid, profile, behaviour)
    }

    /// A kind of unit, as it was added or last changed.
    pub fn profile(&self, id: ProfileId) -> Option<(&Profile, &Behaviour)> {
        self.world.breeds.get(id).map(|breed| (breed.attacker.profile(), &breed.behaviour))
    }
}
