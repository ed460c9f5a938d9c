//! Carrying out one unit's order.

use breachwork_tactics::Priority;

use super::motor::{Motor, Travel};
use super::{aside, chase, detour, distance, escort, field, group, ranks, route};
use crate::contract::counters::Tally;
use crate::contract::order::{Feedback, HoldReason, Order, Target};
use crate::contract::task::Task;
use crate::units::errand::Errand;
use crate::units::rows::Row;
use crate::units::signals::Signals;

#[inline(always)]
pub(super) fn act(motor: Motor, unit: &mut Row, errand: Option<&mut Errand>, tally: &mut Tally) {
    match errand {
        None => drop(carry_out(motor, unit, None, tally)),
        Some(errand) => run_errand(motor, unit, errand, tally),
    }
}

/// With an errand, a detour comes before the order, and the way may be a route.
#[inline(never)]
fn run_errand(motor: Motor, unit: &mut Row, errand: &mut Errand, tally: &mut Tally) {
    let order = unit.mind.order;
    errand.take_on(order);
    let duty = motor.world.duties.of(unit.record);
    if let Some(duty) = duty.filter(|it| it.task == Task::Hold) {
        unit.gait.heading = duty.facing.unwrap_or(unit.gait.heading);
        return stand_fast(motor, unit, errand, tally);
    }
    if detour::go_on(motor, unit, errand) || aside::go_on(motor, unit, errand) {
        return;
    }
    if order.is_rest() {
        // Its post is where it came to rest, however it has been shouldered since.
        errand.journey.place.get_or_insert(unit.body.position);
        unit.gait.heading = duty.and_then(|it| it.facing).unwrap_or(unit.gait.heading);
    }
    // A field leads only to the structures that the plan calls for.
    let is_routed = match order.structure() {
        Some(_) => {
            unit.mind.commanded || errand.is_fight(order) || duty.is_some_and(|it| !it.plans)
        }
        None => order.needs_errand(),
    };
    let mut cells_left = None;
    match carry_out(motor, unit, is_routed.then_some(errand), tally) {
        Some(Travel::Deferred) => return unit.signals.insert(Signals::WAITING),
        Some(Travel::Going(cells)) => cells_left = Some(cells),
        Some(Travel::Arrived) => motor.halt(unit, Feedback::Arrived),
        Some(Travel::NoRoute) => motor.halt(unit, Feedback::UnreachableTarget),
        Some(Travel::Waiting) => unit.body.desired = [0.0; 2],
        None => {}
    }
    let (world, journey) = (motor.world, &mut errand.journey);
    journey.unwatched_seconds += motor.dt;
    if journey.unwatched_seconds >= world.config.rethink_seconds {
        let seconds = std::mem::take(&mut journey.unwatched_seconds);
        let (mind, point) = (*unit.mind, unit.body.position);
        let left = || if is_routed { cells_left } else { world.cells_to_goal(&mind, point) };
        if !unit.read_watch(&world.config.stuck, seconds, left) && unit.watch.is_pushing() {
            route::mend(motor, unit, errand);
        }
    }
}

/// It strikes what it can from where it is, and nothing moves it.
fn stand_fast(motor: Motor, unit: &mut Row, errand: &mut Errand, tally: &mut Tally) {
    motor.rest(unit);
    if unit.mind.order.subject().is_some() {
        carry_out(motor, unit, Some(errand), tally)
            .into_iter()
            .for_each(|_| motor.think_again(unit));
    }
    unit.body.desired = [0.0; 2];
    unit.body.set_priority(Priority::Fixed);
}

