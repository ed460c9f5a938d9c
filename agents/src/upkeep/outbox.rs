//! Doing what a unit asked for in a shared pass.

use breachwork_nav::RouteQueue;

use super::routes;
use crate::contract::report::{Event, Report};
use crate::units::columns::Units;
use crate::units::signals::Signals;
use crate::world::World;

/// Empties every outbox, in row order.
pub(crate) fn deliver_all(
    world: &mut World,
    units: &mut Units,
    queue: &mut RouteQueue,
    report: &mut Report,
) {
    units.for_each_with(Signals::OUTBOX, |units, row| {
        units.signals[row].remove(Signals::OUTBOX);
        deliver(world, units, row, queue, report);
    });
}

pub(crate) fn deliver(
    world: &mut World,
    units: &mut Units,
    row: usize,
    queue: &mut RouteQueue,
    report: &mut Report,
) {
    let (sender, Some(errand)) = units.with_errand(row) else { return };
    let (unit, outbox) = (sender.record.id, std::mem::take(&mut errand.outbox));
    if let Some(target) = outbox.unreachable {
        report.events.push(Event::Unreachable { unit, target });
    }
    if outbox.has_arrived {
        report.events.push(Event::Arrived { unit, target: None });
    }
    if let Some((is_sighted, enemy)) = outbox.sighting {
        let tag = sender.record.tag;
        report.events.push(if is_sighted {
            Event::EnemySighted { unit, tag, enemy }
        } else {
            Event::EnemyLost { unit, tag, enemy }
        });
    }
    if outbox.has_new_way {
        routes::request(world, &sender, &mut errand.journey, queue);
    }
    if outbox.is_over {
        world.duties.of_mut(sender.record).into_iter().for_each(|duty| duty.is_woken = false);
        units.errands.end(row, unit, queue);
    }
}
