//! The horde as a resource.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use bevy_ecs::prelude::*;
use breachwork_agents::{Area, Config, Filter, Grid, Horde, HordeError, Report, Target};

use crate::components::HordeId;
use crate::roll::Roll;

/// The map and all that is on it. It dereferences to [`Horde`], so every call of that is here too: edits,
/// profiles, orders, queries, `why`, previews, saves and the hash.
///
/// What such a call adds gets an entity before the next step, and what it removes loses its entity.
/// To start another level or to load a save, insert another `HordeWorld`, and only then spawn into it.
/// The entities of the old one are despawned, and all that the new one holds gets an entity.
#[derive(Resource, Debug)]
pub struct HordeWorld {
    pub(crate) horde: Horde,
    pub(crate) roll: Roll,
    pub(crate) report: Report,
    /// The fixed clock at the last step.
    pub(crate) stepped_at: Duration,
    /// Whether the entities of an earlier horde may still be about.
    pub(crate) is_new: bool,
    /// Whether the game may have added or removed units by a call since the roll was last checked.
    pub(crate) is_touched: bool,
}

impl HordeWorld {
    /// A horde of no units, on this map.
    pub fn new(grid: Grid, config: Config) -> Result<Self, HordeError> {
        Horde::new(grid, config).map(Self::from)
    }

    /// The entity of a unit, a structure or a quarry.
    #[inline]
    pub fn entity(&self, target: impl Into<Target>) -> Option<Entity> {
        self.roll.get(HordeId::of(target.into())?)
    }

    /// The same for any id, a link's too.
    pub fn entity_of(&self, id: HordeId) -> Option<Entity> {
        self.roll.get(id)
    }

    /// The entities of [`Horde::units_in`], as for a box selection or a blast.
    pub fn entities_in(
        &self,
        area: Area,
        filter: impl Into<Filter>,
    ) -> Result<Vec<Entity>, HordeError> {
        let mut units = Vec::new();
        self.horde.units_in(area, filter, &mut units)?;
        Ok(units.into_iter().filter_map(|it| self.entity(it)).collect())
    }

    /// The last step's strikes and events, by id and not by entity.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Whether the horde still has it.
    pub(crate) fn has(&self, id: HordeId) -> bool {
        match id {
            HordeId::Unit(id) => self.horde.unit(id).is_some(),
            HordeId::Structure(id) => self.horde.planner().structure(id).is_some(),
            HordeId::Quarry(id) => self.horde.planner().quarry(id).is_some(),
            HordeId::Link(id) => self.horde.grid().link(id).is_some(),
        }
    }
}

/// What an entity is in the horde that is there now. Its component may be that of an earlier one.
pub(crate) fn id_of(world: &World, entity: Entity) -> Option<HordeId> {
    let id = *world.get::<HordeId>(entity)?;
    (world.get_resource::<HordeWorld>()?.roll.get(id) == Some(entity)).then_some(id)
}

impl From<Horde> for HordeWorld {
    fn from(horde: Horde) -> Self {
        let (roll, report, stepped_at) = Default::default();
        Self { horde, roll, report, stepped_at, is_new: true, is_touched: true }
    }
}

impl Deref for HordeWorld {
    type Target = Horde;

    #[inline]
    fn deref(&self) -> &Horde {
        &self.horde
    }
}

impl DerefMut for HordeWorld {
    #[inline]
    fn deref_mut(&mut self) -> &mut Horde {
        self.is_touched = true;
        &mut self.horde
    }
}
