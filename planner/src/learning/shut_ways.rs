//! Walks that came to nothing, because the way was shut before units got there.

use std::collections::VecDeque;

use breachwork_nav::{Bounds, Cell};

use super::memory::{Lesson, Memory};
use crate::base::geometry::{cells_between, thickness};

/// The first time, it is not known how long units had been making for the place. At most this counts.
const FIRST_SECONDS: f32 = 10.0;

/// The loss counts once the first time, twice the second, and so on up to this.
const MOST_MULTIPLE: u32 = 4;

/// Units that come back this often, at such a price, have no other way. They had better wait for
/// the block to be lifted than walk off again.
const TIMES_BEFORE_WAITING: u32 = 3;

/// A unit this near, in cells, is through before a way can be shut.
const AT_HAND_CELLS: i32 = 2;

/// A place grows along a wall as pieces beside it are lifted, but never into a field of this depth.
const MOST_THICKNESS: i32 = 3;

const MOST_LIFTS: usize = 32;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Shutting {
    pub(crate) times: u32,
    is_shut: bool,
    /// When it was last shut or opened.
    changed_at: f64,
    /// The shortest time for which it has stayed shut.
    closure_seconds: Option<f32>,
    /// How near a unit had come when it was last shut.
    warning_cells: i32,
}

pub(crate) type ShutWay = Lesson<Shutting>;

impl ShutWay {
    /// How much longer the block on it is likely to stand, if it is worth waiting for at all.
    fn wait_seconds(&self, clock: f64) -> Option<f32> {
        let Shutting { times, is_shut, changed_at, closure_seconds, .. } = self.detail;
        let patience = closure_seconds? * 1.25 + 1.0;
        let left = patience - (clock - changed_at) as f32;
        (is_shut && times >= TIMES_BEFORE_WAITING && left > 0.0).then_some(left)
    }

    /// Whether a body of this width, centred on `cell`, has no walk left to waste.
    pub(crate) fn is_at_hand(&self, cell: Cell, width: u32, clock: f64) -> bool {
        let Shutting { times, warning_cells, .. } = self.detail;
        let cells = match self.wait_seconds(clock) {
            Some(_) => warning_cells + AT_HAND_CELLS,
            None if times >= TIMES_BEFORE_WAITING && !self.detail.is_shut => {
                warning_cells - AT_HAND_CELLS
            }
            None => 0,
        };
        cells_between(self.ground, cell) <= cells.max(AT_HAND_CELLS + width as i32 / 2)
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct ShutWays {
    memory: Memory<Shutting>,
    /// The last few pieces that the player took away, newest first.
    lifts: VecDeque<Bounds>,
}

impl ShutWays {
    pub(super) fn all(&self) -> &[ShutWay] {
        &self.memory.0
    }

    /// Notes that building on `ground` put `seconds` on the way of a unit at `unit`. False if this
    /// shutting is known already.
    pub(super) fn add(&mut self, ground: Bounds, unit: Cell, seconds: f32, clock: f64) -> bool {
        let Some(lesson) = self.memory.entry(ground).filter(|it| !it.detail.is_shut) else {
            return false;
        };
        let it = &mut lesson.detail;
        let lured = if it.times == 0 { FIRST_SECONDS } else { (clock - it.changed_at) as f32 };
        (it.times, it.is_shut, it.changed_at) = (it.times.saturating_add(1), true, clock);
        it.warning_cells = cells_between(ground, unit);
        let lost = seconds.min(lured) * it.times.min(MOST_MULTIPLE) as f32;
        lesson.add(lost, (lesson.lost + lost).max(seconds));
        true
    }

    /// The player has taken a piece away. True if that opens a way that had been shut.
    pub(super) fn note_lift(&mut self, ground: Bounds, clock: f64) -> bool {
        if self.memory.0.is_empty() {
            return false;
        }
        self.lifts.truncate(MOST_LIFTS - 1);
        self.lifts.push_front(ground);
        let mut is_known = false;
        for lesson in self.memory.at_mut(ground.grown(1)) {
            is_known = true;
            // Only the last block of a wide plug delayed anyone. The rest show as they are lifted.
            for &lift in self.lifts.iter().chain(self.lifts.iter().rev()) {
                let both = lesson.ground.union(lift);
                let is_thin = thickness(both) <= MOST_THICKNESS.max(thickness(lesson.ground));
                if is_thin && lesson.ground.grown(1).overlaps(lift) {
                    lesson.ground = both;
                }
            }
            let it = &mut lesson.detail;
            if std::mem::take(&mut it.is_shut) {
                let closure = (clock - std::mem::replace(&mut it.changed_at, clock)) as f32;
                it.closure_seconds = Some(it.closure_seconds.map_or(closure, |it| it.min(closure)));
            }
        }
        is_known
    }

    /// A hole that units have made themselves is not held against them.
    pub(super) fn note_breach(&mut self, ground: Bounds) -> bool {
        self.memory.0.extract_if(.., |it| it.ground.overlaps(ground)).count() > 0
    }

    pub(super) fn fade(&mut self, seconds: f32, memory_seconds: f32) {
        self.memory.fade(seconds, memory_seconds);
        if self.memory.0.is_empty() {
            self.lifts.clear();
        }
    }

    pub(super) fn wait_seconds(&self, ground: Bounds, clock: f64) -> Option<f32> {
        self.memory.at(ground).find_map(|it| it.wait_seconds(clock))
    }

    pub(super) fn is_sound(&self) -> bool {
        self.memory.is_sound()
    }
}
