//! One mover's legal steps, for those tiles that a field has come to.

use breachwork_nav::{Bounds, Cell, Direction, Grid, Mover, TileSteps};

use crate::tiles::{Tiles, cells_of, place, tile_of};

/// Working out a tile's steps costs about as much as settling this many cells.
pub const TILE_CELLS: u32 = 16;

/// A step map that is made a tile at a time. A tile that an edit has outdated is `None`.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Steps(Tiles<Option<TileSteps>>);

impl Steps {
    /// A bit for each legal step, if its tile is at hand.
    #[inline]
    pub fn known(&self, cell: Cell) -> Option<u8> {
        Some(self.0.get(tile_of(cell))?.as_ref()?.legal.as_flattened()[place(cell)])
    }

    /// The same for any cell.
    #[inline]
    pub fn from(&self, grid: &Grid, mover: Mover, cell: Cell) -> u8 {
        self.known(cell).unwrap_or_else(|| ask(grid, mover, cell))
    }

    /// False if no step to or from this cell can meet an obstacle.
    #[inline]
    pub fn may_meet_obstacles(&self, cell: Cell) -> bool {
        self.0.get(tile_of(cell)).and_then(Option::as_ref).is_none_or(|tile| tile.has_obstacles)
    }

    /// Those of the tile with this top left cell.
    pub fn of_tile(&self, grid: &Grid, mover: Mover, corner: Cell) -> TileSteps {
        let known = self.0.get(tile_of(corner)).copied().flatten();
        known.unwrap_or_else(|| TileSteps::new(grid, mover, corner))
    }

    /// Keeps a tile's steps at hand.
    pub fn make(&mut self, grid: &Grid, mover: Mover, tile: Cell) -> &TileSteps {
        self.0.make(tile).get_or_insert_with(|| TileSteps::new(grid, mover, cells_of(tile).min))
    }

    /// Drops tiles, one for each of `*budget`. True when none is left.
    pub fn wipe(&mut self, budget: &mut u32) -> bool {
        self.0.wipe(budget)
    }

    /// Works out again the tiles over these squares, as far as the budget goes, and returns how many.
    /// The rest are still answered rightly, but slowly.
    pub fn mend(&mut self, grid: &Grid, mover: Mover, changed: &[Bounds], budget: &mut u32) -> u32 {
        for &area in changed {
            self.0.among(area).for_each(|tile| _ = self.0.get_mut(tile).map(Option::take));
        }
        let mut count = 0;
        for &area in changed {
            for tile in self.0.among(area) {
                if *budget > 0 && self.0.get(tile).is_some_and(Option::is_none) {
                    self.make(grid, mover, tile);
                    (*budget, count) = (budget.saturating_sub(TILE_CELLS), count + 1);
                }
            }
        }
        count
    }

    /// See [`Tiles::is_sound`].
    pub fn is_sound(&self, map: Bounds) -> bool {
        self.0.is_sound(map)
    }
}

#[cold]
fn ask(grid: &Grid, mover: Mover, cell: Cell) -> u8 {
    let legal = Direction::ALL.into_iter().filter(|&side| grid.can_step(mover, cell, side));
    legal.fold(0, |bits, side| bits | 1 << side.index())
}
