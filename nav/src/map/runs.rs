//! Which cells are closed, for many of a row at once.

use super::occupants::RUN;
use crate::{Bounds, Cell, Doors, Grid};

impl Grid {
    /// Whether the area lies on the map, with nothing at all in it.
    #[inline]
    pub(crate) fn is_unoccupied(&self, area: Bounds) -> bool {
        let Some((first, _)) = self.index(area.min).zip(self.index(area.max)) else { return false };
        let (columns, stride) = (area.max.x - area.min.x + 1, self.width() as usize);
        let rows = 0..(area.max.y - area.min.y + 1) as usize;
        let taken =
            rows.fold(0, |bits, row| bits | self.occupants.taken_from(first + row * stride));
        (1..=RUN).contains(&columns) && taken & lowest(columns) == 0
    }

    /// A bit for each of 1 to [`RUN`] cells of a row that is not [open](Grid::is_open). They may be off the map.
    #[inline(always)]
    pub(crate) fn closed_bits(&self, first: Cell, count: i32, doors: Doors) -> u64 {
        match self.index(first) {
            Some(index) if first.x + count <= self.width() as i32 => {
                let taken = self.occupants.taken_from(index) & lowest(count);
                let none_opens = doors == Doors::NONE && self.obstacles.open == 0;
                if none_opens || taken == 0 {
                    taken
                } else {
                    self.closed_among(first, taken, doors)
                }
            }
            _ => self.closed_among(first, lowest(count), doors),
        }
    }

    /// [`Grid::is_open`] as a bit for each of up to 64 cells of a row, from `first` on the map.
    pub(crate) fn open_bits(&self, first: Cell, doors: Doors) -> u64 {
        let half = |skipped: i32| match (self.width() as i32 - first.x - skipped).min(32) {
            count @ 1.. => {
                !self.closed_bits(first.offset(skipped, 0), count, doors) & lowest(count)
            }
            _ => 0,
        };
        half(0) | half(32) << 32
    }

    fn closed_among(&self, first: Cell, suspects: u64, doors: Doors) -> u64 {
        let (mut closed, mut left) = (suspects, suspects);
        while left != 0 {
            let place = left.trailing_zeros();
            closed ^= u64::from(self.is_open(first.offset(place as i32, 0), doors)) << place;
            left &= left - 1;
        }
        closed
    }
}

/// The lowest 1 to 64 bits.
#[inline(always)]
fn lowest(count: i32) -> u64 {
    u64::MAX >> (64 - count)
}
