//! A kind of wall, door, tower or other building.

use breachwork_agents::{Cell, Kind, Layers, Material, Structure};
use godot::prelude::*;

use crate::refusal::Result;
use crate::words::arguments::{Numbered, flagged};

/// A kind of wall, door, tower or other building, for `Horde2D.add_structure`. It is read as each is built.
#[derive(GodotClass, Clone, PartialEq)]
#[class(init, tool, base = Resource)]
pub(crate) struct HordeStructure {
    /// With INF it cannot be broken.
    #[export]
    #[init(val = 100.0)]
    pub(crate) health: f32,
    /// The health that it regains each second. Plans count on that, and the game does the healing.
    #[export]
    pub(crate) regeneration: f32,
    /// What it is made of, for a profile's `damage_by_material`. Cores are of material 1.
    #[export(range = (0.0, 15.0))]
    pub(crate) material: i64,
    /// What it is for, in the game's own numbering, for a profile's `raids`.
    #[export(range = (0.0, 31.0))]
    pub(crate) kind: i64,
    /// Whose it is, or -1 for nobody's. Only its owner's enemies raid it, break through it or fear its fire.
    #[export(range = (-1.0, 31.0))]
    #[init(val = -1)]
    pub(crate) faction: i64,
    /// The factions that it opens for: bit 0 for the attackers, bit 1 for the defenders, and so on.
    #[export(flags = (Attackers = 1, Defenders = 2))]
    pub(crate) door_for: i64,
    /// Whether shots and sight pass over it, as over a fence.
    #[export]
    pub(crate) low: bool,
    /// How far from its edge it shoots, in pixels. The game does the shooting.
    #[export]
    pub(crate) tower_range: f32,
    /// What it deals each second, which cautious units avoid. At 0 it is no tower.
    #[export]
    pub(crate) tower_dps: f32,
    /// The units that it can strike.
    #[export(enum = (Both, Ground, Air, Neither))]
    pub(crate) tower_targets: i64,
}

impl HordeStructure {
    pub(crate) fn on(&self, cells: Vec<Cell>) -> Result<Structure> {
        let mut structure = Structure::new(cells, self.health)
            .with_regeneration(self.regeneration)
            .with_material(Material::numbered(self.material)?)
            .with_kind(Kind::numbered(self.kind)?)
            .with_tower_targets(Layers::numbered(self.tower_targets)?)
            .with_low(self.low);
        if let Some(owner) = Numbered::numbered(self.faction)? {
            structure = structure.with_owner(owner);
        }
        if self.tower_dps != 0.0 {
            structure = structure.with_tower(self.tower_range, self.tower_dps);
        }
        Ok(flagged(self.door_for).fold(structure, Structure::with_door_for))
    }
}
