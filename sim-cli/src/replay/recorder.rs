//! Fills the reels as a run is played again, and gathers them into the page's data.

use breachwork_agents::Event;
use serde_json::{Value, json};

use super::budget::{Budget, Extent, MAP_AND_MOTION_BYTES};
use super::flow::{Flow, MOST_PROFILES};
use super::ledger::Ledger;
use super::minds::Minds;
use super::motion::{KEY_FRAMES, Motion};
use super::reel::Reel;
use super::{ground, page};
use crate::Result;
use crate::siege::Siege;

/// The chart has about a point for each pixel of its width.
const CHART_POINTS: u64 = 1000;

#[derive(Debug)]
pub(super) struct Recorder {
    budget: Budget,
    map: Reel,
    map_side: i32,
    motion: Motion,
    ledger: Ledger,
    minds: Minds,
    flow: Flow,
    arrived: u32,
    /// The tick, the attackers alive, those who have arrived, and the health of the cores.
    chart: Vec<(u64, u32, u32, f32)>,
}

impl Recorder {
    pub(super) fn new(siege: &Siege, extent: &Extent) -> Result<Self> {
        let guards = siege.scenario.guards.iter().map(|post| post.count).sum();
        let budget = Budget::new(extent, siege.scenario.tick_rate.into(), guards);
        let (map, map_side) = ground::record(siege)?;
        Ok(Self {
            motion: Motion::new(MAP_AND_MOTION_BYTES - map.bytes(), budget.parts),
            ledger: Ledger::new(siege),
            minds: Minds::new(siege, &budget),
            flow: Flow::new(siege),
            arrived: siege.summary().arrivals.count,
            chart: Vec::new(),
            budget,
            map,
            map_side,
        })
    }

    /// Call it at the start, and after each tick.
    pub(super) fn record(&mut self, siege: &Siege) -> Result<()> {
        let (tick, Budget { first, last, .. }) = (siege.ticks(), self.budget);
        if tick > first {
            self.ledger.watch(siege);
            let is_arrival = |it: &&Event| matches!(it, Event::Arrived { target: Some(_), .. });
            self.arrived += siege.report.events().iter().filter(is_arrival).count() as u32;
        }
        // A fresh siege has nobody on the map until its first tick.
        let opening = first.max(1).min(last);
        let Some(played) = tick.checked_sub(opening) else { return Ok(()) };
        if tick == last || played.is_multiple_of((last - first).div_ceil(CHART_POINTS)) {
            let health = siege.horde().planner().cores().fold(0.0, |sum, core| sum + core.health);
            self.chart.push((tick, siege.attackers(), self.arrived, health));
        }
        if tick == last || tick == opening || tick.is_multiple_of(self.budget.frame_ticks) {
            self.frame(siege)?;
        }
        Ok(())
    }

    fn frame(&mut self, siege: &Siege) -> Result<()> {
        let (units, share) = (self.budget.shown(siege), self.budget.share(siege.ticks()));
        // A crowd seldom lasts the whole run, so motion may run well ahead of the clock.
        if siege.ticks() == self.budget.last || self.motion.reel.is_within(0.3 + 0.7 * share) {
            self.motion.record(siege, &units, &mut self.ledger)?;
        }
        self.ledger.record(siege, share)?;
        self.minds.record(siege, &units, &self.budget)?;
        self.flow.record(siege, &self.budget)
    }

    /// The whole page.
    pub(super) fn finish(self, siege: &Siege) -> String {
        let (scenario, summary) = (siege.scenario, siege.summary());
        page::fill(&json!({
            "name": page::shortened(&scenario.name),
            "width": scenario.level.width(),
            "height": scenario.level.height(),
            "tickRate": scenario.tick_rate,
            "first": self.budget.first,
            "last": self.budget.last,
            "parts": self.budget.parts,
            "keyFrames": KEY_FRAMES,
            "legend": ground::legend(scenario),
            "links": ground::links(&scenario.level),
            "profiles": profiles(siege),
            "rules": self.minds.rules,
            "chart": self.chart,
            "outcome": summary.outcome,
            "spawned": summary.spawned,
            "arrivals": summary.arrivals,
            "destroyed": summary.destroyed.len(),
            "hash": summary.hash,
            "thinning": {
                "oneIn": self.budget.one_in,
                "speakers": self.minds.speakers,
                "lacksPlans": self.minds.lacks_plans,
                "mapSide": self.map_side,
                "fieldStride": self.flow.stride,
                "mostFields": self.flow.lacks_profiles.then_some(MOST_PROFILES),
            },
            "reels": {
                "map": self.map.pack(),
                "motion": self.motion.reel.pack(),
                "ledger": self.ledger.reel.pack(),
                "minds": self.minds.reel.pack(),
                "flow": self.flow.reel.pack(),
            },
        }))
    }
}

fn profiles(siege: &Siege) -> Vec<Value> {
    let described = siege.scenario.profiles.iter().map(|profile| {
        json!({
            "name": page::shortened(&profile.name),
            "radius": profile.stats.radius / siege.scenario.level.cell_size,
            "width": profile.mover.width(),
            "flying": profile.stats.flying,
        })
    });
    described.collect()
}
