//! What the horde tells the game, with entities in place of ids.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use breachwork_agents::{
    Aid, Cell, CommandId, Ending, Event, HordeError, Order, Recovery, Strike, Target, Task,
};

use crate::components::HordeId;
use crate::world::HordeWorld;

/// A blow. Apply it with [`HordeCommands::damage`](crate::HordeCommands::damage), after the game's own
/// rules, unless [`HordePlugin::with_damage`](crate::HordePlugin::with_damage) has.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Struck {
    /// Who struck.
    pub unit: Entity,
    /// What was struck: a unit, a structure or a quarry.
    pub target: Entity,
    /// Where the blow landed.
    pub cell: Cell,
    /// What the unit's profile says that it is worth.
    pub damage: f32,
}

impl Struck {
    pub(crate) fn of(strike: &Strike, horde: &HordeWorld) -> Option<Self> {
        let (unit, target) = (horde.entity(strike.unit())?, horde.entity(strike.target())?);
        Some(Self { unit, target, cell: strike.cell(), damage: strike.damage() })
    }
}

/// Health that a support unit offers a friend. It is applied as a [`Struck`] is, as damage of less than 0.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Aided {
    /// Who gave it.
    pub unit: Entity,
    /// Who it is for.
    pub target: Entity,
    /// It may be more than the friend lacks.
    pub health: f32,
}

impl Aided {
    pub(crate) fn of(aid: &Aid, horde: &HordeWorld) -> Option<Self> {
        let (unit, target) = (horde.entity(aid.unit())?, horde.entity(aid.target())?);
        Some(Self { unit, target, health: aid.health() })
    }
}

/// Something that a game may want to show or answer. [`Event`] says exactly when each happens. A death or a
/// fall is [`Gone`], and nothing is said of a unit whose entity the game has despawned.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of `Event`")]
pub enum HordeEvent {
    /// A unit has a new order.
    #[non_exhaustive]
    OrderChanged { unit: Entity, order: Order },
    /// A structure other than a core has been set upon for the first time.
    #[non_exhaustive]
    BreachBegun { unit: Entity, structure: Entity },
    /// A unit has set upon its goal or, with no target, has come to the end of a move.
    #[non_exhaustive]
    Arrived { unit: Entity, target: Option<Entity> },
    /// A unit is stuck, and is trying something about it.
    #[non_exhaustive]
    Stuck { unit: Entity, position: Vec2, recovery: Recovery },
    /// A unit has not got by another for three seconds.
    #[non_exhaustive]
    Blocked { unit: Entity, by: Entity },
    /// A unit has gone onto a link.
    #[non_exhaustive]
    LinkEntered { unit: Entity, link: Entity },
    /// A unit has come off a link. There is no entity if the link was removed meanwhile.
    #[non_exhaustive]
    LinkLeft { unit: Entity, link: Option<Entity> },
    /// A unit has found no way to its goal, destination or target.
    #[non_exhaustive]
    Unreachable { unit: Entity, target: Option<Entity> },
    /// One of a unit's tasks has ended.
    #[non_exhaustive]
    TaskEnded { unit: Entity, command: CommandId, task: Task, ending: Ending },
    /// A unit that saw no enemy sees one. This and those below need `Config::combat_events`.
    #[non_exhaustive]
    EnemySighted { unit: Entity, enemy: Entity },
    /// A unit that saw enemies sees none. There is no entity if the last of them has gone.
    #[non_exhaustive]
    EnemyLost { unit: Entity, enemy: Option<Entity> },
    /// A unit has begun a blow, which lands in `seconds`.
    #[non_exhaustive]
    BlowBegun { unit: Entity, target: Entity, seconds: f32 },
}

impl HordeEvent {
    pub(crate) fn of(event: &Event, horde: &HordeWorld) -> Option<Self> {
        let maybe = |target: Option<Target>| horde.entity(target?);
        let of_link = |id| horde.entity_of(HordeId::Link(id));
        Some(match *event {
            Event::OrderChanged { unit, order, .. } => {
                Self::OrderChanged { unit: horde.entity(unit)?, order }
            }
            Event::BreachBegun { unit, structure, .. } => {
                Self::BreachBegun { unit: horde.entity(unit)?, structure: horde.entity(structure)? }
            }
            Event::Arrived { unit, target, .. } => {
                Self::Arrived { unit: horde.entity(unit)?, target: maybe(target) }
            }
            Event::Stuck { unit, position, recovery, .. } => {
                Self::Stuck { unit: horde.entity(unit)?, position: position.into(), recovery }
            }
            Event::Blocked { unit, by, .. } => {
                Self::Blocked { unit: horde.entity(unit)?, by: horde.entity(by)? }
            }
            Event::LinkEntered { unit, link, .. } => {
                Self::LinkEntered { unit: horde.entity(unit)?, link: of_link(link)? }
            }
            Event::LinkLeft { unit, link, .. } => {
                Self::LinkLeft { unit: horde.entity(unit)?, link: of_link(link) }
            }
            Event::Unreachable { unit, target, .. } => {
                Self::Unreachable { unit: horde.entity(unit)?, target: maybe(target) }
            }
            Event::TaskEnded { unit, command, task, ending, .. } => {
                Self::TaskEnded { unit: horde.entity(unit)?, command, task, ending }
            }
            Event::EnemySighted { unit, enemy, .. } => {
                Self::EnemySighted { unit: horde.entity(unit)?, enemy: horde.entity(enemy)? }
            }
            Event::EnemyLost { unit, enemy, .. } => {
                Self::EnemyLost { unit: horde.entity(unit)?, enemy: horde.entity(enemy) }
            }
            Event::BlowBegun { unit, target, seconds, .. } => Self::BlowBegun {
                unit: horde.entity(unit)?,
                target: horde.entity(target)?,
                seconds,
            },
            _ => return None,
        })
    }
}

/// The horde no longer has what an entity stood for: its health ran out, or a call removed it.
///
/// It is a message, and is also triggered on the entity, whose components an observer can still read.
/// An entity that the game despawns itself gives neither.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gone {
    /// The entity.
    pub entity: Entity,
    /// What it was.
    pub id: HordeId,
}

/// A component or a command was refused, and changed nothing. It is logged as a warning too.
/// A refused component is removed from its entity.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// The entity that it was for.
    pub entity: Entity,
    /// Why.
    pub reason: Refusal,
}

/// Why something was [`Refused`].
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The horde refused it.
    #[error(transparent)]
    Horde(#[from] HordeError),
    /// The command is for units.
    #[error("{0} is not a unit of the horde")]
    NotAUnit(Entity),
    /// The command needs something that can be struck.
    #[error("{0} is not a unit, a structure or a quarry of the horde")]
    NotATarget(Entity),
    /// The command needs something to march on.
    #[error("{0} is not a core or a quarry of the horde")]
    NotAGoal(Entity),
    /// The entity stands for something of another sort already.
    #[error("an entity can be only one of a unit, a structure, a quarry and a link")]
    TwoParts,
}

impl Refused {
    pub(crate) fn logged(entity: Entity, reason: Refusal) -> Self {
        log::warn!("the horde refused {entity}: {reason}");
        Self { entity, reason }
    }
}

pub(crate) fn refuse(world: &mut World, entity: Entity, reason: Refusal) {
    world.write_message(Refused::logged(entity, reason));
}
