//! The durable part, version 2: that of version 1, and then these additions. Saves that exist depend
//! on every field here, and on their order. The serde form of a link's id is part of it.

use serde::{Deserialize, Serialize};

use super::v1::Runs;
use crate::{LinkId, UnitId};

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
