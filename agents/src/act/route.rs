//! Headings to one point: straight if the way is clear, and along a route from the queue if not.

use breachwork_nav::{Bounds, Cell, Progress, Status};
use glam::Vec2;

use super::link;
use super::motor::{Motor, Travel};
use crate::contract::order::Recovery;
use crate::units::errand::Errand;
use crate::units::journey::Way;
use crate::units::rows::Row;
use crate::units::signals::Signals;
use crate::world::plain_view::is_in_plain_view;

/// A point this near and in plain view is walked at with no route.
const PLAIN_VIEW_CELLS: f32 = 12.0;

/// On rough ground or among links, where the straight line may not be the quickest, only one this near.
const ROUGH_VIEW_CELLS: f32 = 2.0;

/// A route is kept until its goal has moved by this share of the distance to it, and a cell.
const DRIFT: f32 = 0.25;

/// A move ends this many cells from its destination.
const ARRIVAL_CELLS: f32 = 0.1;

/// If other bodies keep a unit out, its move ends within this many cells, beyond its own width,
/// after `CROWDED_SECONDS`. From further off it tries for longer.
const CROWDED_ARRIVAL_CELLS: f32 = 1.5;
const CROWDED_SECONDS: f32 = 1.0;

/// From further off than this, it never counts as having arrived.
const MOST_CROWDED_ARRIVAL_CELLS: f32 = 4.0;

/// Takes one step of a move to `destination`, or to the place there that its group has given it.
pub(super) fn go_to(
    motor: Motor,
    unit: &mut Row,
    errand: &mut Errand,
    destination: Vec2,
) -> Travel {
    let (body, journey) = (&*unit.body, &mut errand.journey);
    let destination = journey.place.map_or(destination, Vec2::from);
    let gap = destination.distance(body.position.into());
    let (wish, clearance) = (Vec2::from(body.desired), gap - 2.0 * body.radius);
    // Pace alone would miss one that circles a larger body which stands on its place.
    let kept_out = clearance <= MOST_CROWDED_ARRIVAL_CELLS
        && journey.follower.crossings().len() == 0
        && !body.is_making_way()
        && wish.dot(body.velocity.into())
            < motor.world.config.held_up_share * wish.length_squared();
    journey.held_seconds += if kept_out { motor.dt } else { 0.0 };
    let patience = CROWDED_SECONDS * (clearance / CROWDED_ARRIVAL_CELLS).max(1.0);
    if gap <= ARRIVAL_CELLS || journey.held_seconds >= patience {
        return Travel::Arrived;
    }
    travel(motor, unit, errand, destination)
}

/// Takes one step toward `end`.
pub(super) fn travel(motor: Motor, unit: &mut Row, errand: &mut Errand, end: Vec2) -> Travel {
    find_way(motor, unit, errand, end);
    let (body, journey) = (&*unit.body, &mut errand.journey);
    let (point, cells) = if let Way::Straight(..) = journey.way {
        (end, end.distance(body.position.into()))
    } else {
        let answered = matches!(journey.way, Way::Routed(_));
        match journey.follower.steer(body.position, body.radius) {
            Some(Progress { crossing: Some(crossing), distance_left, .. }) => {
                link::approach(motor, unit, crossing);
                return Travel::Going(distance_left);
            }
            Some(progress) if !progress.arrived => (progress.target.into(), progress.distance_left),
            _ if !answered => return Travel::Waiting,
            Some(_) if journey.follower.status() == Status::Complete => return Travel::Arrived,
            _ => return Travel::NoRoute,
        }
    };
    if cells < 1e-3 {
        return Travel::Arrived;
    }
    motor.walk_to(unit, point);
    Travel::Going(cells)
}

/// Drops a route whose next gate is behind a wall, as when the unit has been shoved off it.
pub(super) fn mend(motor: Motor, unit: &mut Row, errand: &mut Errand) {
    let (grid, body, attacker) = (&motor.world.grid, &*unit.body, motor.attacker(unit));
    let next = errand.journey.follower.steer(body.position, body.radius);
    if next
        .is_some_and(|it| !is_in_plain_view(grid, attacker, body.position.into(), it.target.into()))
    {
        unit.forget_route(Some(errand));
    }
}

/// Keeps the way that it is on while that is still good, and otherwise plans another.
fn find_way(motor: Motor, unit: &mut Row, errand: &mut Errand, end: Vec2) {
    let (grid, attacker, body) = (&motor.world.grid, motor.attacker(unit), &*unit.body);
    let (from, journey) = (Vec2::from(body.position), &mut errand.journey);
    let (here, there) = (Cell::containing(from), Cell::containing(end));
    let goal = || attacker.footing(grid, end.into()).unwrap_or(attacker.mover().cell_at(end));
    let serves = |old: Cell| {
        Vec2::from(old.centre()).distance(goal().centre().into()) <= DRIFT * from.distance(end)
    };
    let straight = Way::Straight(here, there, grid.blocked_revision());
    let holds = match journey.way {
        Way::Unplanned => false,
        Way::Straight(..) => journey.way == straight,
        Way::Asked(old) => serves(old),
        Way::Routed(old) => {
            serves(old)
                && !journey.follower.is_blocked(grid)
                && !journey.follower.is_worth_retrying(grid)
        }
    };
    // A route ends in the middle of a square, which is not quite where the unit is going.
    let is_last_leg = !matches!(journey.way, Way::Straight(..))
        && journey.follower.gates().len() == 1
        && from.distance(end) <= ROUGH_VIEW_CELLS;
    if holds && !is_last_leg {
        return;
    }
    let view =
        if grid.is_uniform() && !grid.has_links() { PLAIN_VIEW_CELLS } else { ROUGH_VIEW_CELLS };
    let span = Bounds::from(here).union(there.into());
    let swept = span.grown(attacker.mover().width() as i32 / 2);
    let near = from.distance(end) <= view
        && !motor.world.planner.avoided().any(|spot| swept.contains(spot))
        && journey.snag.is_none_or(|it| it.recovery < Recovery::Repath);
    if body.flying || near && is_in_plain_view(grid, attacker, from, end) {
        // In a fight this is done at every other stride, and the follower is not in the cache.
        if !matches!(std::mem::replace(&mut journey.way, straight), Way::Straight(..)) {
            journey.follower.clear();
        }
        errand.outbox.has_new_way = journey.is_in_line;
    } else if !holds {
        journey.way = Way::Asked(goal());
        errand.outbox.has_new_way = true;
    }
    if errand.outbox.has_new_way {
        *unit.signals |= Signals::OUTBOX;
    }
}
