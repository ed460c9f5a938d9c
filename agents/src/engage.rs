//! The part of the brain that weighs enemies, and hears back from commanded units.

use breachwork_planner::Fire;
use glam::Vec2;

use crate::{Event, Feedback, HoldReason, Horde, Order, Report, Target};

/// A cache of enemies older than this may be missing one that has come nearer.
const RESCAN_SECONDS: f32 = 0.4;

/// A unit lets go of the enemy that it is on only when that is this much further than its sight.
const LOSING_SIGHT: f32 = 1.25;

impl Horde {
    /// Thinks for a unit that has enemies about, or an errand.
    pub(crate) fn think_warily(&mut self, row: usize, report: &mut Report) {
        let (mind, unit) = (self.units.minds[row], self.units.records[row].id);
        if mind.feedback == Some(Feedback::UnreachableTarget) {
            let (target, until) =
                (mind.order.target(), self.clock + f64::from(self.config.ignore_seconds));
            target.into_iter().for_each(|target| self.errand(row).ignore(target, until));
            report.events.push(Event::Unreachable { unit, target });
        }
        let enemy = self.pick_enemy(row);
        self.errand(row).sighted = enemy;
        let order = if mind.commanded {
            match self.units.minds[row].feedback.take() {
                Some(Feedback::Arrived) => {
                    report.events.push(Event::Arrived { unit, target: None });
                    Order::Idle
                }
                Some(Feedback::TargetGone) => Order::Idle,
                Some(Feedback::UnreachableTarget) => Order::Hold(HoldReason::NoWay),
                _ => mind.order,
            }
        } else {
            let (brain, units) = self.brain();
            match (brain.follow_plan(&mut units.at(row)), enemy) {
                (Order::Idle, _) => Order::Idle,
                (_, Some(enemy)) => Order::Attack(enemy),
                (planned, None) => planned,
            }
        };
        self.units.at(row).give(order);
        let clock = self.clock;
        let errand = self.errand(row);
        errand.take_on(order);
        if !mind.commanded && errand.is_over(clock) {
            self.end_errand(row);
        }
    }

    /// The enemy that it is on, or else the one that hurt it, or else the nearest that will do.
    fn pick_enemy(&mut self, row: usize) -> Option<Target> {
        let (mind, point) = (self.units.minds[row], self.units.bodies[row].position);
        let breed = &self.breeds[mind.profile.index()];
        let (faction, sight) = (breed.attacker.profile().faction, breed.sight_cells);
        let (clock, errand) = (self.clock, self.errand(row));
        let (mut enemies, sighted, assailant) =
            (errand.enemies, errand.sighted, errand.assailant(clock));
        let elapsed = (clock - std::mem::replace(&mut errand.looked_at, clock)) as f32;
        let gap = |target| Some(self.disc(target)?.0.distance_squared(point.into()));
        enemies.refresh(elapsed, |target| gap(target).filter(|&gap| gap <= sight * sight));
        if enemies.needs_scan(RESCAN_SECONDS) {
            enemies.scan(self.lookout.nearest_enemies(faction, point, sight));
        }
        let kept =
            sighted.filter(|&it| gap(it).is_some_and(|gap| gap.sqrt() <= sight * LOSING_SIGHT));
        let wants_odds = mind.commanded && enemies.nearest().is_some();
        let odds = if wants_odds { self.lookout.odds(faction, point, sight) } else { [0; 2] };
        let errand = self.errand(row);
        (errand.enemies, errand.odds) = (enemies, odds);
        let candidates =
            || kept.into_iter().chain(assailant).chain(enemies.targets().map(|(it, _)| it));
        let in_reach = candidates().find(|&target| self.can_strike_now(row, target));
        in_reach.or_else(|| candidates().find(|&target| self.is_worth_chasing(row, target)))
    }

    fn can_harm(&self, row: usize, target: Target) -> bool {
        let attacker = &self.breeds[self.units.minds[row].profile.index()].attacker;
        let profile = attacker.profile();
        match target {
            Target::Structure(id) => self.planner.structure(id).is_some_and(|standing| {
                standing.health.is_finite() && profile.dps_against(standing.material) > 0.0
            }),
            Target::Quarry(id) => {
                let faction = self.planner.quarry(id).map(|quarry| quarry.faction);
                profile.dps > 0.0
                    && faction.is_some_and(|it| self.planner.is_hostile(profile.faction, it))
            }
            Target::Unit(id) => self.units.row(id).is_ok_and(|other| {
                let other = self.breeds[self.units.minds[other].profile.index()].attacker.profile();
                profile.dps > 0.0 && self.planner.is_hostile(profile.faction, other.faction)
            }),
        }
    }

    fn can_strike_now(&self, row: usize, target: Target) -> bool {
        self.can_harm(row, target) && self.aim(row, target).is_some()
    }

    /// Whether it might get in reach within its leash. Only a route can tell for sure, and the
    /// executor reports if that turns out too long.
    fn is_worth_chasing(&mut self, row: usize, target: Target) -> bool {
        let clock = self.clock;
        if self.errand(row).ignores(target, clock) || !self.can_harm(row, target) {
            return false;
        }
        let body = self.units.bodies[row];
        let breed = &self.breeds[self.units.minds[row].profile.index()];
        let (attacker, leash) = (breed.attacker, breed.leash_cells(&body));
        let Some(end) = self.approach(row, target) else { return false };
        let walk = Vec2::from(body.position).distance(end) - attacker.reach();
        // One who shoots over walls need not get to where its target stands.
        let lobs = !attacker.is_melee() && attacker.profile().fire == Fire::Indirect;
        walk <= leash
            && (body.flying
                || lobs
                || self.reach.connects(&self.grid, &attacker, body.position, end.into()))
    }
}
