//! The horde's commonest calls, by entity.

use bevy_ecs::prelude::*;
use breachwork_agents::{Horde, HordeError, Order, Target, UnitId};

use crate::components::HordeId;
use crate::messages::{Refusal, refuse};
use crate::world::{HordeWorld, id_of};

/// Orders and damage for `commands.entity(..)`. They work on an entity that has only just been spawned,
/// and pass over one that has been despawned. Any other failure is [`Refused`](crate::Refused).
pub trait HordeCommands {
    /// Gives the unit an order, as [`Horde::command`] does.
    fn command(&mut self, order: Order) -> &mut Self {
        self.with_unit(move |horde, unit| horde.command(unit, order))
    }

    /// Orders the unit to attack a unit, a structure or a quarry.
    fn attack(&mut self, target: Entity) -> &mut Self;

    /// Takes health from a unit or a structure, or with less than 0 gives it. At 0 health the entity
    /// is [`Gone`](crate::Gone) in the next step.
    fn damage(&mut self, amount: f32) -> &mut Self;

    /// Makes any other call for the unit, such as `|horde, unit| horde.set_haste(unit, 0.5)`.
    fn with_unit(
        &mut self,
        call: impl FnOnce(&mut Horde, UnitId) -> Result<(), HordeError> + Send + 'static,
    ) -> &mut Self;
}

impl HordeCommands for EntityCommands<'_> {
    fn attack(&mut self, target: Entity) -> &mut Self {
        queue(self, move |world, entity| {
            let (unit, target) = (unit_of(world, entity)?, target_of(world, target)?);
            Ok(world.resource_mut::<HordeWorld>().horde.command(unit, Order::Attack(target))?)
        })
    }

    fn damage(&mut self, amount: f32) -> &mut Self {
        queue(self, move |world, entity| {
            let target = target_of(world, entity)?;
            let horde = &mut world.resource_mut::<HordeWorld>().into_inner().horde;
            Ok(horde.set_health(target, horde.health(target)? - amount)?)
        })
    }

    fn with_unit(
        &mut self,
        call: impl FnOnce(&mut Horde, UnitId) -> Result<(), HordeError> + Send + 'static,
    ) -> &mut Self {
        queue(self, move |world, entity| {
            let unit = unit_of(world, entity)?;
            Ok(call(&mut world.resource_mut::<HordeWorld>(), unit)?)
        })
    }
}

fn queue<'a, 'b>(
    commands: &'a mut EntityCommands<'b>,
    call: impl FnOnce(&mut World, Entity) -> Result<(), Refusal> + Send + 'static,
) -> &'a mut EntityCommands<'b> {
    let entity = commands.id();
    commands.commands().queue(move |world: &mut World| {
        if world.get_entity(entity).is_ok()
            && let Err(reason) = call(world, entity)
        {
            refuse(world, entity, reason);
        }
    });
    commands
}

fn unit_of(world: &World, entity: Entity) -> Result<UnitId, Refusal> {
    id_of(world, entity).and_then(HordeId::unit).ok_or(Refusal::NotAUnit(entity))
}

fn target_of(world: &World, entity: Entity) -> Result<Target, Refusal> {
    id_of(world, entity).and_then(HordeId::target).ok_or(Refusal::NotATarget(entity))
}
