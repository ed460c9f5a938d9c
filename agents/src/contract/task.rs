//! What a player tells units to do. The brain turns a task into [orders](super::order::Order).

use std::fmt;

use super::ids::UnitId;
use super::order::Target;

/// Something for a unit or a group to do. Positions are in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Task {
    /// Go there. It fights nothing, and breaks nothing.
    Move([f32; 2]),
    /// Go there, fighting what it meets, and breaking through where that is quicker than going round.
    AttackMove([f32; 2]),
    /// Attack-move there and back again, until it has another task.
    Patrol([f32; 2]),
    /// Strike this until it is gone, breaking in where that is quicker. It fights nothing else.
    Attack(Target),
    /// Keep near this unit, and fight nothing.
    Follow(UnitId),
    /// Keep near this unit, and fight what comes in sight.
    #[doc(alias = "escort")]
    Guard(UnitId),
    /// Attack-move there, and come back there after each fight.
    GuardPlace([f32; 2]),
    /// Stand fast, and strike what is in reach. No other body pushes it or squeezes past it.
    #[doc(alias = "hold position")]
    Hold,
    /// Wait here, defend itself, and go to any noise that it hears.
    #[doc(alias("sleep", "stop"))]
    Wait,
    /// The same, strolling about within this distance of here.
    Wander(f32),
    /// Go back to what it did before its first task.
    Release,
}

impl Task {
    /// The position that it sends a unit to, if it names one.
    pub fn destination(self) -> Option<[f32; 2]> {
        match self {
            Self::Move(to) | Self::AttackMove(to) | Self::Patrol(to) | Self::GuardPlace(to) => {
                Some(to)
            }
            _ => None,
        }
    }

    /// What it has a unit attack, follow or guard, if it names something.
    pub fn subject(self) -> Option<Target> {
        match self {
            Self::Attack(target) => Some(target),
            Self::Follow(unit) | Self::Guard(unit) => Some(unit.into()),
            _ => None,
        }
    }

    /// Whether it weighs breaking through, and so needs the planner's fields.
    pub(crate) fn breaks(self) -> bool {
        matches!(
            self,
            Self::AttackMove(_) | Self::Patrol(_) | Self::GuardPlace(_) | Self::Attack(_)
        )
    }

    /// Whether a unit on it picks fights of its own.
    #[inline]
    pub(crate) fn fights(self) -> bool {
        !matches!(self, Self::Move(_) | Self::Attack(_) | Self::Follow(_))
    }
}

/// It prints as what follows "it was told to".
impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Move([x, y]) => write!(f, "move to [{x:.1}, {y:.1}]"),
            Self::AttackMove([x, y]) => write!(f, "attack-move to [{x:.1}, {y:.1}]"),
            Self::Patrol([x, y]) => write!(f, "patrol to [{x:.1}, {y:.1}] and back"),
            Self::GuardPlace([x, y]) => write!(f, "guard [{x:.1}, {y:.1}]"),
            Self::Attack(Target::Structure(_)) => f.write_str("attack a structure"),
            Self::Attack(Target::Quarry(_)) => f.write_str("attack a quarry"),
            Self::Attack(Target::Unit(_)) => f.write_str("attack a unit"),
            Self::Follow(_) => f.write_str("follow a unit"),
            Self::Guard(_) => f.write_str("guard a unit"),
            Self::Hold => f.write_str("hold"),
            Self::Wait => f.write_str("wait"),
            Self::Wander(distance) => write!(f, "wander within {distance} of its place"),
            Self::Release => f.write_str("go back to what it did before"),
        }
    }
}

/// The shape that a group marches in. All but `Offsets` put melee units before those with range.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Formation {
    /// Abreast, with up to 40 in a rank.
    Line,
    /// About four times as deep as it is wide.
    Column,
    /// One in front, and one more in each rank.
    Wedge,
    /// As wide as it is deep.
    Box,
    /// For each unit in turn, how far it is to the right of the group's position and ahead of it, in
    /// world units. The last unit takes the place of one that dies.
    Offsets(Vec<[f32; 2]>),
}

/// A task, and how it is to be carried out.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Command {
    /// What is to be done.
    pub task: Task,
    /// The shape that the group keeps, at the pace of its slowest. With none, each goes at its own speed.
    pub formation: Option<Formation>,
    /// The direction that the group faces when it gets there. With none, the way that it came.
    pub facing: Option<[f32; 2]>,
    /// Whether it comes after the tasks that the units have. If not, it takes their place.
    pub is_queued: bool,
}

impl Command {
    /// The task, at once and in no formation.
    pub fn new(task: Task) -> Self {
        Self { task, formation: None, facing: None, is_queued: false }
    }

    /// Sets [`formation`](Self::formation).
    #[must_use]
    pub fn with_formation(self, formation: Formation) -> Self {
        Self { formation: Some(formation), ..self }
    }

    /// Sets [`facing`](Self::facing).
    #[must_use]
    pub fn with_facing(self, direction: impl Into<[f32; 2]>) -> Self {
        Self { facing: Some(direction.into()), ..self }
    }

    /// Sets [`is_queued`](Self::is_queued).
    #[must_use]
    #[doc(alias = "waypoint")]
    pub fn with_queued(self, is_queued: bool) -> Self {
        Self { is_queued, ..self }
    }
}

impl From<Task> for Command {
    fn from(task: Task) -> Self {
        Self::new(task)
    }
}

/// Names one call of [`Horde::order`](crate::Horde::order). It never comes to name another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CommandId(pub(crate) u64);

impl CommandId {
    /// A number that no other command of this horde ever has.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The id that [`Self::to_bits`] gave this for.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// Why a unit's task has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Ending {
    /// It has got there or, for a task with no end of its own, has gone on to the next in its queue.
    Done,
    /// What it was to attack, follow or guard has fallen, died or been removed.
    TargetGone,
    /// There is no way. If it was sent to a position, it has got as near as it could.
    NoWay,
    /// It has been told to do something else.
    Replaced,
    /// It has died or been despawned.
    Died,
}
