//! Breaks that came to nothing, because the structure was rebuilt or replaced.

use std::collections::VecDeque;

use breachwork_nav::Bounds;

use super::memory::{Memory, REACH_CELLS, RUN_SECONDS, WEIGHT};

/// A breach that stays open this long has served. One that is shut sooner is lost in proportion.
const SERVED_SECONDS: f32 = 15.0;

/// Even a wall that falls at a touch stops a unit for about this long.
const LEAST_SECONDS: f32 = 0.5;

const MOST_BREACHES: usize = 64;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Breach {
    ground: Bounds,
    begun_at: f64,
    opened_at: f64,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Rebuilding {
    times: u32,
    /// From the first blow that was lost here to the last rebuilding.
    span_seconds: f32,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Rebuilds {
    memory: Memory<Rebuilding>,
    /// The last few structures that went while they were being struck, newest first.
    breaches: VecDeque<Breach>,
}

impl Rebuilds {
    pub(super) fn is_empty(&self) -> bool {
        self.memory.0.is_empty()
    }

    pub(super) fn note_breach(&mut self, ground: Bounds, begun_at: f64, opened_at: f64) {
        self.breaches.truncate(MOST_BREACHES - 1);
        self.breaches.reserve_exact(MOST_BREACHES - self.breaches.len());
        self.breaches.push_front(Breach { ground, begun_at, opened_at });
    }

    pub(super) fn note_building(&mut self, ground: Bounds, clock: f64) {
        let at = self.breaches.iter().position(|it| it.ground.overlaps(ground));
        let Some(breach) = at.and_then(|at| self.breaches.remove(at)) else { return };
        let share = 1.0 - (clock - breach.opened_at) as f32 / SERVED_SECONDS;
        let Some(lesson) = (share > 0.0).then(|| self.memory.entry(breach.ground)).flatten() else {
            return;
        };
        let run = if lesson.age_seconds <= RUN_SECONDS { lesson.age_seconds } else { 0.0 };
        let seconds = ((clock - breach.begun_at) as f32).max(run).max(LEAST_SECONDS);
        lesson.detail.times = lesson.detail.times.saturating_add(1);
        lesson.detail.span_seconds += seconds.max(lesson.age_seconds);
        lesson.add(seconds * share, lesson.lost + seconds * share);
        // The way round was chosen for the losses of the whole wall, so none may fade before it.
        let in_all = self.seconds(ground) / WEIGHT;
        self.memory.at_mut(ground.grown(REACH_CELLS)).for_each(|it| it.hold(in_all));
    }

    pub(super) fn fade(&mut self, seconds: f32, memory_seconds: f32) {
        self.memory.fade(seconds, memory_seconds);
    }

    /// What a break here is expected to waste.
    pub(super) fn seconds(&self, ground: Bounds) -> f32 {
        let own: f32 = self.memory.at(ground).map(|it| it.lost).sum();
        let (sum, span) = self.memory.shared(ground).fold((0.0, 0.0_f32), |(sum, span), it| {
            (sum + it.lost, span.max(it.detail.span_seconds + it.age_seconds))
        });
        // Crews that lose their work side by side lose the same seconds, not the sum of them.
        (own + span.min(sum)) * WEIGHT
    }

    pub(super) fn times(&self, ground: Bounds) -> u32 {
        self.memory.at(ground).fold(0, |sum, it| sum.saturating_add(it.detail.times))
    }
}
