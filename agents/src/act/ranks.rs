//! Headings for a unit on its way to where it was told to go: in its slot, or on its own.

use glam::Vec2;

use super::motor::{Motor, Travel};
use super::route;
use crate::contract::behaviour::Stance;
use crate::contract::order::Target;
use crate::units::errand::Errand;
use crate::units::rows::Row;
use crate::world::duties::{Berth, Duty};
use crate::world::plain_view::is_in_plain_view;

/// It makes for where its slot will be in this long, at the speed that gets it there then.
const LEAD_SECONDS: f32 = 0.5;

/// Up to this many cells ahead of its slot, beyond the formation's depth, it waits and does not walk back.
const WAITING_CELLS: f32 = 4.0;

/// While the formation stands, it is in its slot within this many cells.
const IN_SLOT_CELLS: f32 = 0.15;

/// It goes toward a comrade's enemy until that is this share of its sight away.
const HELPING_SHARE: f32 = 0.8;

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
    if let Some(travel) = march.enemy.and_then(|enemy| come_to_help(motor, unit, enemy)) {
        return Some(travel);
    }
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

/// Takes one step toward a comrade's enemy, so that it sees that too. `None` if it could be of no help.
fn come_to_help(motor: Motor, unit: &mut Row, enemy: Target) -> Option<Travel> {
    let (world, from) = (motor.world, Vec2::from(unit.body.position));
    let (breed, there) = (&world.breeds[unit.mind.profile], Vec2::from(world.figure(enemy)?.point));
    let (way, gap) = (there - from).normalize_and_length();
    let cells = gap - HELPING_SHARE * breed.sight_cells;
    let helps = breed.sight_cells > unit.body.radius
        && world.stance(unit.mind, unit.record) == Stance::Aggressive
        && world.is_in_layer(breed, enemy)
        && cells <= breed.leash_cells(unit.body)
        && is_in_plain_view(&world.grid, &breed.attacker, from, from + way * cells.max(0.0));
    helps.then(|| {
        if cells <= 0.0 {
            return motor.pause(unit);
        }
        motor.walk_to(unit, there);
        Travel::Going(cells)
    })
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
