//! Letting time pass: edits are taken in, and fields take turns at the budget.

use breachwork_nav::Grid;

use crate::live::class::{CROWD, Class};
use crate::live::situation::Situation;
use crate::{OutOfRange, PlanError, Planner};

impl Planner {
    /// Lets `seconds` pass: takes in the edits since the last call as one batch, and works on the
    /// fields for about `budget_cells` cells. With `u32::MAX`, all that is due gets finished.
    pub fn advance(
        &mut self,
        grid: &Grid,
        seconds: f32,
        budget_cells: u32,
    ) -> Result<(), PlanError> {
        self.check_grid(grid)?;
        self.clock += f64::from(OutOfRange::check("seconds", seconds, 0.0..=f32::MAX)?);
        self.lessons.pass(seconds, &self.base);
        self.snags.forget_old(self.clock);
        let Self {
            config,
            base,
            crews,
            queues,
            lessons,
            snags,
            classes,
            edits,
            turn,
            clock,
            work,
            ..
        } = self;
        let now = Situation { grid, base, config, crews, queues, lessons, snags, clock: *clock };
        // However many fields want repairs, half of the budget is kept for rebuilds.
        let mut budget = budget_cells / 2;
        for class in classes.iter_mut().filter(|class| class.census.living > 0) {
            class.take_in(&now, edits, &mut budget, work);
            class.judge(grid, None, &mut edits.delays);
        }
        budget += budget_cells.div_ceil(2);
        edits.since = grid.revision();
        edits.structures.clear();

        // Each field gets one turn a call, beginning where the last budget ran out.
        let fields = CROWD as u32 + config.teamwork.spread;
        let turns = classes.slots.len() as u32 * fields;
        let first = turn.0 * fields + turn.1;
        for at in (first..first + turns).map(|at| at % turns) {
            *turn = (at / fields, at % fields);
            let (class, field) = (&mut classes.slots[turn.0 as usize], turn.1 as usize);
            let Some(class) = class.as_mut().filter(|class| class.census.living > 0) else {
                continue;
            };
            if class.refresh(&now, field, &mut budget, &mut edits.delays, work) {
                class.judge(grid, Some(field), &mut edits.delays);
            } else if budget == 0 {
                break;
            }
            *turn = ((at + 1) % turns / fields, (at + 1) % fields);
        }

        if lessons.note_delays(&mut edits.delays) {
            classes.iter_mut().for_each(Class::mark_stale);
        }
        edits.delays.clear();
        Ok(())
    }
}
