//! One field of a class, with the prices that it was built with and those of its successor.

use breachwork_fields::CostField;
use breachwork_nav::{Bounds, Cell, Grid};

use super::trail::Trail;
use crate::PlannerWork;
use crate::base::goal::Mark;
use crate::pricing::pricer::Pricer;
use crate::pricing::prices::Prices;
use crate::pricing::siege_cost::SiegeCost;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SiegeField {
    pub(crate) field: CostField,
    /// The prices that `field` was built with. Repairs use these too: with newer ones, a repair
    /// would find every cell out of date, and spread over the map.
    pub(crate) live: Prices,
    /// The prices of the field that is being built, or will be next.
    pub(crate) pending: Prices,
    /// Whether units may read it.
    pub(crate) ready: bool,
    /// Whether it must be rebuilt even if no price has changed.
    pub(crate) stale: bool,
    /// When its prices were last looked at, by the planner's clock.
    pub(crate) priced_at: f64,
    /// Where the quarry was when the last field was begun, if the class chases one.
    pub(super) quarry: Option<Cell>,
    pub(super) trail: Option<Trail>,
}

impl SiegeField {
    pub(crate) fn new(grid: &Grid) -> Self {
        Self {
            field: CostField::new(grid),
            live: Prices::default(),
            pending: Prices::default(),
            ready: false,
            stale: true,
            priced_at: 0.0,
            quarry: None,
            trail: None,
        }
    }

    /// Takes it out of use, keeping its memory.
    pub(crate) fn retire(&mut self) {
        (self.ready, self.stale) = (false, true);
    }

    /// Whether it knows of every edit.
    pub(crate) fn is_settled(&self) -> bool {
        !self.stale && self.field.is_exact()
    }

    /// Prices structures that have come or gone, in both buffers.
    pub(crate) fn reprice(&mut self, pricer: &Pricer, indices: &[u32]) {
        for &index in indices {
            self.live.reprice(pricer, index as usize);
            self.pending.reprice(pricer, index as usize);
        }
    }

    /// Mends the live field within the budget, or else has it rebuilt.
    pub(crate) fn repair(&mut self, costs: SiegeCost, changed: &[Bounds], budget: &mut u32) {
        let mended = self.field.repair(&SiegeCost { prices: &self.live, ..costs }, changed, budget);
        // A rebuild under way takes the change in, so it needs no other after it.
        self.stale |= !mended && !self.field.is_rebuilding();
    }

    /// Starts on a field for the pending prices, unless it would be the same as the live one.
    pub(crate) fn begin(&mut self, costs: SiegeCost, marks: &[Mark], work: &mut PlannerWork) {
        if std::mem::take(&mut self.stale) || !self.pending.same_as(&self.live) {
            work.endings_tried += costs.endings_to_try(marks);
            self.field.begin_rebuild(SiegeCost { prices: &self.pending, ..costs }.goals(marks));
        }
    }

    /// Whether a new field has just gone live.
    pub(crate) fn advance(&mut self, costs: SiegeCost, budget: &mut u32) -> bool {
        let swapped = self.field.advance(&SiegeCost { prices: &self.pending, ..costs }, budget);
        if swapped {
            std::mem::swap(&mut self.live, &mut self.pending);
            self.ready = true;
        }
        swapped
    }
}
