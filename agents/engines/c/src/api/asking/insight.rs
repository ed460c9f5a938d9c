//! Geometry to draw.

use breachwork_agents as rust;

use crate::api::army::profiles::breed;
use crate::api::army::units::living;
use crate::api::vocabulary::{Bounds, Cell, ProfileId, StructureId, UnitId, Vec2};
use crate::api::world::horde::Horde;
use crate::boundary::{Flag, Result};

/// Structures that touch, and are under attack.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Front {
    pub size: u32,
    /// The smallest rectangle round them.
    pub bounds: Bounds,
    /// The units assigned to them.
    pub crew: u32,
    /// How many can strike at once.
    pub capacity: u32,
    /// The dps of those who fit.
    pub dps: f32,
    /// When the first piece will fall. Infinite if none will.
    pub seconds_left: f32,
}

impl From<rust::Front> for Front {
    fn from(rust::Front { bounds, crew, capacity, dps, seconds_left, .. }: rust::Front) -> Self {
        Self { size: 0, bounds: bounds.into(), crew, capacity, dps, seconds_left }
    }
}

/// Every stretch of wall that is under attack, and every core.
pub(crate) fn fronts(horde: &Horde) -> Result<impl ExactSizeIterator<Item = Front>> {
    Ok(horde.rust.fronts().into_iter().map(Front::from))
}

/// The front on one structure. Its crew is 0 if nobody attacks it.
pub(crate) fn front(horde: &Horde, structure: StructureId) -> Result<Front> {
    let (planner, id) = (horde.rust.planner(), structure.get()?);
    let bounds = planner.structure(id).ok_or(rust::PlanError::StaleStructure)?.bounds.into();
    let quiet = Front { bounds, seconds_left: f32::INFINITY, ..Front::default() };
    Ok(planner.front(id).map_or(quiet, Front::from))
}

/// A place to stand at a core or a building.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub size: u32,
    /// Whether a unit holds it.
    pub is_taken: Flag,
    /// Where it is.
    pub position: Vec2,
    /// What it is at.
    pub structure: StructureId,
}

/// The slots round every core and building that has been set upon.
pub(crate) fn slots(horde: &Horde) -> Result<Vec<Slot>> {
    let slot = |it: rust::Slot| Slot {
        size: 0,
        is_taken: it.is_taken.into(),
        position: it.position.into(),
        structure: it.structure.into(),
    };
    Ok(horde.rust.slots().map(slot).collect())
}

/// What a flow field says at one cell.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Arrow {
    pub size: u32,
    /// Where.
    pub cell: Cell,
    /// The unit vector that a unit there walks along.
    pub heading: Vec2,
    /// What the rest of the way weighs.
    pub cost_seconds: f32,
}

/// The field of a profile's first planning unit, at each cell of `area` that has a way. This may
/// search the whole map, so on a large one do not ask in every frame.
pub(crate) fn arrows(horde: &Horde, profile: ProfileId, area: Bounds) -> Result<Vec<Arrow>> {
    breed(horde, profile)?;
    let arrow = |it: rust::Arrow| Arrow {
        size: 0,
        cell: it.cell.into(),
        heading: it.heading.into(),
        cost_seconds: it.cost_seconds,
    };
    Ok(horde
        .rust
        .arrows(profile.get()?, rust::Bounds::new(area.min, area.max))
        .map(arrow)
        .collect())
}

/// The waypoints ahead of a unit, if it is on a route of its own.
pub(crate) fn route(horde: &Horde, unit: UnitId) -> Result<impl ExactSizeIterator<Item = Vec2>> {
    let gates = living(horde, unit)?.route().iter();
    Ok(gates.map(|gate| horde.rust.grid().to_world(gate.centre()).into()))
}
