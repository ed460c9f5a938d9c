//! The host's edits to the map and the base.

use breachwork_nav::{Cell, Ground};
use breachwork_planner::{
    Faction, Material, OutOfRange, QuarryId, Standing, Structure, StructureId,
};

use crate::contract::error::HordeError;
use crate::contract::order::Target;
use crate::horde::Horde;
use crate::orders::dormancy;
use crate::upkeep::edits::LEAST_HEALTH;
use crate::world::World;

impl Horde {
    /// Builds a structure. Units that stand there are moved to open ground at the next step, on
    /// the side that they came from unless they are wholly past its middle.
    pub fn add_structure(&mut self, structure: Structure) -> Result<StructureId, HordeError> {
        let id = self.world.planner.add_structure(&mut self.world.grid, structure)?;
        if self.health(id)? == 0.0 {
            self.set_health(id, LEAST_HEALTH)?;
        }
        self.world.sites.make_room(id);
        Ok(id)
    }

    /// Builds a core, which the faction's enemies make for. Its health is infinite until it is set.
    pub fn add_core(
        &mut self,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
        faction: Faction,
    ) -> Result<StructureId, HordeError> {
        let id = self.world.planner.add_core(&mut self.world.grid, cells, faction)?;
        self.world.sites.make_room(id);
        Ok(id)
    }

    /// Takes a structure or a core off the map at once, and returns it as it was.
    pub fn remove_structure(&mut self, id: StructureId) -> Result<Standing, HordeError> {
        let standing = self.world.planner.remove_structure(&mut self.world.grid, id)?;
        self.world.tastes.forget(id.into());
        Ok(standing)
    }

    /// Opens a structure to every faction, and to shots and sight. Shut again, it lets through only
    /// those that it is a door for, and any other unit in it is moved out as if it were built upon.
    #[doc(alias("door", "gate"))]
    pub fn set_open(&mut self, id: StructureId, open: bool) -> Result<(), HordeError> {
        Ok(self.world.planner.set_open(&mut self.world.grid, id, open)?)
    }

    /// Makes a structure of another material. Its health stays.
    #[doc(alias = "upgrade")]
    pub fn set_material(&mut self, id: StructureId, material: Material) -> Result<(), HordeError> {
        self.world.planner.set_material(&mut self.world.grid, id, material)?;
        for row in 0..self.units.len() {
            if self.units.records[row].crew_of == Some(id) {
                let (class, record) = (self.units.minds[row].class, &mut self.units.records[row]);
                let World { planner, grid, .. } = &mut self.world;
                record.crew_of =
                    planner.assign_with_power(grid, class, id, record.power).ok().map(|()| id);
            }
        }
        Ok(())
    }

    /// Gives a structure another fire, with a range in world units. With a `dps` of 0 it is no tower
    /// any more.
    pub fn set_tower(&mut self, id: StructureId, range: f32, dps: f32) -> Result<(), HordeError> {
        Ok(self.world.planner.set_tower(&mut self.world.grid, id, range, dps)?)
    }

    /// Makes a cell take `terrain` times as long to cross as plain floor.
    pub fn set_terrain(&mut self, cell: impl Into<Cell>, terrain: f32) -> Result<(), HordeError> {
        Ok(self.world.grid.set_terrain(cell, terrain)?)
    }

    /// Says what a cell is made of, and its terrain for the profiles that have none of their own for
    /// that ground. Infinity keeps those off it, and any that stand there are moved at the next step.
    #[doc(alias("water", "flood", "moat"))]
    pub fn set_ground(
        &mut self,
        cell: impl Into<Cell>,
        ground: Ground,
        terrain: f32,
    ) -> Result<(), HordeError> {
        Ok(self.world.grid.set_ground(cell, ground, terrain)?)
    }

    /// Turns a cell to rock, or back to open ground.
    pub fn set_rock(&mut self, cell: impl Into<Cell>, rock: bool) -> Result<(), HordeError> {
        Ok(self.world.grid.set_rock(cell, rock)?)
    }

    /// Sets two factions at war or at peace. At first, each is at war with all the others.
    #[doc(alias("alliance", "team"))]
    pub fn set_hostile(&mut self, one: Faction, other: Faction, hostile: bool) {
        if self.world.planner.is_hostile(one, other) != hostile {
            dormancy::disturb_all(&mut self.units);
        }
        self.world.planner.set_hostile(one, other, hostile);
        self.motion.set_allied(one, other, !self.world.planner.is_hostile(one, other));
    }

    /// Adds a target that the host moves, such as the player. It can be a goal, and its enemies
    /// attack it on sight.
    pub fn add_quarry(
        &mut self,
        position: impl Into<[f32; 2]>,
        radius: f32,
        faction: Faction,
    ) -> Result<QuarryId, HordeError> {
        let point = self.world.on_map(position.into())?;
        Ok(self.world.planner.add_quarry(point, radius / self.world.grid.cell_size(), faction)?)
    }

    /// Says where a quarry is now.
    pub fn move_quarry(
        &mut self,
        id: QuarryId,
        position: impl Into<[f32; 2]>,
    ) -> Result<(), HordeError> {
        Ok(self.world.planner.move_quarry(id, self.world.on_map(position.into())?)?)
    }

    /// Removes a quarry at once.
    pub fn remove_quarry(&mut self, id: QuarryId) -> Result<(), HordeError> {
        self.world.planner.remove_quarry(id)?;
        self.world.tastes.forget(id.into());
        Ok(())
    }

    /// Records damage or repair, in O(1).
    ///
    /// At 0 or less the target is gone at the start of the next step. Its id holds until then, so
    /// every strike of a report can be applied. A quarry's health is not kept, but 0 ends it too.
    pub fn set_health(&mut self, target: impl Into<Target>, health: f32) -> Result<(), HordeError> {
        let health = OutOfRange::check("health", health, f32::MIN..=f32::INFINITY)?.max(0.0);
        self.edits.set_health(&mut self.world, &mut self.units, target.into(), health)
    }

    /// The health that was last set. That of a quarry is infinite until it is ended.
    pub fn health(&self, target: impl Into<Target>) -> Result<f32, HordeError> {
        self.edits.health(&self.world, &self.units, target.into())
    }

    /// Says how much health a structure or a core regains each second, so that plans count on it
    /// from the start instead of learning it by trying. The host still does the healing.
    #[doc(alias("repair", "heal"))]
    pub fn set_regeneration(&mut self, id: StructureId, per_second: f32) -> Result<(), HordeError> {
        Ok(self.world.planner.set_regeneration(id, per_second)?)
    }

    /// Attaches a number of the host's own to a structure or a core.
    pub fn set_structure_tag(&mut self, id: StructureId, tag: u64) -> Result<(), HordeError> {
        Ok(self.world.planner.set_tag(id, tag)?)
    }
}
