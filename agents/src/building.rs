//! The host's edits to the map and the base, and how the horde takes them in.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use breachwork_nav::{Bounds, Cell, ChangeKind};
use breachwork_planner::{
    Faction, OutOfRange, PlanError, QuarryId, Standing, Structure, StructureId,
};
use breachwork_tactics::nearest_open_ground;

use crate::rows::Rows;
use crate::signals::Signals;
use crate::{Horde, HordeError, Order, Target};

/// The health of a structure that will fall at the next step. The planner has none of 0.
const DOOMED: f32 = f32::MIN_POSITIVE;

/// Nothing starts out with less, or it would count as dead and never be removed.
pub(crate) const LEAST_HEALTH: f32 = 2.0 * DOOMED;

/// Units this many cells from an edit, beyond their own size, think again at once.
const NOTICED_CELLS: i32 = 3;

/// With more edits than this in one batch, each unit is checked against their bounds as a whole.
const MOST_APART: usize = 16;

impl Horde {
    /// Builds a structure. Units that stand there are moved to open ground at the next step.
    pub fn add_structure(&mut self, structure: Structure) -> Result<StructureId, HordeError> {
        let id = self.planner.add_structure(&mut self.grid, structure)?;
        if self.health(id)? == 0.0 {
            self.set_health(id, LEAST_HEALTH)?;
        }
        self.sites.make_room(id);
        Ok(id)
    }

    /// Builds a core, which the faction's enemies make for. Its health is infinite until it is set.
    pub fn add_core(
        &mut self,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
        faction: Faction,
    ) -> Result<StructureId, HordeError> {
        Ok(self.planner.add_core(&mut self.grid, cells, faction)?)
    }

    /// Takes a structure or a core off the map at once, and returns it as it was.
    pub fn remove_structure(&mut self, id: StructureId) -> Result<Standing, HordeError> {
        Ok(self.planner.remove_structure(&mut self.grid, id)?)
    }

    /// Makes a cell take `terrain` times as long to cross as plain floor.
    pub fn set_terrain(&mut self, cell: impl Into<Cell>, terrain: f32) -> Result<(), HordeError> {
        Ok(self.grid.set_terrain(cell, terrain)?)
    }

    /// Turns a cell to rock, or back to open ground.
    pub fn set_rock(&mut self, cell: impl Into<Cell>, rock: bool) -> Result<(), HordeError> {
        Ok(self.grid.set_rock(cell, rock)?)
    }

    /// Sets two factions at war or at peace. At first, each is at war with all the others.
    pub fn set_hostile(&mut self, one: Faction, other: Faction, hostile: bool) {
        self.planner.set_hostile(one, other, hostile);
    }

    /// Adds a target that the host moves, such as the player. It can be a goal, and its enemies
    /// attack it on sight.
    pub fn add_quarry(
        &mut self,
        position: impl Into<[f32; 2]>,
        radius: f32,
        faction: Faction,
    ) -> Result<QuarryId, HordeError> {
        let point = self.on_map(position.into())?;
        Ok(self.planner.add_quarry(point, radius / self.grid.cell_size(), faction)?)
    }

    /// Says where a quarry is now.
    pub fn move_quarry(
        &mut self,
        id: QuarryId,
        position: impl Into<[f32; 2]>,
    ) -> Result<(), HordeError> {
        Ok(self.planner.move_quarry(id, self.on_map(position.into())?)?)
    }

    /// Removes a quarry at once.
    pub fn remove_quarry(&mut self, id: QuarryId) -> Result<(), HordeError> {
        Ok(self.planner.remove_quarry(id).map(drop)?)
    }

    /// Records damage or repair, in O(1).
    ///
    /// At 0 or less the target is gone at the start of the next step. Its id holds until then, so
    /// every strike of a report can be applied. A quarry's health is not kept, but 0 ends it too.
    pub fn set_health(&mut self, target: impl Into<Target>, health: f32) -> Result<(), HordeError> {
        let health = OutOfRange::check("health", health, f32::MIN..=f32::INFINITY)?.max(0.0);
        let target = target.into();
        let was_alive = self.health(target)? > 0.0;
        match target {
            Target::Structure(id) => {
                self.planner.set_health(&mut self.grid, id, health.max(DOOMED))?
            }
            Target::Unit(id) => {
                let row = self.units.row(id)?;
                self.units.records[row].health = health;
                if health <= DOOMED {
                    self.units.at(row).give(Order::Idle);
                    self.take_post(row);
                }
            }
            Target::Quarry(_) => self.doomed.retain(|&doomed| doomed != target),
        }
        if health <= DOOMED && (was_alive || matches!(target, Target::Quarry(_))) {
            self.doomed.push(target);
        }
        Ok(())
    }

