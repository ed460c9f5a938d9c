//! Noises, and the alarm that spreads from one waiting unit to the next.

use breachwork_planner::Factions;
use glam::Vec2;

use super::staff::Staff;
use crate::contract::task::{Command, CommandId, Task};
use crate::world::World;
use crate::world::duties::{Alarm, Duty, Mission};

/// Noises within this many cells are one, so that a gun that keeps firing does not keep turning its hearers.
const SAME_PLACE_CELLS: f32 = 2.0;

/// The same for the enemies that an alarm is about.
const SAME_FIGHT_CELLS: f32 = 6.0;

/// Only the latest few missions are tried for being such a noise.
const LATEST: usize = 32;

/// Alarms are heard this often, and no more than so many at a time.
const ALARM_SECONDS: f32 = 0.25;
const ALARMS_AT_ONCE: usize = 2048;

impl Staff<'_> {
    /// Draws those who wait, or are on their way to another noise, within so many cells of a position.
    pub(crate) fn make_noise(&mut self, position: [f32; 2], cells: f32) {
        let (id, point) =
            (self.noise_at(position, SAME_PLACE_CELLS), self.world.grid.to_cells(position));
        // One that has been to this noise already would only give up its place for one further out.
        let hears =
            |it: &Duty| (it.is_waiting() || it.is_drawn_by_noise()) && it.last_noise != Some(id);
        self.draw(id, point, cells, Factions::ALL, hears, &mut Vec::new());
    }

    /// For a unit that has just been given an order. If that ends its waiting, it raises the alarm.
    pub(crate) fn note_order(&mut self, row: usize) {
        let Some(target) = self.units.minds[row].order.target() else { return };
        let Some(duty) = self.duty(row).filter(|it| it.is_waiting() && !it.is_woken) else {
            return;
        };
        duty.is_woken = true;
        if self.breed(row).behaviour.alarm_range > 0.0 {
            let point = self.locate(target).unwrap_or(self.units.bodies[row].position);
            let id = self.noise_at(self.world.grid.to_world(point), SAME_FIGHT_CELLS);
            self.duty(row).into_iter().for_each(|duty| duty.last_noise = Some(id));
            self.raise_alarm(row, id);
            self.let_go(id);
        }
    }

    pub(crate) fn spread_alarms(&mut self, dt: f32) {
        let duties = &mut self.world.duties;
        duties.alarm_seconds =
            if duties.alarms.is_empty() { 0.0 } else { duties.alarm_seconds + dt };
        if duties.alarm_seconds < ALARM_SECONDS {
            return;
        }
        duties.alarm_seconds = 0.0;
        let mut rows = Vec::new();
        for _ in 0..duties.alarms.len().min(ALARMS_AT_ONCE) {
            let Some(Alarm { point, range_cells, faction, noise }) =
                self.world.duties.alarms.pop_front()
            else {
                return;
            };
            let friends = Factions::from_bits(!self.world.planner.enemies_of(faction).to_bits());
            let hears = |it: &Duty| it.is_waiting() && !it.is_woken && it.last_noise != Some(noise);
            self.draw(noise, point, range_cells, friends, hears, &mut rows);
        }
    }

    /// The mission of a noise at a position, or within so many cells of it. The caller holds it.
    fn noise_at(&mut self, position: [f32; 2], cells: f32) -> CommandId {
        let World { duties, grid, .. } = self.world;
        let is_near =
            |it: [f32; 2]| Vec2::from(it).distance(position.into()) <= cells * grid.cell_size();
        let is_same = |it: &Mission| it.is_noise && it.task.destination().is_some_and(is_near);
        match duties.missions.iter_mut().rev().take(LATEST).find(|it| is_same(it.1)) {
            Some((&id, mission)) => {
                mission.holders += 1;
                id
            }
            None => duties.open(Command::new(Task::AttackMove(position)), true),
        }
    }

    /// Sends those who hear to a noise, and lets go of that.
    fn draw(
        &mut self,
        id: CommandId,
        point: [f32; 2],
        cells: f32,
        factions: Factions,
        hears: impl Fn(&Duty) -> bool,
        rows: &mut Vec<usize>,
    ) {
        rows.clear();
        if self.world.duties.count() > 0 {
            self.world.near(self.units, point, cells, factions.into(), |row| {
                let duty = self.world.duties.of(&self.units.records[row]);
                if duty.is_some_and(&hears)
                    && self.breed(row).behaviour.hears_noise
                    && self.point(row).distance(point.into()) <= cells
                {
                    rows.push(row);
                }
            });
        }
        rows.sort_unstable();
        rows.dedup();
        for &row in rows.iter() {
            let unit = self.units.records[row].id;
            self.mission(id).into_iter().for_each(|mission| mission.members.push(unit));
            self.assign(row, id, false);
            self.raise_alarm(row, id);
        }
        self.let_go(id);
    }

    fn raise_alarm(&mut self, row: usize, noise: CommandId) {
        let (breed, point) = (self.breed(row), self.units.bodies[row].position);
        let (range_cells, faction) =
            (breed.behaviour.alarm_range / self.world.grid.cell_size(), breed.faction());
        if let Some(mission) = self.mission(noise).filter(|_| range_cells > 0.0) {
            mission.holders += 1;
            self.world.duties.alarms.push_back(Alarm { point, range_cells, faction, noise });
        }
    }
}
