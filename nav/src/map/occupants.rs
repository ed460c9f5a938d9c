//! What stands in each cell, and beside it a bit a cell for reading many at once.

use std::ops::Deref;

pub(super) const OPEN: u32 = u32::MAX;
pub(super) const ROCK: u32 = u32::MAX - 1;

/// How many cells' bits one read gives, wherever in a byte the first lies.
pub(crate) const RUN: i32 = 56;

/// `OPEN`, `ROCK` or an obstacle's index for each cell, in reading order.
#[derive(Clone, Debug)]
pub(super) struct Occupants {
    cells: Vec<u32>,
    /// Set for each cell that is not `OPEN`. Spare bytes end it, so a word can be read from any cell.
    taken: Vec<u8>,
}

impl Occupants {
    pub(super) fn open(count: usize) -> Self {
        Self { cells: vec![OPEN; count], taken: vec![0; count.div_ceil(8) + 8] }
    }

    pub(super) fn set(&mut self, index: usize, occupant: u32) {
        self.cells[index] = occupant;
        let (byte, bit) = (&mut self.taken[index / 8], index % 8);
        *byte = *byte & !(1 << bit) | u8::from(occupant != OPEN) << bit;
    }

    /// A bit for each of at least [`RUN`] cells from `index` on that is not `OPEN`. They run on into the next row.
    #[inline(always)]
    pub(super) fn taken_from(&self, index: usize) -> u64 {
        let word = self.taken[index / 8..index / 8 + 8].try_into().map_or(0, u64::from_le_bytes);
        word >> (index % 8)
    }
}

impl From<Vec<u32>> for Occupants {
    fn from(cells: Vec<u32>) -> Self {
        let byte = |run: &[u32]| run.iter().rfold(0, |bits, &it| bits << 1 | u8::from(it != OPEN));
        Self { taken: cells.chunks(8).map(byte).chain([0; 8]).collect(), cells }
    }
}

impl Deref for Occupants {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &self.cells
    }
}

/// A save holds the cells alone, so the bits cannot disagree with them.
#[cfg(feature = "serde")]
impl serde::Serialize for Occupants {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.cells.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Occupants {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from)
    }
}
