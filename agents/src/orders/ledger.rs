//! One unit's tasks: taking them on, beginning them, ending them, and going back to what it did before.

use breachwork_nav::Cell;
use breachwork_planner::Goal;
use breachwork_tactics::Priority;

use super::staff::Staff;
use crate::contract::order::{Order, Target};
use crate::contract::task::{CommandId, Ending, Task};
use crate::units::signals::Signals;
use crate::upkeep::posts;
use crate::world::duties::{Berth, Duty, Former};
use crate::world::march::{March, Stage};
use crate::world::{World, groups};

impl Staff<'_> {
    /// Gives it a duty with no task, unless it has one, and notes what it was doing.
    pub(crate) fn enlist(&mut self, row: usize) {
        if self.duty(row).is_some() {
            return;
        }
        let Self { world, units, .. } = self;
        let mind = &mut units.minds[row];
        let former = if mind.commanded { Former::Commanded(mind.order) } else { Former::Own };
        (mind.commanded, mind.idling) = (false, false);
        world.census.rejoin(mind.class);
        world.duties.enlist(
            units.records[row].id,
            Duty::new(former, mind.class, units.bodies[row].position),
        );
        self.stand_down(row);
    }

    /// Gives a mission to those of its members that live, and lets go of it.
    pub(crate) fn give(&mut self, id: CommandId, is_queued: bool) {
        let members = self.mission(id).map(|it| it.members.clone()).unwrap_or_default();
        for unit in members {
            let Some(row) =
                self.units.row(unit).ok().filter(|&it| self.units.records[it].is_alive())
            else {
                continue;
            };
            self.enlist(row);
            self.assign(row, id, is_queued);
        }
        self.let_go(id);
    }

    /// Adds a mission, of which it is listed as a member, to its tasks or puts it in their place.
    pub(super) fn assign(&mut self, row: usize, id: CommandId, is_queued: bool) {
        let Some(duty) = self.duty(row).filter(|it| !it.holds(id)) else { return };
        let has_no_end =
            matches!((duty.task, duty.destination), (Task::Hold | Task::GuardPlace(_), None));
        let goes_on = duty.command.is_some() && !duty.is_drawn_by_noise() && !has_no_end;
        let (World { duties, groups, .. }, record) = (&mut *self.world, &self.units.records[row]);
        if !is_queued {
            duties.end_all(record, Ending::Replaced, groups);
        }
        self.mission(id).into_iter().for_each(|mission| mission.holders += 1);
        self.duty(row).into_iter().for_each(|duty| duty.queue.push_back(id));
        if !(is_queued && goes_on) {
            self.go_on(row, Ending::Done);
        }
    }

    /// Answers a unit that has got to the end of its task, or of one leg of it.
    pub(crate) fn finish(&mut self, row: usize, ending: Ending) {
        let Some(&mut Duty { command: Some(id), task, .. }) = self.duty(row) else { return };
        let facing = self.mission(id).and_then(|it| it.facing.or(it.march.as_ref()?.facing));
        let heading = &mut self.units.gaits[row].heading;
        *heading = facing.unwrap_or(*heading);
        self.duty(row).into_iter().for_each(|duty| duty.facing = facing);
        let stays =
            matches!((task, ending), (Task::Patrol(_), _) | (Task::GuardPlace(_), Ending::Done));
        if stays && self.duty(row).is_some_and(|it| it.queue.is_empty()) {
            self.leave_group(row);
            self.stand_down(row);
        } else {
            self.go_on(row, ending);
        }
    }

    /// Ends the task that it is on, and begins the next that does not end at once.
    pub(super) fn go_on(&mut self, row: usize, mut ending: Ending) {
        let mut origin =
            self.duty(row).and_then(|it| it.task.destination()).filter(|_| ending == Ending::Done);
        self.units.bodies[row].set_priority(Priority::Normal);
        loop {
            let (World { duties, groups, .. }, record) =
                (&mut *self.world, &self.units.records[row]);
            duties.end_current(record, ending, groups);
            let Some(duty) = duties.of_mut(record) else { return };
            let Some(id) = duty.queue.pop_front() else { return self.stand_down(row) };
            duty.command = Some(id);
            match self.begin(row, id, origin.take()) {
                Some(at_once) => ending = at_once,
                None => return,
            }
        }
    }

    /// `origin` is where its last task took it. The result is how the task ends, if it does at once.
    fn begin(&mut self, row: usize, id: CommandId, origin: Option<[f32; 2]>) -> Option<Ending> {
        let (task, is_noise) = self.mission(id).map(|it| (it.task, it.is_noise))?;
        let cell_size = self.world.grid.cell_size();
        if task.subject().is_some_and(|it| !self.world.is_standing(self.units, it)) {
            return Some(Ending::TargetGone);
        }
        let duty = self.duty(row)?;
        let is_last = duty.queue.is_empty();
        duty.task = task;
        duty.facing.take_if(|_| task.destination().is_some() || task.subject().is_some());
        duty.last_noise = is_noise.then_some(id);
        match (task, duty.former) {
            _ if is_noise => {}
            (Task::Wander(distance), _) => duty.wander_cells = distance / cell_size,
            (Task::Release, Former::Waiting(cells)) => duty.wander_cells = cells,
            _ => duty.wander_cells = 0.0,
        }
        match (task, duty.former) {
            (Task::Wait | Task::Wander(_), Former::Waiting(_)) => {
                duty.former = Former::Waiting(duty.wander_cells)
            }
            (Task::Release, Former::Own | Former::Commanded(_)) if is_last => self.release(row),
            (Task::Wait | Task::Wander(_) | Task::Release, _) => {}
            (Task::Hold, _) if !is_last => {}
            _ => {
                self.chart(id, origin);
                self.set_out(row);
                return None;
            }
        }
        Some(Ending::Done)
    }

    /// Settles where a mission leads, when the first of its members begins it.
    fn chart(&mut self, id: CommandId, origin: Option<[f32; 2]>) {
        let Some(mission) = self.world.duties.missions.get(&id).filter(|it| it.leg.is_none())
        else {
            return;
        };
        let Some(to) = mission.task.destination() else { return };
        let rows = mission.members.iter().filter_map(|&it| self.units.row(it).ok());
        let middle = || Some(self.world.grid.to_world(self.point(self.midmost(rows)?)));
        let from = origin.or_else(middle).unwrap_or(to);
        self.mission(id).into_iter().for_each(|mission| mission.leg = Some([from, to]));
    }

    /// Starts it on its task afresh, from where it is.
    pub(crate) fn set_out(&mut self, row: usize) {
        let Some(&mut Duty { command: Some(id), task, .. }) = self.duty(row) else { return };
        self.leave_group(row);
        if matches!(self.units.minds[row].order, Order::Move(_) | Order::Hold(_)) {
            posts::reassign(self.world, self.units, row, Order::Idle);
        }
        self.units.errand(row).journey.restart();
        self.units.minds[row].feedback = None;
        self.units.signals[row] |= Signals::RETHINK;
        if let Some([_, to]) = self.mission(id).and_then(|it| it.leg) {
            self.join_group(row, id, to);
        }
        match task.breaks().then(|| self.goal_of(row, id)).flatten() {
            Some(goal) => self.plan_for(row, goal),
            None => self.stop_planning(row),
        }
    }

    /// What a member's plans must lead to.
    pub(super) fn goal_of(&mut self, row: usize, id: CommandId) -> Option<Goal> {
        let mission = self.world.duties.missions.get(&id)?;
        let (grid, attacker) = (&self.world.grid, &self.breed(row).attacker);
        match (mission.task, mission.leg) {
            (_, Some([_, to])) => {
                let known = mission
                    .groups
                    .iter()
                    .find_map(|&it| self.world.groups.open_goal(it, grid, attacker));
                let square =
                    known.unwrap_or_else(|| groups::goal(grid, attacker, grid.to_cells(to)));
                Some(Goal::Place(Cell::containing(attacker.mover().centre(square))))
            }
            (Task::Attack(Target::Structure(id)), _) => Some(Goal::Structure(id)),
            (Task::Attack(body), _) => {
                let cell = Cell::containing(self.locate(body)?);
                Some(Goal::InReachOf(*self.mission(id)?.aimed_at.get_or_insert(cell)))
            }
            _ => None,
        }
    }

    /// Where a unit or a quarry is, in cells.
    pub(crate) fn locate(&self, body: Target) -> Option<[f32; 2]> {
        match body {
            Target::Unit(id) => Some(self.units.bodies[self.units.row(id).ok()?].position),
            _ => Some(self.world.figure(body)?.point),
        }
    }

    fn join_group(&mut self, row: usize, id: CommandId, to: [f32; 2]) {
        let World { grid, breeds, groups, duties, .. } = self.world;
        let Some(mission) = duties.missions.get_mut(&id) else { return };
        let (attacker, point) =
            (&breeds[self.units.minds[row].profile].attacker, grid.to_cells(to));
        let is_alone =
            mission.members.len() == 1 && mission.formation.is_none() && !mission.is_noise;
        let (group, is_new) = match mission.groups.iter().find(|&&it| groups.serves(it, attacker)) {
            Some(&known) => (Some(known), false),
            None if is_alone => (
                groups.short_way(
                    grid,
                    self.routes,
                    attacker,
                    [self.units.bodies[row].position, point],
                ),
                true,
            ),
            None => (Some(groups.join(grid, attacker, point)), true),
        };
        match group {
            Some(group) if is_new => {
                groups.pin(group);
                mission.groups.push(group);
            }
            Some(group) => groups.add_member(group),
            None => {}
        }
        let march =
            mission.formation.is_some().then(|| mission.march.get_or_insert_with(March::default));
        let musters = march.is_some_and(|it| matches!(it.stage, Stage::Mustering | Stage::Formed));
        let berth = if musters { Berth::Mustering } else { Berth::Free };
        self.duty(row)
            .into_iter()
            .for_each(|it| (it.destination, it.group, it.berth) = (Some(to), group, berth));
    }

    fn leave_group(&mut self, row: usize) {
        let Some(duty) = self.duty(row) else { return };
        (duty.destination, duty.place, duty.berth) = (None, None, Berth::Free);
        if let Some(group) = duty.group.take() {
            self.world.groups.leave(group);
        }
    }

    /// Has it stay where it is.
    fn stand_down(&mut self, row: usize) {
        let here = self.units.bodies[row].position;
        self.duty(row).into_iter().for_each(|it| (it.post, it.is_drowsy) = (here, false));
        posts::reassign(self.world, self.units, row, Order::Idle);
        self.units.minds[row].feedback = None;
        self.units.signals[row] |= Signals::RETHINK;
        self.stop_planning(row);
    }

    /// Ends all its tasks, and leaves it in its own class. Returns what it did before them.
    pub(crate) fn discharge(&mut self, row: usize, ending: Ending) -> Option<Former> {
        self.duty(row)?;
        self.stand_down(row);
        self.units.bodies[row].set_priority(Priority::Normal);
        let World { duties, groups, census, planner, grid, .. } = self.world;
        let duty = duties.discharge(&self.units.records[row], ending, groups)?;
        census.leave(duty.former_class);
        census.expect(planner, grid, duty.former_class, self.units.bodies[row].position);
        Some(duty.former)
    }

    fn release(&mut self, row: usize) {
        if let Some(Former::Commanded(order)) = self.discharge(row, Ending::Done) {
            let holds = order.subject().is_none_or(|it| self.world.is_standing(self.units, it));
            self.units.minds[row].commanded = true;
            posts::reassign(self.world, self.units, row, if holds { order } else { Order::Idle });
            self.units.errand(row);
        }
    }
}
