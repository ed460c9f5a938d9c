//! Taking in a batch of edits: repairs, and the grudges that the edits earn.

use breachwork_nav::{Bounds, Cell, Grid, Revision, STRAIGHT_COST, StepMap};

use super::class::Class;
use super::refresh::ground_of_front;
use super::situation::Situation;
use super::suspicion::Suspicion;
use crate::base::geometry::area;
use crate::base::goal::Mark;
use crate::learning::lessons::Delay;
use crate::pricing::prices::Prices;
use crate::pricing::siege_cost::SiegeCost;
use crate::pricing::survey::{descend, passes};
use crate::{PlannerWork, Standing};

/// A repair may use this part of what is left for repairs. One that needs more is on the main
/// way, where it would cost several rebuilds.
const REPAIR_SHARE: u32 = 2;

/// Suspicions beyond this many, for one class, are let go.
const MOST_SUSPICIONS: usize = 16;

/// Fields measure from cells, so they miss the walk to and fro of a unit that is turned about
/// inside one. It counts as at least this much.
const TURN_ABOUT_COST: u32 = 2 * STRAIGHT_COST;

/// The edits since the last [`Planner::advance`].
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Edits {
    /// The grid's revision then.
    pub(crate) since: Revision,
    /// The indices of the structures that have come or gone.
    pub(crate) structures: Vec<u32>,
    #[cfg_attr(feature = "serde", serde(skip))]
    changed: Vec<Bounds>,
    #[cfg_attr(feature = "serde", serde(skip))]
    marks: Vec<Mark>,
    /// The delays that have come to light in this call.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) delays: Vec<Delay>,
}

impl Class {
    /// Brings the class up to the grid and the base as they are now.
    pub(crate) fn take_in(
        &mut self,
        now: &Situation,
        edits: &mut Edits,
        budget: &mut u32,
        work: &mut PlannerWork,
    ) {
        let Situation { grid, base, .. } = *now;
        let edited = self.revision != grid.revision();
        let log = grid.changes_since(self.revision).filter(|_| self.revision == edits.since);
        if edited && log.is_none() {
            // The class had no units while edits were made, or there were too many to list.
            self.drop_fields();
        }
        let seen = std::mem::replace(&mut self.revision, grid.revision());
        if !self.attacker.profile.flying {
            let reach = self.attacker.mover.width() as i32;
            work.step_map_cells += match (&self.steps, grid.changes_since(seen)) {
                (Some(_), Some(changes)) => changes.map(|it| area(it.bounds.grown(reach))).sum(),
                _ => area(grid.bounds()),
            };
            self.steps.get_or_insert_with(|| StepMap::new(grid, self.attacker.mover)).update(grid);
        }
        // Raids are found by a pass over every structure, so they are listed only after edits.
        if self.attacker.profile.raids == 0 || edited || self.is_due(now) {
            let raided = if self.attacker.profile.raids == 0 { 0 } else { base.span() };
            work.structures_priced += (raided + base.cores.len()) as u64;
            base.list_marks(&self.attacker, self.goal, &mut edits.marks);
            if edits.marks != self.marks {
                self.marks.clone_from(&edits.marks);
                self.mark_stale();
            }
        }
        edits.changed.clear();
        let reach = self.attacker.mover.width() as i32;
        edits.changed.extend(log.into_iter().flatten().map(|change| {
            Bounds::new(change.bounds.min.offset(-reach, -reach), change.bounds.max.offset(1, 1))
        }));
        if !self.attacker.profile.flying {
            self.repair(now, edits, budget, work);
        }
    }

    fn is_due(&self, now: &Situation) -> bool {
        self.fields.first().is_none_or(|field| now.is_due(field, 1.0))
    }

    fn repair(&mut self, now: &Situation, edits: &Edits, budget: &mut u32, work: &mut PlannerWork) {
        for index in 0..self.fields.len() {
            let pricer = now.pricer(&self.attacker, self.help(index, &now.config.teamwork));
            self.fields[index].reprice(&pricer, &edits.structures);
            work.structures_priced += edits.structures.len() as u64;
        }
        for built in edits.structures.iter().filter_map(|&at| now.base.by_index(at as usize)) {
            if now.config.teamwork.grudge > 0.0 {
                self.suspect(now, built, work);
            }
            let is_built_on = |&front: &Cell| ground_of_front(front).overlaps(built.bounds);
            if let Some(rank) = self.taken_fronts.iter().position(is_built_on) {
                self.give_up_fronts(rank);
            }
        }
        let (attacker, steps) = (&self.attacker, self.steps.as_ref());
        let costs = SiegeCost { grid: now.grid, attacker, steps, prices: &Prices::default() };
        let near_prize =
            |area: &Bounds| self.marks.iter().any(|it| costs.ground_of(it).overlaps(*area));
        let endings_moved = edits.changed.iter().any(near_prize);
        for field in &mut self.fields {
            field.stale |= endings_moved;
            let allowed = if field.ready { *budget / REPAIR_SHARE } else { 0 };
            let mut left = allowed;
            field.repair(costs, &edits.changed, &mut left);
            *budget -= allowed - left;
        }
    }

    fn suspect(&mut self, now: &Situation, built: &Standing, work: &mut PlannerWork) {
        for &scout in &self.census.scouts {
            let reading =
                self.field_for(now.grid, Cell::containing(scout), 0, &now.config.teamwork);
            let (Some(index), Some(scout)) = (reading, self.attacker.footing(now.grid, scout))
            else {
                continue;
            };
            let (field, width) = (&self.fields[index], self.attacker.mover.width());
            let way = descend(&field.field, scout).inspect(|_| work.cells_scouted += 1);
            let crossed = passes(way, width, built.bounds);
            if let Some(cost_before) = field.field.cost(scout).filter(|_| crossed)
                && self.suspicions.len() < MOST_SUSPICIONS
            {
                let (field, price) = (index as u32, field.live.least(built.id.index()));
                self.suspicions.push(Suspicion {
                    field,
                    scout,
                    cost_before,
                    next_before: descend(&self.fields[index].field, scout).nth(1).unwrap_or(scout),
                    price,
                    built: built.bounds,
                });
            }
        }
    }

    /// Turns into delays the suspicions that their fields can now speak to.
    pub(crate) fn judge(
        &mut self,
        grid: &Grid,
        just_rebuilt: Option<usize>,
        delays: &mut Vec<Delay>,
    ) {
        self.suspicions.retain(|suspicion| {
            let index = suspicion.field as usize;
            let Some(field) = self.fields.get(index).filter(|it| it.ready) else { return false };
            if !field.field.is_exact() && just_rebuilt != Some(index) {
                return true;
            }
            let cost = field
                .field
                .cost(suspicion.scout)
                .filter(|_| self.attacker.fits(grid, suspicion.scout));
            let next = descend(&field.field, suspicion.scout).nth(1);
            let is_turned = next.is_some_and(|next| suspicion.turns_about_to(next));
            let rise = cost.unwrap_or(0).saturating_sub(suspicion.cost_before);
            let rise = rise.max(if is_turned { TURN_ABOUT_COST } else { 0 }).min(suspicion.price);
            let seconds = rise as f32 / self.attacker.cost_per_second();
            delays.push(Delay { seconds, place: suspicion.built, unit: Some(suspicion.scout) });
            false
        });
    }
}
