//! A horde, and what the add-on keeps beside it.

pub(crate) mod falls;
pub(crate) mod kinds;
pub(crate) mod mesh;
mod save;

use std::cell::RefCell;

use breachwork_agents::{
    Cell, Config, Faction, Goal, Grid, Horde, HordeError, OutOfRange, PlanError, Report, Scratch,
    StructureId, Unit, UnitId,
};
use godot::prelude::*;

use self::falls::Falls;
use self::kinds::Kinds;
use crate::refusal::{Refusal, Result};
use crate::words::arguments::{id, ids};
use crate::words::corner::Corner;

pub(crate) struct Game {
    pub(crate) horde: Horde,
    pub(crate) corner: Corner,
    pub(crate) kinds: Kinds,
    pub(crate) falls: Falls,
    pub(crate) report: Report,
    pub(crate) scratch: RefCell<Scratch>,
}

impl Game {
    /// An open map. `origin` is where tile (0, 0) has its top left corner.
    pub(crate) fn new(region: Rect2i, origin: Vector2, side: f32, config: Config) -> Result<Self> {
        let [Ok(width), Ok(height)] = region.size.to_array().map(u32::try_from) else {
            return Err(Refusal::new(format!("a map cannot have a size of {}", region.size)));
        };
        let origin = origin + region.position.to_vector2() * side;
        let grid =
            Grid::new(width, height)?.with_cell_size(side)?.with_origin(origin.to_array())?;
        Ok(Self::of(Horde::new(grid, config)?, Corner(region.position)))
    }

    fn of(horde: Horde, corner: Corner) -> Self {
        let (kinds, falls, report, scratch) = Default::default();
        Self { horde, corner, kinds, falls, report, scratch }
    }

    pub(crate) fn unit(&self, number: i64) -> Result<Unit<'_>> {
        Ok(self.horde.unit(id(number)?).ok_or(HordeError::StaleUnit)?)
    }

    /// One id or an array of them, all of units that are still there.
    pub(crate) fn units(&self, given: &Variant) -> Result<Vec<UnitId>> {
        let units = ids(given)?;
        let are_there = units.iter().all(|&it| self.horde.unit(it).is_some());
        are_there.then_some(units).ok_or(HordeError::StaleUnit.into())
    }

    pub(crate) fn check_goal(&self, goal: Goal) -> Result {
        let planner = self.horde.planner();
        let fault = match goal {
            Goal::Core(id) => match planner.structure(id) {
                Some(it) => it.core_of.is_none().then_some(PlanError::NotACore),
                None => Some(PlanError::StaleStructure),
            },
            Goal::Quarry(id) => planner.quarry(id).is_none().then_some(PlanError::StaleQuarry),
            _ => None,
        };
        fault.map_or(Ok(()), |it| Err(it.into()))
    }

    pub(crate) fn cells(&self, given: &Variant) -> Result<Vec<Cell>> {
        self.corner.cells_of(&self.corner.areas(given)?, self.horde.grid())
    }

    /// Makes a call whose error may name a cell.
    pub(crate) fn edit<T>(
        &mut self,
        call: impl FnOnce(&mut Horde) -> std::result::Result<T, HordeError>,
    ) -> Result<T> {
        call(&mut self.horde).map_err(|error| self.corner.blame(error))
    }

    pub(crate) fn add_core(
        &mut self,
        cells: Vec<Cell>,
        faction: Faction,
        health: f32,
    ) -> Result<StructureId> {
        check_health(health)?;
        let core = self.edit(|horde| horde.add_core(cells, faction))?;
        self.falls.set_health(&mut self.horde, core.into(), health).map(|()| core)
    }
}

/// The library's own check, for a call that must make it before it changes anything.
pub(crate) fn check_health(health: f32) -> Result {
    Ok(OutOfRange::check("health", health, f32::MIN..=f32::INFINITY).map(drop)?)
}

/// A horde of one cell of the same size. A call of several steps is tried on it first, so that a refusal
/// cannot leave the real one half changed.
pub(crate) fn rehearsal(horde: &Horde) -> Result<Horde> {
    Ok(Horde::new(Grid::new(1, 1)?.with_cell_size(horde.grid().cell_size())?, Config::default())?)
}
