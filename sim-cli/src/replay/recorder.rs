//! Fills the reels as a run is played, and gathers them into the page's data.

use breachwork_agents::{Rule, UnitId};
use serde_json::{Map, Value, json};

use super::budget::{Budget, CONGESTION_BYTES, Extent, MAP_AND_MOTION_BYTES, MOST_FRAMES};
use super::fields::Fields;
use super::fights::Fights;
use super::ledger::{Ledger, tenths};
use super::motion::{KEY_FRAMES, Motion};
use super::notes::Notes;
use super::reel::Reel;
use super::{congestion, ground, page};
use crate::Result;
use crate::siege::Siege;

/// Past this share of its room, a reel that is not paced begins to leave things out.
const ROOMY_SHARE: f64 = 0.7;

/// Motion leaves nothing out until it is full. The rest of its room is more than the last frame needs.
const ROOMY_MOTION_SHARE: f64 = 0.9;

#[derive(Debug)]
pub(crate) struct Recorder {
    budget: Budget,
    /// The units of the last frame.
    cast: Vec<UnitId>,
    map: Reel,
    map_side: i32,
    motion: Motion,
    ledger: Ledger,
    fields: Fields,
    notes: Notes,
    fights: Fights,
    congestion: Reel,
    /// For each frame: the tick, the attackers alive, those who have arrived, and the health of the cores.
    chart: Vec<(u64, u32, u32, f32)>,
}

impl Recorder {
    /// For a second playing of a run that has been measured.
    pub(crate) fn new(siege: &Siege, extent: &Extent) -> Result<Self> {
        Self::with(siege, Budget::new(extent, siege.scenario))
    }

    /// For a run whose size is not known yet. It may turn out [cramped](Self::is_cramped).
    pub(super) fn hopeful(siege: &Siege) -> Result<Self> {
        Self::with(siege, Budget::hopeful(siege))
    }

    fn with(siege: &Siege, budget: Budget) -> Result<Self> {
        let (map, map_side) = ground::record(siege)?;
        Ok(Self {
            motion: Motion::new(MAP_AND_MOTION_BYTES - map.bytes(), &budget),
            ledger: Ledger::new(siege),
            fields: Fields::new(siege),
            notes: Notes::new(),
            fights: Fights::new(),
            congestion: Reel::new(CONGESTION_BYTES),
            chart: Vec::new(),
            cast: Vec::new(),
            budget,
            map,
            map_side,
        })
    }

    /// Whether the rest of the run would be kept less well than its start.
    pub(super) fn is_cramped(&self, tick: u64) -> bool {
        let Self { budget, motion, ledger, fields, notes, fights, congestion, .. } = self;
        let unpaced = [&ledger.reel, &notes.reel, &fights.reel, congestion];
        self.chart.len() > MOST_FRAMES
            || unpaced.iter().any(|reel| !reel.is_within(ROOMY_SHARE))
            || !motion.reel.is_within(ROOMY_MOTION_SHARE)
            || !fields.reel.is_within(if budget.is_overrun(tick) { ROOMY_SHARE } else { 1.0 })
    }

    /// Whether it has left out units that a run of this size has room for.
    pub(super) fn is_too_thin(&self, siege: &Siege, extent: &Extent) -> bool {
        Budget::new(extent, siege.scenario).one_in < self.budget.one_in
    }

    /// Call it at the start, and after each tick.
    pub(crate) fn record(&mut self, siege: &Siege) -> Result<()> {
        let (tick, first) = (siege.ticks(), self.budget.first);
        if tick > first {
            self.ledger.watch(siege);
            self.fights.watch(siege, &self.budget, &mut self.ledger);
            self.motion.watch(siege);
            self.fields.earn(siege);
        }
        // A fresh siege has nobody on the map until its first tick.
        if tick > 0 && (self.chart.is_empty() || tick.is_multiple_of(self.budget.frame_ticks)) {
            self.frame(siege, false)?;
        }
        Ok(())
    }

    fn frame(&mut self, siege: &Siege, is_last: bool) -> Result<()> {
        let (units, share) =
            (self.budget.shown(siege, &mut self.cast), self.budget.share(siege.ticks()));
        // A crowd seldom lasts the whole run, so motion may run well ahead of the clock.
        if is_last || self.motion.reel.is_within(0.3 + 0.7 * share) {
            self.motion.record(siege, &units, &mut self.ledger, &mut self.fields)?;
            self.fields.record(siege, &units, self.budget.field_share(siege.ticks()))?;
            self.notes.record(siege, &units, &mut self.ledger, share)?;
        }
        self.fights.record(siege, &units, share)?;
        self.ledger.record(siege, share)?;
        let health =
            siege.horde().planner().cores().fold(0.0, |sum, core| sum + tenths(core.health));
        self.chart.push((siege.ticks(), siege.attackers(), siege.arrived(), health));
        congestion::record(&mut self.congestion, siege, share)
    }

    /// The whole page, given the siege as it ended.
    pub(crate) fn finish(mut self, siege: &Siege) -> Result<String> {
        if self.chart.last().is_none_or(|frame| frame.0 < siege.ticks()) {
            self.frame(siege, true)?;
        }
        let (scenario, summary) = (siege.scenario, siege.summary());
        let hysteresis = siege.horde().config().planner.hysteresis;
        Ok(page::fill(&json!({
            "name": page::shortened(&scenario.name),
            "width": scenario.level.width(),
            "height": scenario.level.height(),
            "tickRate": scenario.tick_rate,
            "first": self.budget.first,
            "last": siege.ticks(),
            "parts": self.budget.parts(),
            "keyFrames": KEY_FRAMES,
            "legend": ground::legend(scenario),
            "links": ground::links(&scenario.level),
            "profiles": profiles(siege),
            "groups": self.fights.groups,
            "rules": rules(),
            "hysteresis": { "ratio": hysteresis.ratio, "margin": hysteresis.margin_seconds },
            "chart": self.chart,
            "outcome": summary.outcome,
            "spawned": summary.spawned,
            "arrivals": summary.arrivals,
            "destroyed": summary.destroyed.len(),
            "hash": summary.hash,
            "thinning": { "oneIn": self.budget.one_in, "mapSide": self.map_side },
            "reels": {
                "map": self.map.pack()?,
                "motion": self.motion.reel.pack()?,
                "ledger": self.ledger.reel.pack()?,
                "fields": self.fields.reel.pack()?,
                "notes": self.notes.reel.pack()?,
                "fights": self.fights.reel.pack()?,
                "congestion": self.congestion.pack()?,
            },
        })))
    }
}

fn profiles(siege: &Siege) -> Vec<Value> {
    let described = siege.scenario.profiles.iter().map(|profile| {
        json!({
            "name": page::shortened(&profile.name),
            "radius": profile.stats.radius / siege.scenario.level.cell_size,
            "width": profile.mover.width(),
            "flying": profile.stats.flying,
            "isRanged": profile.stats.range > 0.0,
            "givesAid": profile.stats.aid > 0.0,
            "isReluctant": profile.stats.reluctance != 1.0,
        })
    });
    described.collect()
}

/// The library's words for each rule, by its name.
fn rules() -> Map<String, Value> {
    use Rule::{AtHand, Caution, Grudge, Hysteresis, NoWay, OnlyWay, Queue};
    use Rule::{Quickest, Raid, Reluctance, Setback, Spread};
    let rules = [
        NoWay, OnlyWay, Quickest, Reluctance, Queue, Caution, Grudge, Spread, Raid, Hysteresis,
        Setback, AtHand,
    ];
    rules.into_iter().map(|rule| (format!("{rule:?}"), rule.to_string().into())).collect()
}
