//! Writing down what the units did in a step.

use breachwork_planner::Goal;

use crate::signals::Signals;
use crate::{Event, Horde, Report, Strike, Target};

impl Horde {
    pub(crate) fn write_report(&mut self, dt: f32, report: &mut Report) {
        let pending = Signals::ENGAGED | Signals::STRUCK | Signals::CROWDED;
        let mut next = 0;
        while let Some(row) = Signals::find(&self.units.signals, next, pending) {
            let signals = self.units.signals[row];
            self.units.signals[row].take(pending);
            next = row + 1;
            let Some(target) = self.units.minds[row].order.target() else { continue };
            if signals.any(Signals::ENGAGED | Signals::CROWDED) {
                self.claim_slot(row);
            }
            if signals.any(Signals::ENGAGED) {
                self.note_engagement(row, target, report);
            }
            if signals.any(Signals::STRUCK) {
                report.strikes.push(self.land_blow(row, target, dt));
            }
        }
        self.counters.strikes += report.strikes.len() as u64;
    }

    fn note_engagement(&mut self, row: usize, target: Target, report: &mut Report) {
        let record = &mut self.units.records[row];
        let is_goal = match target {
            Target::Structure(id) => {
                self.planner.structure(id).is_some_and(|it| it.core_of.is_some())
            }
            Target::Quarry(id) => self.census.goal(self.units.minds[row].class) == Goal::Quarry(id),
            Target::Unit(_) => false,
        };
        if is_goal && !std::mem::replace(&mut record.has_arrived, true) {
            report.events.push(Event::Arrived { unit: record.id, target: Some(target) });
        }
        if let (Target::Structure(structure), false) = (target, is_goal)
            && self.sites.begin(structure)
        {
            report.events.push(Event::BreachBegun { unit: record.id, structure });
        }
    }

    fn land_blow(&mut self, row: usize, target: Target, dt: f32) -> Strike {
        let (gait, record) = (&mut self.units.gaits[row], &self.units.records[row]);
        let breed = &self.breeds[self.units.minds[row].profile.index()];
        let (profile, interval) = (breed.attacker.profile(), breed.behaviour.attack_interval);
        // What is left over goes toward the next blow, so that dps is the same at any step length.
        let seconds = if interval > dt { interval } else { gait.wind_up };
        gait.wind_up -= seconds;
        let standing =
            self.units.minds[row].order.structure().and_then(|id| self.planner.structure(id));
        let dps = standing.map_or(profile.dps, |standing| profile.dps_against(standing.material));
        let damage = (dps * (record.power * seconds)).min(f32::MAX);
        Strike { unit: record.id, target, cell: gait.spot.cell(), damage }
    }
}
