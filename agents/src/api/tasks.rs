//! Telling units what to do, as a player does.

use breachwork_planner::OutOfRange;
use glam::Vec2;

use super::unit::Unit;
use crate::contract::error::{self, HordeError};
use crate::contract::ids::{ProfileId, UnitId};
use crate::contract::task::{Command, CommandId, Formation, Task};
use crate::horde::Horde;
use crate::world::duties::{Berth, Duty, Former};

impl Horde {
    /// How many tasks one unit can have in its queue.
    pub const MAX_QUEUED_TASKS: usize = error::MAX_QUEUED_TASKS;

    /// The furthest that a unit wanders from its place, or is offset from its formation's position. A
    /// command for more is refused.
    pub const MAX_WANDER_CELLS: f32 = 256.0;

    /// Gives a task to a unit, or to a group of any size. [`Event::TaskEnded`](crate::Event::TaskEnded) says
    /// when each has ended it, and why. With no task left, a unit waits where it is.
    ///
    /// A member that has just died is passed over, and so is one that the task names. A stale id is an error.
    ///
    /// ```
    /// use breachwork_agents::{Command, Config, Formation, Grid, Horde, Profile, Report, Task};
    ///
    /// let mut horde = Horde::new(Grid::new(40, 20)?, Config::default())?;
    /// let soldier = horde.add_profile(Profile::default())?;
    /// let squad = [8.5, 9.5, 10.5].map(|y| horde.spawn_waiting(soldier, [2.5, y]).unwrap());
    /// horde.order(&squad, Command::new(Task::AttackMove([30.0, 10.0])).with_formation(Formation::Line))?;
    /// horde.order(&squad, Command::new(Task::Hold).with_queued(true))?;
    ///
    /// let mut report = Report::default();
    /// while horde.units().any(|unit| unit.task() != Some(Task::Hold)) {
    ///     horde.step(1.0 / 30.0, &mut report)?;
    /// }
    /// assert!(horde.units().all(|unit| (unit.position()[0] - 30.0).abs() < 0.5));
    /// # Ok::<(), breachwork_agents::HordeError>(())
    /// ```
    #[doc(alias("attack-move", "patrol", "formation", "squad", "RTS"))]
    pub fn order(
        &mut self,
        units: &[UnitId],
        command: impl Into<Command>,
    ) -> Result<CommandId, HordeError> {
        let command = self.check_command(command.into(), units.len())?;
        command.task.subject().map(|it| self.health(it)).transpose()?;
        for &unit in units {
            let duty = self.world.duties.of(&self.units.records[self.units.row(unit)?]);
            if command.is_queued && duty.is_some_and(|it| it.queue.len() == Self::MAX_QUEUED_TASKS)
            {
                return Err(HordeError::TooManyTasks);
            }
        }
        if !units.is_empty() && units.iter().all(|&it| command.task.subject() == Some(it.into())) {
            return Err(HordeError::OwnTarget);
        }
        let (is_queued, subject) = (command.is_queued, command.task.subject());
        let id = self.world.duties.open(command, false);
        let mut seen = std::collections::BTreeSet::new();
        let members =
            units.iter().copied().filter(|&it| subject != Some(it.into()) && seen.insert(it));
        if let Some(mission) = self.staff().mission(id) {
            mission.members.extend(members);
        }
        self.staff().give(id, is_queued);
        Ok(id)
    }

    /// The command, with a facing of length 1, if its figures are in range for so many units.
    pub(crate) fn check_command(
        &self,
        mut command: Command,
        units: usize,
    ) -> Result<Command, HordeError> {
        let furthest = Self::MAX_WANDER_CELLS * self.world.grid.cell_size();
        match (command.task, command.task.destination()) {
            (_, Some(position)) => drop(self.world.on_map(position)?),
            _ if command.formation.is_some() || command.facing.is_some() => {
                return Err(HordeError::NoFormation);
            }
            (Task::Wander(distance), _) => {
                _ = OutOfRange::check("a distance to wander", distance, 0.0..=furthest)?
            }
            _ => {}
        }
        if let Some(Formation::Offsets(offsets)) = &command.formation {
            offsets.get(..units).ok_or(HordeError::TooFewOffsets)?;
            for &offset in offsets.as_flattened() {
                OutOfRange::check("an offset", offset, -furthest..=furthest)?;
            }
        }
        if let Some(facing) = &mut command.facing {
            *facing =
                Vec2::from(*facing).try_normalize().ok_or(HordeError::NoDirection(*facing))?.into();
        }
        Ok(command)
    }

    /// Adds a unit that [waits](Task::Wait) where it is. Those that nothing disturbs cost next to nothing.
    #[doc(alias("sleeper", "dormant"))]
    pub fn spawn_waiting(
        &mut self,
        profile: ProfileId,
        position: impl Into<[f32; 2]>,
    ) -> Result<UnitId, HordeError> {
        let unit = self.spawn(profile, position)?;
        let (row, mut staff) = (self.units.row(unit)?, self.staff());
        staff.enlist(row);
        staff.duty(row).into_iter().for_each(|duty| duty.former = Former::Waiting(0.0));
        Ok(unit)
    }

    /// Draws the waiting units of every faction within `radius`, if they [hear](crate::Behaviour::hears_noise).
    /// They go there as on [`Task::AttackMove`], and wait again. A later noise turns them.
    #[doc(alias("sound", "wake", "lure"))]
    pub fn make_noise(
        &mut self,
        position: impl Into<[f32; 2]>,
        radius: f32,
    ) -> Result<(), HordeError> {
        let position = position.into();
        self.world.on_map(position)?;
        let cells = OutOfRange::check("a noise's radius", radius, 0.0..=f32::INFINITY)?
            / self.world.grid.cell_size();
        self.staff().make_noise(position, cells);
        Ok(())
    }
}

impl<'a> Unit<'a> {
    /// The task that it is on. On its way to a noise, that is an attack-move to there.
    pub fn task(self) -> Option<Task> {
        self.duty().filter(|it| !it.is_waiting()).map(|it| it.task)
    }

    /// Those that come after it, in turn.
    pub fn queued_tasks(self) -> impl Iterator<Item = Task> + 'a {
        let queue = self.duty().into_iter().flat_map(|it| &it.queue);
        queue.filter_map(|id| Some(self.horde.world.duties.missions.get(id)?.task))
    }

    /// Whether it waits or wanders, with no task. It may be defending itself meanwhile.
    pub fn is_waiting(self) -> bool {
        self.duty().is_some_and(Duty::is_waiting)
    }

    /// The world position that its task has it make for or stay at: its slot in a formation, its own place
    /// at the end once it has one, or its post. `None` if its task names no position.
    pub fn place(self) -> Option<[f32; 2]> {
        let (world, duty) = (&self.horde.world, self.duty()?);
        let march = || world.duties.missions.get(&duty.command?)?.march.as_ref();
        let point = match (duty.berth, duty.destination) {
            (Berth::Slot(slot), _) => march()?.locate(slot, 0.0).0.into(),
            (_, Some(to)) => return Some(duty.place.map_or(to, |it| world.grid.to_world(it))),
            _ if duty.task == Task::Hold => self.point(),
            _ => duty.task.subject().is_none().then_some(duty.post)?,
        };
        Some(world.grid.to_world(point))
    }

    pub(crate) fn duty(self) -> Option<&'a Duty> {
        self.horde.world.duties.of(&self.horde.units.records[self.row])
    }
}
