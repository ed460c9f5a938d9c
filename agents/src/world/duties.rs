//! The tasks that units have been given, and the commands that gave them.
//!
//! Shared passes only read these. A game that gives no task holds nothing here.

use std::collections::{BTreeMap, VecDeque};

use breachwork_nav::Cell;
use breachwork_planner::{ClassId, Faction};

use super::groups::Groups;
use super::march::March;
use crate::contract::ids::UnitId;
use crate::contract::order::Order;
use crate::contract::task::{Command, CommandId, Ending, Formation, Task};
use crate::units::state::Record;

/// What a unit goes back to when it is released.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Former {
    /// Its own brain.
    Own,
    /// This order of the host's.
    Commanded(Order),
    /// Waiting, and wandering so many cells.
    Waiting(f32),
}

/// A unit's part in a formation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Berth {
    /// None: it finds its own way.
    #[default]
    Free,
    /// It stands until the group is ready.
    Mustering,
    /// It keeps so many cells to the right of the group's line, and behind its front.
    Slot([f32; 2]),
    /// It goes to its place at the end, at no more than this speed.
    Placed(f32),
}

/// One unit's tasks. It has this from its first until it is released. Points are in cells.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Duty {
    pub(crate) former: Former,
    /// It stays counted in this class, so that it can always go back.
    pub(crate) former_class: ClassId,
    /// The command that it is carrying out, and the task of that. With none, the task is to wait.
    pub(crate) command: Option<CommandId>,
    pub(crate) task: Task,
    pub(crate) queue: VecDeque<CommandId>,
    /// The world position that it is on its way to. `None` once it has arrived.
    pub(crate) destination: Option<[f32; 2]>,
    /// Whether it is in a class whose plans lead there, or to its target.
    pub(crate) plans: bool,
    /// The group that has a place for it there, and that place once it has been given.
    pub(crate) group: Option<u32>,
    pub(crate) place: Option<[f32; 2]>,
    pub(crate) berth: Berth,
    /// Where it waits, and how far from there it strolls.
    pub(crate) post: [f32; 2],
    pub(crate) wander_cells: f32,
    /// The way that it faces there, if its last task said.
    pub(crate) facing: Option<[f32; 2]>,
    /// Whether it has looked round since it came to rest, and so may become dormant.
    pub(crate) is_drowsy: bool,
    /// Whether it has left off waiting for an enemy, and is not yet at rest again.
    pub(crate) is_woken: bool,
    /// The noise that it last went to, unless it has had a task since. It is not sent there again.
    pub(crate) last_noise: Option<CommandId>,
}

impl Duty {
    pub(crate) fn new(former: Former, former_class: ClassId, post: [f32; 2]) -> Self {
        Self {
            former,
            former_class,
            command: None,
            task: Task::Wait,
            queue: VecDeque::new(),
            destination: None,
            plans: false,
            group: None,
            place: None,
            berth: Berth::Free,
            post,
            wander_cells: 0.0,
            facing: None,
            is_drowsy: false,
            is_woken: false,
            last_noise: None,
        }
    }

    pub(crate) fn is_drawn_by_noise(&self) -> bool {
        self.command.is_some() && self.command == self.last_noise
    }

    /// Whether it has nothing to do but stay where it is.
    pub(crate) fn is_waiting(&self) -> bool {
        self.command.is_none()
    }

    pub(crate) fn holds(&self, command: CommandId) -> bool {
        self.command == Some(command) || self.queue.contains(&command)
    }
}

/// A command, for as long as any unit holds it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Mission {
    pub(crate) task: Task,
    pub(crate) formation: Option<Formation>,
    /// Of length 1.
    pub(crate) facing: Option<[f32; 2]>,
    pub(crate) is_noise: bool,
    /// Some may have left it since.
    pub(crate) members: Vec<UnitId>,
    /// How many units, and alarms, hold it.
    pub(crate) holders: u32,
    /// The world positions that the members set out from and are bound for, once any has begun.
    pub(crate) leg: Option<[[f32; 2]; 2]>,
    /// A group for each way of getting about among them.
    pub(crate) groups: Vec<u32>,
    pub(crate) march: Option<March>,
    /// For an attack on a body: the cell that their plans lead to.
    pub(crate) aimed_at: Option<Cell>,
    /// How long ago that was picked or, for a patrol, the first of them ended this leg.
    pub(crate) seconds: f32,
}

/// A woken unit's cry, which its friends hear a moment later.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Alarm {
    pub(crate) point: [f32; 2],
    pub(crate) range_cells: f32,
    pub(crate) faction: Faction,
    pub(crate) noise: CommandId,
}

