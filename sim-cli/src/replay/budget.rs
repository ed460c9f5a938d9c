//! How much of a run fits in a replay.
//!
//! Work is counted in cells searched, never by the clock, so a run always gives the same page.

use breachwork_agents::Unit;

use crate::siege::{Siege, is_guard, number};

/// The compressed bytes of each reel. In base64 they come to 24.4 MB.
pub(super) const MAP_AND_MOTION_BYTES: usize = 9_800_000;
pub(super) const MIND_BYTES: usize = 5_000_000;
pub(super) const FLOW_BYTES: usize = 2_000_000;
pub(super) const LEDGER_BYTES: usize = 1_500_000;

/// A unit in a frame takes about a byte.
const UNIT_FRAMES: f64 = 8e6;

/// A canvas draws this many bodies at a screen's rate.
const MOST_SHOWN: f64 = 20_000.0;

/// The page keeps a few objects for each frame.
const MOST_FRAMES: f64 = 10_000.0;

/// The page glides between frames. Closer than the first gap looks no smoother; past the second,
/// units cut corners, and it is better to show fewer of them.
const FRAME_SECONDS: [f64; 2] = [0.05, 0.5];

/// Any run may spend this on explanations, which is all of them for a small siege.
const FREE_WORK: f64 = 25e6;

/// A tick of one unit costs about as much as searching this many cells.
const UNIT_TICK_WORK: f64 = 3.0;

/// What a run came to, in the terms that size its replay.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    first: u64,
    last: u64,
    unit_ticks: u64,
    peak: usize,
}

impl Extent {
    pub(super) fn new(siege: &Siege) -> Self {
        Self { first: siege.ticks(), last: siege.ticks(), unit_ticks: 0, peak: 0 }
    }

    pub(super) fn add(&mut self, siege: &Siege) {
        let units = siege.horde().units().len();
        self.last = siege.ticks();
        self.unit_ticks += units as u64;
        self.peak = self.peak.max(units);
    }
}

/// What is kept of a run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    pub(super) first: u64,
    pub(super) last: u64,
    pub(super) frame_ticks: u64,
    /// One attacker in this many is kept, and one guard in that many.
    pub(super) one_in: [u64; 2],
    /// Positions are whole multiples of a cell over this.
    pub(super) parts: f32,
    /// The cells that may be searched for rivals. Plans and overlays each get a share beside it.
    pub(super) work: f64,
    pub(super) mean_shown: f64,
}

impl Budget {
    pub(super) fn new(extent: &Extent, tick_rate: f64, guards: u32) -> Self {
        let (ticks, unit_ticks) = ((extent.last - extent.first) as f64, extent.unit_ticks as f64);
        let [closest, widest] = FRAME_SECONDS.map(|seconds| (seconds * tick_rate).floor().max(1.0));
        let [closest, widest] = [closest, widest].map(|gap| gap.max((ticks / MOST_FRAMES).ceil()));
        let thinning = (unit_ticks / widest / UNIT_FRAMES).max(extent.peak as f64 / MOST_SHOWN);
        let one_in = thinning.ceil().max(1.0);
        let frame_ticks = (unit_ticks / one_in / UNIT_FRAMES).ceil().max(closest);
        let guards_are_few = f64::from(guards) <= extent.peak as f64 / one_in / 4.0;
        let is_roomy = unit_ticks / one_in / frame_ticks < UNIT_FRAMES / 2.0;
        Self {
            first: extent.first,
            last: extent.last,
            frame_ticks: frame_ticks as u64,
            one_in: [one_in as u64, if guards_are_few { 1 } else { one_in as u64 }],
            parts: if is_roomy { 32.0 } else { 8.0 },
            work: FREE_WORK + unit_ticks * UNIT_TICK_WORK,
            mean_shown: unit_ticks / one_in / ticks.max(1.0),
        }
    }

    /// The units that the replay shows, by rising number.
    pub(super) fn shown<'a>(&self, siege: &'a Siege) -> Vec<Unit<'a>> {
        let is_kept = |&unit: &Unit| {
            // Scrambled, or a stride could fall in step with the order in which spawns are used.
            let scrambled = number(unit).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
            scrambled.is_multiple_of(self.one_in[usize::from(is_guard(unit))])
        };
        let mut units: Vec<Unit> = siege.horde().units().filter(is_kept).collect();
        units.sort_by_cached_key(|&unit| number(unit));
        units
    }

    /// The share of an allowance that may be gone by this tick. It starts ahead, so that the
    /// opening is recorded, and ends short, so that the end is.
    pub(super) fn share(&self, tick: u64) -> f64 {
        0.04 + 0.92 * (tick - self.first) as f64 / (self.last - self.first).max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget(units: u64, seconds: u64) -> Budget {
        let (last, peak) = (seconds * 60, units as usize);
        Budget::new(&Extent { first: 0, last, unit_ticks: units * last, peak }, 60.0, 0)
    }

    #[test]
    fn ten_thousand_units_are_all_shown_for_five_minutes() {
        assert_eq!(budget(10_000, 300).one_in, [1, 1]);
    }

    #[test]
    fn no_run_keeps_more_than_the_page_can_hold() {
        for units in [1, 500, 100_000, 2_000_000] {
            for seconds in [1, 300, 3600, 86_400] {
                let budget = budget(units, seconds);
                let frames = (budget.last / budget.frame_ticks) as f64;
                assert!(frames <= MOST_FRAMES && budget.mean_shown <= MOST_SHOWN, "{budget:?}");
                assert!(frames * budget.mean_shown <= UNIT_FRAMES, "{budget:?}");
            }
        }
    }
}
