//! How long each cell takes to cross.

use std::collections::BTreeMap;

use crate::{NavError, limits};

/// Terrain is held in thousandths, so the decimals that people type are exact.
pub(crate) const PLAIN: u16 = 1000;

pub(super) fn thousandths_of(terrain: f32) -> Result<u16, NavError> {
    let value = (terrain * f32::from(PLAIN)).round() as u16;
    limits::TERRAIN_RANGE.contains(&terrain).then_some(value).ok_or(NavError::Terrain(terrain))
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Terrain {
    /// Empty until a cell is first given another value.
    cells: Vec<u16>,
    /// How many cells have each value other than `PLAIN`.
    census: BTreeMap<u16, u32>,
    /// The sum of the census.
    unusual: u32,
}

impl Terrain {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> u16 {
        self.cells.get(index).copied().unwrap_or(PLAIN)
    }

    /// So many cells from this one on, unless none has ever been set.
    #[inline]
    pub(crate) fn run<const COUNT: usize>(&self, index: usize) -> Option<&[u16; COUNT]> {
        self.cells.get(index..)?.first_chunk()
    }

    pub(crate) fn set(&mut self, index: usize, value: u16, cell_count: usize) {
        self.cells.resize(cell_count, PLAIN);
        let old = std::mem::replace(&mut self.cells[index], value);
        self.unusual = self.unusual + u32::from(value != PLAIN) - u32::from(old != PLAIN);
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

    /// The least and the greatest value on the map.
    pub(crate) fn range(&self) -> [u16; 2] {
        let ends = [self.census.keys().next(), self.census.keys().next_back()];
        let [least, greatest] = ends.map(|value| value.copied().unwrap_or(PLAIN));
        if self.unusual == self.cells.len() as u32 {
            return [least, greatest];
        }
        [least.min(PLAIN), greatest.max(PLAIN)]
    }

    pub(crate) fn least(&self) -> u16 {
        self.census.keys().next().map_or(PLAIN, |&least| least.min(PLAIN))
    }

    pub(super) fn is_sound(&self, cell_count: usize) -> bool {
        let mut census = BTreeMap::new();
        for &value in self.cells.iter().filter(|&&it| it != PLAIN) {
            *census.entry(value).or_default() += 1;
        }
        [0, cell_count].contains(&self.cells.len())
            && self.census == census
            && self.unusual == census.values().sum::<u32>()
            && census.keys().all(|&it| thousandths_of(f32::from(it) / f32::from(PLAIN)).is_ok())
    }
}
