//! Rock, ground and floors.

use breachwork_agents as rust;
use breachwork_nav::Occupant;

use super::config::Config;
use super::horde::{Horde, Map};
use crate::api::vocabulary::{Cell, StructureId, Vec2, numbered};
use crate::boundary::{Failure, Flag, Named, Result, Status};

/// What a cell is made of, and what is on it.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Square {
    pub size: u32,
    /// Its kind of ground, from 0 to 15.
    pub ground: u32,
    /// How many times as long as plain floor it takes to cross.
    pub terrain: f32,
    /// Whether it is rock.
    pub is_rock: Flag,
    /// The structure on it, or 0.
    pub structure: StructureId,
}

/// Turns a cell to rock, or back to open ground.
pub(crate) fn set_rock(horde: &mut Horde, cell: Cell, rock: Flag) -> Result {
    Ok(horde.rust.set_rock(cell, rock.get())?)
}

/// Makes a cell take `terrain` times as long to cross as plain floor.
pub(crate) fn set_terrain(horde: &mut Horde, cell: Cell, terrain: f32) -> Result {
    Ok(horde.rust.set_terrain(cell, terrain)?)
}

/// Says which of the 16 kinds of ground a cell is, and its terrain for units that have none of their
/// own for that ground. Infinity keeps those off it.
pub(crate) fn set_ground(horde: &mut Horde, cell: Cell, ground: u32, terrain: f32) -> Result {
    Ok(horde.rust.set_ground(cell, numbered("a ground", ground, rust::Ground::new)?, terrain)?)
}

/// What a cell is made of, and what is on it.
pub(crate) fn square(horde: &Horde, cell: Cell) -> Result<Square> {
    let (grid, cell) = (horde.rust.grid(), cell.into());
    grid.index(cell).ok_or(rust::NavError::OffMap(cell))?;
    Ok(Square {
        size: 0,
        ground: grid.ground(cell).index() as u32,
        terrain: grid.terrain(cell),
        is_rock: (grid.occupant(cell) == Occupant::Rock).into(),
        structure: Named::or_none(horde.rust.planner().structure_at(grid, cell).map(|it| it.id)),
    })
}

/// The cell that a position is in. It may be off the map.
pub(crate) fn cell_at(horde: &Horde, position: Vec2) -> Result<Cell> {
    Ok(rust::Cell::containing(horde.rust.grid().to_cells(position)).into())
}

/// The position of a cell's middle.
pub(crate) fn cell_centre(horde: &Horde, cell: Cell) -> Result<Vec2> {
    Ok(horde.rust.grid().to_world(rust::Cell::from(cell).centre()).into())
}

/// Whether neither rock nor a high structure lies between two positions.
pub(crate) fn sees(horde: &Horde, from: Vec2, to: Vec2) -> Result<Flag> {
    Ok(horde.rust.sees(from, to).into())
}

/// The storeys of a building, laid side by side on one map with rock between. Links join them.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Floors {
    /// How many.
    pub count: u32,
    /// Of each, in cells.
    pub width: u32,
    /// Likewise.
    pub height: u32,
    /// The cells between them, at least 1. Make it more than any reach that must not pass between floors.
    pub gap: u32,
}

/// A cell of one floor.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct FloorCell {
    /// Which floor, from 0.
    pub floor: u32,
    /// From that floor's top left.
    pub cell: Cell,
}

impl Floors {
    fn get(self) -> Result<rust::Floors> {
        Ok(rust::Floors::new(self.count, [self.width, self.height], self.gap)?)
    }
}

/// A horde on a map of floors, which give the width and the height.
pub(crate) fn horde_from_floors(floors: Floors, map: &Map, config: &Config) -> Result<Horde> {
    Horde::on(floors.get()?.grid()?, map, config)
}

/// The map's cell for a cell of a floor.
pub(crate) fn floors_cell(floors: Floors, place: FloorCell) -> Result<Cell> {
    let (floor, cell) = (place.floor, rust::Cell::from(place.cell));
    let off =
        || Failure::new(Status::OffMap, format_args!("there is no cell {cell} on floor {floor}"));
    Ok(floors.get()?.cell(floor, cell).ok_or_else(off)?.into())
}

/// The floor that a cell of the map is on, and the cell there.
pub(crate) fn floors_locate(floors: Floors, cell: Cell) -> Result<FloorCell> {
    let cell = rust::Cell::from(cell);
    let off = || Failure::new(Status::OffMap, format_args!("cell {cell} is on no floor"));
    let (floor, cell) = floors.get()?.locate(cell).ok_or_else(off)?;
    Ok(FloorCell { floor, cell: cell.into() })
}
