//! What has happened in a step.

use breachwork_agents as rust;

use crate::api::army::orders::Order;
use crate::api::army::tasks::{Ending, Task};
use crate::api::vocabulary::{Bounds, LinkId, ProfileId, Target, UnitId, Vec2, mirror};
use crate::api::world::horde::Horde;
use crate::boundary::{Code, Named, Result};

/// What a stuck unit tries, in the order in which it tries them.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum Recovery {
    /// It is not stuck.
    None = 0,
    /// Going back to the middle of its way.
    CentreLane = 1,
    /// Stepping aside.
    Sidestep = 2,
    /// Asking for its way afresh.
    Repath = 3,
    /// Having routes and fields avoid the spot.
    AvoidSpot = 4,
    /// Taking a route that keeps off all rough ground and doors.
    EasyGround = 5,
    /// It has tried everything, and will start over unless the game moves it.
    GiveUp = 6,
}

mirror!(Recovery of Recovery: CentreLane, Sidestep, Repath, AvoidSpot, EasyGround, GiveUp);

/// What has happened. The kinds from [`EventKind::Died`] on need the `combat_events` of the [`Config`].
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum EventKind {
    /// Nothing.
    None = 0,
    /// It has a new order.
    OrderChanged = 1,
    /// It is the first to set upon the target, a structure other than a core.
    BreachBegun = 2,
    /// It has set upon the target, a core or its quarry, for the first time. With no target, it has
    /// come to the end of a move.
    Arrived = 3,
    /// It is stuck at the position, and tries the recovery.
    Stuck = 4,
    /// It has not got by the target, another unit, for three seconds.
    Blocked = 5,
    /// It has gone onto the link.
    LinkEntered = 6,
    /// It has come off the link.
    LinkLeft = 7,
    /// It has found no way to its goal or destination, or to the target.
    Unreachable = 8,
    /// A task of its has come to the ending, whether it had begun or was still in the queue.
    TaskEnded = 9,
    /// It has run out of health at the position, and is off the map. Its id is stale.
    Died = 10,
    /// The target, a structure or a core, has run out of health and is off the map. There is no unit.
    Fell = 11,
    /// It saw no enemy, and now sees the target.
    EnemySighted = 12,
    /// It saw enemies, the target last, and now sees none.
    EnemyLost = 13,
    /// It has begun a blow at the target. One with no attack interval says so once for each target.
    BlowBegun = 14,
}

mirror!(EventKind of Event:
    OrderChanged, BreachBegun, Arrived, Stuck, Blocked, LinkEntered, LinkLeft, Unreachable,
    TaskEnded, Died, Fell, EnemySighted, EnemyLost, BlowBegun);

/// Something that a game may want to show or answer. The fields that its kind does not use are 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Event {
    pub size: u32,
    /// What has happened.
    pub kind: Code<EventKind>,
    /// To whom.
    pub unit: UnitId,
    /// The other party.
    pub target: Target,
    /// The link that it entered or left.
    pub link: LinkId,
    /// Where it is stuck, or died.
    pub position: Vec2,
    /// What it tries, being stuck.
    pub recovery: Code<Recovery>,
    /// How long it is until the blow lands, if nothing interrupts it.
    pub seconds: f32,
    /// Its new order.
    pub order: Order,
    /// The task that has ended.
    pub task: Task,
    /// What [`order`] gave for that task.
    pub command: u64,
    /// Why it has ended.
    pub ending: Code<Ending>,
    /// The cells that what fell stood within.
    pub bounds: Bounds,
    /// The kind of the unit that died.
    pub profile: ProfileId,
    /// From [`EventKind::TaskEnded`] on, the tag of the unit or of what fell.
    pub tag: u64,
}

impl From<&rust::Event> for Event {
    fn from(&event: &rust::Event) -> Self {
        use rust::Event::*;
        let bare = Self { kind: EventKind::of(event), ..Self::default() };
        let of = |unit: rust::UnitId, target: Option<rust::Target>| Self {
            unit: unit.into(),
            target: Named::or_none(target),
            ..bare
        };
        match event {
            OrderChanged { unit, order, .. } => Self { order: order.into(), ..of(unit, None) },
            BreachBegun { unit, structure, .. } => of(unit, Some(structure.into())),
            Arrived { unit, target, .. } | Unreachable { unit, target, .. } => of(unit, target),
            Stuck { unit, position, recovery, .. } => Self {
                position: position.into(),
                recovery: Recovery::of(recovery),
                ..of(unit, None)
            },
            Blocked { unit, by, .. } => of(unit, Some(by.into())),
            LinkEntered { unit, link, .. } | LinkLeft { unit, link, .. } => {
                Self { link: link.into(), ..of(unit, None) }
            }
            TaskEnded { unit, tag, command, task, ending, .. } => Self {
                tag,
                command: command.to_bits(),
                task: Task::of(task),
                ending: Ending::of(ending),
                ..of(unit, None)
            },
            Died { unit, tag, profile, position, .. } => {
                Self { tag, profile: profile.into(), position: position.into(), ..of(unit, None) }
            }
            Fell { structure, tag, bounds, .. } => Self {
                tag,
                target: rust::Target::from(structure).into(),
                bounds: bounds.into(),
                ..bare
            },
            EnemySighted { unit, tag, enemy, .. } | EnemyLost { unit, tag, enemy, .. } => {
                Self { tag, ..of(unit, Some(enemy)) }
            }
            BlowBegun { unit, tag, target, seconds, .. } => {
                Self { tag, seconds, ..of(unit, Some(target)) }
            }
            _ => bare,
        }
    }
}

/// What happened in the last step.
pub(crate) fn events(horde: &Horde) -> Result<impl ExactSizeIterator<Item = Event>> {
    Ok(horde.report.events().iter().map(Event::from))
}
