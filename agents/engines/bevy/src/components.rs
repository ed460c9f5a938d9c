//! What makes an entity a part of the horde.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use breachwork_agents::{
    Cell, Faction, Goal, Link, LinkId, ProfileId, QuarryId, Structure, StructureId, Target, Unit,
    UnitId,
};

/// Spawns a unit. Despawning the entity, or removing this, takes the unit away.
///
/// It keeps what the unit began as. [`UnitState`] says how it is now.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(immutable)]
#[require(Transform)]
#[non_exhaustive]
pub struct HordeUnit {
    /// Its kind, from `HordeWorld::add_profile`.
    pub profile: ProfileId,
    /// Where it starts. A place in a wall becomes the nearest open ground.
    pub position: Vec2,
    /// What it goes for.
    pub goal: Goal,
    /// Whether it begins by waiting, until a noise, an enemy or an order moves it.
    pub is_waiting: bool,
}

impl HordeUnit {
    /// A unit that goes for any core.
    pub fn new(profile: ProfileId, position: impl Into<Vec2>) -> Self {
        Self { profile, position: position.into(), goal: Goal::AnyCore, is_waiting: false }
    }

    /// A unit that waits where it is, as after [`Task::Wait`](breachwork_agents::Task::Wait).
    pub fn waiting(profile: ProfileId, position: impl Into<Vec2>) -> Self {
        Self { is_waiting: true, ..Self::new(profile, position) }
    }

    /// Gives it another goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }
}

/// A unit after the last fixed step. The plugin adds it and writes it, and `HordeWorld::unit` has the rest.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(clone_behavior = Ignore)]
pub struct UnitState {
    id: UnitId,
    position: Vec2,
    velocity: Vec2,
    facing: Vec2,
}

impl UnitState {
    #[inline]
    pub(crate) fn of(id: UnitId, unit: Unit) -> Self {
        let [position, velocity, facing] =
            [unit.position(), unit.velocity(), unit.facing()].map(Vec2::from);
        Self { id, position, velocity, facing }
    }

    /// Its id, for the calls of [`HordeWorld`](crate::HordeWorld).
    #[inline]
    pub fn id(&self) -> UnitId {
        self.id
    }

    /// Its centre. Its `Transform` is up to one step behind this.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// How it moved or, if the game's physics moves the bodies, how it wants to move.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// A unit vector for animation: the way that it means to walk, or toward what it strikes.
    #[inline]
    pub fn facing(&self) -> Vec2 {
        self.facing
    }
}

/// Builds a structure or a core, and moves the entity to its middle. Despawning the entity, or removing
/// this, takes it away.
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Transform)]
pub struct HordeStructure(pub(crate) Building);

#[derive(Clone, Debug)]
pub(crate) enum Building {
    Structure(Structure),
    Core { cells: Vec<Cell>, faction: Faction, health: f32 },
}

impl HordeStructure {
    /// A wall, door, tower or other building.
    pub fn new(structure: Structure) -> Self {
        Self(Building::Structure(structure))
    }

    /// A core, which the faction's enemies make for.
    pub fn core(
        cells: impl IntoIterator<Item = impl Into<Cell>>,
        faction: Faction,
        health: f32,
    ) -> Self {
        Self(Building::Core { cells: cells.into_iter().map(Into::into).collect(), faction, health })
    }

    /// Whether it is a core.
    pub fn is_core(&self) -> bool {
        matches!(self.0, Building::Core { .. })
    }
}

/// Makes the entity a target that the game moves, such as the player. The horde reads its `Transform`
/// before each step, so spawn the two together, and give the entity no parent that moves.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(immutable)]
#[require(Transform)]
#[non_exhaustive]
pub struct HordeQuarry {
    /// Of its body, which is a disc.
    pub radius: f32,
    /// Its side.
    pub faction: Faction,
}

impl HordeQuarry {
    /// A quarry of this size and side.
    pub fn new(radius: f32, faction: Faction) -> Self {
        Self { radius, faction }
    }
}

/// Adds a ladder, stair, jump, drop, tunnel or portal, for as long as the entity has this.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(immutable)]
pub struct HordeLink(pub Link);

/// What an entity is in the horde. The plugin adds it once the horde has taken the entity in.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[component(immutable, clone_behavior = Ignore)]
#[non_exhaustive]
pub enum HordeId {
    /// A unit.
    Unit(UnitId),
    /// A structure or a core.
    Structure(StructureId),
    /// A quarry.
    Quarry(QuarryId),
    /// A link.
    Link(LinkId),
}

impl HordeId {
    /// It as something to strike, unless it is a link.
    pub fn target(self) -> Option<Target> {
        match self {
            Self::Unit(id) => Some(id.into()),
            Self::Structure(id) => Some(id.into()),
            Self::Quarry(id) => Some(id.into()),
            Self::Link(_) => None,
        }
    }

    /// Its id, if it is a unit.
    pub fn unit(self) -> Option<UnitId> {
        if let Self::Unit(id) = self { Some(id) } else { None }
    }

    /// Its id, if it is a structure or a core.
    pub fn structure(self) -> Option<StructureId> {
        if let Self::Structure(id) = self { Some(id) } else { None }
    }

    #[inline]
    pub(crate) fn of(target: Target) -> Option<Self> {
        match target {
            Target::Unit(id) => Some(Self::Unit(id)),
            Target::Structure(id) => Some(Self::Structure(id)),
            Target::Quarry(id) => Some(Self::Quarry(id)),
            _ => None,
        }
    }
}
