//! The stops of a tour: one in each tile of the map, to and fro like a plough.

use breachwork_nav::Components;
use breachwork_planner::Attacker;

use crate::{Bounds, Cell, Grid};

/// Smaller tiles would add stops and find nothing more.
const SMALLEST_TILE_CELLS: u32 = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Tour {
    components: Option<Components>,
}

impl Tour {
    /// The next stop from tile number `tile` on, which is moved past it. Stops are chosen one at a
    /// time, so that each can be walked to as the map is by then.
    pub(super) fn next_stop(
        &mut self,
        grid: &Grid,
        attacker: &Attacker,
        from: [f32; 2],
        most_stops: u32,
        tile: &mut u64,
    ) -> Option<Cell> {
        let (mover, start) = (attacker.mover(), attacker.footing(grid, from)?);
        let known = self.components.take().filter(|it| it.mover() == mover);
        let components =
            self.components.insert(known.unwrap_or_else(|| Components::new(grid, mover)));
        components.update(grid);
        let stops = tiles(grid, most_stops).enumerate().skip(*tile as usize);
        let (index, stop) = stops.into_iter().find_map(|(index, tile)| {
            let middle =
                Cell::new(tile.min.x.midpoint(tile.max.x), tile.min.y.midpoint(tile.max.y));
            if attacker.profile().flying {
                return Some((index, mover.cell_at(middle.centre())));
            }
            Some((index, components.nearest(start, middle).filter(|&it| tile.contains(it))?))
        })?;
        *tile = index as u64 + 1;
        Some(stop)
    }
}

fn tiles(grid: &Grid, most: u32) -> impl Iterator<Item = Bounds> {
    let counts = |side: u32| [grid.width(), grid.height()].map(|cells| cells.div_ceil(side));
    let mut side = SMALLEST_TILE_CELLS;
    while counts(side).iter().product::<u32>() > most {
        side += 1;
    }
    let ([columns, rows], side, map) = (counts(side), side as i32, grid.bounds());
    (0..columns * rows).map(move |index| {
        let (row, along) = (index / columns, index % columns);
        let column = if row % 2 == 0 { along } else { columns - 1 - along };
        let corner = Cell::new(column as i32 * side, row as i32 * side);
        Bounds::new(corner, corner.offset(side - 1, side - 1)).intersection(map)
    })
}
