//! Waves and guards: which units appear, and where.

use std::collections::BTreeSet;

use breachwork_nav::Cell;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::order::check_wander;
use super::profile::{GRUNT, Roster};
use super::{Event, Faction, Kind, Level, MAX_SECONDS, Profile, Role, cleared_cells};
use crate::error::Under;
use crate::{Error, Result};

/// The most units in a scenario, waves and guards together.
pub const MAX_UNITS: u32 = 2_000_000;

/// Attackers that appear together.
#[derive(Clone, Debug, PartialEq)]
pub struct Wave {
    /// What expectations and traces call it. This is a user's text.
    pub name: Option<String>,
    /// Its place in [`super::Scenario::profiles`].
    pub profile: usize,
    /// How many units. It may be 0, though not in every wave.
    pub count: u32,
    /// Where they appear.
    pub at: Spawn,
    /// When they appear, in seconds.
    pub time: f64,
    /// A cell of the core to go for, and otherwise the one soonest reached.
    pub goal: Option<Cell>,
    /// If they wait where they appear instead, how far from there they wander, in world units.
    pub waits: Option<f32>,
}

/// Mobile defenders that share a post.
#[derive(Clone, Debug, PartialEq)]
pub struct Guard {
    /// What expectations and traces call it. This is a user's text.
    pub name: Option<String>,
    /// Its place in [`super::Scenario::profiles`].
    pub profile: usize,
    /// How many units. It may be 0.
    pub count: u32,
    /// Where they appear.
    pub at: Spawn,
    /// The cells that they walk between, if any.
    pub patrol: Vec<Cell>,
}

/// Where units appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spawn {
    /// At all the `S` cells.
    Marked,
    /// At one cell.
    Cell(Cell),
}