/// A unit that is given an errand here finds its way by a route, and any other by its class's field.
/// `None` if it stands, strikes or follows that field.
#[inline(always)]
fn carry_out(
    motor: Motor,
    unit: &mut Row,
    routed: Option<&mut Errand>,
    tally: &mut Tally,
) -> Option<Travel> {
    match (unit.mind.order, routed) {
        (Order::AttackMove(_), _) => field::march(motor, unit),
        (Order::Attack(target), routed) => return attack(motor, unit, routed, target, tally),
        (Order::BreakBlocker(id), routed) => return attack(motor, unit, routed, id.into(), tally),
        (Order::Move(position), Some(errand)) => return Some(go(motor, unit, errand, position)),
        (Order::Follow(leader), Some(errand)) => {
            return escort::follow(motor, unit, errand, leader);
        }
        (Order::Aid(friend), Some(errand)) => {
            return escort::aid(motor, unit, errand, friend, tally);
        }
        (Order::Hold(HoldReason::Planning), _) => motor.think_again(unit),
        _ => motor.stand_by(unit),
    }
    None
}

/// Takes one step of a move: in its formation, down its group's field, or along a route.
fn go(motor: Motor, unit: &mut Row, errand: &mut Errand, position: [f32; 2]) -> Travel {
    let duty = motor
        .world
        .duties
        .of(unit.record)
        .filter(|it| it.destination.is_none_or(|to| to == position));
    if let Some(travel) = duty.and_then(|duty| ranks::keep(motor, unit, errand, duty)) {
        return travel;
    }
    let point = motor.world.grid.to_cells(position).into();
    let in_group = group::follow(motor, unit, &mut errand.journey);
    let travel = in_group.unwrap_or_else(|| route::go_to(motor, unit, errand, point));
    duty.into_iter().for_each(|duty| ranks::mind_the_pace(motor, unit, duty));
    travel
}

/// Strikes the target if it is in reach, and otherwise makes for its slot, or for the target itself.
#[inline(always)]
fn attack(
    motor: Motor,
    unit: &mut Row,
    routed: Option<&mut Errand>,
    target: Target,
    tally: &mut Tally,
) -> Option<Travel> {
    if !motor.world.has(target) {
        motor.halt(unit, Feedback::TargetGone);
        return None;
    }
    let breed = &motor.world.breeds[unit.mind.profile];
    if !motor.world.is_in_layer(breed, target) {
        return Some(Travel::NoRoute);
    }
    if let Some((cell, point)) = motor.world.aim(&breed.attacker, unit.body.position, target, 0.0) {
        if breed.keeps_distance() && distance::keep(motor, unit, routed.as_deref(), target, point) {
            return None;
        }
        if motor.is_squeezing_up(unit, point) {
            motor.walk_to(unit, point);
            return None;
        }
        let mut nearest_enemy = f32::MAX;
        if let Some(errand) = routed {
            errand.journey.held_seconds = 0.0;
            nearest_enemy = errand.threats.nearest.nearest().map_or(f32::MAX, |(_, gap)| gap);
        }
        motor.strike(unit, cell, point, nearest_enemy);
        return None;
    }
    if routed.as_ref().is_some_and(|it| it.is_own_fight(unit.mind))
        && !motor.world.may_stir(unit.mind, unit.record)
    {
        motor.think_again(unit);
        return None;
    }
    // Pushed out of reach, a unit on a field may now have something else to break first.
    if std::mem::take(&mut unit.body.planted) && routed.is_none() {
        unit.forget_course();
        *unit.signals |= Signals::RETHINK;
    }
    make_for_slot(motor, unit).or_else(|| match routed {
        Some(errand) => Some(chase::pursue(motor, unit, errand, target, tally)),
        None => {
            field::approach(motor, unit, target);
            None
        }
    })
}

/// Walks toward its slot at a structure, if it has one. If not, and it is held up, it asks for one.
#[inline]
fn make_for_slot(motor: Motor, unit: &mut Row) -> Option<Travel> {
    let (id, from) = (unit.mind.order.structure()?, unit.body.position);
    let way = || motor.world.sites.way_to_slot(id, unit.mind.profile, unit.record.id, from);
    let Some(way) = unit.gait.has_slot.then(way).flatten() else {
        unit.gait.has_slot = false;
        if motor.is_held_up(unit) && motor.attacker(unit).is_melee() {
            *unit.signals |= Signals::CROWDED;
        }
        return None;
    };
    motor.walk_to(unit, way);
    Some(Travel::Going(way.distance(from.into())))
}
