//! A tile map's coordinates may be negative, and a grid's start at 0.

use breachwork_agents::{Bounds, Cell, Grid, HordeError, NavError, PlanError};
use godot::prelude::*;

use super::arguments::{each, not};
use crate::refusal::{Refusal, Result};

/// The tile that the grid's first cell lies on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Corner(pub(crate) Vector2i);

impl Corner {
    pub(crate) fn cell(self, tile: Vector2i) -> Cell {
        Cell::new(tile.x.wrapping_sub(self.0.x), tile.y.wrapping_sub(self.0.y))
    }

    pub(crate) fn tile(self, cell: Cell) -> Vector2i {
        Vector2i::new(cell.x.wrapping_add(self.0.x), cell.y.wrapping_add(self.0.y))
    }

    pub(crate) fn tiles(self, cells: &[Cell]) -> Array<Vector2i> {
        cells.iter().map(|&it| self.tile(it)).collect()
    }

    pub(crate) fn rect(self, Bounds { min, max }: Bounds) -> Rect2i {
        Rect2i::new(self.tile(min), Vector2i::new(max.x - min.x + 1, max.y - min.y + 1))
    }

    pub(crate) fn bounds(self, Rect2i { position, size }: Rect2i) -> Bounds {
        let min = self.cell(position);
        let far = |near: i32, side: i32| near.saturating_add(side).saturating_sub(1);
        Bounds::new(min, [far(min.x, size.x), far(min.y, size.y)])
    }

    /// A `Vector2i`, a `Rect2i`, or an array of either.
    pub(crate) fn areas(self, given: &Variant) -> Result<Vec<Bounds>> {
        let area = |part: &Variant| {
            let one = part.try_to().map(|tile| Rect2i::new(tile, Vector2i::ONE));
            let rect = one.or_else(|_| part.try_to().map(Rect2i::abs));
            Ok(self.bounds(rect.map_err(|_| not(part, "a Vector2i or a Rect2i"))?))
        };
        each(given).iter().map(area).collect()
    }

    /// All of them must be on the map.
    pub(crate) fn cells_of(self, areas: &[Bounds], grid: &Grid) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        for area in areas {
            self.on_map(area.min, grid)?;
            if !area.is_empty() {
                self.on_map(area.max, grid)?;
                cells.extend(area.cells());
            }
        }
        Ok(cells)
    }

    pub(crate) fn on_map(self, cell: Cell, grid: &Grid) -> Result<Cell> {
        grid.index(cell).map(|_| cell).ok_or_else(|| self.blame(NavError::OffMap(cell)))
    }

    /// The cell with its tile's coordinates, for printing.
    pub(crate) fn shown(self, cell: Cell) -> Cell {
        self.tile(cell).to_array().into()
    }

    /// The error, naming tiles where it named cells.
    pub(crate) fn blame(self, error: impl Into<HordeError>) -> Refusal {
        use NavError::{LinkInRock, LinkToItself, Occupied, OffMap};
        match error.into() {
            HordeError::Plan(PlanError::NoRoom(it)) => PlanError::NoRoom(self.shown(it)).into(),
            HordeError::Plan(PlanError::Nav(error)) => Refusal::from(match error {
                OffMap(it) => OffMap(self.shown(it)),
                Occupied(it) => Occupied(self.shown(it)),
                LinkInRock(it) => LinkInRock(self.shown(it)),
                LinkToItself(it) => LinkToItself(self.shown(it)),
                other => other,
            }),
            other => other.into(),
        }
    }
}
