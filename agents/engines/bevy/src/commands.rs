//! The horde's commonest calls, by entity.

use bevy_ecs::prelude::*;
use breachwork_agents::{Command, Goal, Horde, HordeError, Order, Target, Task, UnitId};

use crate::components::HordeId;
use crate::messages::{Refusal, refuse};
use crate::world::{HordeWorld, id_of};

/// Orders and damage for `commands.entity(..)`. They work on an entity that has only just been spawned,
/// and pass over one that has been despawned. Any other failure is [`Refused`](crate::Refused).
pub trait HordeCommands {
    /// Gives the unit a [`Task`], or a [`Command`] that queues one, as [`Horde::order`] does.
    fn order(&mut self, command: impl Into<Command>) -> &mut Self {
        let command = command.into();
        self.with_unit(move |horde, unit| horde.order(&[unit], command).map(drop))
    }

    /// Orders the unit to attack a unit, a structure or a quarry.
    fn attack(&mut self, target: Entity) -> &mut Self;

    /// Orders the unit to keep near another, and fight nothing.
    fn follow(&mut self, leader: Entity) -> &mut Self;

    /// Orders the unit to keep near another, and fight what comes in sight.
    fn guard(&mut self, ward: Entity) -> &mut Self;

    /// Leaves the unit to its own mind, with a core or a quarry for its goal.
    fn march_on(&mut self, goal: Entity) -> &mut Self;

    /// Takes the unit over, for a game that does its thinking itself, as [`Horde::command`] does.
    fn command(&mut self, order: Order) -> &mut Self {
        self.with_unit(move |horde, unit| horde.command(unit, order))
    }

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
        give(self, move |world| target_of(world, target).map(Task::Attack))
    }

    fn follow(&mut self, leader: Entity) -> &mut Self {
        give(self, move |world| unit_of(world, leader).map(Task::Follow))
    }

    fn guard(&mut self, ward: Entity) -> &mut Self {
        give(self, move |world| unit_of(world, ward).map(Task::Guard))
    }

    fn march_on(&mut self, goal: Entity) -> &mut Self {
        queue(self, move |world, entity| {
            let order = Order::AttackMove(match id_of(world, goal) {
                Some(HordeId::Structure(core)) => Goal::Core(core),
                Some(HordeId::Quarry(quarry)) => Goal::Quarry(quarry),
                _ => return Err(Refusal::NotAGoal(goal)),
            });
            let unit = unit_of(world, entity)?;
            Ok(world.resource_mut::<HordeWorld>().horde.command(unit, order)?)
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

/// Orders for several units at once, on `Commands`.
pub trait HordeGroupCommands {
    /// Gives units one order, which they carry out together, as [`Horde::order`] does. Entities that are not
    /// units, or no longer, are passed over. A failure is [`Refused`](crate::Refused) for the first unit.
    fn order_group(&mut self, units: impl IntoIterator<Item = Entity>, command: impl Into<Command>);
}

impl HordeGroupCommands for Commands<'_, '_> {
    fn order_group(
        &mut self,
        units: impl IntoIterator<Item = Entity>,
        command: impl Into<Command>,
    ) {
        let (entities, command) = (Vec::from_iter(units), command.into());
        self.queue(move |world: &mut World| {
            let living = entities.into_iter().filter_map(|it| Some((it, unit_of(world, it).ok()?)));
            let (entities, units): (Vec<_>, Vec<_>) = living.unzip();
            if let Some(&first) = entities.first()
                && let Err(error) = world.resource_mut::<HordeWorld>().horde.order(&units, command)
            {
                refuse(world, first, error.into());
            }
        });
    }
}

/// Gives a task that names another entity, which need not have its id until the command is applied.
fn give<'a, 'b>(
    commands: &'a mut EntityCommands<'b>,
    task: impl FnOnce(&World) -> Result<Task, Refusal> + Send + 'static,
) -> &'a mut EntityCommands<'b> {
    queue(commands, move |world, entity| {
        let (unit, task) = (unit_of(world, entity)?, task(world)?);
        Ok(world.resource_mut::<HordeWorld>().horde.order(&[unit], task).map(drop)?)
    })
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
