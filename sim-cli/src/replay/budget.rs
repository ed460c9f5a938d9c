//! How much of a run fits in a replay.
//!
//! Nothing here goes by the clock, so a run always gives the same page.

use breachwork_agents::{Unit, UnitId};

use crate::scenario::Scenario;
use crate::siege::{Siege, is_guard, number};

/// The compressed bytes of each reel. In base64 they come to 24.1 MB.
pub(super) const MAP_AND_MOTION_BYTES: usize = 8_800_000;
pub(super) const FIELD_BYTES: usize = 4_500_000;
pub(super) const NOTE_BYTES: usize = 1_500_000;
pub(super) const FIGHT_BYTES: usize = 1_200_000;
pub(super) const CONGESTION_BYTES: usize = 600_000;
pub(super) const LEDGER_BYTES: usize = 1_500_000;

/// A unit in a frame takes about a byte.
const UNIT_FRAMES: f64 = 6e6;

/// A canvas draws this many bodies at a screen's rate.
const MOST_SHOWN: f64 = 20_000.0;

/// The page keeps a few objects for each frame.
pub(super) const MOST_FRAMES: usize = 10_000;

/// The page glides between frames. Closer than the first gap looks no smoother, nor in a crowd
/// than the second; past the third, units cut corners, and it is better to show fewer of them.
const FRAME_SECONDS: [f64; 3] = [0.05, 0.1, 0.5];

/// Among more units than this, nobody follows one closely, and frames are most of the work.
const CROWD: usize = 200;

/// A run whose length is not known yet is taken to last this long.
const USUAL_SECONDS: f64 = 120.0;

/// What a run came to, in the terms that size its replay.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    first: u64,
    last: u64,
    unit_ticks: u64,
    peak: usize,
}

impl Extent {
    pub(crate) fn new(siege: &Siege) -> Self {
        Self { first: siege.ticks(), last: siege.ticks(), unit_ticks: 0, peak: 0 }
    }

    pub(crate) fn add(&mut self, siege: &Siege) {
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
    last: u64,
    /// Whether `last` is only a guess, as the run has not been played yet.
    is_hopeful: bool,
    pub(super) frame_ticks: u64,
    /// One attacker in this many is kept, and one guard in that many.
    pub(super) one_in: [u64; 2],
    /// Whether the frames need at most half of their room.
    pub(super) is_roomy: bool,
}

impl Budget {
    pub(super) fn new(extent: &Extent, scenario: &Scenario) -> Self {
        let guards = scenario.guards.iter().map(|post| post.count).sum();
        Self::fitted(extent, scenario.tick_rate.into(), guards)
    }

    /// As if every unit of the scenario were on the map for a usual run.
    pub(super) fn hopeful(siege: &Siege) -> Self {
        let (scenario, first) = (siege.scenario, siege.ticks());
        let counts = scenario
            .waves
            .iter()
            .map(|it| it.count)
            .chain(scenario.guards.iter().map(|it| it.count));
        let units: u64 = counts.map(u64::from).sum();
        let seconds = (scenario.time_limit - siege.time()).clamp(0.0, USUAL_SECONDS);
        let ticks = (seconds * f64::from(scenario.tick_rate)) as u64;
        let extent =
            Extent { first, last: first + ticks, unit_ticks: units * ticks, peak: units as usize };
        Self { is_hopeful: true, ..Self::new(&extent, scenario) }
    }

    fn fitted(extent: &Extent, tick_rate: f64, guards: u32) -> Self {
        let (ticks, unit_ticks) = ((extent.last - extent.first) as f64, extent.unit_ticks as f64);
        let [closest, crowded, widest] = FRAME_SECONDS
            .map(|it| (it * tick_rate).floor().max(1.0).max((ticks / MOST_FRAMES as f64).ceil()));
        let closest = if extent.peak > CROWD { crowded } else { closest };
        let thinning = (unit_ticks / widest / UNIT_FRAMES).max(extent.peak as f64 / MOST_SHOWN);
        let one_in = thinning.ceil().max(1.0);
        let frame_ticks = (unit_ticks / one_in / UNIT_FRAMES).ceil().max(closest);
        let guards_are_few = f64::from(guards) <= extent.peak as f64 / one_in / 4.0;
        let is_roomy = unit_ticks / one_in / frame_ticks < UNIT_FRAMES / 2.0;
        Self {
            first: extent.first,
            last: extent.last,
            is_hopeful: false,
            frame_ticks: frame_ticks as u64,
            one_in: [one_in as u64, if guards_are_few { 1 } else { one_in as u64 }],
            is_roomy,
        }
    }

