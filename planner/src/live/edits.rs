//! Taking in a batch of edits: repairs, and the grudges that the edits earn.

use breachwork_nav::{Bounds, Cell, Grid, Revision, STRAIGHT_COST};

use super::class::Class;
use super::refresh::ground_of_front;
use super::situation::{Purse, Situation};
use super::suspicion::Suspicion;
use crate::base::prizes::{Marks, Prizes};
use crate::learning::lessons::Delay;
use crate::pricing::survey::{descend, passes};
use crate::{Goal, PlannerWork, Standing};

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
    marks: Marks,
}

impl Class {
    /// Brings the class up to the grid, the base and the count as they are now.
    pub(crate) fn take_in(&mut self, now: &Situation, edits: &mut Edits, purse: &mut Purse) {
        let Situation { grid, base, .. } = *now;
        let edited = self.revision != grid.revision();
        let log = grid.changes_since(self.revision).filter(|_| self.revision == edits.since);
        if edited && log.is_none() {
            // The class had no units while edits were made, or there were too many to list.
            self.retire_fields();
        }
        self.revision = grid.revision();
        let is_fixed = self.attacker.profile.raids == 0
            && !matches!(self.goal, Goal::Quarry(_) | Goal::Structure(_));
        if self.marks_listed.replace(base.prize_changes) != Some(base.prize_changes) || !is_fixed {
            base.list_marks(&self.attacker, self.goal, &mut edits.marks);
            purse.work.structures_priced += edits.marks.goals.len() as u64;
            if edits.marks != self.marks {
                self.marks.copy(&edits.marks);
                self.mark_stale();
            }
        }
        edits.changed.clear();
        let reach = self.attacker.mover.width() as i32;
        edits.changed.extend(log.into_iter().flatten().map(|change| {
            Bounds::new(change.bounds.min.offset(-reach, -reach), change.bounds.max.offset(1, 1))
        }));
        if !self.attacker.profile.flying {
            self.repair(now, edits, purse);
        }
        self.judge(grid, None, purse.delays);
        self.take_count(now);
    }

    fn repair(&mut self, now: &Situation, edits: &Edits, purse: &mut Purse) {
        for built in edits.structures.iter().filter_map(|&at| now.base.by_index(at as usize)) {
            if now.config.teamwork.grudge > 0.0 && purse.budget > 0 {
                purse.scout(|work| self.suspect(now, built, work));
            }
            let is_built_on = |&front: &Cell| ground_of_front(front).overlaps(built.bounds);
            if let Some(rank) = self.taken_fronts.iter().position(is_built_on) {
                self.give_up_fronts(rank);
            }
        }
        let prizes = Prizes { base: now.base, attacker: &self.attacker, marks: &self.marks };
        let endings_moved = edits.changed.iter().any(|&area| prizes.near(area).next().is_some());
        for index in 0..self.fields.len() {
            let pricer = now.pricer(&self.attacker, self.help(index, &now.config.teamwork));
            let (field, allowed) = (&mut self.fields[index], purse.budget / REPAIR_SHARE);
            field.stale |= endings_moved;
            let mut left = allowed;
            field.repair(&pricer, &edits.structures, &edits.changed, &mut left, purse.work);
            purse.budget -= allowed - left;
        }
    }

    fn suspect(&mut self, now: &Situation, built: &Standing, work: &mut PlannerWork) {
        let width = self.attacker.mover.width();
        for &scout in &self.census.scouts {
            let Some((scout, index)) = self.scouting(now, scout) else { continue };
            let (field, layer) = (&self.fields[index], self.fields[index].field.layer());
            let way = layer.cells_from(field.live.costs(now.grid, &self.attacker), scout);
            let way = way.inspect(|_| work.cells_scouted += 1);
            if let Some(cost_before) = layer.cost(scout)
                && self.suspicions.len() < MOST_SUSPICIONS
                && layer.touches(built.bounds.grown(width as i32))
                && passes(way, width, built.bounds)
            {
                let pricer = now.pricer(&self.attacker, self.help(index, &now.config.teamwork));
                let faces = field.live.prices.terms.price(&pricer, built.id.index()).faces;
                self.suspicions.push(Suspicion {
                    field: index as u32,
                    scout,
                    cost_before,
                    next_before: descend(layer, scout).nth(1).unwrap_or(scout),
                    price: faces.into_iter().fold(u32::MAX, u32::min),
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
            let is_known = field.field.is_exact() && field.field.is_covered();
            if !is_known && just_rebuilt != Some(index) {
                return true;
            }
            let cost =
                field.cost(suspicion.scout).filter(|_| self.attacker.fits(grid, suspicion.scout));
            let next = descend(field.field.layer(), suspicion.scout).nth(1);
            let is_turned = next.is_some_and(|next| suspicion.turns_about_to(next));
            let rise = cost.unwrap_or(0).saturating_sub(suspicion.cost_before);
            let rise = rise.max(if is_turned { TURN_ABOUT_COST } else { 0 }).min(suspicion.price);
            let seconds = rise as f32 / self.attacker.cost_per_second();
            delays.push(Delay { seconds, place: suspicion.built, unit: Some(suspicion.scout) });
            false
        });
    }
}
