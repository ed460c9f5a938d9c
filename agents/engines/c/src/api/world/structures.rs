//! Structures, cores and quarries.

use breachwork_agents as rust;

use super::horde::Horde;
use crate::api::vocabulary::faction as to_faction;
use crate::api::vocabulary::{
    Bounds, Cell, Layers, NOBODY, QuarryId, StructureId, Vec2, bits, numbered, owner,
};
use crate::boundary::{Code, Flag, Result};

/// A wall, door, tower or building that is to be built.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Structure {
    pub size: u32,
    /// Infinity makes it unbreakable.
    pub health: f32,
    /// The health that it regains each second, for plans to count on. The game does the healing.
    pub regeneration: f32,
    /// From 0 to 15. A profile says how much it harms each.
    pub material: u32,
    /// What it is for, from 0 to 31 in the game's own numbering. Raiders pick their targets by it.
    pub kind: u32,
    /// A bit for each faction that it is a door for.
    pub doors: u32,
    /// Whether shots and sight pass over it.
    pub is_low: Flag,
    /// How far from its edge it shoots, if it is a tower. The game does the shooting.
    pub tower_range: f32,
    /// The damage that it then does each second.
    pub tower_dps: f32,
    /// The units that it can then strike.
    pub tower_targets: Code<Layers>,
    /// The faction whose enemies alone break it or fear its fire, or [`NOBODY`].
    pub owner: u32,
    /// The game's own number.
    pub tag: u64,
}

impl Default for Structure {
    fn default() -> Self {
        Self {
            size: 0,
            health: 100.0,
            regeneration: 0.0,
            material: 0,
            kind: 0,
            doors: 0,
            is_low: false.into(),
            tower_range: 0.0,
            tower_dps: 0.0,
            tower_targets: Layers::Both.into(),
            owner: NOBODY,
            tag: 0,
        }
    }
}

impl Structure {
    pub(in crate::api) fn on(&self, cells: &[Cell]) -> Result<rust::Structure> {
        let mut built = rust::Structure::new(cells.iter().copied(), self.health)
            .with_regeneration(self.regeneration)
            .with_material(numbered("a material", self.material, rust::Material::new)?)
            .with_kind(numbered("a kind", self.kind, rust::Kind::new)?)
            .with_low(self.is_low.get())
            .with_tower_targets(self.tower_targets.rust()?)
            .with_tag(self.tag);
        if let Some(owner) = owner(self.owner)? {
            built = built.with_owner(owner);
        }
        if self.tower_range != 0.0 || self.tower_dps != 0.0 {
            built = built.with_tower(self.tower_range, self.tower_dps);
        }
        Ok(bits(self.doors)
            .filter_map(rust::Faction::new)
            .fold(built, rust::Structure::with_door_for))
    }
}

/// A structure or a core that stands.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    pub size: u32,
    /// What is left of its health.
    pub health: f32,
    /// Its id.
    pub id: StructureId,
    /// The smallest rectangle round its cells.
    pub bounds: Bounds,
    /// The health that it is said to regain each second.
    pub regeneration: f32,
    /// What it is made of.
    pub material: u32,
    /// What it is for.
    pub kind: u32,
    /// A bit for each faction that it is a door for.
    pub doors: u32,
    /// Whether shots and sight pass over it.
    pub is_low: Flag,
    /// Whether it has been opened to all.
    pub is_open: Flag,
    /// Whether it is a core.
    pub is_core: Flag,
    /// Whose it is, or [`NOBODY`].
    pub owner: u32,
    /// How far it shoots, or 0.
    pub tower_range: f32,
    /// The damage that it does each second, or 0.
    pub tower_dps: f32,
    /// The units that it can strike, if it is a tower.
    pub tower_targets: Code<Layers>,
    /// The game's own number.
    pub tag: u64,
}

impl Standing {
    fn of(it: &rust::Standing, grid: &rust::Grid) -> Self {
        let obstacle = grid.obstacle(it.id.obstacle());
        Self {
            size: 0,
            health: it.health,
            id: it.id.into(),
            bounds: it.bounds.into(),
            regeneration: it.regeneration,
            material: it.material.index() as u32,
            kind: it.kind.index() as u32,
            doors: obstacle.map_or(0, |it| it.doors().0),
            is_low: obstacle.is_some_and(|it| it.is_low()).into(),
            is_open: obstacle.is_some_and(|it| it.is_open()).into(),
            is_core: it.core_of.is_some().into(),
            owner: it.owner.map_or(NOBODY, |it| it.index() as u32),
            tower_range: it.tower.map_or(0.0, |it| it.range),
            tower_dps: it.tower.map_or(0.0, |it| it.dps),
            tower_targets: Layers::of(it.tower.map(|it| it.targets)),
            tag: it.tag,
        }
    }
}

/// A plain wall with a health of 100.
pub(crate) fn structure_default() -> Result<Structure> {
    Ok(Structure::default())
}

/// Builds a structure on these cells. Units that stand there are moved off at the next step.
pub(crate) fn add_structure(
    horde: &mut Horde,
    structure: &Structure,
    cells: &[Cell],
) -> Result<StructureId> {
    Ok(horde.rust.add_structure(structure.on(cells)?)?.into())
}

