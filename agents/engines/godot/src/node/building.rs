//! Structures, cores and quarries, and what they share with units: health, tags and sides.

use breachwork_agents::{Faction, Layers, Material, PlanError, Target};
use breachwork_ids::Id;
use godot::prelude::*;

use super::Horde2D;
use crate::game::{Game, check_health};
use crate::refusal::{Refusal, Result};
use crate::resources::structure::HordeStructure;
use crate::words::arguments::{Numbered, amounts, id, ids, present};
use crate::words::{Records, maybe, number, numbers, records, things};

#[godot_api(secondary)]
impl Horde2D {
    /// Builds one structure on these cells, and returns its id. Units that stand there are moved off.
    #[func]
    fn add_structure(
        &mut self,
        cells: Variant,
        structure: Option<Gd<HordeStructure>>,
    ) -> Result<i64> {
        let game = self.game_mut()?;
        let structure = present(structure, "structure")?.bind().on(game.cells(&cells)?)?;
        game.edit(|horde| horde.add_structure(structure)).map(number)
    }

    /// Builds a core, which its faction's enemies make for, and returns its id.
    #[func]
    fn add_core(
        &mut self,
        cells: Variant,
        #[opt(default = f32::INFINITY)] health: f32,
        #[opt(default = 1)] faction: i64,
    ) -> Result<i64> {
        let game = self.game_mut()?;
        game.add_core(game.cells(&cells)?, Faction::numbered(faction)?, health).map(number)
    }

    /// Whether all these cells are on the map and free.
    #[func]
    fn can_build(&self, cells: Variant) -> Result<bool> {
        let Game { horde, corner, .. } = self.game()?;
        let areas = corner.areas(&cells)?;
        let cells = corner.cells_of(&areas, horde.grid());
        Ok(cells.is_ok_and(|it| horde.grid().check_footprint(&it).is_ok()))
    }

    /// Takes a structure or a core off the map at once, with no signal.
    #[func]
    fn remove_structure(&mut self, structure: i64) -> Result {
        Ok(self.horde()?.remove_structure(id(structure)?).map(drop)?)
    }

    /// Opens a structure to every faction, and to shots and sight, or shuts it again.
    #[func]
    fn set_open(&mut self, structure: i64, open: bool) -> Result {
        Ok(self.horde()?.set_open(id(structure)?, open)?)
    }

    /// Makes a structure of another material.
    #[func]
    fn set_structure_material(&mut self, structure: i64, material: i64) -> Result {
        Ok(self.horde()?.set_material(id(structure)?, Material::numbered(material)?)?)
    }

    /// Gives a structure another fire. With a `dps` of 0 it is no tower any more.
    #[func]
    fn set_tower(&mut self, structure: i64, range: f32, dps: f32) -> Result {
        Ok(self.horde()?.set_tower(id(structure)?, range, dps)?)
    }

    /// Says which units a tower can strike, such as LAYERS_AIR.
    #[func]
    fn set_tower_targets(&mut self, structure: i64, layers: i64) -> Result {
        Ok(self.horde()?.set_tower_targets(id(structure)?, Layers::numbered(layers)?)?)
    }

    /// Gives a structure to a faction, or with -1 to nobody.
    #[func]
    fn set_structure_faction(&mut self, structure: i64, faction: i64) -> Result {
        Ok(self.horde()?.set_owner(id(structure)?, Numbered::numbered(faction)?)?)
    }

    /// Says how much health a structure regains each second. The game still does the healing.
    #[func]
    fn set_regeneration(&mut self, structure: i64, per_second: f32) -> Result {
        Ok(self.horde()?.set_regeneration(id(structure)?, per_second)?)
    }

    /// A structure's `id`, `tag`, `cells`, `bounds`, `is_core` and `is_open`, and the properties
    /// of a HordeStructure as they are now.
    #[func]
    fn get_structure(&self, structure: i64) -> Result<VarDictionary> {
        let Game { horde, corner, .. } = self.game()?;
        let standing =
            horde.planner().structure(id(structure)?).ok_or(PlanError::StaleStructure)?;
        Ok(things::structure(standing, *corner, horde.grid()))
    }

