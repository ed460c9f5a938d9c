//! Reading units. The lists have one order, which changes from step to step.

use breachwork_agents as rust;

use super::orders::Order;
use super::targeting::Stance;
use super::tasks::Task;
use crate::api::vocabulary::{Cell, Goal, LinkId, ProfileId, Target, UnitId, Vec2, mirror};
use crate::api::world::horde::Horde;
use crate::boundary::{Code, Flag, Named, Result};

/// What a game needs to draw a unit.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Unit {
    pub size: u32,
    /// The health that was last set.
    pub health: f32,
    /// Its id.
    pub id: UnitId,
    /// Its kind.
    pub profile: ProfileId,
    /// Its centre.
    pub position: Vec2,
    /// How it moved in the last step or, if the game moves the bodies, how it wants to move now.
    pub velocity: Vec2,
    /// A unit vector: the way that it means to walk, or toward what it strikes.
    pub facing: Vec2,
    /// The share of its speed that the crowd ahead allows it.
    pub pace: f32,
    /// Whether it spent the last step striking.
    pub is_striking: Flag,
    /// The cell that it then struck.
    pub striking: Cell,
    /// The game's own number.
    pub tag: u64,
}

impl From<rust::Unit<'_>> for Unit {
    #[inline]
    fn from(it: rust::Unit) -> Self {
        let striking = it.striking();
        Self {
            size: 0,
            health: it.health(),
            id: it.id().into(),
            profile: it.profile().into(),
            position: it.position().into(),
            velocity: it.velocity().into(),
            facing: it.facing().into(),
            pace: it.pace(),
            is_striking: striking.is_some().into(),
            striking: striking.map(Cell::from).unwrap_or_default(),
            tag: it.tag(),
        }
    }
}

pub(in crate::api) fn living(horde: &Horde, unit: UnitId) -> Result<rust::Unit<'_>> {
    Ok(horde.rust.unit(unit.get()?).ok_or(rust::HordeError::StaleUnit)?)
}

/// How many units there are.
pub(crate) fn unit_count(horde: &Horde) -> Result<u32> {
    Ok(horde.rust.units().len() as u32)
}

/// Every unit.
pub(crate) fn units(horde: &Horde) -> Result<impl ExactSizeIterator<Item = Unit>> {
    Ok(horde.rust.units().map(Unit::from))
}

/// The id of every unit.
pub(crate) fn unit_ids(horde: &Horde) -> Result<impl ExactSizeIterator<Item = UnitId>> {
    Ok(horde.rust.units().map(|it| it.id().into()))
}

/// The position of every unit, in the order of [`unit_ids`].
pub(crate) fn positions(horde: &Horde) -> Result<impl ExactSizeIterator<Item = Vec2>> {
    Ok(horde.rust.units().map(|it| it.position().into()))
}

/// The velocity of every unit, in the order of [`unit_ids`].
pub(crate) fn velocities(horde: &Horde) -> Result<impl ExactSizeIterator<Item = Vec2>> {
    Ok(horde.rust.units().map(|it| it.velocity().into()))
}

/// One unit.
pub(crate) fn unit(horde: &Horde, unit: UnitId) -> Result<Unit> {
    living(horde, unit).map(Unit::from)
}

/// What came of a unit's order in the last step.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum Feedback {
    /// Nothing of note.
    None = 0,
    /// It has walked as far as it was told to, or as far as the plan is clear.
    Arrived = 1,
    /// The crowd holds it up, beside a wall.
    HeldUp = 2,
    /// Its target has fallen, died or been removed.
    TargetGone = 3,
    /// There is no route to its target or destination, or none within its leash.
    UnreachableTarget = 4,
    /// Its plan no longer leads anywhere from here.
    StrategicPlanInvalid = 5,
}

mirror!(Feedback of Feedback: Arrived, HeldUp, TargetGone, UnreachableTarget, StrategicPlanInvalid);

