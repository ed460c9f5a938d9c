//! How much searching for room one step may do. Those who miss out ask again.

use crate::contract::counters::Counters;

/// The squares that a step may try as lay-bys.
const SQUARES_A_STEP: u64 = 4096;

/// A search for a free place reads every row. A step makes one at most, and a large horde so few
/// that they come to this many rows a step.
const ROWS_A_STEP: u64 = 4096;

pub(crate) struct Budget {
    pub(super) step: u64,
    most_tried: u64,
    may_search: bool,
}

impl Budget {
    pub(crate) fn new(step: u64, rows: usize, counters: &Counters) -> Self {
        let may_search = step.is_multiple_of(1 + rows as u64 / ROWS_A_STEP);
        Self { step, most_tried: counters.places_tried + SQUARES_A_STEP, may_search }
    }

    pub(super) fn has_squares(&self, counters: &Counters) -> bool {
        counters.places_tried < self.most_tried
    }

    pub(super) fn may_search(&self) -> bool {
        self.may_search
    }

    pub(super) fn take_search(&mut self) -> bool {
        std::mem::take(&mut self.may_search)
    }
}
