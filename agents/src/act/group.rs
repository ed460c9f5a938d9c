//! Headings from the flow field of a group.

use glam::Vec2;

use super::motor::{Motor, Travel};
use crate::units::journey::Journey;
use crate::units::rows::Row;
use crate::world::groups::Guidance;

/// Takes one step down the field of the unit's group. `None` once it is on its own.
pub(super) fn follow(motor: Motor, unit: &mut Row, journey: &mut Journey) -> Option<Travel> {
    let from = Vec2::from(unit.body.position);
    let (groups, group) = (&motor.world.groups, journey.group?);
    match groups.guide(group, &motor.world.grid, motor.attacker(unit), from, groups.handover(group))
    {
        Guidance::Wait => Some(Travel::Waiting),
        Guidance::Walk { heading, cells } => {
            motor.walk_to(unit, from + heading);
            Some(Travel::Going(cells))
        }
        Guidance::Cross { crossing, cells } => {
            super::link::approach(motor, unit, crossing);
            Some(Travel::Going(cells))
        }
        Guidance::TakePlace => Some(Travel::Deferred),
        // It goes on alone, and gets as near as it can.
        Guidance::NoWay => {
            journey.group = None;
            None
        }
    }
}
