//! One bot alone in the level, looking for snags and dead ends.

use breachwork_agents::bot::{Bot, BotConfig, Finding, Mission, Outcome};
use breachwork_agents::{Cell, UnitId};

use crate::Result;
use crate::scenario::{Edit, Scenario};
use crate::siege::Siege;

/// A walker strikes this many times as hard as its profile. It plans as its profile would, but a
/// wall that was made for a thousand attackers must not read as a dead end.
const POWER: f32 = 1000.0;

/// A longer move than this many cells in one tick, beyond its own stride, is a teleport.
const LEAP_CELLS: f32 = 1.5;

/// A bot to be sent.
#[derive(Clone, Debug)]
pub struct Walker {
    /// Its place in the scenario's profiles.
    pub profile: usize,
    /// Where it appears.
    pub from: Cell,
    /// When it does.
    pub start_seconds: f64,
    /// What it does.
    pub missions: Vec<Mission>,
}

/// What a walker came back with.
#[derive(Debug)]
pub struct Walk {
    /// One for each mission.
    pub outcomes: Vec<Outcome>,
    /// Every sighting.
    pub findings: Vec<Finding>,
    /// Where it went, in cells: one line for each stretch between links and teleports.
    pub trail: Vec<Vec<[f32; 2]>>,
}

impl Walker {
    /// Plays it on a map of its own, with the scenario's events and no other unit.
    pub fn walk(&self, scenario: &Scenario, config: BotConfig) -> Result<Walk> {
        let mut empty = scenario.clone();
        empty.waves.clear();
        empty.guards.clear();
        // So that the core outlasts every mission.
        empty.absorbs = true;
        let mut siege = Siege::new(&empty)?;
        if !empty.events.is_empty() {
            self.await_start(&mut siege)?;
        }
        let (unit, mut bot) = self.enter(&mut siege, config)?;
        siege.stage.horde.set_power(unit, POWER)?;
        let stride =
            scenario.profiles[self.profile].stats.speed / scenario.level.cell_size * siege.dt();
        let mut trail = Vec::new();
        loop {
            bot.update(&mut siege.stage.horde, &siege.report);
            if let Some(unit) = siege.horde().unit(unit).filter(|it| it.passage().is_none()) {
                extend(&mut trail, unit.point(), stride);
            }
            if bot.is_done() {
                let (outcomes, findings) = (bot.outcomes().to_vec(), bot.findings().to_vec());
                return Ok(Walk { outcomes, findings, trail });
            }
            siege.tick()?;
        }
    }

    /// Plays on until it is time for the walker to appear.
    pub(super) fn await_start(&self, siege: &mut Siege) -> Result<()> {
        while siege.time() < self.start_seconds {
            siege.tick()?;
        }
        Ok(())
    }

    pub(super) fn enter(&self, siege: &mut Siege, config: BotConfig) -> Result<(UnitId, Bot)> {
        // A way that the scenario is going to open is worth waiting for.
        let removals = siege
            .scenario
            .events
            .iter()
            .filter(|it| matches!(it.edit, Edit::Remove(_) | Edit::Door { open: true, .. }));
        let openings = removals.map(|it| (it.time - siege.time()).max(it.every.unwrap_or(0.0)));
        let wait = openings.fold(0.0, f64::max).min(siege.scenario.time_limit) as f32;
        let config =
            config.with_no_way_seconds((config.no_way_seconds + wait).min(config.longest_seconds));
        let unit = siege.admit_visitor(self.profile, self.from)?;
        Ok((unit, Bot::new(unit, self.missions.iter().cloned(), config)?))
    }
}

/// Keeps a point for each half cell that is walked.
fn extend(trail: &mut Vec<Vec<[f32; 2]>>, point: [f32; 2], stride: f32) {
    let last = trail.last().and_then(|line| line.last());
    let gap = last
        .map_or(f32::INFINITY, |last| (point[0] - last[0]).abs().max((point[1] - last[1]).abs()));
    match trail.last_mut() {
        Some(line) if gap <= LEAP_CELLS + stride => line.extend((gap >= 0.5).then_some(point)),
        _ => trail.push(vec![point]),
    }
}
