//! For each cell, how many units have lately been held up in it.

use breachwork_fields::parts::{Page, SIDE, Tiles, place, tile_of, tiles_over};
use breachwork_nav::{Bounds, Cell};

/// A queue of fewer units than this is forgotten, so that quiet ground is exactly free again.
const FORGOTTEN: f32 = 0.005;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Queues(Tiles<Page<f32>>);

impl Queues {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.made().is_empty()
    }

    /// False if there is surely none on these cells.
    pub(crate) fn may_be_on(&self, area: Bounds) -> bool {
        tiles_over(area).cells().any(|tile| self.0.get(tile).is_some())
    }

    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> f32 {
        self.0.get(tile_of(cell)).map_or(0.0, |page| page.as_flattened()[place(cell)])
    }

    #[inline]
    pub(crate) fn add(&mut self, cell: Cell, units: f32) {
        self.0.make(tile_of(cell)).as_flattened_mut()[place(cell)] += units;
    }

    /// Keeps this share of each, and returns the number of cells gone over.
    pub(crate) fn fade(&mut self, kept: f32) -> usize {
        let cells = self.0.made().len() * SIDE * SIDE;
        self.0.retain(|page| {
            page.as_flattened_mut().iter_mut().fold(false, |is_used, units| {
                *units = if *units < FORGOTTEN { 0.0 } else { *units * kept };
                is_used | (*units > 0.0)
            })
        });
        cells
    }

    pub(crate) fn is_sound(&self, map: Bounds) -> bool {
        self.0.is_sound(map)
    }
}
