//! From what the neighbours did to a body, to its velocity and its new place.

use breachwork_nav::Grid;
use glam::Vec2;

use crate::Body;
use crate::body::{usable_radius, within};
use crate::walls::{Disc, Gait};

/// The share of an overlap that is undone in one step. From 2/3, a tight pack would shudder.
const STIFFNESS: f32 = 0.45;

/// Below this step, in seconds, the stiffness falls in proportion, so that a faster clock does not
/// make harder bodies.
const STIFFEST_STEP: f32 = 1.0 / 25.0;

/// No body is pushed faster than this many times its top speed.
const MOST_PUSHED: f32 = 1.2;

/// A push of less than this many radii does not shift a body at rest, so a crowd comes to a stop.
const IDLE_GRIP: f32 = 0.01;

/// The same for a planted body.
const PLANTED_GRIP: f32 = 0.1;

/// The same for a walker that is pushed backwards.
const WALKING_GRIP: f32 = 0.25;

/// The longest stride, in radii, for which braking is steady.
pub(super) const STEADY_STRIDE: f32 = 0.55;

/// What the neighbours do to one body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Nudge {
    pub(super) push: Vec2,
    pub(super) pace: f32,
    pub(super) sidestep: f32,
    /// The sine of the angle by which the flock turns it to the right.
    pub(super) turn: f32,
}

impl Nudge {
    pub(super) const NONE: Self = Self { push: Vec2::ZERO, pace: 1.0, sidestep: 0.0, turn: 0.0 };
}

/// One step's length, and what follows from it.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    dt: f32,
    per_second: f32,
    /// The speed that a push of one cell gives.
    push_rate: f32,
}

impl Motion {
    pub(super) fn new(dt: f32) -> Self {
        Self { dt, per_second: 1.0 / dt, push_rate: STIFFNESS / dt.max(STIFFEST_STEP) }
    }

    /// Writes the velocity and the pace.
    #[inline]
    pub(super) fn steer(self, body: &mut Body, nudge: &Nudge) {
        let wish = body.wish();
        body.pace = nudge.pace;
        body.velocity = if *nudge == Nudge::NONE {
            wish
        } else if wish == Vec2::ZERO {
            self.shoved(body, nudge.push)
        } else {
            self.jostled(body, wish, nudge)
        }
        .into();
    }

    #[inline]
    fn shoved(self, body: &Body, push: Vec2) -> Vec2 {
        let grip = usable_radius(body.radius) * if body.planted { PLANTED_GRIP } else { IDLE_GRIP };
        if push.length_squared() <= grip * grip {
            return Vec2::ZERO;
        }
        let length = push.length();
        // Half the grip is kept back, so that the body stops soon rather than ever more slowly.
        let speed = ((length - grip / 2.0) * self.push_rate).min(MOST_PUSHED * body.top_speed());
        push * (speed / length)
    }

    /// Works in shares of the speed desired, ahead and to the right.
    #[inline]
    fn jostled(self, body: &Body, mut wish: Vec2, nudge: &Nudge) -> Vec2 {
        if nudge.turn != 0.0 {
            let cosine = within(1.0 - nudge.turn * nudge.turn, 0.0, 1.0).sqrt();
            wish = wish * cosine + wish.perp() * nudge.turn;
        }
        let (radius, speed) = (usable_radius(body.radius), within(wish.length(), 1e-9, f32::MAX));
        let heading = wish * (1.0 / speed);
        // A body much faster than the crowd would overshoot, so it creeps up more gently.
        let excess = within(speed * self.dt / (STEADY_STRIDE * radius) - 1.0, 0.0, 1e3);
        let gentle = speed / (1.0 + excess * (1.0 - nudge.pace));
        let push = nudge.push * self.push_rate;
        let ahead = nudge.pace * gentle + push.dot(heading);
        let ahead = ahead + within(-ahead, 0.0, WALKING_GRIP * radius * self.push_rate);
        let velocity =
            heading * ahead + heading.perp() * (nudge.sidestep * gentle + heading.perp_dot(push));
        // Only a push can take it past the speed that it desires.
        let limit = within(speed + push.length(), speed, speed.max(MOST_PUSHED * body.top_speed()));
        velocity * (limit / within(velocity.length(), limit, f32::MAX))
    }

    /// Moves the body by its velocity, and leaves in that what the walls allowed.
    #[inline]
    pub(super) fn advance(self, body: &mut Body, grid: &Grid, map: Vec2) {
        let (from, velocity) = (Vec2::from(body.position), Vec2::from(body.velocity));
        if velocity == Vec2::ZERO {
            return;
        }
        let to = from + velocity * self.dt;
        let end = if body.flying {
            over_the_map(to, body.radius, map)
        } else {
            let walks = body.wish() != Vec2::ZERO && body.pace > 0.5;
            let gait = if walks { Gait::Walking } else { Gait::Pushed };
            Disc::new(grid, body.radius, body.doors).travel(from, to, gait)
        };
        body.position = end.into();
        if end != to {
            body.velocity = ((end - from) * self.per_second).into();
        }
    }
}

/// Keeps a flyer's centre inside, by its radius or half a cell.
#[inline]
pub(super) fn over_the_map(position: Vec2, radius: f32, map: Vec2) -> Vec2 {
    let inset = usable_radius(radius).min(0.5);
    Vec2::new(within(position.x, inset, map.x - inset), within(position.y, inset, map.y - inset))
}
