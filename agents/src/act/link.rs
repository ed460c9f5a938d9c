//! The last steps to a link, and asking to be let on.

use breachwork_nav::Crossing;
use glam::Vec2;

use super::motor::Motor;
use crate::units::rows::Row;
use crate::units::signals::Signals;
use crate::units::state::Spot;
use crate::world::plain_view::is_in_plain_view;
use crate::world::traffic::ENTRY_CELLS;

/// A unit with the way to itself walks to within this many cells of the near end's middle.
const NEAR_CELLS: f32 = 0.15;

/// One that others slow below this share of its speed asks from as far off as it may.
const JOSTLED_PACE: f32 = 0.9;

/// Walks to the link's near end, and waits there for its turn.
pub(super) fn approach(motor: Motor, unit: &mut Row, crossing: Crossing) {
    let mover = motor.attacker(unit).mover();
    let (here, end) = (Vec2::from(unit.body.position), Vec2::from(mover.centre(crossing.from)));
    let is_jostled = unit.body.pace < JOSTLED_PACE || unit.body.is_making_way();
    let reach = if is_jostled { ENTRY_CELLS } else { NEAR_CELLS };
    motor.walk_to(unit, end);
    let is_there = here.distance(end) <= reach
        && is_in_plain_view(&motor.world.grid, motor.attacker(unit), here, end);
    if is_there && unit.body.speed > 0.0 && motor.world.grid.link(crossing.link).is_some() {
        unit.gait.spot = Spot::asking_for(crossing.to);
        unit.watch.excuse();
        *unit.signals |= Signals::OUTBOX;
    }
}
