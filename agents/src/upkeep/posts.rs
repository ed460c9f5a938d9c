//! Keeping crews, slots and counts in line with what each unit is doing.

use breachwork_nav::RouteQueue;

use crate::contract::order::Order;
use crate::contract::task::Ending;
use crate::units::columns::Units;
use crate::world::World;
use crate::world::duties::Berth;

/// Brings the unit's crew, slot and errand in line with its order.
pub(crate) fn take(world: &mut World, units: &mut Units, row: usize) {
    let World { grid, planner, sites, .. } = world;
    let (mind, record) = (units.minds[row], &mut units.records[row]);
    if let Some(old) = record.crew_of.take() {
        // The power was checked when it was set.
        _ = planner.release_with_power(mind.class, old, record.power);
        sites.release(old, mind.profile, record.id);
    }
    record.crew_of = mind
        .order
        .structure()
        .filter(|&id| planner.assign_with_power(grid, mind.class, id, record.power).is_ok());
    if mind.order.needs_errand() {
        let duty = world.duties.of(&units.records[row]);
        let errand = units.errand(row);
        if let Some(duty) = duty.filter(|it| it.destination.map(Order::Move) == Some(mind.order)) {
            errand.take_on(mind.order);
            // A formation that has plans is led by those, and needs no second field.
            let is_led = duty.plans && duty.berth != Berth::Free;
            errand.journey.place = duty.place;
            errand.journey.group = duty.group.filter(|_| duty.place.is_none() && !is_led);
        }
    }
}

/// Changes a unit's power, and with it what its crew counts on.
pub(crate) fn set_power(world: &mut World, units: &mut Units, row: usize, power: f32) {
    let (class, record) = (units.minds[row].class, &mut units.records[row]);
    let old = std::mem::replace(&mut record.power, power);
    if let Some(id) = record.crew_of.filter(|_| old != power) {
        // Joining first keeps a crew of one from ending, and so from starting its work anew.
        let joined = world.planner.assign_with_power(&world.grid, class, id, power);
        _ = world.planner.release_with_power(class, id, old);
        record.crew_of = joined.is_ok().then_some(id);
    }
}

/// Gives a unit an order from outside a shared pass, so that its post can follow at once.
pub(crate) fn reassign(world: &mut World, units: &mut Units, row: usize, order: Order) {
    units.at(row).give(order);
    take(world, units, row);
}

/// Takes a unit off the map, and frees all that it held.
pub(crate) fn remove(world: &mut World, units: &mut Units, row: usize, routes: &mut RouteQueue) {
    reassign(world, units, row, Order::Idle);
    units.errands.end(row, units.records[row].id, routes);
    let mind = units.minds[row];
    world.census.leave(mind.class);
    if let Some(duty) = world.duties.discharge(&units.records[row], Ending::Died, &mut world.groups)
    {
        world.census.leave(duty.former_class);
    }
    world.tastes.forget(units.records[row].id.into());
    world.breeds[mind.profile].living -= 1;
    units.remove(row);
}
