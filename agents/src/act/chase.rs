//! Where a route to a target should end, and when to give the chase up.

use breachwork_planner::Goal;
use glam::Vec2;

use super::motor::{Motor, Travel};
use super::route;
use crate::contract::counters::Tally;
use crate::contract::order::Target;
use crate::units::errand::Errand;
use crate::units::rows::Row;

/// Takes one step along a route to a target that is out of reach.
pub(super) fn pursue(
    motor: Motor,
    unit: &mut Row,
    errand: &mut Errand,
    target: Target,
    tally: &mut Tally,
) -> Travel {
    let (world, attacker) = (motor.world, motor.attacker(unit));
    let mut known = None;
    if matches!(target, Target::Structure(_)) {
        if !world.reach.is_ready(&world.grid, attacker) {
            return Travel::Deferred;
        }
        known = errand.journey.place.filter(|&place| can_walk_to(motor, unit, place));
    }
    let approach = || world.approach(attacker, unit.body.position.into(), target, tally);
    let Some(end) = known.map(Vec2::from).or_else(approach) else { return Travel::NoRoute };
    errand.journey.place = Some(end.into());
    let is_leashed = errand.is_own_fight(unit.mind);
    match route::travel(motor, unit, errand, end) {
        Travel::Going(cells) if is_leashed && strains_leash(motor, unit, errand, target, cells) => {
            Travel::NoRoute
        }
        Travel::Arrived if world.figure(target).is_some_and(|it| it.is_on_link()) => {
            Travel::Waiting
        }
        Travel::Arrived => close_in(motor, unit, target),
        travel => travel,
    }
}

/// Whether a place that it picked before has not been cut off since.
fn can_walk_to(motor: Motor, unit: &Row, place: [f32; 2]) -> bool {
    let (grid, attacker) = (&motor.world.grid, motor.attacker(unit));
    let known =
        || attacker.footing(grid, unit.body.position).zip(motor.world.reach.of(grid, attacker));
    unit.body.flying
        || known().is_some_and(|(start, it)| it.can_reach(start, attacker.mover().cell_at(place)))
}

/// Whether the way left is too long, or a target that keeps its distance has led it on too far.
fn strains_leash(
    motor: Motor,
    unit: &Row,
    errand: &mut Errand,
    target: Target,
    cells_left: f32,
) -> bool {
    let (breed, body) = (&motor.world.breeds[unit.mind.profile], &*unit.body);
    let goal = || motor.world.census.goal(unit.mind.class);
    // Time spent behind friends, or stunned, leads it nowhere.
    let seconds = motor.dt * body.pace * (body.speed / breed.attacker.speed()).min(1.0);
    if !matches!(target, Target::Quarry(id) if goal() == Goal::Quarry(id)) {
        errand.journey.held_seconds += seconds;
    }
    if !unit.mind.commanded {
        let is_under_fire = errand.threats.choice.is_some_and(|it| it.is_pressing);
        let grudge = motor.world.config.planner.teamwork.grudge;
        errand.threats.allowance.spend(seconds * grudge, is_under_fire);
    }
    cells_left > breed.leash_cells(body) + breed.attacker.reach()
        || errand.journey.held_seconds > breed.chase_seconds() + motor.dt
}

/// The last bit of a chase: a small body may end its route with the target just out of reach.
fn close_in(motor: Motor, unit: &mut Row, target: Target) -> Travel {
    let from = unit.body.position;
    let Some((_, end)) = motor.world.aim(motor.attacker(unit), from, target, 1.0) else {
        return Travel::NoRoute;
    };
    motor.walk_to(unit, end);
    Travel::Going(end.distance(from.into()))
}
