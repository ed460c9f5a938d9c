//! How much searching for room one step may do. Those who miss out ask again.

use crate::contract::counters::Counters;

/// The squares that a step may try as lay-bys.
const SQUARES_A_STEP: u64 = 4096;

/// A search for a free place reads every row. A step makes one at most, and a large horde so few
/// that they come to this many rows a step.
const ROWS_A_STEP: u64 = 4096;

/// A unit that looks only now and then has one search in this many. It is a prime, so that
/// any two shifts of a turn differ.
const SEARCHES_A_ROUND: u64 = 61;

pub(crate) struct Budget {
    pub(super) step: u64,
    /// One step in this many may search.
    period: u64,
    most_tried: u64,
    may_search: bool,
}

impl Budget {
    pub(crate) fn new(step: u64, rows: usize, counters: &Counters) -> Self {
        let period = 1 + rows as u64 / ROWS_A_STEP;
        let most_tried = counters.places_tried + SQUARES_A_STEP;
        Self { step, period, most_tried, may_search: step.is_multiple_of(period) }
    }

    /// Whether a unit that looks only now and then may do so, if the step's search is unspent. Turns
    /// are counted in the steps that may search, so that each unit has one in a round however few those
    /// are. Those who share a turn part in the next round, so that the first cannot starve the rest.
    pub(super) fn is_turn_of(&self, unit: usize) -> bool {
        let (search, unit) = (self.step / self.period, unit as u64);
        let shift = unit / SEARCHES_A_ROUND * (search / SEARCHES_A_ROUND % SEARCHES_A_ROUND);
        self.may_search && (search + unit + shift).is_multiple_of(SEARCHES_A_ROUND)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unit_has_one_turn_in_a_round_whatever_the_size_of_the_horde() {
        for period in [1, 2, SEARCHES_A_ROUND, 2 * SEARCHES_A_ROUND] {
            let rows = ((period - 1) * ROWS_A_STEP) as usize;
            for unit in 0..100 {
                let has_turn =
                    |&step: &u64| Budget::new(step, rows, &Counters::default()).is_turn_of(unit);
                assert_eq!((0..period * SEARCHES_A_ROUND).filter(has_turn).count(), 1);
            }
        }
    }

    #[test]
    fn units_that_share_a_turn_do_not_share_the_next() {
        let turns = |unit| {
            let steps = 0..2 * SEARCHES_A_ROUND;
            Vec::from_iter(
                steps.filter(|&it| Budget::new(it, 0, &Counters::default()).is_turn_of(unit)),
            )
        };
        let [one, other] = [5, 5 + 3 * SEARCHES_A_ROUND as usize].map(turns);
        assert!(one[0] == other[0] && one[1] != other[1], "{one:?}, {other:?}");
    }
}
