//! All that the executor can do to a body: rest, walk and strike.

use breachwork_nav::{Cell, Grid};
use breachwork_planner::Attacker;
use breachwork_tactics::Priority;
use glam::Vec2;

use crate::contract::order::{Feedback, Order};
use crate::units::rows::Row;
use crate::units::signals::Signals;
use crate::units::state::Spot;
use crate::world::World;
use crate::world::plain_view::is_in_plain_view;

/// A shooter closes up for its friends only while its enemies are this many cells beyond its rim.
const STAND_OFF_CELLS: f32 = 3.0;

/// One that has forced its way into range goes on so far into it, which is past the middle of a giant.
const SQUEEZING_CELLS: f32 = 2.5;

/// What came of one step toward a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Travel {
    /// It walks, with so many cells to go.
    Going(f32),
    /// Its route or its group's field is still being worked out.
    Waiting,
    /// It needs something shared before it can take this step. See [`Signals::WAITING`].
    Deferred,
    Arrived,
    NoRoute,
}

/// The world, and the length of this step.
#[derive(Clone, Copy)]
pub(super) struct Motor<'a> {
    pub(super) world: &'a World,
    pub(super) dt: f32,
}

impl<'a> Motor<'a> {
    #[inline]
    pub(super) fn attacker(self, unit: &Row) -> &'a Attacker {
        &self.world.breeds[unit.mind.profile].attacker
    }

    #[inline]
    pub(super) fn is_held_up(self, unit: &Row) -> bool {
        unit.body.pace < self.world.config.held_up_share
    }

    #[inline]
    pub(super) fn rest(self, unit: &mut Row) {
        unit.body.desired = [0.0; 2];
        unit.body.planted = false;
    }

    /// Stands with nothing to do, and so makes way for any friend. It asks for a place when steering
    /// begins to move it and, if it waits for a way to open, once after each turn to think.
    #[inline]
    pub(super) fn stand_by(self, unit: &mut Row) {
        self.rest(unit);
        unit.body.set_priority(Priority::Idle);
        let asks = if unit.mind.commanded || matches!(unit.mind.order, Order::Idle) {
            unit.body.is_making_way()
        } else {
            let here = Spot::of(Cell::containing(unit.body.position));
            std::mem::replace(&mut unit.gait.spot, here) == Spot::NOWHERE
        };
        if asks {
            *unit.signals |= Signals::CROWDED;
        }
    }

    /// Whether a unit that has forced its way into reach of `point` should go on. If it stopped half way
    /// past the last friend, it would be pushed back out.
    #[inline]
    pub(super) fn is_squeezing_up(self, unit: &Row, point: Vec2) -> bool {
        let goes_on = || {
            let breed = &self.world.breeds[unit.mind.profile];
            let (attacker, from) = (&breed.attacker, Vec2::from(unit.body.position));
            let nearest = (unit.body.radius + 0.1).max(attacker.reach() - SQUEEZING_CELLS);
            // A shooter may have cause to stand just where it is, or be shooting over a wall.
            let may_close = || {
                let end = point.move_towards(from, nearest);
                !breed.keeps_distance()
                    && attacker.profile().caution == 0.0
                    && unit.body.speed > 0.0
                    && is_in_plain_view(&self.world.grid, attacker, from, end)
            };
            point.distance(from) > nearest && (attacker.is_melee() || may_close())
        };
        unit.body.priority() == Priority::Vital
            && unit.mind.order.structure().is_some()
            && !self.is_held_up(unit)
            && goes_on()
    }

    /// Stands for a moment on its way, and lets friends by meanwhile.
    pub(super) fn pause(self, unit: &mut Row) -> Travel {
        self.rest(unit);
        unit.body.set_priority(Priority::Idle);
        Travel::Waiting
    }

    /// Stands until its brain has had another look.
    pub(super) fn think_again(self, unit: &mut Row) {
        self.rest(unit);
        *unit.signals |= Signals::RETHINK;
    }

    /// Keeps the walk that it has set out on to so many cells a second.
    pub(super) fn slow_to(self, unit: &mut Row, speed: f32) {
        unit.body.desired = Vec2::from(unit.body.desired).clamp_length_max(speed.max(0.0)).into();
    }

    /// Stands, and tells the brain why.
    pub(super) fn halt(self, unit: &mut Row, feedback: Feedback) {
        self.rest(unit);
        unit.feed_back(feedback);
    }

    /// Walks along `heading` as fast as the ground allows, but no further than `most_cells`.
    #[inline(always)]
    pub(super) fn walk(self, unit: &mut Row, heading: Vec2, most_cells: Option<f32>) {
        let speed = self.ground_speed(unit, unit.body.position);
        let speed = most_cells.map_or(speed, |cells| speed.min(cells / self.dt));
        unit.body.desired = (heading * speed).into();
        if self.is_held_up(unit) {
            unit.watch.excuse();
        }
        unit.gait.is_blocked &= unit.body.pace < 1.0;
        unit.body.planted = false;
        unit.body.set_priority(unit.body.priority().max(Priority::Normal));
    }

    /// Walks straight at a point, and stops there.
    pub(super) fn walk_to(self, unit: &mut Row, point: Vec2) {
        let (heading, cells) = (point - Vec2::from(unit.body.position)).normalize_and_length();
        if cells > 0.0 {
            unit.gait.heading = heading.into();
        }
        unit.gait.spot = Spot::NOWHERE;
        self.walk(unit, heading, Some(cells));
    }

    #[inline(always)]
    pub(super) fn ground_speed(self, unit: &Row, point: [f32; 2]) -> f32 {
        let is_plain = unit.body.flying || self.world.grid.is_uniform();
        if is_plain { unit.body.speed } else { self.speed_over_terrain(unit, point) }
    }

    fn speed_over_terrain(self, unit: &Row, point: [f32; 2]) -> f32 {
        let (mover, cell) = (self.attacker(unit).mover(), Cell::containing(point));
        // A stride may look ahead on to ground that the body cannot stand on.
        unit.body.speed / self.world.grid.terrain_for(mover, cell).min(*Grid::TERRAIN_RANGE.end())
    }

    /// Stands, faces `point` and works on a blow that lands on `cell`. `nearest_enemy` is a squared
    /// distance.
    #[inline]
    pub(super) fn strike(self, unit: &mut Row, cell: Cell, point: Vec2, nearest_enemy: f32) {
        let toward = point - Vec2::from(unit.body.position);
        unit.gait.heading = toward.normalize_or(unit.gait.heading.into()).into();
        unit.gait.spot = Spot::of(cell);
        unit.body.planted = true;
        let (is_fight, stand_off) =
            (unit.mind.order.chases_a_body(), STAND_OFF_CELLS + unit.body.radius);
        let nearest_enemy =
            if is_fight { nearest_enemy.min(toward.length_squared()) } else { nearest_enemy };
        let may_step_on = !self.attacker(unit).is_melee()
            && !unit.mind.idling
            && nearest_enemy > stand_off * stand_off;
        unit.body.set_priority(if may_step_on { Priority::Busy } else { Priority::Normal });
        // A unit that strikes only while it is held up keeps its desired velocity. Steering then goes
        // on working out its pace, which tells it when the way has cleared.
        if unit.mind.idling {
            if !self.is_held_up(unit) && unit.gait.has_struck {
                *unit.signals |= Signals::RETHINK;
            }
        } else {
            unit.body.desired = [0.0; 2];
        }
        // It walks or it strikes. One that is pressed, and has no room to step, loses no blow.
        let held_up = self.world.config.held_up_share * unit.body.speed;
        if unit.body.is_making_way() && Vec2::from(unit.body.velocity).length() > held_up {
            unit.gait.spot = Spot::NOWHERE;
            return;
        }
        if !std::mem::replace(&mut unit.gait.has_struck, true) {
            *unit.signals |= Signals::ENGAGED;
        }
        if unit.record.power == 0.0 {
            return;
        }
        unit.gait.wind_up += self.dt;
        // Half a step of grace keeps rounding from making a blow a whole step late.
        if unit.gait.wind_up + self.dt / 2.0
            >= self.world.breeds[unit.mind.profile].behaviour.attack_interval
        {
            *unit.signals |= Signals::STRUCK;
        }
    }
}
