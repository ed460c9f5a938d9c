//! A scenario being played: the game round the horde, through its public API alone.

pub(crate) mod classes;
mod combat;
mod gatherings;
mod guards;
mod hidden;
mod muster;
mod orders;
mod saving;
mod script;
mod setup;
mod summary;
mod trace;
mod visitor;

use breachwork_agents::machines::Guards;
use breachwork_agents::{
    Cell, Horde, HordeError, Phase, ProfileId, Report, StructureId, Target, Unit, UnitId,
};

pub use saving::read_save;
pub use setup::Stage;
pub use summary::{Arrivals, Fall, Summary, ending};
pub use trace::order_name;

use crate::scenario::{Kind, Outcome, Role, Scenario};
use crate::{Error, Result};

/// Set in the tag of a guard.
const GUARD: u64 = 1 << 63;

/// The bits of a tag that hold the unit's wave or guard post, from 1, if that has a name. The rest is
/// its number in a trace.
const GROUP: u64 = (1 << 62) - (1 << 32);

/// A scenario being played, a tick at a time.
#[derive(Clone, Debug)]
pub struct Siege<'a> {
    /// What is being played.
    pub scenario: &'a Scenario,
    /// The horde, and the scenario's profiles in it.
    pub stage: Stage,
    /// The horde's report of the last tick.
    pub report: Report,
    /// The rest of what happened in it.
    pub news: News,
    progress: Progress,
    hidden: hidden::Hidden,
    towers: combat::Towers,
    gatherings: gatherings::Gatherings,
}

/// What the game itself did in the last tick.
#[derive(Clone, Debug, Default)]
pub struct News {
    /// The indices of the scenario's events that were applied at its start.
    pub events: Vec<usize>,
    /// A cell of each structure or core that was broken.
    pub fell: Vec<Cell>,
    /// Each tower that fired, and at whom.
    pub shots: Vec<(StructureId, UnitId)>,
    /// Each unit that died, and who killed it. One that took several fatal blows is here for each.
    pub deaths: Vec<(UnitId, Target)>,
    /// Those that a core absorbed.
    pub absorbed: Vec<UnitId>,
}

/// All of the game's state that is not in the horde.
#[derive(Clone, Debug, Default)]
struct Progress {
    ticks: u64,
    /// How often each event has been applied.
    applied: Vec<u64>,
    /// For each wave and then each guard post, how many are still to appear.
    waiting: Vec<u32>,
    /// Whether each of those has had its first chance to.
    begun: Vec<bool>,
    numbered: u64,
    spawned: u32,
    attackers: u32,
    guards: u32,
    postings: Vec<guards::Posting>,
    sentries: Guards,
    /// Those who died or were absorbed in the last tick. They stay for its trace.
    leaving: Vec<UnitId>,
    wounds: combat::Wounds,
    /// The tick of each arrival.
    arrivals: Vec<u32>,
    falls: Vec<Fall>,
}

impl From<HordeError> for Error {
    fn from(cause: HordeError) -> Self {
        Self::new(cause)
    }
}

/// A unit's number: they count from 0 as they appear, and none is used twice.
pub fn number(unit: Unit) -> u64 {
    unit.tag() & !(GUARD | visitor::VISITOR | GROUP)
}

/// The place of a unit's wave or guard post among them all, if that has a name.
fn company(unit: Unit) -> Option<usize> {
    (((unit.tag() & GROUP) >> GROUP.trailing_zeros()) as usize).checked_sub(1)
}

/// Whether the unit is a guard, rather than of a wave.
pub fn is_guard(unit: Unit) -> bool {
    unit.tag() & GUARD != 0
}

impl<'a> Siege<'a> {
    /// The scenario before its first tick.
    pub fn new(scenario: &'a Scenario) -> Result<Self> {
        let counts = scenario
            .waves
            .iter()
            .map(|it| it.count)
            .chain(scenario.guards.iter().map(|it| it.count));
        let waiting: Vec<u32> = counts.collect();
        let progress = Progress {
            applied: vec![0; scenario.events.len()],
            begun: vec![false; waiting.len()],
            waiting,
            sentries: Guards::new(scenario.seed),
            ..Progress::default()
        };
        let stage = Stage::new(scenario)?;
        classes::check(scenario, &stage)?;
        Ok(Self {
            scenario,
            stage,
            report: Report::default(),
            news: News::default(),
            progress,
            hidden: hidden::Hidden::new(&scenario.level)?,
            towers: combat::Towers::default(),
            gatherings: gatherings::Gatherings::default(),
        })
    }

