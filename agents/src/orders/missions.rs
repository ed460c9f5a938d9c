//! What is done in each step for a command as a whole.

use breachwork_nav::Cell;
use glam::Vec2;

use super::marching::Ranks;
use super::staff::Staff;
use crate::contract::order::{Order, Target};
use crate::contract::report::{Event, Report};
use crate::contract::task::{CommandId, Ending, Task};
use crate::upkeep::posts;
use crate::world::World;
use crate::world::duties::{Duties, Ended};

/// A patrol stands this long at each end,
const PAUSE_SECONDS: f32 = 0.5;
/// and waits no longer than this for stragglers.
const PATIENCE_SECONDS: f32 = 10.0;

/// The plans of an attack follow a body that moves no more often than this,
const AIM_SECONDS: f32 = 0.5;
/// and only once it is hidden from where they lead, or off by this share of the way to there.
const DRIFT: f32 = 0.25;

/// Members that found no class free ask again once in this many steps.
const STEPS_PER_RETRY: u64 = 64;

/// Scratch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Missions {
    due: Vec<CommandId>,
    /// The rows of those who are carrying out the one in hand, in the order of its members.
    rows: Vec<usize>,
    ranks: Ranks,
}

impl Missions {
    pub(crate) fn advance(&mut self, staff: &mut Staff, step: u64, dt: f32) {
        let Self { due, rows, ranks } = self;
        let retries = |id: CommandId| step.wrapping_add(id.0).is_multiple_of(STEPS_PER_RETRY);
        due.clear();
        due.extend(staff.world.duties.missions.iter().filter_map(|(&id, it)| {
            let is_watched = it.march.is_some()
                || it.task.subject().is_some()
                || matches!(it.task, Task::Patrol(_));
            (is_watched || it.task.breaks() && retries(id)).then_some(id)
        }));
        for &id in due.iter() {
            let Some(task) = staff.call_roll(id, rows) else { continue };
            if task.subject().is_some_and(|it| !staff.world.is_standing(staff.units, it)) {
                rows.iter().for_each(|&row| staff.go_on(row, Ending::TargetGone));
                continue;
            }
            match task {
                Task::Patrol(_) => staff.turn_patrol(id, rows, dt),
                Task::Attack(body @ (Target::Unit(_) | Target::Quarry(_))) => {
                    staff.follow_body(id, body, rows, dt)
                }
                _ => {}
            }
            if task.breaks() && retries(id) {
                staff.ask_for_classes(id, rows);
            }
            rows.retain(|&row| staff.duty(row).is_some_and(|it| it.destination.is_some()));
            ranks.march(staff, id, rows, due.len(), dt);
        }
    }
}

impl Staff<'_> {
    /// Strikes off the members that have left a mission, and lists those who are on it now. Returns its task
    /// if there are any.
    fn call_roll(&mut self, id: CommandId, rows: &mut Vec<usize>) -> Option<Task> {
        let (mut members, mut place) = (std::mem::take(&mut self.mission(id)?.members), 0);
        rows.clear();
        while let Some(&unit) = members.get(place) {
            let row = self.units.row(unit).ok();
            match row.and_then(|row| self.duty(row)).filter(|it| it.holds(id)) {
                Some(duty) => {
                    rows.extend(row.filter(|_| duty.command == Some(id)));
                    place += 1;
                }
                // So the last takes its place among the host's own offsets.
                None => drop(members.swap_remove(place)),
            }
        }
        let mission = self.mission(id)?;
        mission.members = members;
        (!rows.is_empty()).then_some(mission.task)
    }

    fn turn_patrol(&mut self, id: CommandId, rows: &[usize], dt: f32) {
        let there = rows
            .iter()
            .filter(|&&row| self.duty(row).is_some_and(|it| it.destination.is_none()))
            .count();
        let World { duties, groups, .. } = self.world;
        let Some(mission) = duties.missions.get_mut(&id).filter(|_| there > 0) else { return };
        mission.seconds += dt;
        if mission.seconds >= if there == rows.len() { PAUSE_SECONDS } else { PATIENCE_SECONDS } {
            mission.groups.drain(..).for_each(|group| groups.unpin(group));
            (mission.leg, mission.march, mission.seconds) =
                (mission.leg.map(|[from, to]| [to, from]), None, 0.0);
            rows.iter().for_each(|&row| self.set_out(row));
        }
    }

    /// Has the plans of an attack lead to where its target is now, if any member still needs them.
    fn follow_body(&mut self, id: CommandId, body: Target, rows: &[usize], dt: f32) {
        let (Some(point), Some(mission)) = (self.locate(body), self.mission(id)) else { return };
        mission.seconds += dt;
        let is_due = mission.seconds >= AIM_SECONDS;
        let Some(old) = mission.aimed_at.filter(|&it| is_due && it != Cell::containing(point))
        else {
            return;
        };
        let (old, point) = (Vec2::from(old.centre()), Vec2::from(point));
        let planning =
            rows.iter().filter(|&&row| self.units.minds[row].order != Order::Attack(body));
        let Some(way) = planning.map(|&row| self.point(row).distance(old)).reduce(f32::min) else {
            return;
        };
        if old.distance(point) > DRIFT * way || !self.world.grid.sees(old, point) {
            self.mission(id).into_iter().for_each(|it| (it.aimed_at, it.seconds) = (None, 0.0));
            for &row in rows {
                self.goal_of(row, id).into_iter().for_each(|goal| self.plan_for(row, goal));
            }
        }
    }

    fn ask_for_classes(&mut self, id: CommandId, rows: &[usize]) {
        for &row in rows {
            let wants = self.duty(row).is_some_and(|it| {
                !it.plans && it.destination.is_some() == it.task.destination().is_some()
            });
            let Some(goal) = wants.then(|| self.goal_of(row, id)).flatten() else { continue };
            self.plan_for(row, goal);
            if self.duty(row).is_none_or(|it| !it.plans) {
                return;
            }
            if matches!(self.units.minds[row].order, Order::Move(_)) {
                posts::reassign(self.world, self.units, row, Order::Idle);
            }
        }
    }
}

/// Writes down the tasks that have ended since the last report.
pub(crate) fn report_endings(duties: &mut Duties, report: &mut Report) {
    let event = |Ended { unit, tag, command, task, ending }| Event::TaskEnded {
        unit,
        tag,
        command,
        task,
        ending,
    };
    report.events.extend(duties.ended.drain(..).map(event));
}