    /// The health that was last set. That of a quarry is infinite until it is ended.
    pub fn health(&self, target: impl Into<Target>) -> Result<f32, HordeError> {
        let target = target.into();
        let health = match target {
            Target::Structure(id) => {
                self.planner.structure(id).ok_or(PlanError::StaleStructure)?.health
            }
            Target::Unit(id) => self.units.records[self.units.row(id)?].health,
            Target::Quarry(id) => {
                self.planner.quarry(id).ok_or(PlanError::StaleQuarry)?;
                if self.doomed.contains(&target) { 0.0 } else { f32::INFINITY }
            }
        };
        Ok(if health <= DOOMED { 0.0 } else { health })
    }

    /// Attaches a number of the host's own to a structure or a core.
    pub fn set_structure_tag(&mut self, id: StructureId, tag: u64) -> Result<(), HordeError> {
        Ok(self.planner.set_tag(id, tag)?)
    }

    /// A world position in cells, if it is on the map.
    pub(crate) fn on_map(&self, position: [f32; 2]) -> Result<[f32; 2], HordeError> {
        let point = self.grid.to_cells(position);
        if self.has_point(point) { Ok(point) } else { Err(HordeError::OffMap(position)) }
    }

    pub(crate) fn has_point(&self, point: [f32; 2]) -> bool {
        point.iter().all(|at| at.is_finite()) && self.grid.index(Cell::containing(point)).is_some()
    }

    pub(crate) fn apply_edits(&mut self) {
        for place in 0..self.doomed.len() {
            let target = self.doomed[place];
            if self.health(target) == Ok(0.0) {
                // It was there a moment ago, so none of these can be refused.
                let _ = match target {
                    Target::Unit(id) => self.despawn(id),
                    Target::Structure(id) => self.remove_structure(id).map(drop),
                    Target::Quarry(id) => self.remove_quarry(id),
                };
            }
        }
        self.doomed.clear();
        if self.revision != self.grid.revision() {
            self.alert_units_near_edits();
            self.sites.update(&self.grid, &self.planner);
            self.revision = self.grid.revision();
        }
    }

    fn alert_units_near_edits(&mut self) {
        let grid = &self.grid;
        let widest =
            self.breeds.iter().map(|breed| breed.attacker.mover().width()).max().unwrap_or(1);
        let margin = NOTICED_CELLS + widest as i32 / 2;
        // Whoever had nowhere to go may be far from the ground that has now been opened.
        let changes = grid.changes_since(self.revision).filter(|_| !self.has_buried);
        let buried = AtomicBool::new(false);
        let all =
            changes.clone().and_then(|changes| changes.map(|it| it.bounds).reduce(Bounds::union));
        let all = all.unwrap_or(grid.bounds()).grown(margin);
        let built = changes
            .clone()
            .is_none_or(|mut changes| changes.any(|it| it.kind == ChangeKind::Blocked));
        let few = changes.filter(|changes| changes.clone().count() <= MOST_APART);
        let mut areas = [None; MOST_APART];
        for (area, change) in areas.iter_mut().zip(few.into_iter().flatten()) {
            *area = Some(change.bounds.grown(margin));
        }
        areas[0].get_or_insert(all);
        self.units.rows().share(self.threads, &|mut rows: Rows| {
            for place in 0..rows.len() {
                let mut unit = rows.at(place);
                let cell = Cell::containing(unit.body.position);
                if !all.contains(cell)
                    || !areas.iter().map_while(|&it| it).any(|it| it.contains(cell))
                {
                    continue;
                }
                *unit.signals |= Signals::RETHINK;
                unit.forget_course();
                let body = unit.body;
                if built && !body.flying {
                    let open = nearest_open_ground(grid, body.position, body.radius, body.doors);
                    body.position = open.unwrap_or(body.position);
                    buried.fetch_or(open.is_none(), Relaxed);
                }
            }
        });
        self.has_buried = buried.into_inner();
    }
}
