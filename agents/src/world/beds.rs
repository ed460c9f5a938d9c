//! Where the dormant units lie.

use breachwork_fields::parts::Window;
use breachwork_nav::{Bounds, Cell};

use crate::contract::ids::UnitId;

/// The side of a block, in cells.
pub(crate) const BLOCK_CELLS: f32 = 8.0;

/// The dormant units of one block. Some of those listed may have gone or got up since.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Bed {
    pub(crate) units: Vec<UnitId>,
    /// A bit for each of their factions.
    pub(crate) factions: u32,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Beds(pub(crate) Window<Bed>);

#[inline]
pub(crate) fn block_of(point: [f32; 2]) -> Cell {
    Cell::containing(point.map(|at| at / BLOCK_CELLS))
}

impl Beds {
    /// The blocks that may have a bed, of those within so many cells of a point.
    pub(crate) fn blocks_near(&self, [x, y]: [f32; 2], cells: f32) -> Bounds {
        Bounds::new(block_of([x - cells, y - cells]), block_of([x + cells, y + cells]))
            .intersection(self.0.bounds())
    }
}

#[cfg(feature = "serde")]
impl Beds {
    pub(crate) fn is_sound(&self, map: Bounds) -> bool {
        self.0.is_sound(Bounds::new(map.min, block_of(map.max.centre())))
    }
}
