//! The step, and what comes out of it.

use breachwork_agents as rust;

use super::horde::Horde;
use super::orders::Order;
use super::vocabulary::{Cell, LinkId, Target, UnitId, Vec2, mirror};
use crate::boundary::{Code, Failure, Named, Result};

/// Lets `seconds` pass, and replaces the strikes and the events. With 0 nothing happens.
pub(crate) fn step(horde: &mut Horde, seconds: f32) -> Result {
    Ok(horde.rust.step(seconds, &mut horde.report)?)
}

/// The seconds that have been stepped through.
pub(crate) fn time(horde: &Horde) -> Result<f64> {
    Ok(horde.rust.time())
}

/// A blow. The horde deals no damage itself.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Strike {
    pub size: u32,
    /// What the profile says that it is worth.
    pub damage: f32,
    /// Where it landed.
    pub cell: Cell,
    /// Who struck.
    pub unit: UnitId,
    /// What was struck.
    pub target: Target,
}

/// The blows that landed in the last step.
pub(crate) fn strikes(horde: &Horde) -> Result<impl ExactSizeIterator<Item = Strike>> {
    Ok(horde.report.strikes().iter().map(|it| Strike {
        size: 0,
        damage: it.damage(),
        cell: it.cell().into(),
        unit: it.unit().into(),
        target: it.target().into(),
    }))
}

/// Takes each blow's damage off its target's health, in order. Change the damage first, for armour or
/// any rule of your own.
pub(crate) fn apply_strikes(horde: &mut Horde, strikes: &[Strike]) -> Result {
    let check = |strike: &Strike| -> Result {
        rust::OutOfRange::check("damage", strike.damage, f32::MIN..=f32::MAX)
            .map_err(rust::HordeError::from)?;
        Ok(horde.rust.health(strike.target.get()?).map(drop)?)
    };
    for (n, strike) in strikes.iter().enumerate() {
        check(strike).map_err(|it: Failure| it.at(n))?;
    }
    for strike in strikes {
        let target = strike.target.get()?;
        horde.rust.set_health(target, horde.rust.health(target)? - strike.damage)?;
    }
    Ok(())
}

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

/// What has happened to a unit.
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
}

mirror!(EventKind of Event:
    OrderChanged, BreachBegun, Arrived, Stuck, Blocked, LinkEntered, LinkLeft, Unreachable);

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
    /// Where it is stuck.
    pub position: Vec2,
    /// What it tries about that.
    pub recovery: Code<Recovery>,
    /// Its new order.
    pub order: Order,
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
            _ => bare,
        }
    }
}

/// What happened in the last step.
pub(crate) fn events(horde: &Horde) -> Result<impl ExactSizeIterator<Item = Event>> {
    Ok(horde.report.events().iter().map(Event::from))
}
