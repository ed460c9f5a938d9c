//! Keeping every class's fields fresh, a slice at a time.

use breachwork_fields::IMPASSABLE;
use breachwork_nav::{Bounds, Cell, Grid};

use crate::base::Base;
use crate::census::SCOUTS;
use crate::class::{CROWD, Class, SOLO};
use crate::fronts::Crews;
use crate::grudge::{Grudge, Grudges};
use crate::plan::descend;
use crate::prices::{Help, Pricer, Prices};
use crate::siege_cost::SiegeCost;
use crate::siege_field::SiegeField;
use crate::snags::{self, Snags};
use crate::sparse::Sparse;
use crate::{Attacker, OutOfRange, PlanError, Planner, PlannerConfig, StructureId};

/// While every scout is in a crowd, the solo field serves only strays, and waits this much longer.
const STRAY_PATIENCE: f32 = 4.0;

/// A flank keeps this many cells away from the fronts that others have taken,
const SHUNNED_CELLS: i32 = 4;
/// unless that costs it more than this for each of them.
const SHUNNED_SECONDS: f32 = 10.0;

pub(crate) fn ground_of_front(front: Cell) -> Bounds {
    Bounds::from(front).grown(SHUNNED_CELLS)
}

/// All that a class reads of the planner.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) base: &'a Base,
    pub(crate) config: &'a PlannerConfig,
    pub(crate) crews: &'a Crews,
    pub(crate) queues: &'a Sparse<f32>,
    pub(crate) grudges: &'a Grudges,
    pub(crate) snags: &'a Snags,
    pub(crate) clock: f64,
}

impl<'a> Situation<'a> {
    #[inline]
    pub(crate) fn pricer(&self, attacker: &'a Attacker, help: Help) -> Pricer<'a> {
        let Self { grid, base, grudges, .. } = *self;
        let crews = self.config.teamwork.crews.then_some(self.crews);
        Pricer { grid, base, attacker, help, crews, grudges: Some(grudges), head_starts: &[] }
    }

    pub(crate) fn is_due(&self, field: &SiegeField, periods: f32) -> bool {
        self.clock - field.priced_at >= f64::from(self.config.refresh_seconds * periods)
    }
}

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
        self.grudges.fade(seconds, &self.config.teamwork);
        self.snags.forget_old(self.clock);
        let Self {
            config, base, crews, queues, grudges, snags, classes, edits, turn, clock, ..
        } = self;
        let now = Situation { grid, base, config, crews, queues, grudges, snags, clock: *clock };
        // However many fields want repairs, half of the budget is kept for rebuilds.
        let mut budget = budget_cells / 2;
        let mut worst: Option<Grudge> = None;
        let mut hold = |grudge: Option<Grudge>| {
            worst = worst.into_iter().chain(grudge).max_by(|a, b| a.seconds.total_cmp(&b.seconds));
        };
        for class in classes.iter_mut().filter(|class| class.census.living > 0) {
            class.take_in(&now, edits, &mut budget);
            hold(class.judge(grid, None));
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
            if class.refresh(&now, field, &mut budget) {
                hold(class.judge(grid, Some(field)));
            } else if budget == 0 {
                break;
            }
            *turn = ((at + 1) % turns / fields, (at + 1) % fields);
        }

        if let Some(delay) = worst {
            grudges.add(delay, &config.teamwork);
        }
        Ok(())
    }
}

impl Class {
    /// Gives one field its turn. True if a new one went live.
    fn refresh(&mut self, now: &Situation, index: usize, budget: &mut u32) -> bool {
        if !self.needs(index, &now.config.teamwork) {
            self.fields.iter_mut().skip(index).take(1).for_each(SiegeField::retire);
            return false;
        }
        while self.fields.len() <= index {
            self.fields.push(SiegeField::new(now.grid));
        }
        let field = &self.fields[index];
        let due = field.stale || now.is_due(field, self.patience(now, index));
        let starts = due && *budget > 0 && !field.field.is_rebuilding();
        if starts {
            self.price(now, index);
        }
        let (attacker, steps) = (&self.attacker, self.steps.as_ref());
        let costs = SiegeCost { grid: now.grid, attacker, steps, prices: &Prices::default() };
        let field = &mut self.fields[index];
        if starts {
            field.begin(costs, &self.marks);
        }
        let swapped = field.advance(costs, budget);
        if swapped && now.config.teamwork.spread > 1 {
            self.take_front(now, index);
        }
        swapped
    }

    fn patience(&self, now: &Situation, index: usize) -> f32 {
        let in_crowd = |&scout: &[f32; 2]| {
            self.field_for(now.grid, Cell::containing(scout), 0, &now.config.teamwork)
                == Some(CROWD)
        };
        if index == SOLO && self.census.scouts.iter().all(in_crowd) { STRAY_PATIENCE } else { 1.0 }
    }

