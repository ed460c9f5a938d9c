//! From entities to the horde: a component that comes adds something, and one that goes removes it.

use bevy_app::App;
use bevy_ecs::lifecycle::Discard;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use breachwork_agents::{Goal, Horde, HordeError, OutOfRange, Task};

use crate::components::{
    Building, HordeId, HordeLink, HordeQuarry, HordeStructure, HordeUnit, UnitState,
};
use crate::messages::{Refusal, refuse};
use crate::plane::GroundPlane;
use crate::world::{HordeWorld, id_of};

/// A component that stands for something in the horde.
pub(crate) trait Member: Component + Clone {
    /// `position` is that of the entity's `Transform`.
    fn join(self, horde: &mut Horde, position: Vec2) -> Result<HordeId, HordeError>;

    fn stands_for(id: HordeId) -> bool;
}

impl Member for HordeUnit {
    fn join(self, horde: &mut Horde, _: Vec2) -> Result<HordeId, HordeError> {
        if self.is_waiting && self.goal == Goal::AnyCore {
            return horde.spawn_waiting(self.profile, self.position).map(HordeId::Unit);
        }
        let unit = horde.spawn_with_goal(self.profile, self.position, self.goal)?;
        if self.is_waiting {
            horde.order(&[unit], Task::Wait)?;
        }
        Ok(HordeId::Unit(unit))
    }

    fn stands_for(id: HordeId) -> bool {
        matches!(id, HordeId::Unit(_))
    }
}

impl Member for HordeStructure {
    fn join(self, horde: &mut Horde, _: Vec2) -> Result<HordeId, HordeError> {
        match self.0 {
            Building::Structure(structure) => horde.add_structure(structure),
            Building::Core { cells, faction, health } => {
                // Checked first, so that a refusal leaves no core behind.
                OutOfRange::check("health", health, f32::MIN..=f32::INFINITY)?;
                let core = horde.add_core(cells, faction)?;
                horde.set_health(core, health).map(|()| core)
            }
        }
        .map(HordeId::Structure)
    }

    fn stands_for(id: HordeId) -> bool {
        matches!(id, HordeId::Structure(_))
    }
}

impl Member for HordeQuarry {
    fn join(self, horde: &mut Horde, position: Vec2) -> Result<HordeId, HordeError> {
        horde.add_quarry(position, self.radius, self.faction).map(HordeId::Quarry)
    }

    fn stands_for(id: HordeId) -> bool {
        matches!(id, HordeId::Quarry(_))
    }
}

impl Member for HordeLink {
    fn join(self, horde: &mut Horde, _: Vec2) -> Result<HordeId, HordeError> {
        horde.add_link(self.0).map(HordeId::Link)
    }

    fn stands_for(id: HordeId) -> bool {
        matches!(id, HordeId::Link(_))
    }
}

type Admit = fn(&mut World, Entity);

/// The entities that were spawned while there was no horde, in their order.
#[derive(Resource, Default)]
pub(crate) struct Waiting(Vec<(Entity, Admit)>);

pub(crate) fn observe<T: Member>(app: &mut App) {
    app.add_observer(|insert: On<Insert, T>, mut commands: Commands| {
        let entity = insert.entity;
        commands.queue(move |world: &mut World| {
            admit_waiting(world);
            admit::<T>(world, entity);
        });
    });
    app.add_observer(withdraw::<T>);
}

pub(crate) fn admit_waiting(world: &mut World) {
    if !world.resource::<Waiting>().0.is_empty() && world.contains_resource::<HordeWorld>() {
        for (entity, admit) in std::mem::take(&mut world.resource_mut::<Waiting>().0) {
            admit(world, entity);
        }
    }
}

fn admit<T: Member>(world: &mut World, entity: Entity) {
    let Some(member) = world.get::<T>(entity) else { return };
    let joined = match id_of(world, entity) {
        // The plugin has spawned it for something that the horde had already.
        Some(id) if T::stands_for(id) => return,
        Some(_) => Err(Refusal::TwoParts),
        None => {
            let translation = world.get::<Transform>(entity).map(|it| it.translation);
            let position = world.resource::<GroundPlane>().flatten(translation.unwrap_or_default());
            let member = member.clone();
            let Some(mut horde) = world.get_resource_mut::<HordeWorld>() else {
                return world.resource_mut::<Waiting>().0.push((entity, admit::<T>));
            };
            member.join(&mut horde.horde, position).map_err(Refusal::Horde)
        }
    };
    match joined {
        Ok(id) => bind(world, entity, id, ()),
        Err(reason) => {
            refuse(world, entity, reason);
            world.entity_mut(entity).remove::<T>();
        }
    }
}

/// Puts an entity on the roll and in its place. Observers of `more` find it so.
pub(crate) fn bind(world: &mut World, entity: Entity, id: HordeId, more: impl Bundle) {
    let plane = *world.resource::<GroundPlane>();
    let mut horde = world.resource_mut::<HordeWorld>();
    horde.roll.insert(id, entity);
    let state = id.unit().and_then(|id| Some(UnitState::of(id, horde.unit(id)?)));
    let position = state.map(|it| it.position()).or_else(|| middle(&horde, id));
    let mut entity = world.entity_mut(entity);
    if let Some((position, mut transform)) = position.zip(entity.get_mut::<Transform>()) {
        transform.translation = plane.place(transform.translation, position);
    }
    match state {
        Some(state) => entity.insert((id, state, more)),
        None => entity.insert((id, more)),
    };
}

fn middle(horde: &Horde, id: HordeId) -> Option<Vec2> {
    let bounds = horde.planner().structure(id.structure()?)?.bounds;
    let point = Vec2::from(bounds.min.centre()).midpoint(bounds.max.centre().into());
    Some(horde.grid().to_world(point).into())
}

fn withdraw<T: Member>(
    discard: On<Discard, T>,
    ids: Query<&HordeId>,
    horde: Option<ResMut<HordeWorld>>,
    mut commands: Commands,
) {
    let entity = discard.entity;
    let Some(&id) = ids.get(entity).ok().filter(|&&id| T::stands_for(id)) else { return };
    commands.entity(entity).try_remove::<(HordeId, UnitState)>();
    let Some(mut horde) = horde.filter(|it| it.roll.get(id) == Some(entity)) else { return };
    horde.roll.remove(id);
    // These fail only if it has gone already.
    let _ = match id {
        HordeId::Unit(id) => horde.horde.despawn(id),
        HordeId::Structure(id) => horde.horde.remove_structure(id).map(drop),
        HordeId::Quarry(id) => horde.horde.remove_quarry(id),
        HordeId::Link(id) => horde.horde.remove_link(id).map(drop),
    };
}
