//! How much of the budget for fields a step may use while no unit stands waiting.
//!
//! A small job is spread over a few steps, so that it makes no spike in a small game. The share grows
//! for as long as it is used up, so a large job soon has the whole budget.

/// Fields may always have this many cells a second for each unit, which takes about as long as moving
/// it at 60 Hz,
const CELLS_A_UNIT_SECOND: f32 = 360.0;
/// and this many in a step in any case.
const LEAST_CELLS: u32 = 2000;

/// The share grows by one part in this many while it is used up, and shrinks alike while it is not.
const GROWTH: u32 = 5;

/// At this many times the least, the job is known to be large, and the share doubles instead.
const LARGE: u32 = 2;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Pace {
    share: u32,
}

impl Pace {
    /// Does `work` with this step's share of `budget`, and subtracts what it used.
    pub(super) fn spend<T>(
        &mut self,
        budget: &mut u32,
        units: usize,
        dt: f32,
        work: impl FnOnce(&mut u32) -> T,
    ) -> T {
        let least = ((units as f32 * CELLS_A_UNIT_SECOND * dt) as u32).max(LEAST_CELLS);
        let share = self.share.max(least).min(*budget);
        let mut left = share;
        let done = work(&mut left);
        self.share = match left {
            0 if share / LARGE >= least => share.saturating_mul(2),
            0 => share.saturating_add(share / GROWTH),
            _ => share - share / GROWTH,
        };
        *budget -= share - left;
        done
    }
}
