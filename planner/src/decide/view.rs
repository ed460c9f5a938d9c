//! Which field a unit reads, and from which square.

use breachwork_nav::{Bounds, Cell, Grid};

use crate::base::geometry::nearest_cell;
use crate::live::class::CROWD;
use crate::pricing::siege_cost::SiegeCost;
use crate::pricing::survey::Survey;
use crate::{Planner, Walker};

impl Planner {
    #[inline]
    pub(crate) fn view<'a>(&'a self, grid: &'a Grid, walker: &Walker) -> Option<View<'a>> {
        self.check_grid(grid).ok()?;
        let class = self.classes.get(walker.class).ok()?;
        let under =
            Some(Cell::containing(walker.point)).filter(|&cell| grid.index(cell).is_some())?;
        let index = class.field_for(grid, under, walker.lane, &self.config.teamwork)?;
        let (attacker, field) = (&class.attacker, &class.fields[index]);
        let cell = attacker.footing(grid, walker.point)?;
        let (now, config) = (self.situation(grid), &self.config);
        let survey = Survey {
            field: &field.field,
            costs: SiegeCost { grid, attacker, steps: class.steps.as_ref(), prices: &field.live },
            pricer: now
                .pricer(attacker, class.help(index, &config.teamwork).given(walker.commitment)),
            marks: &class.marks,
        };
        Some(View { survey, cell, is_flank: index > CROWD, is_settled: field.is_settled() })
    }
}

/// A unit's square, and the field that it reads there.
pub(crate) struct View<'a> {
    pub(crate) survey: Survey<'a>,
    pub(crate) cell: Cell,
    pub(crate) is_flank: bool,
    /// Whether the field knows of every edit.
    pub(super) is_settled: bool,
}

impl View<'_> {
    /// The nearest square that covers a cell.
    pub(crate) fn square_over(&self, cell: Cell) -> Cell {
        let rest = self.survey.costs.attacker.mover.width() as i32 - 1;
        nearest_cell(Bounds::new(cell.offset(-rest, -rest), cell), self.cell)
    }
}
