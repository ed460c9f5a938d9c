//! One unit's decision: between the host's command, a hurt friend, an enemy, and its task or plan.

use super::{enemies, patient, plan, task, tiers};
use crate::contract::behaviour::Stance;
use crate::contract::counters::Tally;
use crate::contract::order::{Feedback, HoldReason, Order, Target};
use crate::units::errand::Errand;
use crate::units::rows::Row;
use crate::units::signals::Signals;
use crate::world::World;

/// A unit's periodic turn: it looks about afresh, and checks whether it is stuck. One with an errand
/// leaves that check to the executor, which alone knows how far it has to go.
#[inline]
pub(super) fn take_turn(world: &World, unit: &mut Row, has_errand: bool) {
    let profile = unit.mind.profile;
    let is_melee = || world.breeds[profile].attacker.is_melee();
    // Steering tells only of the head of a queue. In a mixed one, a unit may have a place that those
    // before it have not. A melee unit with a target would be asking for a slot.
    if world.breeds.are_several()
        && unit.body.pace < world.config.held_up_share
        && !unit.body.planted
        && !unit.mind.is_on_link
        && (unit.mind.order.target().is_none() || !is_melee())
        && unit.watch.has_stood(unit.body)
    {
        *unit.signals |= Signals::CROWDED;
    }
    // Nor does it tell of one that paces to and fro behind those who stand on its slot, or on the
    // spot that it would shoot from.
    if !unit.gait.has_struck
        && unit.body.pace < 1.0
        && matches!(unit.mind.order, Order::Attack(Target::Structure(_)))
        && (unit.gait.has_slot || !is_melee())
    {
        *unit.signals |= Signals::CROWDED;
    }
    if !has_errand {
        let (config, mind, point) = (&world.config, *unit.mind, unit.body.position);
        unit.read_watch(&config.stuck, config.rethink_seconds, || {
            world.cells_to_goal(&mind, point)
        });
    }
    unit.forget_course();
    *unit.signals |= Signals::RETHINK;
}

/// Gives the unit its order, or leaves it waiting if it has enemies to weigh and lacks the means.
#[inline]
pub(super) fn think(world: &World, unit: &mut Row, errand: Option<&mut Errand>, tally: &mut Tally) {
    if unit.mind.is_on_link {
        return;
    }
    let (breed, point) = (&world.breeds[unit.mind.profile], unit.body.position);
    let sees_enemy = || world.lookout.sees_enemy(breed.faction(), point, breed.sight_cells);
    let sees_patient = || breed.gives_aid() && patient::pick(world, unit, None).is_some();
    let sees_loot =
        || tiers::pillages(world, unit) && tiers::buildings(world, unit, None)[0].is_some();
    let can_weigh = |errand: &Errand| {
        world.reach.is_ready(&world.grid, &breed.attacker)
            || !errand.threats.has_candidates(world.clock) && !sees_enemy() && !sees_loot()
    };
    match errand {
        None if !sees_enemy() && !sees_patient() => {
            let order = match world.duties.of(unit.record) {
                None => plan::follow(world, unit),
                // It waits, as one on a task has an errand.
                Some(duty) => task::follow(world, unit, duty).unwrap_or(Order::Idle),
            };
            unit.give(order);
        }
        Some(errand) if can_weigh(errand) => think_on_errand(world, unit, errand, tally),
        _ => return unit.signals.insert(Signals::WAITING),
    }
    tally.thinks += 1;
}

fn think_on_errand(world: &World, unit: &mut Row, errand: &mut Errand, tally: &mut Tally) {
    let is_moving = matches!(unit.mind.order, Order::Move(_));
    if is_moving && unit.mind.feedback.is_some() {
        // It has got to where it last saw its enemy, or as near as it can.
        errand.threats.trail = None;
    }
    if unit.mind.feedback == Some(Feedback::UnreachableTarget)
        && (unit.mind.commanded || !is_moving)
    {
        let target = unit.mind.order.subject();
        let until = world.clock + f64::from(world.config.ignore_seconds);
        target.into_iter().for_each(|target| errand.threats.ignore(target, until));
        errand.outbox.unreachable = Some(target);
    }
    let duty = world.duties.of(unit.record);
    look_about(world, unit, errand, duty.is_none_or(|it| it.task.fights()), tally);
    let order = if unit.mind.commanded {
        let feedback = unit.mind.feedback.take();
        errand.outbox.has_arrived = feedback == Some(Feedback::Arrived);
        match feedback {
            Some(Feedback::Arrived | Feedback::TargetGone) => Order::Idle,
            Some(Feedback::UnreachableTarget) => Order::Hold(HoldReason::NoWay),
            _ => unit.mind.order,
        }
    } else {
        let planned = match duty {
            None => plan::follow(world, unit),
            Some(duty) => task::follow(world, unit, duty).unwrap_or_else(|ending| {
                errand.outbox.ending = Some(ending);
                Order::Idle
            }),
        };
        match (planned, errand.threats.patient, errand.threats.choice) {
            (_, Some(friend), _) => {
                unit.mind.idling = false;
                Order::Aid(friend)
            }
            (Order::Idle, ..) if duty.is_none() => Order::Idle,
            (.., Some(choice)) => {
                unit.mind.idling &= choice.through.is_none();
                choice.order()
            }
            (planned, ..) => errand.threats.last_seen().map_or(planned, |point| {
                unit.mind.idling = false;
                Order::Move(world.grid.to_world(point))
            }),
        }
    };
    unit.turn_to(order, Some(errand));
    errand.take_on(order);
    let is_told = unit.mind.commanded || duty.is_some_and(|it| !it.is_waiting());
    errand.outbox.is_over = !is_told && errand.is_over(world.clock);
    if errand.outbox != Default::default() {
        *unit.signals |= Signals::OUTBOX;
    }
}

/// Picks its enemy and its patient, if it is free to turn to any, and notes what has come into sight or left it.
fn look_about(world: &World, unit: &Row, errand: &mut Errand, is_free: bool, tally: &mut Tally) {
    let Errand { threats, outbox, .. } = errand;
    let before = threats.nearest.nearest();
    let fights = is_free && world.stance(unit.mind, unit.record) != Stance::HoldFire;
    enemies::pick(world, unit, threats, fights, tally);
    let tends = is_free && world.breeds[unit.mind.profile].gives_aid();
    threats.patient = tends.then(|| patient::pick(world, unit, Some(threats))).flatten();
    if world.config.combat_events {
        outbox.sighting = match (before, threats.nearest.nearest()) {
            (None, Some((enemy, _))) => Some((true, enemy)),
            (Some((enemy, _)), None) => Some((false, enemy)),
            _ => None,
        };
    }
}
