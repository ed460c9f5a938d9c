//! What a scenario has happen during a run: edits to the map, noises and orders.

use std::collections::BTreeSet;

use breachwork_nav::Cell;
use schemars::JsonSchema;
use serde::Deserialize;

use super::order::OrderTable;
use super::{Kind, Level, MAX_SECONDS, Order};
use crate::error::Under;
use crate::{Error, Result};

/// A tick of 1/60 s can only be typed rounded, as 0.0166 or 0.0167.
const ROUNDED_TICK: f64 = 0.99;

/// An edit, and when it is made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// Seconds from the start.
    pub time: f64,
    /// Seconds between repeats. It is at least a tick.
    pub every: Option<f64>,
    /// What is done.
    pub edit: Edit,
}

/// A change to the map, or to what units do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    /// Builds a structure of one cell, unless the cell is blocked.
    Build {
        /// A kind for which [`super::Legend::build`] has an answer, and not a core.
        kind: Kind,
        /// A cell of the map.
        at: Cell,
    },
    /// Removes the structure that stands in this cell, if one does. It is never a core.
    Remove(Cell),
    /// Gives health back to the structure or core that stands in a cell, up to its full health.
    Repair {
        /// A cell of the map.
        at: Cell,
        /// At least 0, and perhaps infinite.
        health: f32,
    },
    /// Opens the structure that stands in a cell to all, or shuts it. It is never a core.
    Door {
        /// A cell of the map.
        at: Cell,
        /// Whether it is opened.
        open: bool,
    },
    /// Draws the units that wait nearby.
    Noise {
        /// A cell of the map.
        at: Cell,
        /// In world units, and perhaps infinite.
        radius: f32,
    },
    /// Tells a group what to do.
    Order(Order),
}

impl Edit {
    /// The cell of the map that it changes, if it changes one.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Build { at, .. }
            | Self::Remove(at)
            | Self::Repair { at, .. }
            | Self::Door { at, .. } => Some(at),
            Self::Noise { .. } | Self::Order(_) => None,
        }
    }
}

/// Something that happens: one of build, remove, repair, door, noise and order.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct EventTable {
    /// Seconds from the start.
    #[schemars(range(min = 0, max = MAX_SECONDS))]
    time: f64,
    /// Repeats it at this interval, in seconds.
    #[schemars(range(max = MAX_SECONDS), extend("exclusiveMinimum" = 0))]
    every: Option<f64>,
    /// Builds a structure, unless the cell is blocked.
    build: Option<BuildTable>,
    /// Removes the structure that stands in this cell, if one does.
    remove: Option<[i32; 2]>,
    /// Gives health back to the structure that stands in a cell, if one does.
    repair: Option<RepairTable>,
    /// Opens or shuts the structure that stands in a cell, if one does.
    door: Option<DoorTable>,
    /// Draws the units that wait within a radius. They go there as on attack_move, and wait again.
    noise: Option<NoiseTable>,
    /// Gives an order to a group.
    order: Option<OrderTable>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NoiseTable {
    /// The cell that it is made at.
    at: [i32; 2],
    /// How far it is heard, in world units; with inf, everywhere.
    #[schemars(range(min = 0), extend("x-inf" = true))]
    radius: f32,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct DoorTable {
    /// Any cell of the structure.
    at: [i32; 2],
    /// True opens it to all, and false to its `passable_by` alone.
    open: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct RepairTable {
    /// Any cell of the structure.
    at: [i32; 2],
    /// The health that it gains, up to its full health; inf makes it whole.
    #[schemars(range(min = 0), extend("x-inf" = true))]
    health: f32,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct BuildTable {
    /// The symbol of a structure.
    kind: String,
    /// The cell to build on.
    at: [i32; 2],
}

impl EventTable {
    pub(super) fn resolve(
        &self,
        level: &Level,
        tick_rate: u32,
        groups: &[Option<&str>],
    ) -> Result<Event> {
        let tick = 1.0 / f64::from(tick_rate);
        if let Some(every) = self.every.filter(|&every| every < tick * ROUNDED_TICK) {
            let cause = format!("{every} s is shorter than a tick, which is 1/{tick_rate} s");
            return Err(Error::new(cause).under("every"));
        }
        let actions = [
            self.build.as_ref().map(|it| it.resolve(level).under("build")),
            self.remove.map(|cell| removal(cell, level).under("remove")),
            self.repair.as_ref().map(|it| it.resolve(level).under("repair")),
            self.door.as_ref().map(|it| it.resolve(level).under("door")),
            self.noise.as_ref().map(|it| it.resolve(level).under("noise")),
            self.order.as_ref().map(|it| it.resolve(level, groups).map(Edit::Order).under("order")),
        ];
        let mut given = actions.into_iter().flatten();
        let (Some(edit), None) = (given.next(), given.next()) else {
            return Err(Error::new(
                "an event needs exactly one of `build`, `remove`, `repair`, `door`, `noise` and `order`",
            ));
        };
        let edit = edit?;
        Ok(Event { time: self.time, every: self.every.map(|every| every.max(tick)), edit })
    }
}

impl BuildTable {
    fn resolve(&self, level: &Level) -> Result<Edit> {
        let kind = level.legend.structure_named(&self.kind).under("kind")?;
        Ok(Edit::Build { kind, at: level.on_map(self.at).under("at")? })
    }
}

impl RepairTable {
    fn resolve(&self, level: &Level) -> Result<Edit> {
        Ok(Edit::Repair { at: level.on_map(self.at).under("at")?, health: self.health })
    }
}

impl NoiseTable {
    fn resolve(&self, level: &Level) -> Result<Edit> {
        Ok(Edit::Noise { at: level.on_map(self.at).under("at")?, radius: self.radius })
    }
}

impl DoorTable {
    fn resolve(&self, level: &Level) -> Result<Edit> {
        match level.on_map(self.at).under("at")? {
            at if level.kind(at) == Kind::CORE => {
                Err(Error::new(format!("{at} is a core, which cannot be opened")).under("at"))
            }
            at => Ok(Edit::Door { at, open: self.open }),
        }
    }
}

/// The cells that some event builds on.
pub fn built_cells(events: &[Event]) -> BTreeSet<Cell> {
    let builds = events.iter().filter(|event| matches!(event.edit, Edit::Build { .. }));
    builds.filter_map(|event| event.edit.cell()).collect()
}

/// Every cell of the level's structures that some event removes or opens.
pub fn cleared_cells(level: &Level, events: &[Event]) -> BTreeSet<Cell> {
    let removed = events.iter().filter_map(|event| match event.edit {
        Edit::Remove(at) | Edit::Door { at, open: true } => Some(at),
        _ => None,
    });
    let removed: BTreeSet<Cell> = removed.collect();
    let gone = level.structures().filter(|it| it.cells.iter().any(|cell| removed.contains(cell)));
    gone.flat_map(|structure| structure.cells).copied().collect()
}

fn removal(cell: [i32; 2], level: &Level) -> Result<Edit> {
    match level.on_map(cell)? {
        cell if level.kind(cell) == Kind::CORE => {
            Err(Error::new(format!("{cell} is a core, which cannot be removed")))
        }
        cell => Ok(Edit::Remove(cell)),
    }
}
