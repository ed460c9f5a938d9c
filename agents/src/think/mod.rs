//! The think phase: deciding what each unit is to do.

mod brain;
mod enemies;
mod patient;
mod plan;
mod recovery;
pub(crate) mod rota;
mod task;
mod tiers;
mod way_in;
mod worth;

use std::ops::Range;

use breachwork_nav::RouteQueue;

use crate::contract::counters::{Counters, Tally};
use crate::contract::order::{HoldReason, Order};
use crate::contract::report::{Event, Report};
use crate::orders::staff::Staff;
use crate::units::columns::Units;
use crate::units::signals::Signals;
use crate::upkeep::{outbox, posts};
use crate::world::World;

/// The shared pass: those in the rows `due` take their turn, and all who were prompted think.
pub(crate) fn decide(
    world: &World,
    units: &mut Units,
    due: &[Range<usize>],
    threads: usize,
) -> Tally {
    units.share(threads, |mut rows, tally| {
        let (start, end) = (rows.start, rows.start + rows.len());
        for row in due.iter().flat_map(|run| run.start.max(start)..run.end.min(end)) {
            let (mut unit, errand) = rows.at(row - start);
            brain::take_turn(world, &mut unit, errand.is_some());
        }
        rows.answer(Signals::RETHINK, |unit, errand| brain::think(world, unit, errand, tally));
    })
}

/// Gives those who could not weigh their enemies an errand and their components, and lets them think.
pub(crate) fn finish_waiting(
    world: &mut World,
    units: &mut Units,
    threads: usize,
    counters: &mut Counters,
) {
    let mut waiting = 0;
    units.for_each_with(Signals::WAITING, |units, row| {
        units.errand(row);
        let attacker = &world.breeds[units.minds[row].profile].attacker;
        world.reach.make_ready(&world.grid, attacker, counters);
        waiting += 1;
    });
    *counters += units.resume(waiting, threads, |unit, errand, tally| {
        brain::think(world, unit, errand, tally);
    });
}

/// Does to shared state, in row order, what the units have decided.
pub(crate) fn settle(
    world: &mut World,
    units: &mut Units,
    routes: &mut RouteQueue,
    report: &mut Report,
    counters: &mut Counters,
) {
    units.for_each_with(Signals::OUTBOX | Signals::STUCK | Signals::ORDERED, |units, row| {
        if units.signals[row].take(Signals::OUTBOX) {
            let ending = units.errands.get_mut(row).and_then(|it| it.outbox.ending.take());
            outbox::deliver(world, units, row, routes, report);
            ending.into_iter().for_each(|it| Staff { world, units, routes }.finish(row, it));
        }
        if units.signals[row].take(Signals::STUCK) {
            counters.stuck += 1;
            report.events.push(recovery::try_next(world, units, row));
        }
        if units.signals[row].take(Signals::ORDERED) {
            counters.orders += 1;
            posts::take(world, units, row);
            if world.duties.count() > 0 {
                Staff { world, units, routes }.note_order(row);
            }
            announce(units, row, report);
        }
    });
}

fn announce(units: &Units, row: usize, report: &mut Report) {
    let (unit, mind) = (units.records[row].id, &units.minds[row]);
    report.events.push(Event::OrderChanged { unit, order: mind.order });
    // A commanded unit has reported this through its outbox, with its target.
    if mind.order == Order::Hold(HoldReason::NoWay) && !mind.commanded {
        report.events.push(Event::Unreachable { unit, target: None });
    }
}
