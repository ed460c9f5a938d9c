//! Keeping near a friend, and giving it aid.

use glam::Vec2;

use super::motor::{Motor, Travel};
use super::{chase, route};
use crate::contract::counters::Tally;
use crate::contract::ids::UnitId;
use crate::contract::order::Feedback;
use crate::units::errand::Errand;
use crate::units::rows::Row;

/// A follower leaves this many cells between the two rims. A company of them leaves room for itself too.
const TRAILING_CELLS: f32 = 1.0;

/// It slows over the last stretch as if that took this long, so that it keeps its leader's pace and does
/// not stop and start.
const CLOSING_SECONDS: f32 = 0.3;

pub(super) fn follow(
    motor: Motor,
    unit: &mut Row,
    errand: &mut Errand,
    leader: UnitId,
) -> Option<Travel> {
    let world = motor.world;
    let Some(figure) = world.lookout.figure(leader) else {
        motor.halt(unit, Feedback::TargetGone);
        return None;
    };
    let mission =
        world.duties.of(unit.record).and_then(|it| world.duties.missions.get(&it.command?));
    let others = mission.map_or(0.0, |it| it.holders.saturating_sub(1) as f32);
    let near = figure.radius + TRAILING_CELLS + unit.body.radius * (1.0 + others.sqrt());
    let (here, there) = (Vec2::from(unit.body.position), Vec2::from(figure.point));
    let beyond = here.distance(there) - near;
    let is_in_view = beyond < near && (unit.body.flying || world.grid.sees(here, there));
    if is_in_view && beyond < TRAILING_CELLS / 8.0 {
        return Some(motor.pause(unit));
    }
    let travel = route::travel(motor, unit, errand, there);
    if is_in_view {
        motor.slow_to(unit, beyond / CLOSING_SECONDS.max(motor.dt));
    }
    // With no way it waits as near as it has got, as its leader may come back.
    Some(if matches!(travel, Travel::Going(_)) { travel } else { motor.pause(unit) })
}

pub(super) fn aid(
    motor: Motor,
    unit: &mut Row,
    errand: &mut Errand,
    friend: UnitId,
    tally: &mut Tally,
) -> Option<Travel> {
    let world = motor.world;
    match (
        world.health_share(friend),
        world.aim(motor.attacker(unit), unit.body.position, friend.into(), 0.0),
    ) {
        (None, _) => motor.halt(unit, Feedback::TargetGone),
        (Some(1.0), _) => return Some(Travel::Arrived),
        (_, Some((cell, point))) => motor.strike(unit, cell, point, 0.0),
        _ if !unit.mind.commanded && !world.may_stir(unit.mind, unit.record) => {
            motor.think_again(unit)
        }
        _ => return Some(chase::pursue(motor, unit, errand, friend.into(), tally)),
    }
    None
}
