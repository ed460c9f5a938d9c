//! Telling units what to do, as a player does.

use breachwork_agents as rust;

use super::units::living;
use crate::api::vocabulary::{ProfileId, Target, UnitId, Vec2, each, mirror};
use crate::api::world::horde::Horde;
use crate::boundary::{Code, Failure, Flag, Named, Result, Status};

/// What a unit or a group is told to do.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum TaskKind {
    /// It has no task. This cannot be given.
    None = 0,
    /// Go to the position. It fights nothing, and breaks nothing.
    Move = 1,
    /// Go there, fighting what it meets, and breaking through where that is quicker than going round.
    AttackMove = 2,
    /// Attack-move there and back again, until it has another task.
    Patrol = 3,
    /// Strike the target until it is gone, and fight nothing else.
    Attack = 4,
    /// Keep near the target, a unit, and fight nothing.
    Follow = 5,
    /// Keep near the target, a unit, and fight what comes in sight.
    Guard = 6,
    /// Attack-move to the position, and come back there after each fight.
    GuardPlace = 7,
    /// Stand fast, and strike what is in reach.
    Hold = 8,
    /// Wait here, defend itself, and go to any noise that it hears.
    Wait = 9,
    /// The same, strolling about within the distance.
    Wander = 10,
    /// Go back to what it did before its first task.
    Release = 11,
}

mirror!(TaskKind of Task:
    Move, AttackMove, Patrol, Attack, Follow, Guard, GuardPlace, Hold, Wait, Wander, Release);

/// Something to do, which a unit's brain turns into orders. The fields that its kind does not use are 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Task {
    /// What sort it is.
    pub kind: Code<TaskKind>,
    /// Where it goes.
    pub position: Vec2,
    /// How far it wanders, at most 256 cells.
    pub distance: f32,
    /// What it attacks, follows or guards.
    pub target: Target,
}

impl Task {
    pub(in crate::api) fn of(task: impl Into<Option<rust::Task>>) -> Self {
        let task = task.into();
        Self {
            kind: TaskKind::of(task),
            position: task.and_then(rust::Task::destination).unwrap_or_default().into(),
            distance: if let Some(rust::Task::Wander(distance)) = task { distance } else { 0.0 },
            target: Named::or_none(task.and_then(rust::Task::subject)),
        }
    }

    fn get(self) -> Result<rust::Task> {
        let (position, unit) = (self.position.into(), UnitId::new(self.target.0));
        Ok(match self.kind.get()? {
            TaskKind::None => return Err(Failure::new(Status::BadValue, "the task has no kind")),
            TaskKind::Move => rust::Task::Move(position),
            TaskKind::AttackMove => rust::Task::AttackMove(position),
            TaskKind::Patrol => rust::Task::Patrol(position),
            TaskKind::Attack => rust::Task::Attack(self.target.get()?),
            TaskKind::Follow => rust::Task::Follow(unit.get()?),
            TaskKind::Guard => rust::Task::Guard(unit.get()?),
            TaskKind::GuardPlace => rust::Task::GuardPlace(position),
            TaskKind::Hold => rust::Task::Hold,
            TaskKind::Wait => rust::Task::Wait,
            TaskKind::Wander => rust::Task::Wander(self.distance),
            TaskKind::Release => rust::Task::Release,
        })
    }
}

/// The shape that a group marches in, at the pace of its slowest and with its melee units in front.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum Formation {
    /// Each goes at its own speed.
    None = 0,
    /// Abreast, with up to 40 in a rank.
    Line = 1,
    /// About four times as deep as it is wide.
    Column = 2,
    /// One in front, and one more in each rank.
    Wedge = 3,
    /// As wide as it is deep.
    Box = 4,
}

/// A task, and how it is to be carried out. Only one with a position takes a formation or a facing.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Command {
    pub size: u32,
    /// The shape that the group keeps.
    pub formation: Code<Formation>,
    /// The direction that it faces when it gets there. With 0, 0 that is the way that it came.
    pub facing: Vec2,
    /// Whether it comes after the tasks that the units have, up to 256. If not, it takes their place.
    pub is_queued: Flag,
    /// What is to be done.
    pub task: Task,
}

impl Command {
    fn get(&self) -> Result<rust::Command> {
        let mut command = rust::Command::new(self.task.get()?).with_queued(self.is_queued.get());
        command.facing = Some(self.facing.into()).filter(|&it| it != [0.0; 2]);
        command.formation = match self.formation.get()? {
            Formation::None => None,
            Formation::Line => Some(rust::Formation::Line),
            Formation::Column => Some(rust::Formation::Column),
            Formation::Wedge => Some(rust::Formation::Wedge),
            Formation::Box => Some(rust::Formation::Box),
        };
        Ok(command)
    }
}

/// At once, and in no formation. Its task is still to be set.
pub(crate) fn command_default() -> Result<Command> {
    Ok(Command::default())
}

/// Gives a task to any number of units. It gives the number by which [`EventKind::TaskEnded`] will name
/// this call. With no task left, a unit waits where it is.
pub(crate) fn order(horde: &mut Horde, units: &[UnitId], command: &Command) -> Result<u64> {
    Ok(horde.rust.order(&each(units)?, command.get()?)?.to_bits())
}

/// The same, with a formation of your own in the place of the command's: how far each unit is to the
/// right of the group's position, and ahead of it.
pub(crate) fn order_with_offsets(
    horde: &mut Horde,
    units: &[UnitId],
    command: &Command,
    offsets: &[Vec2],
) -> Result<u64> {
    let formation = rust::Formation::Offsets(offsets.iter().map(|&it| it.into()).collect());
    Ok(horde.rust.order(&each(units)?, command.get()?.with_formation(formation))?.to_bits())
}

/// Why a unit's task has ended.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum Ending {
    /// It has got there or, for a task with no end of its own, has gone on to the next in its queue.
    Done = 0,
    /// What it was to attack, follow or guard is gone.
    TargetGone = 1,
    /// There is no way. If it was sent to a position, it has got as near as it could.
    NoWay = 2,
    /// It has been told to do something else.
    Replaced = 3,
    /// It has died or been despawned.
    Died = 4,
}

mirror!(Ending of Ending: Done, TargetGone, NoWay, Replaced, Died);

/// The tasks that come after the one that a unit is on, in turn.
pub(crate) fn queued_tasks(horde: &Horde, unit: UnitId) -> Result<Vec<Task>> {
    Ok(living(horde, unit)?.queued_tasks().map(Task::of).collect())
}

/// Adds a unit that waits where it is. Those that nothing disturbs cost next to nothing.
pub(crate) fn spawn_waiting(
    horde: &mut Horde,
    profile: ProfileId,
    position: Vec2,
) -> Result<UnitId> {
    Ok(horde.rust.spawn_waiting(profile.get()?, position)?.into())
}

/// Draws the waiting units of every faction within `radius`. They attack-move there, and wait again.
pub(crate) fn make_noise(horde: &mut Horde, position: Vec2, radius: f32) -> Result {
    Ok(horde.rust.make_noise(position, radius)?)
}
