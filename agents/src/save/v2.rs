//! The durable part, version 2: that of version 1, and then these additions. Saves that exist depend
//! on every field here, and on their order. The serde form of a link's id is part of it.

use serde::{Deserialize, Serialize};

use super::v1::{Runs, Target};
use crate::{LinkId, StructureId, UnitId};

/// The number of this format, in a save's header.
pub(super) const VERSION: u32 = 2;

/// A save of version 1 has the default. A game that has nothing else is saved as version 1.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Additions {
    /// Obstacles, by their places in version 1's list.
    pub(super) low: Vec<u32>,
    pub(super) open: Vec<u32>,
    /// Empty if all is floor. In this version a cell's terrain may be infinite.
    pub(super) grounds: Runs<u8>,
    /// By id, from 1.
    pub(super) locomotions: Vec<Locomotion>,
    /// For each profile that has another than the default, its place and that id.
    pub(super) profile_locomotions: Vec<(u16, u8)>,
    pub(super) links: Vec<Link>,
    /// `None` if no link was ever added.
    pub(super) next_link_id: Option<LinkId>,
    pub(super) passages: Vec<Passage>,
    pub(super) targeting: Targeting,
    pub(super) tasks: Tasks,
}

/// Each list has only those that differ from the default.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Targeting {
    /// A faction, and the layers of a tower.
    pub(super) owners: Vec<(StructureId, u8)>,
    pub(super) tower_targets: Vec<(StructureId, u8)>,
    /// By profile.
    pub(super) raid_ranks: Vec<(u16, [u8; 32])>,
    pub(super) preferences: Vec<(u16, Vec<u16>)>,
    /// With a bit for each faction that it holds for.
    pub(super) appeals: Vec<(Target, u32, f32)>,
    pub(super) stances: Vec<(UnitId, u8)>,
}

/// For a unit with a duty, version 1's part has the goal and the order that it will be released to.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tasks {
    /// The goals and the host's orders that version 1 has no form for.
    pub(super) goals: Vec<(UnitId, Goal)>,
    pub(super) escorts: Vec<(UnitId, Escort)>,
    pub(super) duties: Vec<Duty>,
    /// In order of id, which is their order in any queue.
    pub(super) commands: Vec<Command>,
    pub(super) next_command: u64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Goal {
    Structure(StructureId),
    Place([i32; 2]),
    InReachOf([i32; 2]),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Escort {
    Follow(UnitId),
    Aid(UnitId),
}

/// Measured in cells.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Duty {
    pub(super) unit: UnitId,
    pub(super) post: [f32; 2],
    pub(super) wander: f32,
    /// How far it wanders once it is released, if it is then to wait.
    pub(super) released_to_wander: Option<f32>,
}

/// Measured in the world.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Command {
    pub(super) id: u64,
    pub(super) task: Task,
    pub(super) formation: Option<Formation>,
    pub(super) facing: Option<[f32; 2]>,
    pub(super) is_noise: bool,
    pub(super) members: Vec<UnitId>,
    /// Where they set out from and are bound for, once any has begun. A patrol's change places.
    pub(super) leg: Option<[[f32; 2]; 2]>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Task {
    Move([f32; 2]),
    AttackMove([f32; 2]),
    Patrol([f32; 2]),
    Attack(Target),
    Follow(UnitId),
    Guard(UnitId),
    GuardPlace([f32; 2]),
    Hold,
    Wait,
    Wander(f32),
    Release,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Formation {
    Line,
    Column,
    Wedge,
    Box,
    Offsets(Vec<[f32; 2]>),
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Locomotion {
    /// Each ground that it has a terrain of its own for.
    pub(super) terrain: Vec<(u8, f32)>,
    /// A bit for each kind that it takes.
    pub(super) links: u32,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Link {
    pub(super) id: LinkId,
    pub(super) ends: [[i32; 2]; 2],
    pub(super) seconds: f32,
    pub(super) one_way: bool,
    pub(super) kind: u8,
    pub(super) width: u32,
    pub(super) interval: f32,
    /// How long it is until it lets another unit on.
    pub(super) wait_seconds: f32,
}

/// Measured in cells. Where the unit is now is among the units.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Passage {
    pub(super) unit: UnitId,
    pub(super) link: LinkId,
    pub(super) from: [f32; 2],
    pub(super) exit: [i32; 2],
    pub(super) seconds: f32,
    pub(super) elapsed_seconds: f32,
    pub(super) is_ended: bool,
}
