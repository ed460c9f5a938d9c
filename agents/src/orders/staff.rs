//! What giving out tasks may touch.

use breachwork_nav::RouteQueue;
use glam::Vec2;

use crate::contract::task::CommandId;
use crate::units::columns::Units;
use crate::world::World;
use crate::world::breeds::Breed;
use crate::world::duties::{Duty, Mission};
use crate::world::march::shape::Marcher;

/// No row moves while this is held.
pub(crate) struct Staff<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) units: &'a mut Units,
    pub(crate) routes: &'a RouteQueue,
}

impl Staff<'_> {
    pub(crate) fn duty(&mut self, row: usize) -> Option<&mut Duty> {
        self.world.duties.of_mut(&self.units.records[row])
    }

    pub(crate) fn mission(&mut self, id: CommandId) -> Option<&mut Mission> {
        self.world.duties.missions.get_mut(&id)
    }

    /// Gives up the caller's hold on a mission.
    pub(super) fn let_go(&mut self, id: CommandId) {
        self.world.duties.let_go(id, &mut self.world.groups);
    }

    pub(super) fn breed(&self, row: usize) -> &Breed {
        &self.world.breeds[self.units.minds[row].profile]
    }

    pub(super) fn point(&self, row: usize) -> Vec2 {
        self.units.bodies[row].position.into()
    }

    pub(super) fn marcher(&self, row: usize, at: [f32; 2]) -> Marcher {
        let attacker = &self.breed(row).attacker;
        Marcher { row, is_melee: attacker.is_melee(), radius: attacker.radius(), at }
    }

    /// Of these rows, the one that is nearest to the middle of them all.
    pub(super) fn midmost(&self, rows: impl Iterator<Item = usize> + Clone) -> Option<usize> {
        let middle =
            rows.clone().map(|row| self.point(row)).sum::<Vec2>() / rows.clone().count() as f32;
        rows.min_by_key(|&row| self.point(row).distance_squared(middle).to_bits())
    }
}
