//! One fixed step, and its messages.

use bevy_ecs::prelude::*;
use bevy_time::Time;

use crate::messages::{HordeEvent, Struck};
use crate::schedule::Options;
use crate::world::HordeWorld;

pub(crate) fn step(
    time: Res<Time>,
    options: Res<Options>,
    world: ResMut<HordeWorld>,
    mut strikes: MessageWriter<Struck>,
    mut events: MessageWriter<HordeEvent>,
) -> Result {
    let world = world.into_inner();
    world.horde.step(time.delta_secs(), &mut world.report)?;
    world.stepped_at = time.elapsed();
    strikes.write_batch(world.report.strikes().iter().filter_map(|it| Struck::of(it, world)));
    events.write_batch(world.report.events().iter().filter_map(|it| HordeEvent::of(it, world)));
    if options.deals_damage {
        for strike in world.report.strikes() {
            let health = world.horde.health(strike.target())?;
            world.horde.set_health(strike.target(), health - strike.damage())?;
        }
    }
    Ok(())
}