    /// The same for every structure and core that has a part in an area.
    #[func]
    fn get_structures(&self, area: Rect2i) -> Result<Records> {
        let Game { horde, corner, .. } = self.game()?;
        let found =
            horde.planner().structures().filter(|it| it.bounds.overlaps(corner.bounds(area)));
        Ok(records(found.map(|it| things::structure(it, *corner, horde.grid()))))
    }

    /// The id of the structure or core on a cell, or 0.
    #[func]
    fn get_structure_at(&self, cell: Vector2i) -> Result<i64> {
        let Game { horde, corner, .. } = self.game()?;
        Ok(maybe(horde.planner().structure_at(horde.grid(), corner.cell(cell)).map(|it| it.id)))
    }

    /// The ids of the cores that stand.
    #[func]
    fn get_cores(&self) -> Result<PackedInt64Array> {
        Ok(numbers(self.game()?.horde.planner().cores().map(|it| it.id)))
    }

    /// Adds a target that the game moves, such as the player, and returns its id.
    #[func]
    fn add_quarry(
        &mut self,
        position: Vector2,
        radius: f32,
        #[opt(default = 1)] faction: i64,
    ) -> Result<i64> {
        Ok(number(self.horde()?.add_quarry(
            position.to_array(),
            radius,
            Faction::numbered(faction)?,
        )?))
    }

    /// Says where a quarry is now.
    #[func]
    fn move_quarry(&mut self, quarry: i64, position: Vector2) -> Result {
        Ok(self.horde()?.move_quarry(id(quarry)?, position.to_array())?)
    }

    /// Removes a quarry at once.
    #[func]
    fn remove_quarry(&mut self, quarry: i64) -> Result {
        Ok(self.horde()?.remove_quarry(id(quarry)?)?)
    }

    /// Whether a unit, a structure or a quarry is still there.
    #[func]
    fn exists(&self, target: i64) -> bool {
        let found = self.game.as_ref().zip(Target::from_number(target as u64).ok());
        found.is_some_and(|(game, target)| game.horde.health(target).is_ok())
    }

    /// The health of a unit or a structure. A quarry's is INF.
    #[func]
    fn get_health(&self, target: i64) -> Result<f32> {
        Ok(self.game()?.horde.health(id::<Target>(target)?)?)
    }

    /// Records damage or repair. At 0 the target is gone in the next step, and its id holds until then.
    #[func]
    fn set_health(&mut self, target: i64, health: f32) -> Result {
        let game = self.game_mut()?;
        game.falls.set_health(&mut game.horde, id(target)?, health)
    }

    /// Takes health from targets. `amount` is one number for all, or an array with one for each.
    #[func]
    fn damage(&mut self, targets: Variant, amount: Variant) -> Result {
        let (Game { horde, falls, .. }, targets) = (self.game_mut()?, ids::<Target>(&targets)?);
        let blows = Vec::from_iter(amounts(&amount, targets.len())?.into_iter().zip(targets));
        for &(amount, target) in &blows {
            check_health(horde.health(target)? - amount.clamp(f32::MIN, f32::MAX))?;
        }
        blows.into_iter().try_for_each(|(amount, target)| {
            falls.set_health(
                horde,
                target,
                horde.health(target)? - amount.clamp(f32::MIN, f32::MAX),
            )
        })
    }

    /// Attaches a number of the game's own to a unit or a structure. It is saved, and is in the hash.
    #[func]
    fn set_tag(&mut self, target: i64, tag: i64) -> Result {
        match id(target)? {
            Target::Unit(id) => Ok(self.horde()?.set_tag(id, tag as u64)?),
            Target::Structure(id) => Ok(self.horde()?.set_structure_tag(id, tag as u64)?),
            _ => Err(Refusal::new("only a unit or a structure has a tag")),
        }
    }

    /// Sets two factions at war or at peace. At first, each is at war with all the others.
    #[func]
    fn set_hostile(&mut self, one: i64, other: i64, hostile: bool) -> Result {
        self.horde()?.set_hostile(Faction::numbered(one)?, Faction::numbered(other)?, hostile);
        Ok(())
    }
}
