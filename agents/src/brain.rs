//! Deciding what each unit is to do.

use std::ops::Range;

use breachwork_nav::Grid;
use breachwork_planner::{Decision, Planner};

use crate::breed::Breed;
use crate::census::Census;
use crate::rows::{Row, Rows};
use crate::sense::Lookout;
use crate::signals::Signals;
use crate::{Config, Event, Feedback, HoldReason, Horde, Order, Report, Target};

/// Whose turn it is to think again. Turns go round the rows, not by any unit's own timer, so they
/// are even however units were spawned and killed.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Rota {
    /// How far round it has gone, from 0 to 1.
    progress: f64,
}

impl Rota {
    /// The rows whose turn it is. The second run is for when it wraps round.
    fn turn(&mut self, rows: usize, share: f32) -> [Range<usize>; 2] {
        let row = |progress: f64| (progress * rows as f64) as usize;
        let (start, end) = (self.progress, self.progress + f64::from(share.min(1.0)));
        self.progress = if end < 1.0 { end } else { end - 1.0 };
        [row(start)..row(end.min(1.0)), 0..row((end - 1.0).max(0.0))]
    }
}

/// All that a unit's decision may read.
pub(crate) struct Brain<'a> {
    pub(crate) config: &'a Config,
    pub(crate) grid: &'a Grid,
    pub(crate) planner: &'a Planner,
    pub(crate) breeds: &'a [Breed],
    pub(crate) census: &'a Census,
    pub(crate) lookout: &'a Lookout,
}

impl Brain<'_> {
    /// Gives the unit the order of its plan, unless there are enemies to weigh first.
    fn think(&self, unit: &mut Row) {
        let breed = &self.breeds[unit.mind.profile.index()];
        let faction = breed.attacker.profile().faction;
        if unit.mind.on_errand
            || self.lookout.sees_enemy(faction, unit.body.position, breed.sight_cells)
        {
            *unit.signals |= Signals::WARY;
        } else {
            let order = self.follow_plan(unit);
            unit.give(order);
        }
    }

    /// The order that the plan calls for. It answers the unit's feedback.
    pub(crate) fn follow_plan(&self, unit: &mut Row) -> Order {
        let mind = &mut *unit.mind;
        let held_up = mind.feedback.take() == Some(Feedback::HeldUp);
        let walker = mind.walker(unit.body.position).with_commitment(mind.commitment(unit.gait));
        let was_idling = std::mem::take(&mut mind.idling);
        let decision = self.planner.decide(self.grid, &walker);
        let at_work = unit.body.planted && mind.order == self.order_for(decision, mind.class);
        if !at_work
            && (held_up || was_idling && unit.body.pace < self.config.held_up_share)
            && let Some(id) = self.planner.idle_target(self.grid, &walker)
        {
            unit.mind.idling = decision != Decision::Break(id);
            return Order::BreakBlocker(id);
        }
        self.order_for(decision, unit.mind.class)
    }

    fn order_for(&self, decision: Decision, class: breachwork_planner::ClassId) -> Order {
        match decision {
            Decision::Walk => Order::AttackMove(self.census.goal(class)),
            Decision::Break(id) => Order::BreakBlocker(id),
            Decision::Strike(prize) => Target::of_prize(prize).map_or(Order::Idle, Order::Attack),
            Decision::Wait => Order::Hold(HoldReason::Planning),
            Decision::NoWay => Order::Hold(HoldReason::NoWay),
            _ => Order::Idle,
        }
    }

    /// A unit's periodic turn: it checks whether it is stuck, and looks about afresh.
    fn take_turn(&self, unit: &mut Row) {
        if !unit.mind.on_errand {
            let attacker = &self.breeds[unit.mind.profile.index()].attacker;
            let walker = unit.mind.walker(unit.body.position);
            let left = || Some(self.planner.cost_seconds(self.grid, &walker)? * attacker.speed());
            if unit.watch.check(&self.config.stuck, self.config.rethink_seconds, unit.body, left) {
                *unit.signals |= Signals::STUCK;
            }
        }
        unit.forget_course();
        *unit.signals |= Signals::RETHINK;
    }
}

impl Horde {
    pub(crate) fn brain(&mut self) -> (Brain<'_>, &mut crate::columns::Columns) {
        let Self { config, grid, planner, breeds, census, lookout, units, .. } = self;
        (Brain { config, grid, planner, breeds, census, lookout }, units)
    }

    pub(crate) fn think(&mut self, dt: f32, report: &mut Report) {
        let due = self.rota.turn(self.units.len(), dt / self.config.rethink_seconds);
        self.counters.periodic_rethinks += (due[0].len() + due[1].len()) as u64;
        let threads = self.threads;
        let (brain, units) = self.brain();
        units.rows().share(threads, &|mut rows: Rows| {
            let (start, end) = (rows.start, rows.start + rows.len());
            for row in due.iter().flat_map(|run| run.start.max(start)..run.end.min(end)) {
                brain.take_turn(&mut rows.at(row - start));
            }
            let mut next = 0;
            while let Some(place) = Signals::find(rows.signals, next, Signals::RETHINK) {
                rows.signals[place].take(Signals::RETHINK);
                brain.think(&mut rows.at(place));
                next = place + 1;
            }
        });
        let mut next = 0;
        let pending = Signals::WARY | Signals::STUCK | Signals::ORDERED;
        while let Some(row) = Signals::find(&self.units.signals, next, pending) {
            if self.units.signals[row].take(Signals::WARY) {
                self.think_warily(row, report);
            }
            if self.units.signals[row].take(Signals::STUCK) {
                self.recover(row, report);
            }
            if self.units.signals[row].take(Signals::ORDERED) {
                self.take_post(row);
                self.announce(row, report);
            }
            next = row + 1;
        }
    }

    fn announce(&mut self, row: usize, report: &mut Report) {
        let (unit, order) = (self.units.records[row].id, self.units.minds[row].order);
        self.counters.orders += 1;
        report.events.push(Event::OrderChanged { unit, order });
        // One who is commanded has said so already, and named its target.
        if order == Order::Hold(HoldReason::NoWay) && !self.units.minds[row].commanded {
            report.events.push(Event::Unreachable { unit, target: None });
        }
    }

    /// Brings the unit's crew, slot and errand in line with its order.
    pub(crate) fn take_post(&mut self, row: usize) {
        let (mind, record) = (self.units.minds[row], &mut self.units.records[row]);
        let structure = mind.order.structure();
        if let Some(old) = record.crew_of.take() {
            self.planner.release(mind.class, old);
            self.sites.release(old, mind.profile, record.id);
        }
        record.crew_of =
            structure.filter(|&id| self.planner.assign(&self.grid, mind.class, id).is_ok());
        if mind.order.target().is_some() && structure.is_none() {
            self.errand(row);
        }
    }
}
