//! The kernel that turns a body's pace, sidestep and push into a velocity.

use super::flock::turned;
use crate::steering::broadphase::{CRAWL, Presences};
use crate::steering::lanes::Lanes;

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
pub(crate) struct Drive<'a, L> {
    pub(crate) group: &'a Presences<L>,
    pub(crate) top_speed: L,
    pub(crate) pace: L,
    pub(crate) sidestep: L,
    pub(crate) push: [L; 2],
    pub(crate) dt: f32,
}

impl<L: Lanes> Drive<'_, L> {
    /// The velocity of a `Nudge`. `turn` is how the flock has turned the heading, if it may have.
    #[inline(always)]
    pub(crate) fn velocity(&self, turn: Option<[L; 2]>) -> [L; 2] {
        let (zero, standing) = (L::of(0.0), self.group.standing());
        let walk = if self.group.speed.any_positive() { self.walking() } else { [zero; 2] };
        let walk = turn.map_or(walk, |turn| turned(walk, turn));
        let shove = if standing.any_positive() { self.standing() } else { [zero; 2] };
        // Adding zero turns -0, on which targets disagree, into 0.
        [walk[0] + shove[0] + zero, walk[1] + shove[1] + zero]
    }

    /// For walkers: ahead and to the right, as shares of the speed desired. Other lanes get zero.
    #[inline(always)]
    fn walking(&self) -> [L; 2] {
        let (zero, one, rate) = (L::of(0.0), L::of(1.0), L::of(self.push_rate()));
        let ([hx, hy], [px, py]) = (self.group.heading, self.push);
        let speed = self.group.speed.at_least(L::of(CRAWL));
        // A body much faster than the crowd would overshoot, so it creeps up more gently.
        let strides = speed * self.group.inverse_radius * L::of(self.dt / STEADY_STRIDE);
        let gentle = speed / (one + (strides - one).between(0.0, 1e3) * (one - self.pace));
        let (push_ahead, push_right) = ((px * hx + py * hy) * rate, (py * hx - px * hy) * rate);
        let ahead = self.pace * gentle + push_ahead;
        let grip = self.group.radius * L::of(WALKING_GRIP) * rate;
        let ahead = ahead + (zero - ahead).at_least(zero).at_most(grip);
        let right = self.sidestep * gentle + push_right;
        // Only a push can take it past the speed that it desires.
        let pushed = speed + length([push_ahead, push_right]);
        let limit = pushed.at_most(self.top_speed * L::of(MOST_PUSHED)).at_least(speed);
        let scale =
            (limit / length([ahead, right]).at_least(limit)).if_below(self.group.standing(), one);
        [ahead * scale / speed, right * scale / speed]
    }

    /// For bodies at rest: the velocity itself. Other lanes get zero.
    #[inline(always)]
    fn standing(&self) -> [L; 2] {
        let (zero, push) = (L::of(0.0), length(self.push));
        let easier = L::of(PLANTED_GRIP - IDLE_GRIP).if_below(zero, self.group.idle());
        let grip = self.group.radius * (L::of(PLANTED_GRIP) - easier);
        // Half the grip is kept back, so that the body stops soon rather than ever more slowly.
        let speed = (push - grip * L::of(0.5)) * L::of(self.push_rate());
        let speed = speed.at_most(self.top_speed * L::of(MOST_PUSHED)).if_below(grip, push);
        let scale = speed / push.at_least(grip) * self.group.standing();
        [self.push[0] * scale, self.push[1] * scale]
    }

    /// The speed that a push of one cell gives.
    #[inline(always)]
    fn push_rate(&self) -> f32 {
        STIFFNESS / self.dt.max(STIFFEST_STEP)
    }
}

#[inline(always)]
fn length<L: Lanes>([x, y]: [L; 2]) -> L {
    (x * x + y * y).root()
}