/// Builds a core, which the faction's enemies make for. Its health is infinite until it is set.
pub(crate) fn add_core(horde: &mut Horde, cells: &[Cell], faction: u32) -> Result<StructureId> {
    Ok(horde.rust.add_core(cells.iter().copied(), to_faction(faction)?)?.into())
}

/// Takes a structure or a core off the map at once.
pub(crate) fn remove_structure(horde: &mut Horde, structure: StructureId) -> Result {
    Ok(horde.rust.remove_structure(structure.get()?).map(drop)?)
}

/// Opens a structure to every faction and to shots, or shuts it again.
pub(crate) fn set_open(horde: &mut Horde, structure: StructureId, open: Flag) -> Result {
    Ok(horde.rust.set_open(structure.get()?, open.get())?)
}

/// Makes a structure of another material. Its health stays.
pub(crate) fn set_material(horde: &mut Horde, structure: StructureId, material: u32) -> Result {
    let material = numbered("a material", material, rust::Material::new)?;
    Ok(horde.rust.set_material(structure.get()?, material)?)
}

/// Gives a structure another fire. With a `dps` of 0 it is no tower any more.
pub(crate) fn set_tower(horde: &mut Horde, structure: StructureId, range: f32, dps: f32) -> Result {
    Ok(horde.rust.set_tower(structure.get()?, range, dps)?)
}

/// Says how much health a structure regains each second, for plans to count on.
pub(crate) fn set_regeneration(
    horde: &mut Horde,
    structure: StructureId,
    per_second: f32,
) -> Result {
    Ok(horde.rust.set_regeneration(structure.get()?, per_second)?)
}

/// Attaches a number of the game's own to a structure or a core.
pub(crate) fn set_structure_tag(horde: &mut Horde, structure: StructureId, tag: u64) -> Result {
    Ok(horde.rust.set_structure_tag(structure.get()?, tag)?)
}

/// A structure or a core, as it stands.
pub(crate) fn structure(horde: &Horde, structure: StructureId) -> Result<Standing> {
    let standing = horde.rust.planner().structure(structure.get()?);
    Ok(Standing::of(standing.ok_or(rust::PlanError::StaleStructure)?, horde.rust.grid()))
}

/// The cells of a structure or a core, in reading order.
pub(crate) fn structure_cells(
    horde: &Horde,
    structure: StructureId,
) -> Result<impl ExactSizeIterator<Item = Cell>> {
    let obstacle = horde.rust.grid().obstacle(structure.get()?.obstacle());
    Ok(obstacle.ok_or(rust::PlanError::StaleStructure)?.cells().iter().map(|&cell| cell.into()))
}

/// Every structure and core.
pub(crate) fn structures(horde: &Horde) -> Result<Vec<Standing>> {
    Ok(horde.rust.planner().structures().map(|it| Standing::of(it, horde.rust.grid())).collect())
}

/// Those whose bounds overlap an area, in no promised order. It costs by the area, not by the map.
pub(crate) fn structures_in(horde: &Horde, area: Bounds) -> Result<Vec<Standing>> {
    let found = horde.rust.planner().structures_in(rust::Bounds::new(area.min, area.max));
    Ok(found.map(|it| Standing::of(it, horde.rust.grid())).collect())
}

/// Every core.
pub(crate) fn cores(horde: &Horde) -> Result<Vec<Standing>> {
    Ok(horde.rust.planner().cores().map(|it| Standing::of(it, horde.rust.grid())).collect())
}

/// A target that the game moves, such as the player.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Quarry {
    pub size: u32,
    /// Its centre.
    pub position: Vec2,
    /// Of its body.
    pub radius: f32,
    /// Its side.
    pub faction: u32,
    /// Its id.
    pub id: QuarryId,
}

/// Adds a target that the game moves. It can be a goal, and its enemies attack it on sight.
pub(crate) fn add_quarry(
    horde: &mut Horde,
    position: Vec2,
    radius: f32,
    faction: u32,
) -> Result<QuarryId> {
    Ok(horde.rust.add_quarry(position, radius, to_faction(faction)?)?.into())
}

/// Says where a quarry is now.
pub(crate) fn move_quarry(horde: &mut Horde, quarry: QuarryId, position: Vec2) -> Result {
    Ok(horde.rust.move_quarry(quarry.get()?, position)?)
}

/// Removes a quarry at once.
pub(crate) fn remove_quarry(horde: &mut Horde, quarry: QuarryId) -> Result {
    Ok(horde.rust.remove_quarry(quarry.get()?)?)
}

/// Every quarry.
pub(crate) fn quarries(horde: &Horde) -> Result<Vec<Quarry>> {
    let grid = horde.rust.grid();
    let quarry = |it: &rust::Quarry| Quarry {
        size: 0,
        position: grid.to_world(it.point).into(),
        radius: it.radius * grid.cell_size(),
        faction: it.faction.index() as u32,
        id: it.id.into(),
    };
    Ok(horde.rust.planner().quarries().map(quarry).collect())
}
