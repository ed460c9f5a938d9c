//! Spending a budget.

use crate::FieldCounters;

/// A budget of cells, and the counters that its spending goes into.
pub(crate) struct Meter<'a> {
    pub(crate) budget: &'a mut u32,
    pub(crate) counters: &'a mut FieldCounters,
}

impl Meter<'_> {
    /// Pays for one cell, if the budget allows.
    pub(crate) fn pay(&mut self) -> bool {
        self.pay_toward(1) == 0
    }

    /// Pays for as many of these cells as the budget allows, and returns the rest.
    pub(crate) fn pay_toward(&mut self, cells: u32) -> u32 {
        let paid = cells.min(*self.budget);
        *self.budget -= paid;
        self.counters.settled += u64::from(paid);
        cells - paid
    }
}