    /// Positions are whole multiples of a cell over this.
    pub(super) fn parts(&self) -> f32 {
        if self.is_roomy { 32.0 } else { 8.0 }
    }

    pub(super) fn shows(&self, unit: Unit) -> bool {
        // Scrambled, or a stride could fall in step with the order in which spawns are used.
        let scrambled = || label(unit).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        self.one_in == [1, 1]
            || scrambled().is_multiple_of(self.one_in[usize::from(is_guard(unit))])
    }

    /// The units that the replay shows, by rising number. `cast` has their ids from one frame to the
    /// next, so that they are sorted only when there is a newcomer.
    pub(super) fn shown<'a>(&self, siege: &'a Siege, cast: &mut Vec<UnitId>) -> Vec<Unit<'a>> {
        let all = || siege.horde().units().filter(|&it| self.shows(it));
        let mut units = Vec::with_capacity(cast.len());
        units.extend(cast.iter().filter_map(|&id| siege.horde().unit(id)));
        if units.len() != all().count() {
            units = all().collect();
            units.sort_by_cached_key(|&unit| label(unit));
        }
        cast.clear();
        cast.extend(units.iter().map(|unit| unit.id()));
        units
    }

    /// The share of an allowance that may be gone by this tick. It starts ahead, so that the
    /// opening is recorded, and ends short, so that the end is.
    pub(super) fn share(&self, tick: u64) -> f64 {
        if self.is_hopeful { 1.0 } else { 0.04 + 0.92 * self.played(tick) }
    }

    /// The same for the fields. They alone would fill their room in most large sieges, and so have
    /// each played twice. So they are paced even by a guess, though from well ahead, as it may be wrong.
    pub(super) fn field_share(&self, tick: u64) -> f64 {
        if self.is_hopeful { (0.3 + 0.66 * self.played(tick)).min(1.0) } else { self.share(tick) }
    }

    /// Whether the run has gone on for longer than was reckoned with.
    pub(super) fn is_overrun(&self, tick: u64) -> bool {
        tick > self.last
    }

    fn played(&self, tick: u64) -> f64 {
        (tick - self.first) as f64 / (self.last - self.first).max(1) as f64
    }
}

/// The number that the page knows a unit by: that of a trace, or 0 for a bot's lone walker.
pub(super) fn label(unit: Unit) -> u64 {
    number(unit) & u64::from(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget(units: u64, seconds: u64) -> Budget {
        let (last, peak) = (seconds * 60, units as usize);
        Budget::fitted(&Extent { first: 0, last, unit_ticks: units * last, peak }, 60.0, 0)
    }

    #[test]
    fn ten_thousand_units_are_all_shown_for_five_minutes() {
        assert_eq!(budget(10_000, 300).one_in, [1, 1]);
    }

    #[test]
    fn a_first_playing_keeps_room_for_fields_until_its_guessed_end() {
        let hopeful = Budget { is_hopeful: true, ..budget(10_000, 120) };
        let [start, middle, end] = [0, 3600, 7200].map(|tick| hopeful.field_share(tick));
        assert!(0.0 < start && start < middle && middle < end && end < 1.0);
        assert_eq!([7200, 7201].map(|tick| hopeful.is_overrun(tick)), [false, true]);
        assert_eq!(hopeful.field_share(72_000), 1.0);
    }

    #[test]
    fn no_run_keeps_more_than_the_page_can_hold() {
        for units in [1, 500, 100_000, 2_000_000] {
            for seconds in [1, 300, 3600, 86_400] {
                let budget = budget(units, seconds);
                let (frames, shown) = (seconds * 60 / budget.frame_ticks, units / budget.one_in[0]);
                assert!(frames <= MOST_FRAMES as u64 && shown as f64 <= MOST_SHOWN, "{budget:?}");
                assert!((frames * shown) as f64 <= UNIT_FRAMES, "{budget:?}");
            }
        }
    }
}
