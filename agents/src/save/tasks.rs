//! To and from what a save holds of tasks. They are restored by giving each command again.

use super::error::LoadError;
use super::v2;
use crate::world::duties::{Former, Mission};
use crate::{Command, CommandId, Formation, Goal, Horde, HordeError, Order, Task, Unit, UnitId};

/// Writes both ways between two enums whose variants have the same names.
macro_rules! twins {
    ($record:ident, $restore:ident, $name:ident: $($variant:ident $(($field:ident))?),*; $($there:pat => $saved:expr, $back:pat => $live:expr)?) => {
        fn $record(value: $name) -> v2::$name {
            match value {
                $($name::$variant $(($field))? => v2::$name::$variant $(($field))?,)*
                $($there => $saved,)?
            }
        }

        fn $restore(value: v2::$name) -> $name {
            match value {
                $(v2::$name::$variant $(($field))? => $name::$variant $(($field))?,)*
                $($back => $live,)?
            }
        }
    };
}

twins!(record_task, restore_task, Task:
    Move(to), AttackMove(to), Patrol(to), Follow(id), Guard(id), GuardPlace(to), Hold, Wait, Wander(far), Release;
    Task::Attack(it) => v2::Task::Attack(it.into()), v2::Task::Attack(it) => Task::Attack(it.restored()));
twins!(record_formation, restore_formation, Formation: Line, Column, Wedge, Box, Offsets(offsets););

impl Unit<'_> {
    /// The host's order that it has, or will be released to.
    pub(super) fn commanded_order(self) -> Option<Order> {
        match self.duty().map(|it| it.former) {
            Some(Former::Commanded(order)) => Some(order),
            Some(_) => None,
            None => self.is_commanded().then(|| self.order()),
        }
    }
}

impl Horde {
    pub(super) fn record_tasks(&self) -> v2::Tasks {
        let goal = |unit: Unit| match unit.own_goal() {
            Goal::Structure(id) => Some(v2::Goal::Structure(id)),
            Goal::Place(cell) => Some(v2::Goal::Place(cell.into())),
            Goal::InReachOf(cell) => Some(v2::Goal::InReachOf(cell.into())),
            _ => None,
        };
        let escort = |unit: Unit| match unit.commanded_order()? {
            Order::Follow(id) => self.unit(id).map(|_| v2::Escort::Follow(id)),
            Order::Aid(id) => self.unit(id).map(|_| v2::Escort::Aid(id)),
            _ => None,
        };
        let duties = self.units().filter_map(|unit| {
            let duty = unit.duty()?;
            let released_to_wander =
                if let Former::Waiting(cells) = duty.former { Some(cells) } else { None };
            Some(v2::Duty {
                unit: unit.id(),
                post: duty.post,
                wander: duty.wander_cells,
                released_to_wander,
            })
        });
        v2::Tasks {
            goals: self.units().filter_map(|unit| Some((unit.id(), goal(unit)?))).collect(),
            escorts: self.units().filter_map(|unit| Some((unit.id(), escort(unit)?))).collect(),
            duties: duties.collect(),
            commands: self
                .world
                .duties
                .missions
                .iter()
                .map(|(&id, it)| self.record_command(id, it))
                .collect(),
            next_command: self.world.duties.next.0,
        }
    }

    fn record_command(&self, id: CommandId, mission: &Mission) -> v2::Command {
        let holds =
            |&unit: &UnitId| self.unit(unit).and_then(Unit::duty).is_some_and(|it| it.holds(id));
        v2::Command {
            id: id.0,
            task: record_task(mission.task),
            formation: mission.formation.clone().map(record_formation),
            facing: mission.facing,
            is_noise: mission.is_noise,
            members: mission.members.iter().copied().filter(holds).collect(),
            leg: mission.leg,
        }
    }

    /// The units must have the orders of version 1's part.
    pub(super) fn restore_tasks(&mut self, saved: &v2::Tasks) -> Result<(), LoadError> {
        for &(unit, escort) in &saved.escorts {
            self.command(
                unit,
                match escort {
                    v2::Escort::Follow(id) => Order::Follow(id),
                    v2::Escort::Aid(id) => Order::Aid(id),
                },
            )?;
        }
        saved.duties.iter().try_for_each(|it| self.restore_duty(it))?;
        for command in &saved.commands {
            self.skip_to_command(command.id)?;
            self.restore_command(command)?;
        }
        self.skip_to_command(saved.next_command)
    }

    fn skip_to_command(&mut self, id: u64) -> Result<(), LoadError> {
        let next = &mut self.world.duties.next.0;
        *next = Some(id)
            .filter(|it| (*next..u64::MAX / 2).contains(it))
            .ok_or(LoadError::Corrupt("the ids of the commands are out of order"))?;
        Ok(())
    }

    fn restore_duty(&mut self, saved: &v2::Duty) -> Result<(), HordeError> {
        let (row, grid) = (self.units.row(saved.unit)?, self.grid());
        self.world
            .has_point(saved.post)
            .then_some(())
            .ok_or(HordeError::OffMap(grid.to_world(saved.post)))?;
        for cells in saved.released_to_wander.into_iter().chain([saved.wander]) {
            // Rounding may have taken it just past the limit.
            self.check_command(Task::Wander(0.99 * cells * grid.cell_size()).into(), 1)?;
        }
        let mut staff = self.staff();
        staff.enlist(row);
        if let Some(duty) = staff.duty(row) {
            (duty.post, duty.wander_cells) = (saved.post, saved.wander);
            duty.former = saved.released_to_wander.map_or(duty.former, Former::Waiting);
        }
        Ok(())
    }

    fn restore_command(&mut self, saved: &v2::Command) -> Result<(), LoadError> {
        let (task, formation) =
            (restore_task(saved.task), saved.formation.clone().map(restore_formation));
        let command = self.check_command(
            Command { task, formation, facing: saved.facing, is_queued: true },
            saved.members.len(),
        )?;
        saved.leg.into_iter().flatten().try_for_each(|end| self.world.on_map(end).map(drop))?;
        let is_sound = saved.members.iter().all(|&it| task.subject() != Some(it.into()))
            && (task.destination().is_some() || saved.leg.is_none())
            && (!saved.is_noise || matches!(task, Task::AttackMove(_)));
        is_sound
            .then_some(())
            .ok_or(LoadError::Corrupt("a command is one that cannot be given"))?;
        let id = self.world.duties.open(command, saved.is_noise);
        let mut staff = self.staff();
        staff
            .mission(id)
            .into_iter()
            .for_each(|it| (it.members, it.leg) = (saved.members.clone(), saved.leg));
        staff.give(id, true);
        Ok(())
    }
}

impl v2::Goal {
    pub(super) fn restored(self) -> Goal {
        match self {
            Self::Structure(id) => Goal::Structure(id),
            Self::Place(cell) => Goal::Place(cell.into()),
            Self::InReachOf(cell) => Goal::InReachOf(cell.into()),
        }
    }
}