/// Where a unit's order came from.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum Motive {
    /// Its plan calls for it, or it has none.
    Plan = 0,
    /// The game gave it.
    Commanded = 1,
    /// An enemy is in sight, or has just slipped out of sight.
    Enemy = 2,
    /// It is hitting back at what hurt it.
    HittingBack = 3,
    /// The crowd holds it up beside a structure.
    IdleHands = 4,
    /// Its task calls for it.
    Task = 5,
    /// It has heard a noise, or a friend's alarm.
    Noise = 6,
    /// It has no task, and keeps its place.
    Waiting = 7,
    /// A friend is hurt.
    Aid = 8,
}

mirror!(Motive of Motive: Plan, Commanded, Enemy, HittingBack, IdleHands, Task, Noise, Waiting, Aid);

/// What a unit is doing, and what it knows.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Mind {
    pub size: u32,
    /// Where its order came from.
    pub motive: Code<Motive>,
    /// What it is doing.
    pub order: Order,
    /// What came of that in the last step.
    pub feedback: Code<Feedback>,
    /// Whether the game gives its orders, by [`command`].
    pub is_commanded: Flag,
    /// Whether it has set its order aside to let a friend by.
    pub is_making_way: Flag,
    /// Whether it has lost sight of an enemy.
    pub has_last_seen: Flag,
    /// Where it last saw that enemy.
    pub last_seen: Vec2,
    /// For a commanded unit with an enemy in sight, how many of its faction it saw, itself included.
    pub friends_seen: u32,
    /// And how many enemies.
    pub enemies_seen: u32,
    /// The enemy that its own brain would attack, or 0.
    pub sighted: Target,
    /// What its plans lead to.
    pub goal: Goal,
    /// How readily it starts a fight.
    pub stance: Code<Stance>,
    /// Whether it waits or wanders, with no task.
    pub is_waiting: Flag,
    /// Whether its task names a position.
    pub has_place: Flag,
    /// What it then makes for or stays at: its slot in a formation, its place at the end, or its post.
    pub place: Vec2,
    /// The task that it is on. On its way to a noise, that is an attack-move.
    pub task: Task,
}

/// What a unit is doing, and what it knows.
pub(crate) fn mind(horde: &Horde, unit: UnitId) -> Result<Mind> {
    let it = living(horde, unit)?;
    let [friends_seen, enemies_seen] = it.odds();
    Ok(Mind {
        size: 0,
        motive: Motive::of(it.motive()),
        order: it.order().into(),
        feedback: Feedback::of(it.feedback()),
        is_commanded: it.is_commanded().into(),
        is_making_way: it.is_making_way().into(),
        has_last_seen: it.last_seen().is_some().into(),
        last_seen: it.last_seen().unwrap_or_default().into(),
        friends_seen,
        enemies_seen,
        sighted: Named::or_none(it.sighted()),
        goal: it.goal().into(),
        stance: Stance::of(it.stance()),
        is_waiting: it.is_waiting().into(),
        has_place: it.place().is_some().into(),
        place: it.place().unwrap_or_default().into(),
        task: Task::of(it.task()),
    })
}

/// A unit's way over a link, for animating it or carrying it over.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Passage {
    pub size: u32,
    /// The share of the link's seconds that has passed.
    pub progress: f32,
    /// Where it entered.
    pub from: Vec2,
    /// The far end.
    pub to: Vec2,
    /// Who.
    pub unit: UnitId,
    /// Which link.
    pub link: LinkId,
}

/// The way of every unit that is on a link.
pub(crate) fn passages(horde: &Horde) -> Result<Vec<Passage>> {
    let passage = |unit: rust::Unit| {
        unit.passage().map(|it| Passage {
            size: 0,
            progress: it.progress,
            from: it.from.into(),
            to: it.to.into(),
            unit: unit.id().into(),
            link: it.link.into(),
        })
    };
    Ok(horde.rust.units().filter_map(passage).collect())
}
