//! Keeping every class's fields fresh, a slice at a time.

use breachwork_fields::IMPASSABLE;
use breachwork_nav::{Bounds, Cell, Grid};

use super::census::SCOUTS;
use super::class::{CROWD, Class, SOLO};
use super::siege_field::SiegeField;
use super::situation::Situation;
use super::tolls::add_ground_tolls;
use super::trail::Trail;
use crate::base::goal::Mark;
use crate::learning::lessons::Delay;
use crate::pricing::pricer::Pricer;
use crate::pricing::prices::Prices;
use crate::pricing::siege_cost::SiegeCost;
use crate::pricing::survey::descend;
use crate::{PlannerWork, Prize, StructureId};

/// While every scout is in a crowd, the solo field serves only strays, and waits this much longer.
const STRAY_PATIENCE: f32 = 4.0;

/// A flank keeps this many cells away from the fronts that others have taken,
const SHUNNED_CELLS: i32 = 4;
/// unless that costs it more than this for each of them.
const SHUNNED_SECONDS: f32 = 10.0;

pub(crate) fn ground_of_front(front: Cell) -> Bounds {
    Bounds::from(front).grown(SHUNNED_CELLS)
}

impl Class {
    /// Gives one field its turn. True if a new one went live.
    pub(crate) fn refresh(
        &mut self,
        now: &Situation,
        index: usize,
        budget: &mut u32,
        delays: &mut Vec<Delay>,
        work: &mut PlannerWork,
    ) -> bool {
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
            self.price(now, index, work);
            self.pick_up_trail(now, index, work);
        }
        let (attacker, steps) = (&self.attacker, self.steps.as_ref());
        let costs = SiegeCost { grid: now.grid, attacker, steps, prices: &Prices::default() };
        let field = &mut self.fields[index];
        if starts {
            field.begin(costs, &self.marks, work);
        }
        let swapped = field.advance(costs, budget);
        if let Some(trail) = field.trail.take_if(|_| swapped) {
            delays.extend(trail.delay(&field.field, &costs, work));
        }
        if swapped && now.config.teamwork.spread > 1 {
            self.take_front(now, index, work);
        }
        swapped
    }

    /// Notes how a chase stands, to be compared with the field that is about to be built.
    fn pick_up_trail(&mut self, now: &Situation, index: usize, work: &mut PlannerWork) {
        let teamwork = &now.config.teamwork;
        let is_quarry = |mark: &&Mark| matches!(mark.prize, Prize::Quarry(_));
        let quarry = self.marks.last().filter(is_quarry).map(|mark| mark.bounds.min);
        let before = std::mem::replace(&mut self.fields[index].quarry, quarry);
        let moved = before.zip(quarry).filter(|_| teamwork.grudge > 0.0);
        self.fields[index].trail = moved.and_then(|moved| {
            let scout = self.attacker.footing(now.grid, *self.census.scouts.first()?)?;
            self.field_for(now.grid, scout, 0, teamwork).filter(|&read| read == index)?;
            Trail::new(&self.fields[index].field, scout, moved.into(), work)
        });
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
    fn price(&mut self, now: &Situation, index: usize, work: &mut PlannerWork) {
        let teamwork = &now.config.teamwork;
        let mut head_starts = [None; SCOUTS];
        // Only the solo field gets head starts. A crowd's plans are steady already, because damage
        // and queues change slowly, and a discount would draw all of it to one front.
        let may_swing = index == SOLO && (teamwork.crews || self.census.living == 1);
        if may_swing && self.fields[index].ready {
            for (place, &scout) in head_starts.iter_mut().zip(&self.census.scouts) {
                *place = self.head_start(now, index, scout, work);
            }
        }
        let pricer = now.pricer(&self.attacker, self.help(index, teamwork));
        let pricer = Pricer { head_starts: &head_starts, ..pricer };
        let field = &mut self.fields[index];
        field.priced_at = now.clock;
        if self.attacker.profile.flying && self.attacker.profile.caution == 0.0 {
            return;
        }
        field.pending.redo(&pricer, work);
        if !self.attacker.profile.flying {
            add_ground_tolls(&mut field.pending, &pricer, now, &self.census.scouts, work);
        }
        for &front in self.taken_fronts.iter().take(index.saturating_sub(CROWD)) {
            field.pending.add_toll_over(&pricer, ground_of_front(front), SHUNNED_SECONDS, work);
        }
    }

    /// The structure that a scout will meet first, and the lead that hysteresis gives its plan.
    /// Built into the field, this keeps marching units from swinging when it is refreshed.
    fn head_start(
        &self,
        now: &Situation,
        index: usize,
        scout: [f32; 2],
        work: &mut PlannerWork,
    ) -> Option<(StructureId, f32)> {
        let (field, costs) = (&self.fields[index].field, self.costs(now.grid, index));
        let start = self.attacker.footing(now.grid, scout)?;
        let (first, face) = descend(field, start)
            .inspect(|_| work.cells_scouted += 1)
            .find_map(|cell| costs.first_face(cell, field.direction(cell)?))?;
        // The field's cost has the last head start taken off. Work from the full price, or each
        // head start would depend on the one before, and the field be rebuilt for ever.
        let pricer = now.pricer(&self.attacker, self.help(index, &now.config.teamwork));
        let price = Some(pricer.prices(first.index())[face]).filter(|&it| it != IMPASSABLE)?;
        let rest = field.cost(start)?.saturating_sub(costs.prices.of(first.index())[face]);
        let seconds = self.attacker.seconds(rest.saturating_add(price));
        // In whole seconds, so that a scout's every step does not call for a new field.
        Some((StructureId(first), now.config.hysteresis.head_start(seconds).ceil()))
    }

    /// Notes where a newly built field gets in, so that the next flank can go elsewhere: at its
    /// first break or, on an open way, at its first narrows.
    fn take_front(&mut self, now: &Situation, index: usize, work: &mut PlannerWork) {
        let is_main = index == if self.needs(CROWD, &now.config.teamwork) { CROWD } else { SOLO };
        let rank = if is_main { Some(0) } else { index.checked_sub(CROWD) };
        if rank != Some(self.taken_fronts.len()) {
            return;
        }
        let (field, costs) = (&self.fields[index].field, self.costs(now.grid, index));
        let start = self.census.scouts.first().and_then(|&it| self.attacker.footing(now.grid, it));
        let way = start.into_iter().flat_map(|start| descend(field, start));
        work.cells_scouted += way.clone().count() as u64;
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
