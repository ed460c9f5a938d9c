//! The attackers' fields, for the heat map and the arrows.

use breachwork_agents::{Cell, ProfileId};

use super::budget::{Budget, FLOW_BYTES};
use super::reel::{Record, Reel};
use crate::Result;
use crate::siege::Siege;

/// A field is sampled at no more than this many cells each way.
const MOST_SAMPLES: u32 = 256;

/// Only the first few profiles on the map have their fields kept.
pub(super) const MOST_PROFILES: usize = 4;

/// Fields are refreshed about this often, so to look sooner shows little that is new.
const GAP_SECONDS: u64 = 1;

/// Reading a field at a cell costs about as much as searching this many.
const SAMPLE_WORK: f64 = 8.0;

const HEADINGS: f32 = 16.0;

#[derive(Debug)]
pub(super) struct Flow {
    pub(super) reel: Reel,
    /// One cell in this many is sampled, each way.
    pub(super) stride: u32,
    pub(super) lacks_profiles: bool,
    work: f64,
}

impl Flow {
    pub(super) fn new(siege: &Siege) -> Self {
        let level = &siege.scenario.level;
        let stride = level.width().max(level.height()).div_ceil(MOST_SAMPLES);
        Self { reel: Reel::new(FLOW_BYTES), stride, lacks_profiles: false, work: 0.0 }
    }

    pub(super) fn record(&mut self, siege: &Siege, budget: &Budget) -> Result<()> {
        let (tick, share) = (siege.ticks(), budget.share(siege.ticks()));
        let gap = GAP_SECONDS * u64::from(siege.scenario.tick_rate);
        let has_room = self.reel.is_within(share) && self.work <= budget.work * share / 2.0;
        if !has_room || !self.reel.is_due(gap, tick) {
            return Ok(());
        }
        let planning = siege.horde().units().filter(|unit| !unit.is_commanded());
        let mut firsts = vec![None; siege.stage.profiles.len()];
        for unit in planning {
            firsts[unit.profile().index()].get_or_insert(unit);
        }
        let firsts: Vec<_> = firsts.into_iter().flatten().collect();
        if self.reel.records() == 0 && firsts.iter().all(|unit| unit.plan().is_none()) {
            return Ok(());
        }
        self.lacks_profiles |= firsts.len() > MOST_PROFILES;
        let mut record = Record::default();
        record.count(firsts.len().min(MOST_PROFILES));
        let level = &siege.scenario.level;
        for &unit in firsts.iter().take(MOST_PROFILES) {
            let samples = self.field(siege, unit.profile(), &mut record);
            // What the field does not cover is searched for the picture.
            self.work += samples as f64 * SAMPLE_WORK + f64::from(level.width() * level.height());
        }
        self.reel.push(tick, &record.0)
    }

    /// Writes each sample's heading, from 1, or 0 where there is no way; then each cost, in fifths
    /// of a second, as its change from the last. Returns how many samples there are.
    fn field(&self, siege: &Siege, profile: ProfileId, record: &mut Record) -> usize {
        let level = &siege.scenario.level;
        let along = |length: u32| (0..length as i32).step_by(self.stride as usize);
        let cells =
            along(level.height()).flat_map(|y| along(level.width()).map(move |x| Cell::new(x, y)));
        let mut found = siege.horde().arrows_at(profile, cells.clone()).peekable();
        let arrows: Vec<_> = cells.map(|cell| found.next_if(|arrow| arrow.cell == cell)).collect();
        record.count(profile.index());
        for arrow in &arrows {
            let turns =
                arrow.map(|it| libm::atan2f(it.heading[1], it.heading[0]) / std::f32::consts::TAU);
            record.number(
                turns.map_or(0, |it| (it * HEADINGS).round().rem_euclid(HEADINGS) as u64 + 1),
            );
        }
        let mut previous = 0;
        for arrow in arrows.iter().flatten() {
            let cost = i64::from((arrow.cost_seconds * 5.0).round() as u32);
            record.signed(cost - std::mem::replace(&mut previous, cost));
        }
        arrows.len()
    }
}