    /// The horde.
    pub fn horde(&self) -> &Horde {
        &self.stage.horde
    }

    /// How many ticks have been played.
    pub fn ticks(&self) -> u64 {
        self.progress.ticks
    }

    /// The seconds that have been played.
    pub fn time(&self) -> f64 {
        self.seconds(self.progress.ticks)
    }

    /// How many attackers are on the map.
    pub fn attackers(&self) -> u32 {
        self.progress.attackers
    }

    /// How many have struck a core.
    pub fn arrived(&self) -> u32 {
        self.progress.arrivals.len() as u32
    }

    /// How the run has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let to_come =
            self.progress.waiting[..self.scenario.waves.len()].iter().any(|&count| count > 0);
        if self.horde().planner().cores().next().is_none() {
            Some(Outcome::CoreFell)
        } else if self.progress.attackers == 0 && !to_come {
            Some(Outcome::NoAttackers)
        } else {
            (self.progress.ticks > 0 && self.is_due(self.scenario.time_limit))
                .then_some(Outcome::TimeLimit)
        }
    }

    /// Plays on until the run ends.
    pub fn finish(&mut self) -> Result<Summary> {
        while self.outcome().is_none() {
            self.tick()?;
        }
        Ok(self.summary())
    }

    /// Plays one tick.
    pub fn tick(&mut self) -> Result<()> {
        self.tick_in_phases(|_| {})
    }

    /// The same, calling `finished` after each phase of the horde's step, and with `None` after each
    /// part of the game's own work.
    pub fn tick_in_phases(&mut self, mut finished: impl FnMut(Option<Phase>)) -> Result<()> {
        self.news.events.clear();
        self.news.fell.clear();
        self.news.shots.clear();
        self.news.deaths.clear();
        self.news.absorbed.clear();
        for unit in self.progress.leaving.drain(..) {
            self.stage.horde.despawn(unit)?;
        }
        self.apply_events()?;
        let first_newcomer = self.progress.numbered;
        self.muster()?;
        self.give_orders(first_newcomer)?;
        self.order_guards()?;
        finished(None);
        let dt = self.dt();
        self.stage.horde.step_in_phases(dt, &mut self.report, |phase| finished(Some(phase)))?;
        self.progress.ticks += 1;
        self.hidden.stop_bodies(&mut self.stage.horde, dt)?;
        self.fight()?;
        self.call_rolls();
        finished(None);
        Ok(())
    }

    /// The seconds in a tick.
    pub fn dt(&self) -> f32 {
        1.0 / self.scenario.tick_rate as f32
    }

    /// The place in the scenario's profiles of one of the horde's.
    pub fn profile(&self, id: ProfileId) -> &'a crate::scenario::Profile {
        &self.scenario.profiles[id.index()]
    }

    /// The name of the unit's wave or guard post, if that has one.
    pub fn group(&self, unit: Unit) -> Option<&'a str> {
        self.scenario.group_name(company(unit)?)
    }

    /// The symbol that a cell has now: a structure's, or else that of the ground.
    pub fn kind_at(&self, cell: Cell) -> Kind {
        let (horde, level) = (self.horde(), &self.scenario.level);
        match horde.planner().structure_at(horde.grid(), cell) {
            Some(standing) => Kind(standing.tag as u8),
            None if matches!(level.entry(cell).role, Role::Structure(_)) => Kind::FLOOR,
            None => level.kind(cell),
        }
    }

    fn seconds(&self, ticks: u64) -> f64 {
        ticks as f64 / f64::from(self.scenario.tick_rate)
    }

    /// Whether the coming tick starts at or after this time.
    pub fn is_due(&self, seconds: f64) -> bool {
        const ROUNDING: f64 = 1e-6;
        seconds * f64::from(self.scenario.tick_rate) <= self.progress.ticks as f64 + ROUNDING
    }
}