impl Spawn {
    /// The cells, in reading order. There is at least one.
    pub fn cells<'a>(&'a self, level: &'a Level) -> &'a [Cell] {
        match self {
            Self::Marked => level.spawns(),
            Self::Cell(cell) => std::slice::from_ref(cell),
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(untagged)]
enum At {
    Marked(Mark),
    Cell([i32; 2]),
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
enum Mark {
    S,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
enum Aim {
    Nothing(Nothing),
    Cell([i32; 2]),
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Nothing {
    None,
}

/// Attackers that appear together.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WaveTable {
    /// What orders, expectations and traces call them. Groups may share one.
    name: Option<String>,
    /// The name of their profile.
    profile: String,
    /// How many units.
    #[schemars(range(max = MAX_UNITS))]
    count: u32,
    /// "S" for all the S cells, or one cell.
    at: At,
    /// When they appear, in seconds.
    #[schemars(range(min = 0, max = MAX_SECONDS))]
    time: f64,
    /// A cell of the core to go for. The default is the core soonest reached. With "none", they wait where they
    /// appear, until they see an enemy, hear a noise or are given an order.
    goal: Option<Aim>,
    /// With no goal, how far from their places they stroll while they wait, in world units.
    #[schemars(range(min = 0))]
    wander: f32,
}

impl Default for WaveTable {
    fn default() -> Self {
        Self {
            name: None,
            profile: grunt(),
            count: one(),
            at: At::Marked(Mark::S),
            time: 0.0,
            goal: None,
            wander: 0.0,
        }
    }
}

/// Mobile defenders that share a post.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct GuardTable {
    /// What orders, expectations and traces call them. Groups may share one.
    name: Option<String>,
    /// The name of their profile.
    #[serde(default = "grunt")]
    profile: String,
    /// How many units.
    #[serde(default = "one")]
    #[schemars(range(max = MAX_UNITS))]
    count: u32,
    /// The cell of their post, or "S" for all the S cells.
    at: At,
    /// Cells to walk between, round and round.
    #[serde(default)]
    patrol: Vec<[i32; 2]>,
}

fn grunt() -> String {
    GRUNT.to_owned()
}

fn one() -> u32 {
    1
}

/// The name of each wave, and then of each guard post.
pub(super) fn names<'a>(waves: &'a [WaveTable], guards: &'a [GuardTable]) -> Vec<Option<&'a str>> {
    waves
        .iter()
        .map(|it| it.name.as_deref())
        .chain(guards.iter().map(|it| it.name.as_deref()))
        .collect()
}

pub(super) fn check_counts(waves: &[WaveTable], guards: &[GuardTable]) -> Result<()> {
    let attackers = waves.iter().enumerate().map(|(index, it)| ("waves", index, it.count));
    let defenders = guards.iter().enumerate().map(|(index, it)| ("guards", index, it.count));
    let mut total = 0;
    for (list, index, count) in attackers.chain(defenders) {
        total += count;
        if total > MAX_UNITS {
            let cause = format!("this makes {total} units in all, and the limit is {MAX_UNITS}");
            return Err(Error::new(cause).under("count").under(index).under(list));
        }
    }
    if waves.iter().all(|wave| wave.count == 0) {
        return Err(Error::new("no wave has any units").under("count").under(0).under("waves"));
    }
    Ok(())
}

/// Where a unit may be put.
pub(super) struct Ground<'a> {
    level: &'a Level,
    /// Cells that an event may have opened by the time a unit gets there.
    cleared: BTreeSet<Cell>,
}

impl<'a> Ground<'a> {
    pub(super) fn new(level: &'a Level, events: &[Event]) -> Self {
        Self { level, cleared: cleared_cells(level, events) }
    }

    fn spawn(&self, at: At, profile: &Profile) -> Result<Spawn> {
        match at {
            At::Cell(cell) => self.footing(cell, profile).map(Spawn::Cell),
            At::Marked(_) if self.level.spawns().is_empty() => {
                Err(Error::new("the map has no spawn cell `S`")
                    .help("draw an `S`, or name a cell with at = [x, y]"))
            }
            At::Marked(_) => Ok(Spawn::Marked),
        }
    }

    fn footing(&self, cell: [i32; 2], profile: &Profile) -> Result<Cell> {
        let cell = self.level.on_map(cell)?;
        let entry = self.level.entry(cell);
        let obstacle = match entry.role {
            _ if profile.stats.flying => return Ok(cell),
            Role::Floor | Role::Structure(_) if !profile.crosses(entry) => {
                let (ground, name) = (self.level.legend.ground_name(entry), &profile.name);
                return Err(Error::new(format!("{cell} is {ground}, which `{name}` cannot stand on"))
                    .help(format!("choose another cell, or give the profile a terrain for it: ground = {{ {ground} = 1 }}")));
            }
            Role::Floor => return Ok(cell),
            Role::Structure(build) if build.doors.admit(profile.mover.doors()) => return Ok(cell),
            Role::Structure(_) if self.cleared.contains(&cell) => return Ok(cell),
            Role::Rock => "rock".to_owned(),
            Role::Hidden | Role::Structure(_) => format!("a `{}`", entry.symbol),
        };
        Err(Error::new(format!("{cell} is inside {obstacle}"))
            .help("choose an open cell; a cell is [column, row], from 0 at the top left"))
    }
}

impl WaveTable {
    pub(super) fn resolve(&self, ground: &Ground, roster: &mut Roster) -> Result<Wave> {
        let (profile, picked) = roster.pick(&self.profile, Faction::ATTACKERS).under("profile")?;
        let at = ground.spawn(self.at, picked).under("at")?;
        check_wander(self.wander, ground.level).under("wander")?;
        let (goal, waits) = match self.goal {
            Some(Aim::Nothing(_)) => (None, Some(self.wander)),
            _ if self.wander > 0.0 => {
                return Err(Error::new("only a wave that waits can wander")
                    .help("give it goal = \"none\"")
                    .under("wander"));
            }
            Some(Aim::Cell(cell)) => (Some(core_cell(cell, ground.level).under("goal")?), None),
            None => (None, None),
        };
        Ok(Wave {
            name: self.name.clone(),
            profile,
            count: self.count,
            at,
            time: self.time,
            goal,
            waits,
        })
    }
}

impl GuardTable {
    pub(super) fn resolve(&self, ground: &Ground, roster: &mut Roster) -> Result<Guard> {
        let (profile, picked) = roster.pick(&self.profile, Faction::DEFENDERS).under("profile")?;
        let at = ground.spawn(self.at, picked).under("at")?;
        let patrol =
            super::each(&self.patrol, |&cell| ground.footing(cell, picked)).under("patrol")?;
        Ok(Guard { name: self.name.clone(), profile, count: self.count, at, patrol })
    }
}

fn core_cell(cell: [i32; 2], level: &Level) -> Result<Cell> {
    let cell = level.on_map(cell)?;
    if level.kind(cell) == Kind::CORE {
        return Ok(cell);
    }
    let distance = |other: &Cell| (other.x - cell.x).pow(2) + (other.y - cell.y).pow(2);
    let nearest = level.cores().flat_map(|core| core.cells).copied().min_by_key(distance);
    Err(Error::new(format!("{cell} is not a cell of a core"))
        .help(format!("the nearest is {}", nearest.unwrap_or(cell))))
}
