//! Frame times by mission and by place, and two runs side by side.

use std::collections::BTreeMap;
use std::fmt;

use super::Mission;
use crate::{Bounds, Cell};

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Frame {
    pub(super) ms: f32,
    pub(super) own_ms: f32,
    pub(super) mission: u32,
    pub(super) cell: Cell,
}

/// Which frames a [`Span`] is of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// All of them.
    Run,
    /// Those of the mission with this index and text.
    Mission(usize, String),
    /// Those in which the unit was here.
    Place(Bounds),
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Run => write!(f, "whole run"),
            Self::Mission(index, text) => write!(f, "{}. {text}", *index as u64 + 1),
            Self::Place(bounds) => write!(f, "{} to {}", bounds.min, bounds.max),
        }
    }
}

/// What some frames took. With no frames, every time is 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Span {
    /// Which frames.
    pub scope: Scope,
    /// How many there were.
    pub frames: u64,
    /// Their mean.
    pub mean_ms: f64,
    /// The least time that 95% of them kept within.
    pub p95_ms: f64,
    /// The mean of the bot's own part in them.
    pub own_ms: f64,
}

impl Span {
    fn new(scope: Scope, mut frames: Vec<Frame>) -> Self {
        frames.sort_unstable_by(|a, b| a.ms.total_cmp(&b.ms).then(a.own_ms.total_cmp(&b.own_ms)));
        let count = frames.len();
        let mean = |of: fn(&Frame) -> f32| {
            frames.iter().fold(0.0, |sum, it| sum + f64::from(of(it))) / count.max(1) as f64
        };
        let p95 = frames.get((count - count / 20).saturating_sub(1));
        let p95_ms = p95.map_or(0.0, |frame| frame.ms.into());
        Self {
            scope,
            frames: count as u64,
            mean_ms: mean(|it| it.ms),
            p95_ms,
            own_ms: mean(|it| it.own_ms),
        }
    }
}

/// The frame times of one run. With the `serde` feature it is stored in a versioned form.
#[derive(Clone, Debug, PartialEq)]
pub struct Timings {
    pub(super) spans: Vec<Span>,
}

/// One scope in two runs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change<'a> {
    /// In the earlier run.
    pub before: &'a Span,
    /// In the later one.
    pub after: &'a Span,
}

/// Two runs cannot be compared, as they did not follow the same missions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the two runs followed different missions")]
#[non_exhaustive]
pub struct DifferentMissions;

impl Timings {
    pub(super) fn new(frames: &[Frame], missions: &[Mission], place_cells: u32) -> Self {
        let side = place_cells as i32;
        let mut by_mission = vec![Vec::new(); missions.len()];
        let mut by_place = BTreeMap::<_, Vec<Frame>>::new();
        for &frame in frames {
            by_mission[frame.mission as usize].push(frame);
            by_place.entry((frame.cell.y / side, frame.cell.x / side)).or_default().push(frame);
        }
        let mut spans = vec![Span::new(Scope::Run, frames.to_vec())];
        for (index, frames) in by_mission.into_iter().enumerate() {
            spans.push(Span::new(Scope::Mission(index, missions[index].to_string()), frames));
        }
        for ((row, column), frames) in by_place {
            let corner = Cell::new(column * side, row * side);
            let place = Bounds::new(corner, corner.offset(side - 1, side - 1));
            spans.push(Span::new(Scope::Place(place), frames));
        }
        Self { spans }
    }

    /// The whole run, then each mission, then each place that was visited, in reading order.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// This run beside an earlier one, for each scope that has frames in both.
    pub fn compare<'a>(&'a self, earlier: &'a Self) -> Result<Vec<Change<'a>>, DifferentMissions> {
        let missions = |run: &'a Self| {
            run.spans.iter().map(|span| &span.scope).filter(|it| matches!(it, Scope::Mission(..)))
        };
        if !missions(self).eq(missions(earlier)) {
            return Err(DifferentMissions);
        }
        let pair = |after: &'a Span| {
            let before = earlier.spans.iter().find(|it| it.scope == after.scope)?;
            (before.frames > 0 && after.frames > 0).then_some(Change { before, after })
        };
        Ok(self.spans.iter().filter_map(pair).collect())
    }
}
