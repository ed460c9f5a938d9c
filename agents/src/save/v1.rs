//! The durable part, version 1. Saves that exist depend on every field here, and on their order:
//! a change belongs in a later version. The serde forms of the ids are part of it.

use breachwork_nav::ObstacleId;
use serde::{Deserialize, Serialize};

use crate::{QuarryId, StructureId, UnitId};

/// The number of this format, in a save's header.
pub(super) const VERSION: u32 = 1;

/// Settings go by name, so that adding one needs no new version.
pub(super) type Settings = Vec<(String, f64)>;

/// Values in reading order, each with the number of cells in a row that have it.
pub(super) type Runs<T> = Vec<(T, u32)>;

#[derive(Serialize, Deserialize)]
pub(super) struct World {
    pub(super) config: Settings,
    pub(super) seconds: f64,
    pub(super) map: Map,
    /// The cores come first, in their order.
    pub(super) obstacles: Vec<Obstacle>,
    pub(super) spare_obstacle_ids: Vec<ObstacleId>,
    pub(super) quarries: Vec<Quarry>,
    pub(super) next_quarry_id: QuarryId,
    /// For each faction, a bit for each of its enemies.
    pub(super) hostility: [u32; 32],
    pub(super) profiles: Vec<Profile>,
    pub(super) units: Vec<Unit>,
    pub(super) spare_unit_ids: Vec<UnitId>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Map {
    pub(super) size: [u32; 2],
    pub(super) origin: [f32; 2],
    pub(super) cell_size: f32,
    pub(super) cuts_corners: bool,
    pub(super) rock: Runs<bool>,
    pub(super) terrain: Runs<f32>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Obstacle {
    pub(super) id: ObstacleId,
    pub(super) cells: Vec<[i32; 2]>,
    pub(super) doors: u32,
    /// `None` for one that the grid came with.
    pub(super) structure: Option<Structure>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Structure {
    pub(super) health: f32,
    pub(super) material: u8,
    pub(super) kind: u8,
    /// Range and dps.
    pub(super) tower: Option<[f32; 2]>,
    pub(super) core_of: Option<u8>,
    pub(super) tag: u64,
}

/// Measured in cells.
#[derive(Serialize, Deserialize)]
pub(super) struct Quarry {
    pub(super) id: QuarryId,
    pub(super) point: [f32; 2],
    pub(super) radius: f32,
    pub(super) faction: u8,
    pub(super) is_ended: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Profile {
    pub(super) profile: Settings,
    pub(super) damage: Vec<f32>,
    pub(super) behaviour: Settings,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Unit {
    pub(super) id: UnitId,
    pub(super) profile: u16,
    pub(super) tag: u64,
    /// In cells.
    pub(super) point: [f32; 2],
    pub(super) facing: [f32; 2],
    pub(super) health: f32,
    pub(super) haste: f32,
    pub(super) power: f32,
    /// A core or a quarry, or `None` for any core.
    pub(super) goal: Option<Target>,
    pub(super) order: Order,
    pub(super) is_commanded: bool,
    pub(super) has_arrived: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Target {
    Unit(UnitId),
    Structure(StructureId),
    Quarry(QuarryId),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Order {
    Idle,
    Move([f32; 2]),
    MoveInGroup([f32; 2]),
    HoldForPlan,
    HoldForNoWay,
    HoldAsTold,
    AttackMove,
    Attack(Target),
    BreakBlocker(StructureId),
}
