//! Being told who is where, and remembering where they queue or get stuck.

use breachwork_nav::{Cell, Grid, NavError};

use crate::base::geometry::cell_under;
use crate::live::class::Class;
use crate::{ClassId, OutOfRange, PlanError, Planner};

/// Being slowed by less than this is the jostle of any march, not a queue.
const JOSTLE: f32 = 0.1;

/// One unit, as the planner is told of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    class: ClassId,
    point: [f32; 2],
    delay: f32,
    can_strike: bool,
}

impl Sighting {
    /// A unit of this class, whose centre is at `point`, in cells.
    #[inline]
    pub fn new(class: ClassId, point: impl Into<[f32; 2]>) -> Self {
        Self { class, point: point.into(), delay: 0.0, can_strike: true }
    }

    /// The share of its speed that it is losing to the crowd, from 0 to 1. More is taken as 1, and
    /// less or NaN as 0.
    #[inline]
    #[must_use]
    pub fn with_delay(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    /// Whether it is unable to strike just now. No other unit then counts on its help.
    #[inline]
    #[must_use]
    pub fn with_stunned(self, stunned: bool) -> Self {
        Self { can_strike: !stunned, ..self }
    }
}

impl Planner {
    /// Takes a new count of every unit, `seconds` after the last. A few a second are enough.
    ///
    /// Only classes with units in the count have fields. Sightings off the map, or of a class
    /// that has been removed, are not counted.
    pub fn observe(
        &mut self,
        grid: &Grid,
        seconds: f32,
        sightings: impl IntoIterator<Item = Sighting>,
    ) -> Result<(), PlanError> {
        self.check_grid(grid)?;
        OutOfRange::check("seconds", seconds, 0.0..=f32::MAX)?;
        let teamwork = self.config.teamwork;
        let kept = libm::expf(-seconds / teamwork.queue_memory_seconds);
        self.work.cells_tolled += self.queues.fade(kept) as u64;
        self.link_queues.fade(kept);
        self.classes.iter_mut().for_each(|class| class.census.restart());
        let breaches = self.lessons.unentered_breaches();
        for Sighting { class, point, delay, can_strike } in sightings {
            self.work.sightings += 1;
            let Some(cell) = cell_under(grid, point) else { continue };
            let Ok(class) = self.classes.get_mut(class) else { continue };
            class.census.count(point, cell, can_strike);
            if self.follows_units
                && let Some(square) = class.attacker.footing_over(grid, point, cell)
            {
                class.census.wants.add(square);
            }
            if breaches.as_ref().is_some_and(|it| it.may_hold(cell))
                && !class.attacker.profile.flying
            {
                self.lessons.note_unit(cell);
            }
            if delay > JOSTLE && teamwork.queue_weight > 0.0 && !class.attacker.profile.flying {
                self.queues.add(cell, delay.min(1.0) * (1.0 - kept));
                if let Some(link) = class.link_ahead(grid, point, &teamwork) {
                    self.link_queues.add(link, 1.0 - kept);
                }
            }
        }
        // The next wave may come from anywhere.
        let empty = self.classes.iter_mut().filter(|class| class.census.living == 0);
        empty.for_each(|class| class.give_up_fronts(0));
        Ok(())
    }

    /// Whether the last count will serve a unit of the class that has since appeared at `point`. If
    /// not, it may have to wait, or go a poor way, until the next. For the other breachwork crates alone.
    #[doc(hidden)]
    #[inline]
    pub fn expects(&self, grid: &Grid, class: ClassId, point: impl Into<[f32; 2]>) -> bool {
        let Some(class) = self.classes.get(class).ok().filter(|it| it.census.living > 0) else {
            return false;
        };
        let square = class.attacker.footing(grid, point.into()).filter(|_| self.follows_units);
        square.is_none_or(|square| {
            let proves = |field: usize| class.fields[field].field.proves(square);
            class.census.wants.has_tile_of(square)
                || class.reading(None, square).is_some_and(proves)
        })
    }

    /// The seconds that queues now add to crossing this cell.
    #[doc(alias = "congestion")]
    pub fn queue_seconds(&self, grid: &Grid, cell: impl Into<Cell>) -> f32 {
        let cell = cell.into();
        let units = grid.index(cell).map_or(0.0, |_| self.queues.get(cell));
        self.config.teamwork.queue_seconds(units)
    }

    /// Has walkers keep off a cell for five minutes, where there is another way.
    pub fn avoid(&mut self, grid: &Grid, cell: impl Into<Cell>) -> Result<(), PlanError> {
        let cell = cell.into();
        grid.index(cell).ok_or(NavError::OffMap(cell))?;
        if self.snags.add(cell, self.clock) {
            self.classes.iter_mut().for_each(Class::mark_stale);
        }
        Ok(())
    }

    /// The cells that are being avoided, newest first.
    pub fn avoided(&self) -> impl Iterator<Item = Cell> {
        self.snags.cells().rev()
    }
}
