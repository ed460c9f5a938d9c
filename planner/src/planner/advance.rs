//! Letting time pass: edits are taken in, and fields take turns at the budget.

use breachwork_nav::Grid;

use crate::live::class::Class;
use crate::live::situation::{Purse, Situation};
use crate::{ClassId, OutOfRange, PlanError, Planner};

/// A class keeps its memory for this long after its last unit, in case the next is close behind.
const LINGER_SECONDS: f64 = 1.0;

impl Planner {
    /// Lets `seconds` pass: takes in the edits since the last call as one batch, and works on the
    /// fields for about `budget_cells` cells. With `u32::MAX`, all that is due gets finished.
    pub fn advance(
        &mut self,
        grid: &Grid,
        seconds: f32,
        budget_cells: u32,
    ) -> Result<(), PlanError> {
        self.advance_within(grid, seconds, &mut { budget_cells }, 1)
    }

    /// The same, but it subtracts what it used from the budget. With the `rayon` feature it works on
    /// two fields at once if `threads` allows, which never changes a result.
    pub fn advance_within(
        &mut self,
        grid: &Grid,
        seconds: f32,
        budget_cells: &mut u32,
        threads: usize,
    ) -> Result<(), PlanError> {
        self.check_grid(grid)?;
        self.clock += f64::from(OutOfRange::check("seconds", seconds, 0.0..=f32::MAX)?);
        self.rounds = self.rounds.wrapping_add(1);
        self.lessons.pass(seconds, &self.base);
        self.snags.forget_old(self.clock);
        let (stamp, clock, follows_units) = (self.stamp(grid), self.clock, self.follows_units);
        let Self { config, base, crews, queues, lessons, snags, classes, edits, work, .. } = self;
        let now = Situation {
            grid,
            base,
            config,
            crews,
            queues,
            link_queues: &self.link_queues,
            lessons,
            snags,
            clock,
            stamp,
            follows_units,
            threads,
        };
        // However many fields want repairs, half of the budget is kept for rebuilds. The classes take
        // it in turns to have first call on the other half.
        let mut purse = Purse { budget: *budget_cells / 2, delays: &mut self.delays, work };
        let first = self.rounds as usize % classes.slots.len().max(1);
        let (before, after) = classes.slots.split_at_mut(first);
        for class in after.iter_mut().chain(before).flatten() {
            class.has_news &= seconds == 0.0;
            if class.census.living > 0 {
                class.lived_at = Some(clock);
                class.take_in(&now, edits, &mut purse);
            } else if class.lived_at.is_some_and(|then| clock - then >= LINGER_SECONDS) {
                class.release();
            }
        }
        edits.since = grid.revision();
        edits.structures.clear();
        purse.budget += budget_cells.div_ceil(2);
        self.turns.take(classes, &now, &mut purse);
        *budget_cells = purse.budget;
        self.guides.find(classes, clock, self.rounds as usize);

        if lessons.note_delays(&mut self.delays) {
            classes.iter_mut().for_each(Class::mark_stale);
        }
        self.delays.clear();
        Ok(())
    }

    /// Whether any unit of the last count stands waiting for a field that follows the units. For the
    /// other breachwork crates alone.
    #[doc(hidden)]
    pub fn is_awaited(&self) -> bool {
        self.classes.iter().any(|class| class.census.living > 0 && class.waiting().is_some())
    }

    /// Each class whose field had been outdated for a while and has just been replaced, with how many
    /// units it has. For the other breachwork crates alone.
    #[doc(hidden)]
    pub fn news(&self) -> impl Iterator<Item = (ClassId, u32)> {
        self.classes.iter().filter(|class| class.has_news).map(|it| (it.id, it.census.living))
    }
}
