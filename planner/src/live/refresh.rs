//! The start and the end of a field's turn: the terms that it is priced on, and what it shows.

use breachwork_fields::IMPASSABLE;
use breachwork_nav::{Bounds, Cell};

use super::class::{CROWD, Class, FAR, SOLO};
use super::siege_field::Outcome;
use super::situation::{Purse, Situation};
use super::tolls::add_ground_tolls;
use super::trail::Trail;
use crate::base::goal::Mark;
use crate::pricing::terms::SCOUTS;
use crate::{PlannerWork, Prize, StructureId};

/// Units that have followed an outdated field for this long are told when the next comes.
const LONG_LAG_SECONDS: f64 = 0.15;

/// Those in open country have long to walk before a price matters, so theirs waits this much longer,
const FAR_PATIENCE: f32 = 2.0;
/// and once more for each so many cells that it covers.
const FAR_CELLS_A_PERIOD: f32 = 10_000.0;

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
    /// Whether it is time to look at the field's prices.
    pub(super) fn is_due(&self, now: &Situation, index: usize) -> bool {
        let field = &self.fields[index];
        let patience = match index {
            SOLO if field.readers == 0 => STRAY_PATIENCE,
            FAR => FAR_PATIENCE + field.field.layer().cells() as f32 / FAR_CELLS_A_PERIOD,
            _ => 1.0,
        };
        let is_time =
            now.clock - field.priced_at >= f64::from(now.config.refresh_seconds * patience);
        field.is_overdue() || is_time && field.is_idle()
    }

    pub(super) fn begin(&mut self, now: &Situation, index: usize, purse: &mut Purse) {
        if self.is_due(now, index) {
            purse.scout(|work| {
                self.set_terms(now, index, work);
                self.pick_up_trail(now, index, work);
            });
            self.fields[index].begin(now.clock);
        }
    }

    pub(super) fn end_turn(
        &mut self,
        now: &Situation,
        index: usize,
        outcome: Outcome,
        purse: &mut Purse,
    ) {
        let (field, is_new) = (&mut self.fields[index], outcome == Outcome::Swapped);
        let is_served = |cell| outcome != Outcome::OutOfBudget || field.cost(cell).is_some();
        field.waiting = field.waiting.filter(|waiting| !is_served(waiting.cell));
        if let Some(since) = field.outdated_at.take_if(|_| is_new) {
            self.has_news |= now.clock - since >= LONG_LAG_SECONDS;
        }
        if let Some(trail) = field.trail.take_if(|_| is_new) {
            let costs = field.live.costs(now.grid, &self.attacker);
            let delay = purse.scout(|work| trail.delay(field.field.layer(), &costs, work));
            purse.delays.extend(delay);
        }
        if is_new && now.config.teamwork.spread > 1 {
            purse.scout(|work| self.take_front(now, index, work));
        }
        if outcome != Outcome::OutOfBudget {
            self.judge(now.grid, is_new.then_some(index), purse.delays);
        }
    }

    /// The square of a scout, and the field that it reads there.
    pub(super) fn scouting(&self, now: &Situation, scout: [f32; 2]) -> Option<(Cell, usize)> {
        let square = self.attacker.footing(now.grid, scout)?;
        let meant = self.field_for(Cell::containing(scout), 0, &now.config.teamwork);
        Some((square, self.reading(meant, square)?))
    }

    /// Notes how a chase stands, to be compared with the field that is about to be built.
    fn pick_up_trail(&mut self, now: &Situation, index: usize, work: &mut PlannerWork) {
        let is_quarry = |mark: &&Mark| matches!(mark.prize, Prize::Quarry(_));
        let quarry = self.marks.goals.last().filter(is_quarry).map(|mark| mark.bounds.min);
        let before = std::mem::replace(&mut self.fields[index].quarry, quarry);
        let moved = before.zip(quarry).filter(|_| now.config.teamwork.grudge > 0.0);
        self.fields[index].trail = moved.and_then(|moved| {
            let scout = self.scouting(now, *self.census.scouts.first()?);
            let (scout, _) = scout.filter(|&(_, read)| read == index)?;
            Trail::new(self.fields[index].field.layer(), scout, moved.into(), work)
        });
    }

    /// Sets the terms of the field's pending prices.
    fn set_terms(&mut self, now: &Situation, index: usize, work: &mut PlannerWork) {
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
        let terms = &mut self.fields[index].pending.prices.terms;
        terms.reset(&pricer);
        (terms.head_starts, terms.stamp) =
            (head_starts, now.lessons.is_blank().then_some(now.stamp));
        if !self.attacker.profile.flying {
            add_ground_tolls(terms, &pricer, now, &self.census.scouts);
        }
        for &front in self.taken_fronts.iter().take(index.saturating_sub(FAR)) {
            terms.toll_over(&pricer, ground_of_front(front), SHUNNED_SECONDS);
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
        let costs = self.fields[index].live.costs(now.grid, &self.attacker);
        let field = self.fields[index].field.layer();
        let start = self.attacker.footing(now.grid, scout)?;
        let (first, face) = field
            .cells_from(costs, start)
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
        let rank = if is_main { Some(0) } else { index.checked_sub(FAR).filter(|&it| it > 0) };
        if rank != Some(self.taken_fronts.len()) {
            return;
        }
        let costs = self.fields[index].live.costs(now.grid, &self.attacker);
        let field = self.fields[index].field.layer();
        let start = self.census.scouts.first().and_then(|&it| self.attacker.footing(now.grid, it));
        let way = start.into_iter().flat_map(|start| field.cells_from(costs, start));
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