    fn costs<'a>(&'a self, grid: &'a Grid, index: usize) -> SiegeCost<'a> {
        let prices = &self.fields[index].live;
        SiegeCost { grid, attacker: &self.attacker, steps: self.steps.as_ref(), prices }
    }

    /// Fills the field's pending prices.
    fn price(&mut self, now: &Situation, index: usize) {
        let teamwork = &now.config.teamwork;
        let mut head_starts = [None; SCOUTS];
        // A crowd is steadied by its damage and its slow queues. A head start would only herd it.
        let may_swing = index == SOLO && (teamwork.crews || self.census.living == 1);
        if may_swing && self.fields[index].ready {
            for (place, &scout) in head_starts.iter_mut().zip(&self.census.scouts) {
                *place = self.head_start(now, index, scout);
            }
        }
        let pricer = now.pricer(&self.attacker, self.help(index, teamwork));
        let pricer = Pricer { head_starts: &head_starts, ..pricer };
        let field = &mut self.fields[index];
        field.priced_at = now.clock;
        if self.attacker.profile.flying && self.attacker.profile.caution == 0.0 {
            return;
        }
        field.pending.redo(&pricer);
        if !self.attacker.profile.flying {
            for (cell, units) in now.queues.iter() {
                field.pending.add_toll(&pricer, cell, teamwork.queue_seconds(units));
            }
            // Tolls fall on the cell under a body's centre, and a wide one snags from further off.
            let aside = self.attacker.mover.width() as i32 / 2;
            let snagged =
                now.snags.cells().flat_map(|cell| Bounds::from(cell).grown(aside).cells());
            for cell in snagged.filter_map(|cell| now.grid.index(cell)) {
                field.pending.add_toll(&pricer, cell, snags::DETOUR_SECONDS);
            }
            for (bait, seconds) in now.grudges.baits() {
                for cell in bait.cells().filter_map(|cell| now.grid.index(cell)) {
                    field.pending.add_toll(&pricer, cell, seconds);
                }
            }
        }
        for &front in self.taken_fronts.iter().take(index.saturating_sub(CROWD)) {
            for cell in ground_of_front(front).cells().filter_map(|cell| now.grid.index(cell)) {
                field.pending.add_toll(&pricer, cell, SHUNNED_SECONDS);
            }
        }
    }

    /// The structure that a scout will meet first, and the lead that hysteresis gives its plan.
    /// Built into the field, this keeps marching units from swinging when it is refreshed.
    fn head_start(
        &self,
        now: &Situation,
        index: usize,
        scout: [f32; 2],
    ) -> Option<(StructureId, f32)> {
        let (field, costs) = (&self.fields[index].field, self.costs(now.grid, index));
        let start = self.attacker.footing(now.grid, scout)?;
        let (first, face) = descend(field, start)
            .find_map(|cell| costs.first_face(cell, field.direction(cell)?))?;
        // The last head start is put back, or each would feed on the last and never come to rest.
        let pricer = now.pricer(&self.attacker, self.help(index, &now.config.teamwork));
        let price = Some(pricer.prices(first.index())[face]).filter(|&it| it != IMPASSABLE)?;
        let rest = field.cost(start)?.saturating_sub(costs.prices.of(first.index())[face]);
        let seconds = self.attacker.seconds(rest.saturating_add(price));
        // In whole seconds, so that a scout's every step does not call for a new field.
        Some((StructureId(first), now.config.hysteresis.head_start(seconds).ceil()))
    }

    /// Notes where a newly built field gets in, so that the next flank can go elsewhere: at its
    /// first break or, on an open way, at its first narrows.
    fn take_front(&mut self, now: &Situation, index: usize) {
        let is_main = index == if self.needs(CROWD, &now.config.teamwork) { CROWD } else { SOLO };
        let rank = if is_main { Some(0) } else { index.checked_sub(CROWD) };
        if rank != Some(self.taken_fronts.len()) {
            return;
        }
        let (field, costs) = (&self.fields[index].field, self.costs(now.grid, index));
        let start = self.census.scouts.first().and_then(|&it| self.attacker.footing(now.grid, it));
        let way = start.into_iter().flat_map(|start| descend(field, start));
        let mut steps = way.filter_map(|cell| Some((cell, field.direction(cell)?)));
        let breach = steps.clone().find(|&(cell, onward)| !costs.is_free(cell, onward));
        let front = breach.or_else(|| {
            steps.find(|&(cell, onward)| {
                let hemmed = |side| {
                    let mut beside = std::iter::successors(Some(cell), |it| Some(it.step(side)));
                    beside.by_ref().take(SHUNNED_CELLS as usize).any(|it| !costs.is_free(it, side))
                };
                hemmed(onward.turned(2)) && hemmed(onward.turned(-2))
            })
        });
        self.taken_fronts.extend(front.map(|(cell, onward)| cell.step(onward)));
    }
}
