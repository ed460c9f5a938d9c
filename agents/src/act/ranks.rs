//! Headings for a unit on its way to where it was told to go: in its slot, or on its own.

use glam::Vec2;

use super::motor::{Motor, Travel};
use super::route;
use crate::units::errand::Errand;
use crate::units::rows::Row;
use crate::world::duties::{Berth, Duty};

/// It makes for where its slot will be in this long, at the speed that gets it there then.
const LEAD_SECONDS: f32 = 0.5;

/// Up to this many cells ahead of its slot, beyond the formation's depth, it waits and does not walk back.
const WAITING_CELLS: f32 = 4.0;

/// While the formation stands, it is in its slot within this many cells.
const IN_SLOT_CELLS: f32 = 0.15;

/// A wanderer strolls at this share of its speed.
const STROLLING_SHARE: f32 = 0.4;

/// Takes one step in its formation. `None` if it has no slot in one.
pub(super) fn keep(
    motor: Motor,
    unit: &mut Row,
    errand: &mut Errand,
    duty: &Duty,
) -> Option<Travel> {
    let slot = match duty.berth {
        Berth::Slot(slot) => slot,
        Berth::Mustering => return Some(motor.pause(unit)),
        Berth::Free | Berth::Placed(_) => return None,
    };
    let march = motor.world.duties.missions.get(&duty.command?)?.march.as_ref()?;
    let lead = LEAD_SECONDS.max(motor.dt);
    let ((mut point, onward), from) =
        (march.locate(slot, march.speed * lead), Vec2::from(unit.body.position));
    let ahead = (from - point).dot(onward);
    if ahead > 0.0
        && from.distance(point) <= WAITING_CELLS + march.extent.depth + march.extent.width
    {
        // It may be in a gap or round a bend by now, so it keeps to its file as the track is there.
        point = march.locate(slot, march.speed * lead + ahead).0;
    }
    let gap = from.distance(point);
    if gap <= IN_SLOT_CELLS && (ahead > 0.0 || march.speed == 0.0)
        || !motor.world.has_point(point.into())
    {
        unit.gait.heading = onward.into();
        return Some(motor.pause(unit));
    }
    let travel = route::travel(motor, unit, errand, point);
    motor.slow_to(unit, gap / lead);
    Some(if matches!(travel, Travel::Going(_)) { travel } else { motor.pause(unit) })
}

/// Slows a unit that takes its last steps with its formation, or strolls.
pub(super) fn mind_the_pace(motor: Motor, unit: &mut Row, duty: &Duty) {
    match duty.berth {
        Berth::Placed(speed) => motor.slow_to(unit, speed),
        _ if duty.is_waiting() && !duty.is_woken && duty.wander_cells > 0.0 => {
            motor.slow_to(unit, STROLLING_SHARE * unit.body.speed);
        }
        _ => {}
    }
}
