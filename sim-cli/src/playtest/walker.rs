//! One bot alone in the level, looking for snags and dead ends.

use std::collections::BTreeMap;

use breachwork_agents::bot::{Bot, BotConfig, Finding, FindingKind, Mission, Outcome};
use breachwork_agents::{Cell, Event, UnitId};

use super::cause::{Aim, Cause, Witness};
use super::findings::{Scene, Sighting};
use crate::Result;
use crate::args::ScenarioArgs;
use crate::scenario::{Edit, Kind, Scenario};
use crate::siege::Siege;

/// A walker strikes this many times as hard as its profile. It plans as its profile would, but a
/// wall that was made for a thousand attackers must not read as a dead end.
pub const POWER: u16 = 1000;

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
    pub traps: Vec<Trap>,
    /// Where it went, in cells: one line for each stretch between links and teleports.
    pub trail: Vec<Vec<[f32; 2]>>,
}

/// What a bot found, with when and why.
#[derive(Debug)]
pub struct Trap {
    /// As the bot gave it.
    pub found: Finding,
    /// The place of the mission in the walker's list.
    pub mission: usize,
    /// When the walker was first held, or gave up.
    pub time: f64,
    /// Why.
    pub cause: Cause,
}

impl Walker {
    /// Plays it on a map of its own, with the scenario's events and no other unit. `watch` is shown
    /// the siege when the walker has appeared, and after each tick.
    pub fn walk(
        &self,
        scenario: &Scenario,
        config: BotConfig,
        watch: &mut dyn FnMut(&Siege) -> Result<()>,
    ) -> Result<Walk> {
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
        siege.stage.horde.set_power(unit, POWER.into())?;
        let profile = &scenario.profiles[self.profile];
        let stride = profile.stats.speed / scenario.level.cell_size * siege.dt();
        let (mut trail, mut traps, stray) = (Vec::<Vec<_>>::new(), Vec::new(), self.stray(&siege));
        // By cell: when the alarm of a snag that is not over yet was first raised there.
        let mut alarms = BTreeMap::new();
        loop {
            watch(&siege)?;
            let at = siege.horde().unit(unit).map_or(self.from, |it| Cell::containing(it.point()));
            if siege.report.events().iter().any(|it| matches!(it, Event::Stuck { .. })) {
                alarms.entry(at).or_insert(siege.time());
            }
            let mission = bot.outcomes().len();
            bot.update(&mut siege.stage.horde, &siege.report);
            for found in bot.findings()[traps.len()..].iter().cloned() {
                let witness = |at| Witness { siege: &siege, profile, at };
                let (time, cause) = if found.kind == FindingKind::Unreachable {
                    let has_moved = mission > 0 || trail.iter().flatten().nth(1).is_some();
                    let aim = self.aim(&siege, mission, found.cell);
                    (
                        siege.time(),
                        witness(if has_moved { at } else { self.from })
                            .dead_end(aim, &found.detail),
                    )
                } else {
                    let began = std::mem::take(&mut alarms).get(&found.cell).copied();
                    (began.unwrap_or(siege.time()), witness(found.cell).snag(&found.detail))
                };
                traps.push(Trap { found, mission, time, cause });
            }
            if let Some(unit) = siege.horde().unit(unit).filter(|it| it.passage().is_none()) {
                extend(&mut trail, unit.point(), stride);
            }
            if bot.is_done() {
                let is_known =
                    |it: &Trap| it.mission == 0 && it.found.kind == FindingKind::Unreachable;
                if let Some(stray) = stray {
                    traps.retain(|it| !is_known(it));
                    traps.insert(0, stray);
                }
                return Ok(Walk { outcomes: bot.outcomes().to_vec(), traps, trail });
            }
            siege.tick()?;
        }
    }

    /// A body that does not fit its spawn appears on the nearest ground that it does fit. If that
    /// is outside a sealed spawn, its march says nothing of the spawn, and this is the finding.
    fn stray(&self, siege: &Siege) -> Option<Trap> {
        let (profile, mission) = (&siege.scenario.profiles[self.profile], self.missions.first()?);
        let square =
            Some(siege.stage.open_square(profile, self.from)).filter(|&it| it != self.from)?;
        let witness = Witness { siege, profile, at: self.from };
        let is_on_floor = siege.scenario.level.legend.build(siege.kind_at(self.from)).is_none();
        let aim @ Aim::Core(_) = self.aim(siege, 0, self.from) else { return None };
        let cause = witness.barrier(aim, Some(square)).filter(|_| is_on_floor)?;
        let found = Finding::new(FindingKind::Unreachable, self.from, "")
            .with_reproduce(mission.to_string());
        Some(Trap { found, mission: 0, time: siege.time(), cause })
    }

    /// Where a mission leads. A tour or a patrol is on its way to `stop`.
    fn aim(&self, siege: &Siege, mission: usize, stop: Cell) -> Aim {
        match self.missions[mission] {
            Mission::Attack(goal) if goal.is_none_or(|it| siege.kind_at(it) == Kind::CORE) => {
                Aim::Core(goal)
            }
            _ => Aim::Walk(stop),
        }
    }

    /// One of its traps, for the walker at this place in the roll. Each walker has a map of its
    /// own, so the command that shows the trap again sends only this one.
    pub fn sighting(
        &self,
        place: usize,
        trap: &Trap,
        args: &ScenarioArgs,
        scenario: &Scenario,
        config: BotConfig,
    ) -> Sighting {
        let name = &scenario.profiles[self.profile].name;
        let mut reproduce =
            (args.command("playtest").flag("only", "walkers").flag("profile", name))
                .flag("from", format!("{},{}", self.from.x, self.from.y))
                .flag("mission", &trap.found.reproduce);
        if config.tour_stops != BotConfig::default().tour_stops {
            reproduce = reproduce.flag("tour-stops", config.tour_stops);
        }
        Sighting {
            kind: trap.found.kind,
            cell: trap.found.cell,
            time: trap.time,
            profiles: vec![name.clone()],
            cause: trap.cause.clone(),
            reproduce,
            scene: Scene::Walk(place),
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
