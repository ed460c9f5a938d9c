//! Breaks that came to nothing, because the structure was rebuilt or replaced.

use std::collections::VecDeque;

use breachwork_nav::{Bounds, Cell};

use super::attacks::Attack;
use super::memory::{Memory, REACH_CELLS, RUN_SECONDS, WEIGHT};
use crate::Standing;

/// A breach that stays open this long has served. One that is shut sooner is lost in proportion.
const SERVED_SECONDS: f32 = 15.0;

/// It has also served this long after a unit stepped into it. Any sooner, the unit may be built on
/// and pushed back out.
const PASSING_SECONDS: f32 = 2.0;

/// Even a wall that falls at a touch stops a unit for about this long.
const LEAST_SECONDS: f32 = 0.5;

const MOST_BREACHES: usize = 64;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Breach {
    ground: Bounds,
    begun_at: f64,
    opened_at: f64,
    entered_at: Option<f64>,
    /// Before the attack, and when the structure went.
    health: [f32; 2],
}

impl Breach {
    /// How much of its work is lost if it is shut now, up to 1.
    fn share_lost(&self, clock: f64) -> f32 {
        let unused = |since: f64, seconds: f32| 1.0 - (clock - since) as f32 / seconds;
        let passing = self.entered_at.map_or(1.0, |it| unused(it, PASSING_SECONDS));
        unused(self.opened_at, SERVED_SECONDS).min(passing)
    }

    /// A piece that is put back with its damage undoes nothing.
    fn share_undone_by(&self, health: f32) -> f32 {
        let [before, left] = self.health;
        if before > left { ((health - left) / (before - left)).clamp(0.0, 1.0) } else { 1.0 }
    }
}

/// The cells of the breaches that no unit has entered yet, folded into 64 by 64 bits, so that
/// nearly every unit is ruled out by one read.
pub(crate) struct Unentered([u64; 64]);

impl Unentered {
    #[inline]
    pub(crate) fn may_hold(&self, cell: Cell) -> bool {
        self.0[cell.y as usize % 64] >> (cell.x as u32 % 64) & 1 == 1
    }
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

    pub(super) fn note_breach(&mut self, standing: &Standing, attack: &Attack, opened_at: f64) {
        let (ground, begun_at) = (standing.bounds, attack.began_at);
        let health = [attack.health_before, standing.health];
        self.breaches.truncate(MOST_BREACHES - 1);
        self.breaches.reserve_exact(MOST_BREACHES - self.breaches.len());
        self.breaches.push_front(Breach { ground, begun_at, opened_at, entered_at: None, health });
    }

    pub(super) fn unentered(&self, clock: f64) -> Option<Unentered> {
        let mut cells = None;
        let waiting = |it: &&Breach| it.entered_at.is_none() && it.share_lost(clock) > 0.0;
        for Breach { ground, .. } in self.breaches.iter().filter(waiting) {
            let Unentered(rows) = cells.get_or_insert(Unentered([0; 64]));
            let columns =
                (ground.min.x..=ground.max.x).take(64).fold(0, |bits, x| bits | 1 << (x % 64));
            (ground.min.y..=ground.max.y).take(64).for_each(|y| rows[y as usize % 64] |= columns);
        }
        cells
    }

    pub(super) fn note_unit(&mut self, cell: Cell, clock: f64) {
        for breach in self.breaches.iter_mut().filter(|it| it.ground.contains(cell)) {
            breach.entered_at.get_or_insert(clock);
        }
    }

    pub(super) fn note_building(&mut self, standing: &Standing, clock: f64) {
        let ground = standing.bounds;
        let at = self.breaches.iter().position(|it| it.ground.overlaps(ground));
        let Some(breach) = at.and_then(|at| self.breaches.remove(at)) else { return };
        let share = breach.share_lost(clock) * breach.share_undone_by(standing.health);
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

    pub(super) fn is_sound(&self, map: Bounds) -> bool {
        self.memory.is_sound() && self.breaches.iter().all(|it| map.union(it.ground) == map)
    }
}
