//! The game's own physics: cells that stop bodies, and that the AI is not told of.

use breachwork_agents::{Bounds, Cell, Grid, Horde, UnitId};
use breachwork_nav::Doors;
use breachwork_tactics::slide;

use crate::scenario::Level;
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub(super) struct Hidden {
    /// A map on which only the hidden cells are rock, and their bounds.
    cells: Option<(Grid, Bounds)>,
    stopped: Vec<(UnitId, [f32; 2])>,
}

impl Hidden {
    pub(super) fn new(level: &Level) -> Result<Self> {
        let mut cells = None;
        if let Some(bounds) = Bounds::around(level.hidden()) {
            let mut grid = Grid::new(level.width(), level.height()).map_err(Error::new)?;
            level.hidden().try_for_each(|cell| grid.set_rock(cell, true)).map_err(Error::new)?;
            cells = Some((grid, bounds));
        }
        Ok(Self { cells, stopped: Vec::new() })
    }

    /// Takes back as much of each unit's last move as went into a hidden cell.
    pub(super) fn stop_bodies(&mut self, horde: &mut Horde, dt: f32) -> Result<()> {
        let Some((grid, bounds)) = &self.cells else { return Ok(()) };
        let cell_size = horde.grid().cell_size();
        for unit in horde.units().filter(|it| it.passage().is_none()) {
            let Some((profile, _)) = horde.profile(unit.profile()).filter(|(it, _)| !it.flying)
            else {
                continue;
            };
            let (to, velocity, radius) =
                (unit.point(), unit.velocity(), profile.radius / cell_size);
            let from = [0, 1].map(|axis| to[axis] - velocity[axis] / cell_size * dt);
            let swept = Bounds::from(Cell::containing(from)).union(Cell::containing(to).into());
            if swept.grown(radius as i32 + 1).overlaps(*bounds) {
                let end = slide(grid, from, to, radius, Doors::NONE);
                self.stopped.extend((end != to).then_some((unit.id(), end)));
            }
        }
        for (unit, point) in self.stopped.drain(..) {
            horde.set_position(unit, horde.grid().to_world(point))?;
        }
        Ok(())
    }
}
