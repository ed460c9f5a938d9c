//! How long each cell takes to cross.

use std::collections::BTreeMap;

/// Terrain is held in thousandths, so the decimals that people type are exact.
pub(crate) const PLAIN: u16 = 1000;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Terrain {
    /// Empty until a cell is first given another value.
    cells: Vec<u16>,
    /// How many cells have each value other than `PLAIN`.
    census: BTreeMap<u16, u32>,
}

impl Terrain {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> u16 {
        self.cells.get(index).copied().unwrap_or(PLAIN)
    }

    pub(crate) fn set(&mut self, index: usize, value: u16, cell_count: usize) {
        self.cells.resize(cell_count, PLAIN);
        let old = std::mem::replace(&mut self.cells[index], value);
        if let Some(count) = self.census.get_mut(&old) {
            *count -= 1;
            if *count == 0 {
                self.census.remove(&old);
            }
        }
        if value != PLAIN {
            *self.census.entry(value).or_default() += 1;
        }
    }

    #[inline]
    pub(crate) fn is_uniform(&self) -> bool {
        self.census.is_empty()
    }

    pub(crate) fn least(&self) -> u16 {
        self.census.keys().next().map_or(PLAIN, |&least| least.min(PLAIN))
    }
}
