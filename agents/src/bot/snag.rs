//! One snag, from the executor's first alarm until the unit is clear of it.

use glam::Vec2;

use super::{Finding, FindingKind};
use crate::units::journey::CLEAR_CELLS;
use crate::{Cell, Recovery, Unit};

/// Along a hidden wall the executor can try one spot after another and never give up. This is
/// about twice its whole list of fallbacks.
const MOST_ALARMS: u32 = 16;

/// How long a fallback and the next alarm take, at most, for a body of ordinary size.
const FALLBACK_SECONDS: f64 = 5.0;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Snag {
    cell: Cell,
    /// Where the last alarm was, in cells, and when.
    latest: ([f32; 2], f64),
    alarms: u32,
    furthest: Recovery,
}

impl Snag {
    pub(super) fn new(point: [f32; 2]) -> Self {
        let (cell, furthest) = (Cell::containing(point), Recovery::CentreLane);
        Self { cell, latest: (point, 0.0), alarms: 0, furthest }
    }

    pub(super) fn alarm(&mut self, point: [f32; 2], time: f64, recovery: Recovery) {
        self.latest = (point, time);
        self.alarms += 1;
        self.furthest = self.furthest.max(recovery);
    }

    pub(super) fn is_hopeless(&self) -> bool {
        self.furthest == Recovery::GiveUp || self.alarms >= MOST_ALARMS
    }

    pub(super) fn is_being_tried(&self, time: f64) -> bool {
        time - self.latest.1 < FALLBACK_SECONDS
    }

    pub(super) fn is_behind(&self, unit: Unit, radius_cells: f32) -> bool {
        let gap = Vec2::from(unit.point()).distance(self.latest.0.into());
        unit.striking().is_some() || gap > CLEAR_CELLS + 2.0 * radius_cells
    }

    /// `escaped` is false if the bot gave up while it was still there.
    pub(super) fn finding(&self, escaped: bool) -> Finding {
        let (kind, detail) = match self.furthest {
            _ if !escaped => (FindingKind::Stuck, "snagged, and no fallback got it past"),
            Recovery::CentreLane | Recovery::Sidestep => {
                (FindingKind::Avoidable, "snagged, and got past by stepping aside")
            }
            _ => (FindingKind::Stuck, "snagged, and had to find another way"),
        };
        Finding::new(kind, self.cell, detail)
    }
}
