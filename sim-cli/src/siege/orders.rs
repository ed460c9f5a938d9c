//! The noises and orders among a scenario's events.

use breachwork_agents::{Cell, Command, Formation, Target, Task, UnitId};

use super::{Siege, company, number};
use crate::error::Under;
use crate::scenario::{self, Edit, Errand, Order};
use crate::{Error, Result};

impl Siege<'_> {
    /// Those numbered from `first_newcomer` on have appeared in this tick.
    pub(super) fn give_orders(&mut self, first_newcomer: u64) -> Result<()> {
        if first_newcomer < self.progress.numbered {
            self.brief_latecomers(first_newcomer)?;
        }
        for place in 0..self.news.events.len() {
            let index = self.news.events[place];
            match self.scenario.events[index].edit {
                Edit::Noise { at, radius } => {
                    let position = self.position(at);
                    self.stage.horde.make_noise(position, radius)?;
                }
                Edit::Order(order) => {
                    self.give(index, order, &self.members(order.group, |_, _| true))?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Those who had to wait for room are given the orders that their wave has had meanwhile.
    fn brief_latecomers(&mut self, first_newcomer: u64) -> Result<()> {
        let scenario = self.scenario;
        let given = scenario.events.iter().enumerate().filter_map(|(index, event)| {
            let Edit::Order(order) = event.edit else { return None };
            let repeats = self.progress.applied[index]
                .checked_sub(1 + u64::from(self.news.events.contains(&index)))?;
            Some((event.time + repeats as f64 * event.every.unwrap_or(0.0), index, order))
        });
        let mut given: Vec<_> = given.collect();
        given.sort_by(|one, other| one.0.total_cmp(&other.0));
        for (time, index, order) in given {
            let was_due =
                |company: usize| scenario.waves.get(company).is_none_or(|wave| wave.time <= time);
            let late = self.members(order.group, |company, number| {
                number >= first_newcomer && was_due(company)
            });
            self.give(index, order, &late)?;
        }
        Ok(())
    }

    /// The units that share a group's name and pass a test of their company and number, by number.
    fn members(&self, group: usize, passes: impl Fn(usize, u64) -> bool) -> Vec<UnitId> {
        let name = self.scenario.group_name(group);
        let units = self
            .horde()
            .units()
            .filter(|&it| company(it).is_some_and(|company| passes(company, number(it))));
        let mut members: Vec<_> =
            units.filter(|&it| self.group(it) == name).map(|it| (number(it), it.id())).collect();
        members.sort_unstable();
        members.into_iter().map(|(_, id)| id).collect()
    }

    /// An order for nobody, or about something that is gone, does nothing.
    fn give(&mut self, event: usize, order: Order, members: &[UnitId]) -> Result<()> {
        let Some(task) = self.task(order.errand) else { return Ok(()) };
        if members.iter().all(|&it| task.subject() == Some(it.into())) {
            return Ok(());
        }
        let mut command = Command::new(task).with_queued(order.queue);
        command.facing = order.facing;
        command.formation = order.formation.map(|it| match it {
            scenario::Formation::Line => Formation::Line,
            scenario::Formation::Column => Formation::Column,
            scenario::Formation::Wedge => Formation::Wedge,
            scenario::Formation::Box => Formation::Box,
        });
        let given = self.stage.horde.order(members, command).map_err(Error::from);
        given
            .map(drop)
            .under("order")
            .under(event)
            .under("events")
            .map_err(|it| it.in_file(&self.scenario.path))
    }

    fn task(&self, errand: Errand) -> Option<Task> {
        let first_of = |group| self.members(group, |_, _| true).first().copied();
        Some(match errand {
            Errand::Move(to) => Task::Move(self.position(to)),
            Errand::AttackMove(to) => Task::AttackMove(self.position(to)),
            Errand::Patrol(to) => Task::Patrol(self.position(to)),
            Errand::GuardPlace(at) => Task::GuardPlace(self.position(at)),
            Errand::AttackStructure(at) => Task::Attack(Target::Structure(self.structure_at(at)?)),
            Errand::Attack(whom) => Task::Attack(first_of(whom)?.into()),
            Errand::Follow(whom) => Task::Follow(first_of(whom)?),
            Errand::Guard(whom) => Task::Guard(first_of(whom)?),
            Errand::Hold => Task::Hold,
            Errand::Wait => Task::Wait,
            Errand::Wander(distance) => Task::Wander(distance),
            Errand::Release => Task::Release,
        })
    }

    fn position(&self, cell: Cell) -> [f32; 2] {
        self.horde().grid().to_world(cell.centre())
    }
}
