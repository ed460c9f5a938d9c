//! The edits phase: taking in what the host has done since the last step.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use breachwork_nav::{Bounds, Cell, ChangeKind, Grid, Revision, RouteQueue};
use breachwork_planner::PlanError;

use super::{built_on, posts};
use crate::contract::counters::Counters;
use crate::contract::error::HordeError;
use crate::contract::order::{Order, Target};
use crate::contract::report::{Event, Report};
use crate::units::columns::Units;
use crate::units::signals::Signals;
use crate::units::state::DOOMED;
use crate::world::World;

/// Nothing starts out with less, or it would count as dead and never be removed.
pub(crate) const LEAST_HEALTH: f32 = 2.0 * DOOMED;

/// Units this many cells from an edit, beyond their own size, think again at once.
const NOTICED_CELLS: i32 = 3;

/// With more edits than this in one batch, each unit is checked against their bounds as a whole.
const MOST_APART: usize = 16;

/// Room for this many deaths in one step keeps the first battles from allocating.
const USUAL_DEATHS: usize = 256;

/// What the host has done that the units do not know of yet.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Edits {
    /// Those whose health has run out since the last step.
    doomed: Vec<Target>,
    /// The grid's revision at the last step.
    revision: Revision,
    /// Whether a unit was built upon when the map had no open ground for it.
    has_buried: bool,
}

impl Edits {
    /// Every edit after this revision is news.
    pub(crate) fn since(revision: Revision) -> Self {
        Self { doomed: Vec::with_capacity(USUAL_DEATHS), revision, has_buried: false }
    }

    /// A target's health, which is 0 if it will be gone at the next step.
    #[inline]
    pub(crate) fn health(
        &self,
        world: &World,
        units: &Units,
        target: Target,
    ) -> Result<f32, HordeError> {
        let health = match target {
            Target::Structure(id) => {
                world.planner.structure(id).ok_or(PlanError::StaleStructure)?.health
            }
            Target::Unit(id) => units.records[units.row(id)?].health,
            Target::Quarry(id) => {
                world.planner.quarry(id).ok_or(PlanError::StaleQuarry)?;
                if self.doomed.contains(&target) { 0.0 } else { f32::INFINITY }
            }
        };
        Ok(if health <= DOOMED { 0.0 } else { health })
    }

    /// Records a health of 0 or more.
    #[inline]
    pub(crate) fn set_health(
        &mut self,
        world: &mut World,
        units: &mut Units,
        target: Target,
        health: f32,
    ) -> Result<(), HordeError> {
        let was_alive = self.health(world, units, target)? > 0.0;
        match target {
            Target::Structure(id) => {
                world.planner.set_health(&mut world.grid, id, health.max(DOOMED))?
            }
            Target::Unit(id) => {
                let row = units.row(id)?;
                units.records[row].health = health;
                if health <= DOOMED {
                    posts::reassign(world, units, row, Order::Idle);
                }
            }
            Target::Quarry(_) => self.doomed.retain(|&doomed| doomed != target),
        }
        if health <= DOOMED && (was_alive || matches!(target, Target::Quarry(_))) {
            self.doomed.push(target);
        }
        Ok(())
    }

    /// Removes all that has run out of health.
    pub(crate) fn remove_doomed(
        &mut self,
        world: &mut World,
        units: &mut Units,
        routes: &mut RouteQueue,
        report: &mut Report,
    ) -> Result<(), HordeError> {
        for &target in &self.doomed {
            // The host may have healed or removed it since.
            if self.health(world, units, target) != Ok(0.0) {
                continue;
            }
            if world.config.combat_events {
                report.events.extend(obituary(world, units, target));
            }
            world.tastes.forget(target);
            match target {
                Target::Unit(id) => posts::remove(world, units, units.row(id)?, routes),
                Target::Structure(id) => drop(world.planner.remove_structure(&mut world.grid, id)?),
                Target::Quarry(id) => drop(world.planner.remove_quarry(id)?),
            }
        }
        self.doomed.clear();
        Ok(())
    }

