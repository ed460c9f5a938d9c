//! Headings from the flow field of a unit's class.

use breachwork_planner::Course;
use glam::Vec2;

use super::link;
use super::motor::Motor;
use crate::contract::order::{Feedback, Target};
use crate::units::rows::Row;
use crate::units::signals::Signals;
use crate::units::state::{Going, Spot};
use crate::world::plain_view::is_in_plain_view;

/// A heading is good for a stride of this many cells. Faster units look further ahead.
const SAFE_STRIDE: f32 = 0.5;

/// On open ground, a unit that walks no further than this between its turns to think reads the
/// field only in those turns.
const COASTING_CELLS: f32 = 2.0;

/// A course with a cosine below this to the last one has turned the unit back.
const TURNED_BACK: f32 = -0.5;

/// With a cosine below this, it has swung the unit to the other side of its way.
const SWUNG: f32 = 0.5;

/// A unit that nothing hinders gains at least this share of its speed along its heading.
const UNHINDERED: f32 = 0.9;

/// A long stride ends where the course bends by more than the angle with this cosine.
const STRAIGHT_ON: f32 = 0.92;

/// A structure this many cells out of reach, and in plain view, is walked at directly.
const CLOSING_CELLS: f32 = 1.5;

/// A shooter that has halted this many cells out of range steps on.
const HAIR_CELLS: f32 = 0.01;

/// Takes one step down the field.
#[inline(always)]
pub(super) fn march(motor: Motor, unit: &mut Row) {
    let centre = motor.attacker(unit).mover().centre(unit.gait.spot.cell());
    let offset = Vec2::from(unit.body.position) - Vec2::from(centre);
    let is_on_spot = (offset.cmpge(Vec2::splat(-0.5)) & offset.cmplt(Vec2::splat(0.5))).all();
    // In most steps it is on the square that it was on, and simply walks on.
    if is_on_spot & (unit.body.speed * motor.dt <= SAFE_STRIDE) {
        motor.walk(unit, unit.gait.heading.into(), None);
        return mind_the_crowd(motor, unit);
    }
    march_afresh(motor, unit);
}

#[inline(never)]
fn march_afresh(motor: Motor, unit: &mut Row) {
    let attacker = motor.attacker(unit);
    let square = Spot::of(attacker.mover().cell_at(unit.body.position));
    let mut most_cells = None;
    if square != unit.gait.spot && may_coast(motor, unit, square) {
        unit.gait.spot = square;
    } else if square != unit.gait.spot {
        let Some(course) = course(motor, unit, unit.body.position) else {
            return motor.halt(unit, Feedback::StrategicPlanInvalid);
        };
        (unit.gait.spot, unit.gait.going) = (square, going(motor, unit, square, &course));
        if let Some(crossing) = course.crossing {
            link::approach(motor, unit, crossing);
            return mind_the_crowd(motor, unit);
        }
        if course.heading != [0.0; 2] {
            if is_pacing(motor, unit, &course) {
                *unit.signals |= Signals::CROWDED;
            }
            unit.gait.heading = course.heading;
        }
        if !course.is_clear {
            // From here the brain must say what to strike. Until it does, the unit only edges on.
            let centre = attacker.mover().centre(square.cell());
            most_cells =
                Some(Vec2::from(centre).distance(unit.body.position.into()).min(SAFE_STRIDE));
            unit.gait.spot = Spot::NOWHERE;
            if unit.mind.order.target().is_none() {
                unit.feed_back(Feedback::Arrived);
            }
        }
    }
    if unit.body.speed * motor.dt > SAFE_STRIDE {
        let stretch = straight_stretch(motor, unit);
        most_cells = Some(most_cells.map_or(stretch, |cells| cells.min(stretch)));
    }
    motor.walk(unit, unit.gait.heading.into(), most_cells);
    mind_the_crowd(motor, unit);
}

/// A queue or the edge of its range can bend a course in the open too. One that ran past such a bend
/// each time would pace to and fro for ever.
fn going(motor: Motor, unit: &Row, square: Spot, course: &Course) -> Going {
    let is_turned_back = Vec2::from(course.heading).dot(unit.gait.heading.into()) < TURNED_BACK;
    let is_still_wary = unit.gait.going == Going::Overshot && unit.gait.spot != Spot::NOWHERE;
    let mut around = motor.attacker(unit).mover().square(square.cell()).grown(1).cells();
    let is_built_on = |cell| motor.world.planner.structure_at(&motor.world.grid, cell).is_some();
    match course.is_by_wall {
        true if around.any(is_built_on) => Going::ByWall,
        true => Going::ByRock,
        false if is_turned_back || is_still_wary => Going::Overshot,
        false => Going::Open,
    }
}

