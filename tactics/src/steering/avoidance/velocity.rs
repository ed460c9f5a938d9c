//! The kernel that turns a body's pace, sidestep and push into a velocity.

use fearless_simd::prelude::*;

use super::flock::turned;
use crate::steering::broadphase::{CRAWL, Presences};
use crate::steering::lanes::{Lanes, squared};

/// The share of an overlap that is undone in one step. From 2/3, a tight pack would shudder.
const STIFFNESS: f32 = 0.45;

/// Below this step, in seconds, the stiffness falls in proportion, so that a faster clock does not
/// make harder bodies.
const STIFFEST_STEP: f32 = 1.0 / 25.0;

/// No body is pushed faster than this many times its top speed.
const MOST_PUSHED: f32 = 1.2;

/// A push of less than this many radii does not shift an idle body, so a crowd comes to a stop.
const IDLE_GRIP: f32 = 0.01;

/// The same for a planted body.
const PLANTED_GRIP: f32 = 0.1;

/// The same for a walker that is pushed backwards. An equal has to be a quarter inside it.
const WALKING_GRIP: f32 = 0.25;

/// The longest stride, in radii, for which braking is steady.
pub(crate) const STEADY_STRIDE: f32 = 0.55;

/// All that goes into the velocities of a group.
pub(crate) struct Drive<'a, S: Simd> {
    pub(crate) group: &'a Presences<S>,
    pub(crate) top_speed: Lanes<S>,
    pub(crate) pace: Lanes<S>,
    pub(crate) sidestep: Lanes<S>,
    pub(crate) push: [Lanes<S>; 2],
    pub(crate) dt: f32,
}

impl<S: Simd> Drive<'_, S> {
    /// The velocity of a `Nudge`. `turn` is how the flock has turned the heading, if it may have.
    #[inline(always)]
    pub(crate) fn velocity(&self, turn: Option<[Lanes<S>; 2]>) -> [Lanes<S>; 2] {
        let still = [Lanes::of(self.pace.simd(), 0.0); 2];
        let walk = if self.group.speed.any_positive() { self.walking() } else { still };
        let walk = if let Some(turn) = turn { turned(walk, turn) } else { walk };
        let shove = if self.group.standing().any_positive() { self.standing() } else { still };
        // Adding zero turns -0, on which targets disagree, into 0.
        [walk[0] + shove[0] + 0.0, walk[1] + shove[1] + 0.0]
    }

    /// For walkers: ahead and to the right, as shares of the speed desired. Other lanes get zero.
    #[inline(always)]
    fn walking(&self) -> [Lanes<S>; 2] {
        let ([hx, hy], [px, py], rate) = (self.group.heading, self.push, self.push_rate());
        let speed = self.group.speed.at_least(CRAWL);
        // A body much faster than the crowd would overshoot, so it creeps up more gently.
        let strides = speed * self.group.inverse_radius * (self.dt / STEADY_STRIDE);
        let gentle = speed / (1.0 + (strides - 1.0).between(0.0, 1e3) * (1.0 - self.pace));
        let (push_ahead, push_right) = ((px * hx + py * hy) * rate, (py * hx - px * hy) * rate);
        let ahead = self.pace * gentle + push_ahead;
        let grip = self.group.radius * WALKING_GRIP * rate;
        let ahead = ahead + (0.0 - ahead).at_least(0.0).at_most(grip);
        let right = self.sidestep * gentle + push_right;
        // Only a push can take it past the speed that it desires.
        let pushed = speed + squared([push_ahead, push_right]).root();
        let limit = pushed.at_most(self.top_speed * MOST_PUSHED).at_least(speed);
        let scale = limit / squared([ahead, right]).root().at_least(limit);
        let scale = scale.only(self.group.standing().is_below(1.0));
        [ahead * scale / speed, right * scale / speed]
    }

    /// For bodies at rest: the velocity itself. Other lanes get zero.
    #[inline(always)]
    fn standing(&self) -> [Lanes<S>; 2] {
        let push = squared(self.push).root();
        let easier = Lanes::of(push.simd(), PLANTED_GRIP - IDLE_GRIP);
        let grip =
            self.group.radius * (PLANTED_GRIP - easier.only(self.group.idle().is_above(0.0)));
        // Half the grip is kept back, so that the body stops soon rather than ever more slowly.
        let speed = (push - grip * 0.5) * self.push_rate();
        let speed = speed.at_most(self.top_speed * MOST_PUSHED).only(grip.is_below(push));
        let scale = speed / push.at_least(grip) * self.group.standing();
        [self.push[0] * scale, self.push[1] * scale]
    }

    /// The speed that a push of one cell gives.
    #[inline(always)]
    fn push_rate(&self) -> f32 {
        STIFFNESS / self.dt.max(STIFFEST_STEP)
    }
}
