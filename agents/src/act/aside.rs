//! Headings for a unit that is out of its place for a friend: to a lay-by and back. And for one that
//! goes past its friends to a free place.

use breachwork_tactics::Priority;
use glam::Vec2;

use super::motor::{Motor, Travel};
use super::route;
use crate::contract::order::Order;
use crate::units::aside::{Aside, Stage};
use crate::units::errand::Errand;
use crate::units::rows::Row;
use crate::world::room::has_room_beside;

/// It sets off for its post when nobody has pressed it for this long. The time doubles each time that
/// it is turned away, up to `MOST_REBUFFS` times, so that it does not keep stepping into a stream.
const QUIET_SECONDS: f32 = 1.5;
const MOST_REBUFFS: u8 = 4;

/// It gives a walk up when it has been kept from it for this long.
const KEPT_SECONDS: f32 = 5.0;

/// A walk ends this many cells from its point.
const NEAR_CELLS: f32 = 0.15;

/// Goes on with making way, and says whether that took the place of the unit's order.
#[inline]
pub(super) fn go_on(motor: Motor, unit: &mut Row, errand: &mut Errand) -> bool {
    let Some(mut aside) = errand.journey.aside else { return false };
    let (from, is_pressed) = (Vec2::from(unit.body.position), unit.body.is_making_way());
    let wish = Vec2::from(unit.body.desired);
    let is_getting_on = wish.dot(unit.body.velocity.into())
        > motor.world.config.held_up_share * wish.length_squared();
    aside.seconds += if is_getting_on { 0.0 } else { motor.dt };
    let mut walks = |to: Vec2, priority| {
        let going = from.distance(to) > NEAR_CELLS
            && aside.seconds < KEPT_SECONDS
            && matches!(route::travel(motor, unit, errand, to), Travel::Going(_) | Travel::Waiting);
        unit.body.set_priority(priority);
        going
    };
    let next = match (aside.stage, aside.post) {
        // Those who come the other way must back out, or nobody would get anywhere.
        (Stage::Leaving(to), _) if walks(to.into(), Priority::Vital) => Some(aside.stage),
        (Stage::Leaving(_), _) => Some(Stage::Waiting),
        (Stage::Returning, _) if is_pressed => {
            aside.rebuffs = (aside.rebuffs + 1).min(MOST_REBUFFS);
            Some(Stage::Waiting)
        }
        (Stage::Returning, Some(post)) => walks(post.into(), Priority::Idle).then_some(aside.stage),
        (Stage::Waiting, Some(_)) => {
            aside.seconds = if is_pressed { 0.0 } else { aside.seconds };
            let is_quiet = aside.seconds >= QUIET_SECONDS * f32::from(1_u8 << aside.rebuffs);
            Some(if is_quiet { Stage::Returning } else { aside.stage })
        }
        (Stage::Passing { .. }, _) => {
            (aside.seconds < KEPT_SECONDS && passes(motor, unit, &mut aside)).then_some(aside.stage)
        }
        (Stage::Waiting | Stage::Returning, None) => None,
    };
    let goes_on = next == Some(aside.stage) && aside.stage != Stage::Waiting;
    if next != Some(aside.stage) {
        errand.journey.forget_way();
        next.into_iter().for_each(|stage| aside.begin(stage));
    }
    errand.journey.aside = next.map(|_| aside);
    goes_on
}

/// Takes one step toward its free place, unless it may as well strike from where it is. Those in its way must yield.
fn passes(motor: Motor, unit: &mut Row, aside: &mut Aside) -> bool {
    let Stage::Passing { target, square, steps, .. } = &mut aside.stage else { return false };
    let (attacker, from) = (motor.attacker(unit), Vec2::from(unit.body.position));
    let centre = |square| Vec2::from(attacker.mover().centre(square));
    // Among bodies it may never get to the middle of a square, so it turns as soon as it is over it.
    if (centre(*square) - from).abs().max_element() < 0.5
        && let Some(way) = steps.take_first()
    {
        (*square, aside.seconds) = (square.step(way), 0.0);
    }
    let is_in_reach = || motor.world.aim(attacker, from.into(), (*target).into(), 0.0).is_some();
    // The place was chosen from far off. With room all round, there is no call to walk on to it.
    let has_room = || {
        let mover = attacker.mover();
        unit.body.pace == 1.0
            && attacker.is_melee()
            && has_room_beside(&motor.world.grid, mover, mover.cell_at(from))
    };
    let is_there = (motor.is_held_up(unit) || has_room()) && is_in_reach()
        || from.distance(centre(*square)) <= NEAR_CELLS;
    let goes_on = !is_there && motor.world.has((*target).into());
    if goes_on {
        motor.walk_to(unit, centre(*square));
    } else if !unit.mind.commanded && is_in_reach() {
        // Its field, which prices the queue, may have another place in mind.
        unit.give(Order::Attack((*target).into()));
        unit.mind.idling = false;
    }
    unit.body.set_priority(if goes_on { Priority::Vital } else { Priority::Normal });
    goes_on
}
