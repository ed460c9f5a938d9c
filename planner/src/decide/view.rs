//! Which field a unit reads, and from which square.

use breachwork_nav::{Bounds, Cell, Grid};

use crate::base::geometry::{cell_under, nearest_cell};
use crate::live::class::{Class, FAR};
use crate::live::siege_field::SiegeField;
use crate::pricing::chart::Scene;
use crate::pricing::survey::Survey;
use crate::{Planner, Walker};

/// The field that a unit of `class` reads from `cell`: the one at `index` among those of `owner`.
pub(crate) struct Source<'a> {
    pub(crate) class: &'a Class,
    pub(crate) owner: &'a Class,
    pub(crate) index: usize,
    pub(crate) cell: Cell,
}

impl Planner {
    #[inline]
    pub(crate) fn view<'a>(&'a self, grid: &'a Grid, walker: &Walker) -> Option<View<'a>> {
        let Source { class, owner, index, cell } = self.source(grid, walker)?;
        let (field, is_own) = (&owner.fields[index], owner.id == class.id);
        let help = class.help(index, &self.config.teamwork).given(walker.commitment);
        let scene = self.situation(grid).scene(&class.attacker, &class.marks, help);
        let is_vouched = || field.cost(cell).is_some_and(|cost| field.field.vouches_for(cost));
        let is_rough = index == FAR || !is_own || !(field.field.is_proved() || is_vouched());
        Some(View { survey: survey(field, scene), cell, field, index, is_own, is_rough })
    }

    /// Which field that is, without the work of lending it.
    #[inline(always)]
    pub(crate) fn source<'a>(&'a self, grid: &Grid, walker: &Walker) -> Option<Source<'a>> {
        self.check_grid(grid).ok()?;
        let class = self.classes.get(walker.class).ok()?;
        let under = cell_under(grid, walker.point)?;
        let meant = class.field_for(under, walker.lane, &self.config.teamwork);
        let cell = class.attacker.footing_over(grid, walker.point, under)?;
        let (owner, index) = match class.reading(meant, cell) {
            Some(index) => (class, index),
            None => self.last_resort(class, meant, cell)?,
        };
        Some(Source { class, owner, index, cell })
    }

    /// Where the class has no way from a square: its guide's field, or else the one of its own that
    /// can best say whether there is none.
    #[cold]
    fn last_resort<'a>(
        &'a self,
        class: &'a Class,
        meant: Option<usize>,
        square: Cell,
    ) -> Option<(&'a Class, usize)> {
        let guide = class.guide.and_then(|id| self.classes.get(id).ok());
        let borrowed = guide.and_then(|guide| Some((guide, guide.reading(None, square)?)));
        let far = class.fields.get(FAR).filter(|field| field.ready);
        let own = match far {
            Some(far) if meant.is_none() || far.rules_out(square) => Some(FAR),
            _ => meant,
        };
        borrowed.or(own.map(|index| (class, index)))
    }
}

#[inline]
pub(crate) fn survey<'a>(field: &'a SiegeField, scene: Scene<'a>) -> Survey<'a> {
    let Scene { pricer, prizes, .. } = scene;
    let costs = field.live.costs(pricer.grid, pricer.attacker);
    Survey { field: field.field.layer(), costs, pricer, prizes }
}

/// A unit's square, and the field that it reads there.
pub(crate) struct View<'a> {
    pub(crate) survey: Survey<'a>,
    pub(crate) cell: Cell,
    pub(crate) field: &'a SiegeField,
    /// Which of its class's fields that is.
    pub(crate) index: usize,
    /// False if it is borrowed from another class.
    pub(crate) is_own: bool,
    /// Whether the way may not be the unit's best. It will do to walk along, but not to break by.
    pub(crate) is_rough: bool,
}

impl View<'_> {
    /// The nearest square that covers a cell.
    pub(crate) fn square_over(&self, cell: Cell) -> Cell {
        let rest = self.survey.costs.attacker.mover.width() as i32 - 1;
        nearest_cell(Bounds::new(cell.offset(-rest, -rest), cell), self.cell)
    }
}
