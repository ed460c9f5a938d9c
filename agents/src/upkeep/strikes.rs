//! The report phase: writing down the blows of a step, and handing out slots.

use breachwork_planner::Goal;

use super::budget::Budget;
use super::holdups;
use crate::contract::counters::Counters;
use crate::contract::order::{Order, Target};
use crate::contract::report::{Aid, Event, Report, Strike};
use crate::units::columns::Units;
use crate::units::signals::Signals;
use crate::world::World;

pub(crate) fn write_down(
    world: &mut World,
    units: &mut Units,
    dt: f32,
    budget: &mut Budget,
    report: &mut Report,
    counters: &mut Counters,
) {
    let pending = Signals::ENGAGED | Signals::STRUCK | Signals::CROWDED;
    units.for_each_with(pending, |units, row| {
        let signals = units.signals[row];
        units.signals[row].remove(pending);
        let mind = units.minds[row];
        let is_melee = world.breeds[mind.profile].attacker.is_melee();
        let wants_slot = is_melee && mind.order.target().is_some() && !units.gaits[row].has_slot;
        if signals.contains(Signals::CROWDED) && !wants_slot {
            holdups::find_room(world, units, row, budget, counters);
        }
        if let Order::Aid(target) = mind.order
            && signals.contains(Signals::STRUCK)
        {
            let (seconds, record) = (spend_wind_up(world, units, row, dt), &units.records[row]);
            let health =
                (world.breeds[mind.profile].behaviour.aid * (record.power * seconds)).min(f32::MAX);
            report.aids.push(Aid { unit: record.id, target, health });
        }
        let Some(target) = mind.order.target() else { return };
        let claims =
            signals.contains(Signals::ENGAGED) || signals.contains(Signals::CROWDED) && wants_slot;
        if claims && is_melee && !units.bodies[row].flying {
            let attacker = &world.breeds[units.minds[row].profile].attacker;
            world.sites.claim(&world.grid, &world.planner, attacker, &mut units.at(row), counters);
        }
        if signals.contains(Signals::CROWDED) && wants_slot && is_shut_out(units, row, budget) {
            holdups::find_room(world, units, row, budget, counters);
        }
        if signals.contains(Signals::ENGAGED) {
            note_engagement(world, units, row, target, report);
        }
        if signals.contains(Signals::STRUCK) {
            report.strikes.push(land_blow(world, units, row, target, dt));
        }
    });
    counters.strikes += report.strikes.len() as u64;
}

/// Whether a melee unit that has yet to strike has been given no slot, and it is its turn to look for
/// a place. The head of its queue does not look for it, if that one has struck before.
fn is_shut_out(units: &Units, row: usize, budget: &Budget) -> bool {
    let (gait, record) = (&units.gaits[row], &units.records[row]);
    budget.is_turn_of(record.id.index())
        && !(gait.has_slot || gait.has_struck || record.has_arrived)
        && units.watches[row].has_stood(&units.bodies[row])
}

fn note_engagement(
    world: &mut World,
    units: &mut Units,
    row: usize,
    target: Target,
    report: &mut Report,
) {
    let record = &mut units.records[row];
    let is_goal = match target {
        Target::Structure(id) => world.planner.structure(id).is_some_and(|it| it.core_of.is_some()),
        Target::Quarry(id) => world.census.goal(units.minds[row].class) == Goal::Quarry(id),
        Target::Unit(_) => false,
    };
    if is_goal && !std::mem::replace(&mut record.has_arrived, true) {
        report.events.push(Event::Arrived { unit: record.id, target: Some(target) });
    }
    if let Target::Structure(structure) = target
        && world.sites.begin(structure)
        && !is_goal
    {
        report.events.push(Event::BreachBegun { unit: record.id, structure });
    }
}

/// The seconds of work that the blow stands for.
#[inline]
fn spend_wind_up(world: &World, units: &mut Units, row: usize, dt: f32) -> f32 {
    let (gait, interval) =
        (&mut units.gaits[row], world.breeds[units.minds[row].profile].behaviour.attack_interval);
    // What is left over goes toward the next blow, so that dps is the same at any step length.
    let seconds = if interval > dt { interval } else { gait.wind_up };
    gait.wind_up -= seconds;
    seconds
}

fn land_blow(world: &mut World, units: &mut Units, row: usize, target: Target, dt: f32) -> Strike {
    let seconds = spend_wind_up(world, units, row, dt);
    let (gait, record) = (&units.gaits[row], &units.records[row]);
    let profile = world.breeds[units.minds[row].profile].attacker.profile();
    let standing = units.minds[row].order.structure().and_then(|id| world.planner.structure(id));
    let dps = standing.map_or(profile.dps, |standing| profile.dps_against(standing.material));
    let damage = (dps * (record.power * seconds)).min(f32::MAX);
    if let Target::Structure(id) = target {
        // It was struck in this step, so it stands, and the damage is in range.
        let _ = world.planner.expect_damage(id, damage);
    }
    Strike { unit: record.id, target, cell: gait.spot.cell(), damage }
}
