//! The execute phase: turning each unit's order into a heading or a blow.
//!
//! `executor.rs` carries out every order. Where a unit must walk, one of `field.rs`, `route.rs`,
//! `group.rs`, `ranks.rs`, `escort.rs`, `distance.rs`, `detour.rs`, `aside.rs` and `link.rs` gives the
//! heading, and `motor.rs` sets the body to it.

mod aside;
mod chase;
mod detour;
mod distance;
mod escort;
mod executor;
mod field;
mod group;
mod link;
mod motor;
mod ranks;
mod route;

use self::motor::Motor;
use crate::contract::counters::{Counters, Tally};
use crate::units::columns::Units;
use crate::units::signals::Signals;
use crate::world::World;

/// The shared pass: every unit acts on its order.
pub(crate) fn execute(world: &World, units: &mut Units, dt: f32, threads: usize) -> Tally {
    let motor = Motor { world, dt };
    units.share(threads, |mut rows, tally| {
        for place in 0..rows.len() {
            rows.fetch_errands(place);
            let (mut unit, errand) = rows.at(place);
            if !unit.mind.is_on_link {
                executor::act(motor, &mut unit, errand, tally);
            }
        }
    })
}

/// Gives those who could not go on their place in a group, or their components, and lets them act.
pub(crate) fn finish_waiting(
    world: &mut World,
    units: &mut Units,
    dt: f32,
    threads: usize,
    counters: &mut Counters,
) {
    let mut waiting = 0;
    units.for_each_with(Signals::WAITING, |units, row| {
        let (point, profile) = (units.bodies[row].position, units.minds[row].profile);
        let journey = &mut units.errand(row).journey;
        if let Some(group) = journey.group.take() {
            let place = Some(world.groups.take_place(group, &world.grid, point.into()));
            journey.place = place;
            world
                .duties
                .of_mut(&units.records[row])
                .into_iter()
                .for_each(|duty| duty.place = place);
        } else {
            world.reach.make_ready(&world.grid, &world.breeds[profile].attacker, counters);
        }
        waiting += 1;
    });
    let motor = Motor { world, dt };
    *counters += units.resume(waiting, threads, |unit, errand, tally| {
        executor::act(motor, unit, errand, tally);
    });
}
