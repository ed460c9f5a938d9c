//! A shooter that backs away: from what is within its minimum range, and from melee between its shots.

use glam::Vec2;

use super::motor::Motor;
use crate::contract::order::Target;
use crate::units::errand::Errand;
use crate::units::rows::Row;
use crate::world::plain_view::is_in_plain_view;

/// It steps back from a melee unit that is within this many cells of reaching it,
const WARY_CELLS: f32 = 2.0;
/// while it reloads, which is this share of its attack interval. For the rest it stands and aims.
const RELOADING_SHARE: f32 = 0.75;

/// A way back must be clear for this many cells.
const STEP_CELLS: f32 = 0.6;

/// For a unit that has its target in reach, at `point`. True if it does not strike in this step.
#[cold]
pub(super) fn keep(
    motor: Motor,
    unit: &mut Row,
    errand: Option<&Errand>,
    target: Target,
    point: Vec2,
) -> bool {
    let (world, here) = (motor.world, Vec2::from(unit.body.position));
    let (breed, may_stir) =
        (&world.breeds[unit.mind.profile], world.may_stir(unit.mind, unit.record));
    if breed.is_too_near(here.distance(point) - world.figure(target).map_or(0.0, |it| it.radius)) {
        if !(may_stir && back_away(motor, unit, point)) {
            motor.rest(unit);
        }
        return true;
    }
    let reloads = breed.behaviour.steps_back
        && may_stir
        && unit.gait.wind_up + motor.dt < RELOADING_SHARE * breed.behaviour.attack_interval;
    let mut near =
        errand.filter(|_| reloads).into_iter().flat_map(|it| it.threats.nearest.targets());
    let threat = near.find_map(|(enemy, _)| {
        let figure = world.figure(enemy)?;
        let theirs = &world.breeds[figure.arms?.profile].attacker;
        let is_near =
            here.distance(figure.point.into()) <= theirs.reach() + unit.body.radius + WARY_CELLS;
        (is_near && theirs.is_melee() && theirs.profile().dps > 0.0).then_some(figure.point)
    });
    // It never steps out of its own range.
    let has_range = || world.aim(&breed.attacker, here.into(), target, -STEP_CELLS).is_some();
    let backs = threat.is_some_and(|from| has_range() && back_away(motor, unit, from.into()));
    if backs && unit.record.power > 0.0 {
        unit.gait.wind_up += motor.dt;
    }
    backs
}

/// Takes a step away from a point, or along the wall at its back. False if it is cornered.
fn back_away(motor: Motor, unit: &mut Row, from: Vec2) -> bool {
    let (world, here) = (motor.world, Vec2::from(unit.body.position));
    let away = (here - from).normalize_or(-Vec2::from(unit.gait.heading));
    // The side that it is already turning to comes first.
    let side = away.perp() * away.perp().dot(unit.body.desired.into()).signum();
    let ways = [away, away + side, away - side, side, -side]
        .map(|way| here + way.normalize() * STEP_CELLS);
    let is_open = |&to: &Vec2| {
        world.has_point(to.into()) && is_in_plain_view(&world.grid, motor.attacker(unit), here, to)
    };
    ways.into_iter().find(is_open).map(|to| motor.walk_to(unit, to)).is_some()
}