    /// The revision that the units know of. `None` if an edit anywhere may matter to any of them.
    pub(crate) fn known(&self, grid: &Grid) -> Option<Revision> {
        (!self.has_buried || self.revision == grid.revision()).then_some(self.revision)
    }

    /// If the map has changed, wakes the units near the changes, and brings the slots up to date.
    pub(crate) fn catch_up(
        &mut self,
        world: &mut World,
        units: &mut Units,
        threads: usize,
        counters: &mut Counters,
    ) {
        if self.revision != world.grid.revision() {
            counters.units_checked += units.awake() as u64;
            self.alert_units(world, units, threads);
            world.sites.update(&world.grid, &world.planner);
            self.revision = world.grid.revision();
        }
    }

    /// Has the units near the changes think again, and moves those that were built upon.
    fn alert_units(&mut self, world: &World, units: &mut Units, threads: usize) {
        let grid = &world.grid;
        let widest =
            world.breeds.iter().map(|breed| breed.attacker.mover().width()).max().unwrap_or(1);
        let margin = NOTICED_CELLS + widest as i32 / 2;
        // A buried unit may be far from the ground that has now been opened, so then every unit
        // is checked, as it is when the grid no longer knows what changed.
        let changes = grid.changes_since(self.revision).filter(|_| !self.has_buried);
        let buried = AtomicBool::new(false);
        let all =
            changes.clone().and_then(|changes| changes.map(|it| it.bounds).reduce(Bounds::union));
        let all = all.unwrap_or(grid.bounds()).grown(margin);
        let built = changes
            .clone()
            .is_none_or(|mut changes| changes.any(|it| it.kind == ChangeKind::Blocked));
        let news = changes.clone();
        let is_new = |cell: Cell| {
            let mut news = news.clone().into_iter().flatten();
            news.any(|it| it.kind == ChangeKind::Blocked && it.bounds.contains(cell))
        };
        let few = changes.filter(|changes| changes.clone().count() <= MOST_APART);
        let mut areas = [None; MOST_APART];
        for (area, change) in areas.iter_mut().zip(few.into_iter().flatten()) {
            *area = Some(change.bounds.grown(margin));
        }
        areas[0].get_or_insert(all);
        units.share(threads, |mut rows, _| {
            for place in 0..rows.len() {
                let (mut unit, _) = rows.at(place);
                let cell = Cell::containing(unit.body.position);
                if !all.contains(cell)
                    || !areas.iter().map_while(|&it| it).any(|it| it.contains(cell))
                {
                    continue;
                }
                *unit.signals |= Signals::RETHINK;
                unit.forget_course();
                let body = unit.body;
                if built && !body.flying && !unit.mind.is_on_link {
                    // One that stands idle, or has yet to take a step, has come from nowhere.
                    let is_stunned = body.speed == 0.0 && !unit.mind.order.is_rest();
                    let is_bound = body.desired != [0.0; 2] || body.planted || is_stunned;
                    let heading = is_bound.then_some(unit.gait.heading);
                    let mover = world.breeds[unit.mind.profile].attacker.mover();
                    let open = built_on::way_out(grid, body, mover, heading, is_new);
                    body.position = open.unwrap_or(body.position);
                    buried.fetch_or(open.is_none(), Relaxed);
                }
            }
        });
        self.has_buried = buried.into_inner();
    }
}

fn obituary(world: &World, units: &Units, target: Target) -> Option<Event> {
    match target {
        Target::Unit(unit) => units.row(unit).ok().map(|row| Event::Died {
            unit,
            tag: units.records[row].tag,
            profile: units.minds[row].profile,
            position: world.grid.to_world(units.bodies[row].position),
        }),
        Target::Structure(structure) => world.planner.structure(structure).map(|it| Event::Fell {
            structure,
            tag: it.tag,
            bounds: it.bounds,
        }),
        Target::Quarry(_) => None,
    }
}
