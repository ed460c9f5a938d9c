//! Which entity stands for what. The horde's tags could say so, but they are the game's, and in its hash.

use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;
use breachwork_agents::UnitId;

use crate::components::HordeId;

#[derive(Debug, Default)]
pub(crate) struct Roll {
    /// By [`UnitId::index`].
    units: Vec<Option<(UnitId, Entity)>>,
    unit_count: usize,
    others: HashMap<HordeId, Entity>,
    /// Entities of units that are gone, whose places in `units` have been taken already.
    pub(crate) displaced: Vec<(HordeId, Entity)>,
}

impl Roll {
    #[inline]
    pub(crate) fn get(&self, id: HordeId) -> Option<Entity> {
        match id {
            HordeId::Unit(id) => {
                self.units.get(id.index())?.filter(|it| it.0 == id).map(|(_, entity)| entity)
            }
            _ => self.others.get(&id).copied(),
        }
    }

    pub(crate) fn insert(&mut self, id: HordeId, entity: Entity) {
        let HordeId::Unit(id) = id else {
            self.others.insert(id, entity);
            return;
        };
        self.units.resize(self.units.len().max(id.index() + 1), None);
        match self.units[id.index()].replace((id, entity)) {
            Some((old, entity)) => self.displaced.push((HordeId::Unit(old), entity)),
            None => self.unit_count += 1,
        }
    }

    pub(crate) fn remove(&mut self, id: HordeId) {
        match id {
            HordeId::Unit(unit) if self.get(id).is_some() => {
                self.units[unit.index()] = None;
                self.unit_count -= 1;
            }
            _ => drop(self.others.remove(&id)),
        }
    }

    pub(crate) fn unit_count(&self) -> usize {
        self.unit_count
    }

    pub(crate) fn units(&self) -> impl Iterator<Item = (HordeId, Entity)> {
        self.units.iter().flatten().map(|&(id, entity)| (HordeId::Unit(id), entity))
    }

    pub(crate) fn others(&self) -> impl Iterator<Item = (HordeId, Entity)> {
        self.others.iter().map(|(&id, &entity)| (id, entity))
    }
}
