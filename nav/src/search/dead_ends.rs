//! The cells from which a straight jump finds nothing, a bit a cell.
//!
//! Most jumps run into a wall without passing a turning point. Knowing which, a sweep crosses open
//! ground without making them.

use crate::Bounds;
use crate::clearance::bit_rows::BitRows;

/// For jumps one way along the rows: set where a jump passes the cell itself, and at least one
/// more, and then ends in a wall.
#[derive(Clone, Debug, Default)]
pub(super) struct DeadEnds(BitRows);

impl DeadEnds {
    pub(super) fn new<const UP: bool>(fits: &BitRows, passes: &BitRows) -> Self {
        let mut dead_ends = Self::default();
        dead_ends.reset(fits);
        dead_ends.mend::<UP>(fits, passes, fits.bounds());
        dead_ends
    }

    pub(super) fn reset(&mut self, fits: &BitRows) {
        self.0.reset_like(fits);
    }

    pub(super) fn is_missing(&self) -> bool {
        self.0.is_unsized()
    }

    /// Catches up with a change of `fits` or `passes` in the words over `area`. That is felt back
    /// along each row, as far as the jumps that led there.
    pub(super) fn mend<const UP: bool>(&mut self, fits: &BitRows, passes: &BitRows, area: Bounds) {
        let (ahead, changed) = (if UP { 1 } else { -1 }, area.min.x >> 6..=area.max.x >> 6);
        let columns = 0..=fits.bounds().max.x >> 6;
        for y in area.min.y..=area.max.y {
            let mut column = if UP { *changed.end() } else { *changed.start() };
            while columns.contains(&column) {
                let before_wall =
                    passes.shifted(column, y, ahead) & !fits.shifted(column, y, 2 * ahead);
                let beyond = self.0.word(column + ahead, y);
                let carried = if UP { beyond << 63 } else { beyond >> 63 };
                let bits = spread_back::<UP>(before_wall | carried, passes.word(column, y));
                if bits == self.0.word(column, y) && !changed.contains(&column) {
                    break;
                }
                self.0.set_word(column, y, bits);
                column -= ahead;
            }
        }
    }

    /// `place` is as in the rows that it was made from.
    #[inline(always)]
    pub(super) fn get(&self, place: usize) -> bool {
        self.0.get(place)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}

/// The bits of `through` that are seeds, or lead to one over other bits of `through`.
#[inline(always)]
fn spread_back<const UP: bool>(seeds: u64, mut through: u64) -> u64 {
    let back = |bits: u64, places: u32| if UP { bits >> places } else { bits << places };
    let mut reached = seeds & through;
    for places in [1, 2, 4, 8, 16, 32] {
        reached |= through & back(reached, places);
        through &= back(through, places);
    }
    reached
}
