//! The order that a unit's task calls for, while it has no fight of its own.

use std::hash::Hasher;

use breachwork_nav::{Cell, StableHasher};
use breachwork_planner::Goal;
use glam::Vec2;

use super::plan;
use crate::contract::order::{Feedback, HoldReason, Order, Target};
use crate::contract::task::{Ending, Task};
use crate::units::rows::Row;
use crate::world::World;
use crate::world::duties::{Berth, Duty};
use crate::world::plain_view::is_in_plain_view;

/// A lone unit leaves its plan for the very point this many steps from it.
const LAST_STEPS: f32 = 2.0;

/// A target this near and in plain view is gone at with no plan,
const AT_HAND_CELLS: f32 = 12.0;
/// and that goes on for as long as the plan would end in this many steps.
const CHASING_STEPS: usize = 8;

/// A unit within this many cells of its post has no need to go back there.
const AT_POST_CELLS: f32 = 0.75;

/// A wanderer picks a point to stroll to this often.
const STROLL_SECONDS: f64 = 6.0;

const NO_WAY: Order = Order::Hold(HoldReason::NoWay);

/// The order, or else how the task ends. It answers the unit's feedback.
pub(super) fn follow(world: &World, unit: &mut Row, duty: &Duty) -> Result<Order, Ending> {
    let order = match (duty.task, duty.destination) {
        (_, Some(to)) => travel(world, unit, duty, to),
        (Task::Attack(target), _) => attack(world, unit, duty, target),
        (Task::Follow(leader) | Task::Guard(leader), _) => Ok(Order::Follow(leader)),
        (Task::Hold, _) => Ok(Order::Hold(HoldReason::Commanded)),
        _ => Ok(keep_post(world, unit, duty)),
    };
    unit.mind.feedback = None;
    unit.mind.idling &= matches!(order, Ok(Order::BreakBlocker(_)));
    order
}

/// Whether it has been on this order, and found no route.
fn has_failed(unit: &Row, order: Order) -> bool {
    unit.mind.order == order && unit.mind.feedback == Some(Feedback::UnreachableTarget)
}

/// For a task that calls for plans, while no class is free: it goes by routes, and waits where they end.
fn without_plans(unit: &Row, order: Order) -> Order {
    if has_failed(unit, order) || unit.mind.order == NO_WAY { NO_WAY } else { order }
}

fn travel(world: &World, unit: &mut Row, duty: &Duty, to: [f32; 2]) -> Result<Order, Ending> {
    let (going, point) = (Order::Move(to), unit.body.position);
    let (is_going, has_failed) = (unit.mind.order == going, has_failed(unit, going));
    if matches!(duty.berth, Berth::Mustering | Berth::Slot(_)) {
        return Ok(going);
    } else if is_going && unit.mind.feedback == Some(Feedback::Arrived) {
        return Err(Ending::Done);
    } else if is_going && !has_failed {
        return Ok(going);
    } else if duty.task.breaks() && !duty.plans {
        return Ok(without_plans(unit, going));
    }
    if duty.plans {
        let end = Vec2::from(world.grid.to_cells(to));
        let spread = duty.group.map_or(0.0, |it| world.groups.handover(it));
        let steps = LAST_STEPS + spread.max(duty.place.map_or(0.0, |it| end.distance(it.into())));
        let is_near = end.distance(point.into()) <= 2.0 * steps
            && world.planner.ends_within(&world.grid, &unit.mind.walker(point), steps as usize);
        match (!is_near).then(|| plan::follow(world, unit)) {
            // It is at the end of its plan, or gets as near as it can with none.
            None | Some(Order::Idle | NO_WAY) => {}
            Some(planned) => return Ok(planned),
        }
    }
    if has_failed { Err(Ending::NoWay) } else { Ok(going) }
}

fn attack(world: &World, unit: &mut Row, duty: &Duty, target: Target) -> Result<Order, Ending> {
    let (breed, point, was) =
        (&world.breeds[unit.mind.profile], unit.body.position, unit.mind.order);
    let (direct, figure) = (Order::Attack(target), world.figure(target));
    let has_failed = has_failed(unit, direct);
    let is_at_hand = |there: Vec2| {
        world.aim(&breed.attacker, point, target, 0.0).is_some()
            || there.distance(point.into()) <= AT_HAND_CELLS
                && is_in_plain_view(&world.grid, &breed.attacker, point.into(), there)
            || was == direct
                && world.planner.ends_within(&world.grid, &unit.mind.walker(point), CHASING_STEPS)
    };
    if !world.is_in_layer(breed, target) {
        return Err(Ending::NoWay);
    } else if !has_failed && figure.is_some_and(|it| is_at_hand(it.point.into())) {
        return Ok(direct);
    } else if !duty.plans {
        return Ok(without_plans(unit, direct));
    }
    let goal = world.census.goal(unit.mind.class);
    let is_aimed = figure.is_none_or(|it| goal == Goal::InReachOf(Cell::containing(it.point)));
    match plan::follow(world, unit) {
        Order::Idle if !has_failed && figure.is_some() => Ok(direct),
        Order::Idle | NO_WAY if is_aimed => Err(Ending::NoWay),
        // Its plans are about to be aimed anew. Turning from a wall meanwhile would lose its blow.
        Order::Hold(HoldReason::Planning) if unit.body.planted => Ok(was),
        Order::Idle | NO_WAY => Ok(Order::Hold(HoldReason::Planning)),
        planned => Ok(planned),
    }
}

/// It stands or strolls, and goes back to its post after a fight.
fn keep_post(world: &World, unit: &Row, duty: &Duty) -> Order {
    let (grid, post) = (&world.grid, Vec2::from(duty.post));
    let is_at_post =
        |point: [f32; 2]| post.distance(point.into()) <= duty.wander_cells + AT_POST_CELLS;
    match unit.mind.order {
        Order::Idle => {
            stroll(world, unit, duty).map_or(Order::Idle, |to| Order::Move(grid.to_world(to)))
        }
        Order::Move(to) if is_at_post(grid.to_cells(to)) => {
            unit.mind.feedback.map_or(Order::Move(to), |_| Order::Idle)
        }
        _ if is_at_post(unit.body.position) => Order::Idle,
        _ => Order::Move(grid.to_world(post)),
    }
}

/// Where a wanderer goes, if it is time. The dice are its id and the clock, so it need remember nothing.
fn stroll(world: &World, unit: &Row, duty: &Duty) -> Option<Vec2> {
    if duty.wander_cells == 0.0 {
        return None;
    }
    let roll = |seed: u64| StableHasher::with_seed(seed).finish();
    let share = |bits: u64| f32::from(bits as u16) / f32::from(u16::MAX);
    let own = roll(unit.record.id.to_bits());
    let time = world.clock / STROLL_SECONDS + f64::from(share(own));
    let dice = roll(own ^ time as u64);
    let way = (Vec2::new(share(dice), share(dice >> 16)) * 2.0 - 1.0).clamp_length_max(1.0);
    let (from, to) =
        (Vec2::from(unit.body.position), Vec2::from(duty.post) + way * duty.wander_cells);
    let is_time = time.fract() * STROLL_SECONDS <= 2.0 * f64::from(world.config.rethink_seconds);
    let can_walk = || {
        world.has_point(to.into())
            && is_in_plain_view(&world.grid, &world.breeds[unit.mind.profile].attacker, from, to)
    };
    (is_time && from.distance(to) > AT_POST_CELLS / 2.0 && can_walk()).then_some(to)
}
