//! One goal of a mission: its order, its time budget, and the way past a hopeless snag.

use breachwork_nav::Revision;
use breachwork_planner::Attacker;
use glam::Vec2;

use super::{BotConfig, Finding, FindingKind};
use crate::{Cell, Event, HoldReason, Horde, Order, Target, Unit};

/// A march teleports this many steps along its plan, beyond the body's own width.
const LEAP_STEPS: usize = 4;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Leg {
    pub(super) order: Order,
    /// The cell that the mission names.
    pub(super) cell: Option<Cell>,
    /// For a wait, how long it is. Otherwise the longest that the way has been expected to take.
    expected_seconds: f32,
    /// Whether that comes from a route or a plan, rather than a straight line.
    estimated: bool,
    elapsed_seconds: f64,
    /// The part of that which counts against the budget, and the part in which there was no way.
    charged_seconds: f64,
    wayless_seconds: f64,
    opened: Revision,
}

pub(super) enum Progress {
    Going,
    /// There was no way, but the map has opened up since.
    WorthRetrying,
    Reached,
    Missed(Finding),
}

impl Leg {
    pub(super) fn new(horde: &Horde, order: Order, cell: Option<Cell>) -> Self {
        Self {
            order,
            cell,
            expected_seconds: 0.0,
            estimated: false,
            elapsed_seconds: 0.0,
            charged_seconds: 0.0,
            wayless_seconds: 0.0,
            opened: horde.grid().opened_revision(),
        }
    }

    pub(super) fn wait(horde: &Horde, seconds: f32) -> Self {
        Self {
            expected_seconds: seconds,
            ..Self::new(horde, Order::Hold(HoldReason::Commanded), None)
        }
    }

    /// Lets time pass. While it is `excused`, the budget does not run.
    pub(super) fn spend(&mut self, unit: Unit, attacker: &Attacker, seconds: f64, excused: bool) {
        self.elapsed_seconds += seconds;
        // A march is idle when there is no core left.
        if matches!(unit.order(), Order::Hold(HoldReason::NoWay) | Order::Idle) {
            self.wayless_seconds += seconds;
        } else if !excused && unit.passage().is_none() {
            let ground =
                unit.horde.grid().terrain_for(attacker.mover(), Cell::containing(unit.point()));
            let ground = if attacker.profile().flying { 1.0 } else { ground.max(1.0) };
            let pace = if unit.striking().is_some() { 1.0 } else { unit.pace() };
            self.charged_seconds += seconds * f64::from(pace / ground);
        }
    }

    pub(super) fn progress(
        &mut self,
        config: &BotConfig,
        unit: Unit,
        attacker: &Attacker,
        events: &[Event],
    ) -> Progress {
        if self.is_reached(unit, attacker, events) {
            return Progress::Reached;
        }
        if matches!(self.order, Order::Hold(_)) {
            return Progress::Going;
        }
        if !self.estimated || self.charged_seconds > self.budget_seconds(config) {
            self.estimate(unit, attacker);
        }
        let cell = self.cell.filter(|_| !self.is_march()).unwrap_or(Cell::containing(unit.point()));
        let missed =
            |detail| Progress::Missed(Finding::new(FindingKind::Unreachable, cell, detail));
        if self.wayless_seconds > config.no_way_seconds.into() {
            let detail =
                if self.is_march() { "no way from here to the core" } else { "no way to here" };
            return missed(detail.to_owned());
        }
        if self.charged_seconds > self.budget_seconds(config)
            || self.elapsed_seconds > config.longest_seconds.into()
        {
            return missed(format!("the goal was not reached in {:.0} s", self.elapsed_seconds));
        }
        // A march tries again by itself.
        let opened = unit.horde.grid().opened_revision();
        let halted = !self.is_march() && unit.order() == Order::Hold(HoldReason::NoWay);
        if halted && std::mem::replace(&mut self.opened, opened) != opened {
            return Progress::WorthRetrying;
        }
        Progress::Going
    }

    /// Where to teleport to from a snag, in the world.
    pub(super) fn landing(&self, unit: Unit, attacker: &Attacker) -> Option<[f32; 2]> {
        let (grid, mover) = (unit.horde.grid(), attacker.mover());
        if !self.is_march() {
            return self.cell.map(|cell| grid.to_world(mover.centre(cell)));
        }
        let open = unit.plan()?.cells.into_iter().filter(|&cell| grid.fits(mover, cell));
        let cell = open.take(1 + LEAP_STEPS + mover.width() as usize).last()?;
        Some(grid.to_world(mover.centre(cell)))
    }

    fn is_march(&self) -> bool {
        matches!(self.order, Order::AttackMove(_))
    }

    fn is_reached(&self, unit: Unit, attacker: &Attacker, events: &[Event]) -> bool {
        let planner = unit.horde.planner();
        let arrived =
            |event: &Event| matches!(*event, Event::Arrived { unit: id, .. } if id == unit.id());
        match (self.order, unit.order()) {
            (Order::Hold(_), _) => self.elapsed_seconds >= self.expected_seconds.into(),
            (Order::Move(_), _) => events.iter().any(arrived),
            // `Arrived` is told once in a unit's life, and a bot may march many times.
            (Order::AttackMove(_), Order::Attack(Target::Structure(id))) => {
                let is_core = planner.structure(id).is_none_or(|it| it.core_of.is_some());
                is_core && unit.striking().is_some()
            }
            (Order::Attack(Target::Structure(id)), _) => {
                planner.structure(id).is_none()
                    || unit.striking().is_some() && !self.break_seconds(unit, attacker).is_finite()
            }
            _ => false,
        }
    }

    fn budget_seconds(&self, config: &BotConfig) -> f64 {
        f64::from(config.grace_seconds + config.patience * self.expected_seconds)
    }

    /// Reads what the horde has already worked out: the bot searches for nothing itself.
    fn estimate(&mut self, unit: Unit, attacker: &Attacker) {
        let known = if self.is_march() {
            unit.plan().map(|plan| plan.eta)
        } else {
            unit.route().first().map(|gate| gate.distance_left() / attacker.speed())
        };
        let straight =
            self.cell.map_or(0.0, |cell| Vec2::from(cell.centre()).distance(unit.point().into()));
        let breaking = Some(self.break_seconds(unit, attacker)).filter(|it| it.is_finite());
        let seconds =
            known.unwrap_or(0.0).max(straight / attacker.speed()) + breaking.unwrap_or(0.0);
        self.expected_seconds = self.expected_seconds.max(seconds);
        self.estimated |= known.is_some();
    }

    fn break_seconds(&self, unit: Unit, attacker: &Attacker) -> f32 {
        let standing = self.order.structure().and_then(|id| unit.horde.planner().structure(id));
        standing.map_or(0.0, |it| it.health / attacker.profile().dps_against(it.material))
    }
}
