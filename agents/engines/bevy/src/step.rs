//! One fixed step, and its messages.

use bevy_ecs::prelude::*;
use bevy_time::Time;
use breachwork_agents::{Horde, HordeError, Report};

use crate::messages::{Aided, HordeEvent, Struck};
use crate::schedule::Options;
use crate::world::HordeWorld;

pub(crate) fn step(
    time: Res<Time>,
    options: Res<Options>,
    world: ResMut<HordeWorld>,
    mut strikes: MessageWriter<Struck>,
    mut aids: MessageWriter<Aided>,
    mut events: MessageWriter<HordeEvent>,
) -> Result {
    let world = world.into_inner();
    world.horde.step(time.delta_secs(), &mut world.report)?;
    world.stepped_at = time.elapsed();
    strikes.write_batch(world.report.strikes().iter().filter_map(|it| Struck::of(it, world)));
    aids.write_batch(world.report.aids().iter().filter_map(|it| Aided::of(it, world)));
    events.write_batch(world.report.events().iter().filter_map(|it| HordeEvent::of(it, world)));
    if options.deals_damage {
        apply(&world.report, &mut world.horde)?;
    }
    Ok(())
}

/// Only those who live through the step's damage are healed.
fn apply(report: &Report, horde: &mut Horde) -> Result<(), HordeError> {
    for strike in report.strikes() {
        horde.set_health(strike.target(), horde.health(strike.target())? - strike.damage())?;
    }
    for aid in report.aids() {
        let Some(friend) = horde.unit(aid.target()) else { continue };
        let full = horde.profile(friend.profile()).map_or(0.0, |(_, behaviour)| behaviour.health);
        if 0.0 < friend.health() && friend.health() < full {
            horde.set_health(aid.target(), full.min(friend.health() + aid.health()))?;
        }
    }
    Ok(())
}