/// Whether a unit of a mixed horde may be swinging from side to side behind a friend who plugs a gap.
/// Steering takes each swing for headway, and so would never tell of it.
fn is_pacing(motor: Motor, unit: &Row, course: &Course) -> bool {
    let wish = Vec2::from(unit.body.desired);
    motor.world.breeds.are_several()
        && course.is_by_wall
        && wish.dot(unit.body.velocity.into()) < UNHINDERED * wish.length_squared()
        && unit.mind.order.target().is_none()
        && Vec2::from(course.heading).dot(unit.gait.heading.into()) < SWUNG
}

/// Whether the unit can keep its heading into a new square, until its next turn to think.
#[inline]
fn may_coast(motor: Motor, unit: &Row, square: Spot) -> bool {
    unit.gait.spot != Spot::NOWHERE
        && unit.gait.going == Going::Open
        && unit.body.speed * motor.world.config.rethink_seconds <= COASTING_CELLS
        && motor.world.planner.is_in_the_open(&motor.world.grid, unit.mind.class, square.cell())
}

/// Tells the brain of being held up beside a wall, which it may as well strike meanwhile.
#[inline]
fn mind_the_crowd(motor: Motor, unit: &mut Row) {
    let held_up = motor.is_held_up(unit);
    if held_up && unit.gait.going == Going::ByWall && motor.world.config.planner.teamwork.idle_hands
    {
        unit.feed_back(Feedback::HeldUp);
    }
}

#[inline]
fn course(motor: Motor, unit: &Row, point: [f32; 2]) -> Option<Course> {
    motor.world.planner.course(&motor.world.grid, &unit.mind.walker(point))
}

/// How far a fast unit gets in this step before its course bends or ends.
fn straight_stretch(motor: Motor, unit: &Row) -> f32 {
    let (start, heading) = (Vec2::from(unit.body.position), Vec2::from(unit.gait.heading));
    let (mut cells, mut seconds, mut point) = (0.0, 0.0, start.into());
    loop {
        let speed = motor.ground_speed(unit, point);
        if seconds + SAFE_STRIDE / speed >= motor.dt {
            return cells + (motor.dt - seconds) * speed;
        }
        (cells, seconds) = (cells + SAFE_STRIDE, seconds + SAFE_STRIDE / speed);
        point = (start + heading * cells).into();
        let course = course(motor, unit, point);
        let walk = course.filter(|it| it.is_clear && it.crossing.is_none());
        if !walk.is_some_and(|it| heading.dot(it.heading.into()) > STRAIGHT_ON) {
            return cells;
        }
    }
}

/// Takes one step toward a target that its plan calls for, and that is out of reach.
pub(super) fn approach(motor: Motor, unit: &mut Row, target: Target) {
    if let Some(spot) = way_in(motor, unit, target) {
        motor.walk_to(unit, spot);
        unit.gait.going = Going::ByWall;
        mind_the_crowd(motor, unit);
    } else {
        march(motor, unit);
        // If the field has ended here, something else must be broken first, so it cannot stay
        // committed to this target.
        unit.gait.has_struck &= unit.gait.spot != Spot::NOWHERE;
    }
}

/// The point of the target to walk straight at, if that will soon bring it in reach.
#[inline]
fn way_in(motor: Motor, unit: &Row, target: Target) -> Option<Vec2> {
    let (attacker, from) = (motor.attacker(unit), unit.body.position);
    // One with range keeps to its field, which knows where there is a line of fire.
    // But at the field's very end, rounding may leave it a hair out of range.
    let has_halted = || Vec2::from(unit.body.desired).length_squared() < HAIR_CELLS * HAIR_CELLS;
    let extra =
        if attacker.is_melee() { CLOSING_CELLS } else { has_halted().then_some(HAIR_CELLS)? };
    let (_, spot) = motor.world.aim(attacker, from, target, extra)?;
    // A line of fire is thin, and may pass a corner that the body would not.
    let (from, reach) = (Vec2::from(from), attacker.reach());
    let can_walk_to = |point| is_in_plain_view(&motor.world.grid, attacker, from, point);
    let is_open = can_walk_to(spot.move_towards(from, reach))
        || along_the_wall(from, spot, reach).is_some_and(can_walk_to);
    is_open.then_some(spot)
}

/// Where a body comes in reach of `spot` by sliding along the wall that it stands at. The straight
/// line to a piece further along leads into that wall.
fn along_the_wall(from: Vec2, spot: Vec2, reach: f32) -> Option<Vec2> {
    let gap = from - spot;
    let along = usize::from(gap.y.abs() > gap.x.abs());
    let room = reach * reach - gap[1 - along] * gap[1 - along];
    let mut point = from;
    point[along] = spot[along] + room.max(0.0).sqrt().copysign(gap[along]);
    (room > 0.0).then_some(point)
}