/// A task that has ended, and has yet to be reported.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Ended {
    pub(crate) unit: UnitId,
    pub(crate) tag: u64,
    pub(crate) command: CommandId,
    pub(crate) task: Task,
    pub(crate) ending: Ending,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Duties {
    /// By unit index. It is empty while no unit has one.
    all: Vec<Option<Box<Duty>>>,
    count: usize,
    pub(crate) missions: BTreeMap<CommandId, Mission>,
    pub(crate) next: CommandId,
    pub(crate) alarms: VecDeque<Alarm>,
    /// Since alarms were last heard.
    pub(crate) alarm_seconds: f32,
    pub(crate) ended: Vec<Ended>,
}

impl Duties {
    /// How many units have one.
    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// It takes the record, so that a game with no tasks never has to fetch that.
    #[inline]
    pub(crate) fn of(&self, record: &Record) -> Option<&Duty> {
        if self.count == 0 { None } else { self.all.get(record.id.index())?.as_deref() }
    }

    pub(crate) fn of_mut(&mut self, record: &Record) -> Option<&mut Duty> {
        self.all.get_mut(record.id.index())?.as_deref_mut()
    }

    /// The unit must have none.
    pub(crate) fn enlist(&mut self, unit: UnitId, duty: Duty) {
        self.all.resize_with(self.all.len().max(unit.index() + 1), || None);
        self.all[unit.index()] = Some(Box::new(duty));
        self.count += 1;
    }

    /// Ends all the unit's tasks, and takes its duty away.
    pub(crate) fn discharge(
        &mut self,
        record: &Record,
        ending: Ending,
        groups: &mut Groups,
    ) -> Option<Box<Duty>> {
        self.end_all(record, ending, groups);
        let duty = self.all.get_mut(record.id.index())?.take()?;
        self.count -= 1;
        if self.count == 0 {
            self.all.clear();
        }
        Some(duty)
    }

    /// A mission with no members yet. Whoever opens it holds it.
    pub(crate) fn open(
        &mut self,
        Command { task, formation, facing, .. }: Command,
        is_noise: bool,
    ) -> CommandId {
        let (id, (members, groups)) = (self.next, Default::default());
        self.next.0 += 1;
        let (leg, march, aimed_at, seconds) = (None, None, None, 0.0);
        let mission = Mission {
            task,
            formation,
            facing,
            is_noise,
            members,
            holders: 1,
            leg,
            groups,
            march,
            aimed_at,
            seconds,
        };
        self.missions.insert(id, mission);
        id
    }

    /// Gives up one hold on a mission, which is over with the last.
    pub(crate) fn let_go(&mut self, id: CommandId, groups: &mut Groups) {
        let Some(mission) = self.missions.get_mut(&id) else { return };
        mission.holders -= 1;
        if mission.holders == 0 {
            mission.groups.iter().for_each(|&group| groups.unpin(group));
            self.missions.remove(&id);
        }
    }

    /// Ends the task that the unit is on, if any.
    pub(crate) fn end_current(&mut self, record: &Record, ending: Ending, groups: &mut Groups) {
        let Some(duty) = self.of_mut(record) else { return };
        duty.group.take().into_iter().for_each(|group| groups.leave(group));
        (duty.task, duty.destination, duty.place, duty.berth) =
            (Task::Wait, None, None, Berth::Free);
        if let Some(id) = duty.command.take() {
            self.end(record, id, ending, groups);
        }
    }

    /// The same, and for those in its queue.
    pub(crate) fn end_all(&mut self, record: &Record, ending: Ending, groups: &mut Groups) {
        self.end_current(record, ending, groups);
        while let Some(id) = self.of_mut(record).and_then(|duty| duty.queue.pop_front()) {
            self.end(record, id, ending, groups);
        }
    }

    fn end(&mut self, record: &Record, command: CommandId, ending: Ending, groups: &mut Groups) {
        if let Some(&Mission { task, is_noise: false, .. }) = self.missions.get(&command) {
            self.ended.push(Ended { unit: record.id, tag: record.tag, command, task, ending });
        }
        self.let_go(command, groups);
    }
}

#[cfg(feature = "serde")]
impl Duties {
    /// Whether each duty is that of one of these units, and each formation has a shape.
    pub(crate) fn is_sound(&self, records: &[Record]) -> bool {
        let is_shapeless =
            |it: &Mission| matches!(&it.formation, Some(Formation::Offsets(all)) if all.is_empty());
        self.count == self.all.iter().flatten().count()
            && self.count == records.iter().filter_map(|it| self.of(it)).count()
            && !self.missions.values().any(is_shapeless)
    }
}
