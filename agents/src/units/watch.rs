//! Telling a unit that is stuck from one that waits, queues, detours or crawls.

use breachwork_tactics::Body;
use glam::Vec2;

use crate::contract::config::StuckConfig;

/// A unit that the crowd slows below this share of its speed is queueing, not pushing.
const QUEUEING_PACE: f32 = 0.85;

/// The clocks run slower for a body that takes longer than this to walk its own length.
const NIMBLE_SECONDS: f32 = 0.75;

/// One unit's two clocks.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Watch {
    /// Where it was when they were last read.
    point: [f32; 2],
    /// The fewest cells that it has had left to go.
    closest: f32,
    /// The cells that it has gained along its heading since then, less those that it has lost.
    headway: f32,
    /// In hundredths of a second.
    pushing: u16,
    stalled: u16,
}

impl Watch {
    #[inline]
    pub(crate) fn at(point: [f32; 2]) -> Self {
        Self { point, closest: f32::MAX, headway: 0.0, pushing: 0, stalled: 0 }
    }

    /// Resets both clocks for a unit that the crowd holds up. It is done in every step, because pace
    /// flickers in a jam, and a reading might fall in a moment when it is high.
    #[inline]
    pub(crate) fn excuse(&mut self) {
        (self.pushing, self.stalled) = (0, 0);
    }

    /// Whether it has hardly moved since its clocks were last read.
    #[inline]
    pub(crate) fn has_stood(&self, body: &Body) -> bool {
        Vec2::from(self.point).distance(body.position.into()) < body.radius / 2.0
    }

    /// Whether it pushed without moving between the last two readings.
    pub(crate) fn is_pushing(&self) -> bool {
        self.pushing > 0
    }

    /// Reads the clocks, `seconds` after the last time. True if it is stuck, which resets them.
    #[inline]
    pub(crate) fn check(
        &mut self,
        config: &StuckConfig,
        seconds: f32,
        body: &Body,
        cells_left: impl FnOnce() -> Option<f32>,
    ) -> bool {
        let speed = Vec2::from(body.desired).length();
        let walks = speed > 0.0 && !body.planted && body.pace >= QUEUEING_PACE;
        let Some(left) = walks.then(cells_left).flatten() else {
            *self = Self::at(body.position);
            return false;
        };
        let slowdown = (2.0 * body.radius / speed / NIMBLE_SECONDS).max(1.0);
        let elapsed = ((seconds / slowdown * 100.0) as u16).max(1);
        let moved = Vec2::from(body.position)
            - Vec2::from(std::mem::replace(&mut self.point, body.position));
        let pushes = moved.length() < config.moving_share * speed * seconds;
        self.pushing = if pushes { self.pushing.saturating_add(elapsed) } else { 0 };
        let step = config.progress_share * speed * seconds;
        // A field gives one distance for a whole cell, so a slow unit can gain ground while `left`
        // stays the same. Headway along its heading counts as progress then.
        self.headway += moved.dot(body.desired.into()) / speed;
        let advanced = left < self.closest - step || left <= self.closest && self.headway > step;
        self.headway = if advanced { 0.0 } else { self.headway };
        self.stalled = if advanced { 0 } else { self.stalled.saturating_add(elapsed) };
        self.closest = if advanced { self.closest.min(left) } else { self.closest };
        let run_out = |clock: u16, limit: f32| f32::from(clock) / 100.0 >= limit;
        let stuck = run_out(self.pushing, config.pushing_seconds)
            && run_out(self.stalled, config.stalled_seconds);
        if stuck {
            *self = Self::at(body.position);
        }
        stuck
    }
}
