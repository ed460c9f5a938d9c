//! Headings out of a snag.

use glam::Vec2;

use super::motor::{Motor, Travel};
use super::route;
use crate::contract::order::Recovery;
use crate::units::errand::Errand;
use crate::units::journey::CLEAR_CELLS;
use crate::units::rows::Row;

/// Goes on with a detour, and says whether that took the place of the unit's order. A snag is
/// forgotten once the unit rests, strikes or is well clear of it.
#[inline]
pub(super) fn go_on(motor: Motor, unit: &mut Row, errand: &mut Errand) -> bool {
    let (point, journey) = (Vec2::from(unit.body.position), &mut errand.journey);
    journey.snag.take_if(|_| unit.mind.order.is_rest());
    let Some(snag) = &mut journey.snag else { return false };
    let Some((to, seconds)) = &mut snag.detour else {
        let is_clear = point.distance(snag.point.into()) > CLEAR_CELLS + 2.0 * unit.body.radius;
        journey.snag.take_if(|_| unit.body.planted || is_clear);
        return false;
    };
    *seconds -= motor.dt;
    let (to, is_routed) = (Vec2::from(*to), snag.recovery == Recovery::EasyGround);
    let mut going = *seconds > 0.0 && !point.abs_diff_eq(to, 0.02);
    if going && is_routed {
        going =
            matches!(route::travel(motor, unit, errand, to), Travel::Going(_) | Travel::Waiting);
    } else if going {
        motor.walk_to(unit, to);
    }
    if !going {
        errand.journey.snag.iter_mut().for_each(|snag| snag.detour = None);
    }
    going
}
