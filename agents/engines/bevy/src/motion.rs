//! Positions, to the horde and back.

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use breachwork_agents::Movement;

use crate::components::{HordeId, HordeQuarry, UnitState};
use crate::messages::Refused;
use crate::plane::GroundPlane;
use crate::world::HordeWorld;

type Moved<T> = (With<T>, Changed<Transform>);

/// Tells the horde where the game has moved its quarries and, with its own physics, its units.
pub(crate) fn tell(
    plane: Res<GroundPlane>,
    mut world: ResMut<HordeWorld>,
    quarries: Query<(Entity, &HordeId, &Transform), Moved<HordeQuarry>>,
    units: Query<(Entity, &HordeId, &Transform), Moved<UnitState>>,
    mut refused: MessageWriter<Refused>,
) {
    let units = (world.config().movement == Movement::Host).then_some(&units);
    for (entity, id, transform) in quarries.iter().chain(units.into_iter().flatten()) {
        let position = plane.flatten(transform.translation);
        let moved = match *id {
            HordeId::Quarry(id) => world.horde.move_quarry(id, position),
            HordeId::Unit(id) => world.horde.set_position(id, position),
            HordeId::Structure(_) | HordeId::Link(_) => Ok(()),
        };
        if let Err(error) = moved {
            refused.write(Refused::logged(entity, error.into()));
        }
    }
}

pub(crate) fn track(world: Res<HordeWorld>, mut states: Query<&mut UnitState>) {
    let horde = &world.horde;
    states.iter_mut().for_each(|mut state| {
        if let Some(unit) = horde.unit(state.id()) {
            *state = UnitState::of(state.id(), unit);
        }
    });
}

/// Shows each unit as far through its last step as the clock is through the next. Going back along its
/// velocity, and not to where it was, shows a teleport as a jump.
pub(crate) fn interpolate(
    time: Res<Time<Fixed>>,
    plane: Res<GroundPlane>,
    world: Res<HordeWorld>,
    mut units: Query<(&UnitState, &mut Transform)>,
) {
    if world.config().movement == Movement::Host {
        return;
    }
    let step_seconds = time.delta_secs().min(world.config().longest_step_seconds);
    let is_paused = world.stepped_at != time.elapsed();
    let lag = if is_paused { 0.0 } else { step_seconds * (1.0 - time.overstep_fraction()) };
    let plane = *plane;
    units.iter_mut().for_each(|(state, mut transform)| {
        let shown = plane.place(transform.translation, state.position() - state.velocity() * lag);
        // One that stands still is not marked as changed, so nothing is worked out for it again.
        if shown != transform.translation {
            transform.translation = shown;
        }
    });
}
