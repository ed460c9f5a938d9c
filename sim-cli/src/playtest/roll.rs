//! Which walkers are sent: each profile, from a bounded choice of the spawns.

use std::collections::BTreeSet;

use breachwork_agents::Cell;
use breachwork_agents::bot::Mission;
use breachwork_nav::Components;

use super::walker::Walker;
use crate::phrases::counted;
use crate::scenario::{Edit, Errand, Faction, Order, Scenario, Wave};
use crate::siege::Stage;
use crate::{Error, Result};

/// What narrows the choice of walkers.
#[derive(Clone, Copy, Debug)]
pub struct Wishes<'a> {
    /// Only this profile.
    pub profile: Option<&'a str>,
    /// From this cell, instead of the spawns.
    pub from: Option<Cell>,
    /// The most spawns for one profile.
    pub most_spawns: usize,
    /// For every walker. With none, each attacks, and the first in each region then tours it.
    pub missions: &'a [Mission],
}

/// The walkers to send.
#[derive(Debug)]
pub struct Roll {
    /// There is at least one. The first is the one to time.
    pub walkers: Vec<Walker>,
    /// How many spawns there were to choose from.
    pub spawns: usize,
    /// What the waves do and no walker tries, in words. These hold a user's text.
    pub skipped: Vec<String>,
}

impl Roll {
    /// Chooses the walkers.
    pub fn call(scenario: &Scenario, wishes: Wishes) -> Result<Self> {
        let stage = Stage::new(scenario)?;
        let spawns = match wishes.from {
            Some(cell) => vec![scenario.level.on_map(cell).map_err(|it| it.in_flag("--from"))?],
            None => spawns(scenario),
        };
        let (mut walkers, mut skipped) = (Vec::new(), Vec::from_iter(unfollowed(scenario)));
        for name in wishes.profile.map_or_else(|| attackers(scenario), |name| vec![name]) {
            let index = profile(scenario, name).map_err(|it| it.in_flag("--profile"))?;
            let kind = &scenario.profiles[index];
            let components = Components::new(stage.horde.grid(), kind.mover);
            let region = |cell| {
                if kind.stats.flying {
                    None
                } else {
                    components.component(stage.open_square(kind, cell))
                }
            };
            let mut unbound = 0;
            for (from, is_first_in_region) in choose(&spawns, region, wishes.most_spawns) {
                let wave = wave_at(scenario, index, from);
                let mut missions = wishes.missions.to_vec();
                if missions.is_empty() {
                    let attack = Mission::Attack(wave.and_then(|it| it.goal));
                    let is_bound = is_bound_for_a_core(scenario, index, from);
                    unbound += u64::from(!is_bound);
                    missions.extend(is_bound.then_some(attack));
                    missions.extend(is_first_in_region.then_some(Mission::Tour));
                }
                let start_seconds = wave.map_or(0.0, |it| it.time).min(scenario.time_limit);
                if !missions.is_empty() {
                    walkers.push(Walker { profile: index, from, start_seconds, missions });
                }
            }
            skipped.extend((unbound > 0).then(|| {
                let spawns = counted(unbound, "spawn");
                format!(
                    "`{name}` tries no attack from {spawns}: a wave with no goal needs no way in"
                )
            }));
        }
        if walkers.is_empty() {
            return Err(
                Error::new("there is no spawn to send a walker from").in_file(&scenario.path)
            );
        }
        Ok(Self { walkers, spawns: spawns.len(), skipped })
    }
}

/// That walkers do not go where events send a group, if any event does.
fn unfollowed(scenario: &Scenario) -> Option<String> {
    use Errand::*;
    let Cell { x, y } = scenario.events.iter().find_map(|event| match event.edit {
        Edit::Order(Order {
            errand: Move(to) | AttackMove(to) | Patrol(to) | GuardPlace(to) | AttackStructure(to),
            ..
        }) => Some(to),
        _ => None,
    })?;
    Some(format!("no walker follows the events' orders; try one with `--mission 'go to {x},{y}'`"))
}

/// Those of the waves, then those that nothing uses yet. Guards do not attack the core.
fn attackers(scenario: &Scenario) -> Vec<&str> {
    let name = |index: usize| scenario.profiles[index].name.as_str();
    let guards: BTreeSet<&str> = scenario.guards.iter().map(|it| name(it.profile)).collect();
    let spare = scenario.profiles.iter().filter(|it| it.faction != Faction::DEFENDERS);
    let spare =
        spare.map(|it| it.name.as_str()).filter(|&it| it != "grunt" && !guards.contains(it));
    distinct(scenario.waves.iter().map(|it| name(it.profile)).chain(spare))
}

/// The profile as a wave has it. Guards may have another of the same name.
fn profile(scenario: &Scenario, name: &str) -> Result<usize> {
    let mut used = scenario.waves.iter().map(|wave| wave.profile);
    used.find(|&it| scenario.profiles[it].name == name)
        .map_or_else(|| scenario.profile_named(name), Ok)
}

fn spawns(scenario: &Scenario) -> Vec<Cell> {
    let places = distinct(scenario.waves.iter().map(|wave| &wave.at));
    let used = places.into_iter().flat_map(|at| at.cells(&scenario.level));
    distinct(used.chain(scenario.level.spawns()).copied())
}

/// A profile, a spawn or a pair of them that only waiting waves use needs no way to a core.
fn is_bound_for_a_core(scenario: &Scenario, profile: usize, cell: Cell) -> bool {
    let only_wait = |uses: &dyn Fn(&Wave) -> bool| {
        let mut users = scenario.waves.iter().filter(|it| uses(it)).peekable();
        users.peek().is_some() && users.all(|it| it.waits.is_some())
    };
    let is_alike = |wave: &Wave| wave.profile == profile;
    let is_here = |wave: &Wave| wave.at.cells(&scenario.level).contains(&cell);
    !(only_wait(&is_alike) || only_wait(&is_here) || only_wait(&|it| is_alike(it) && is_here(it)))
}

/// The wave whose time and goal a walker takes: the earliest from there, of its profile if any is.
fn wave_at(scenario: &Scenario, profile: usize, cell: Cell) -> Option<&Wave> {
    let here = scenario.waves.iter().filter(|wave| wave.at.cells(&scenario.level).contains(&cell));
    let other = |wave: &Wave| wave.profile != profile;
    here.min_by(|a, b| other(a).cmp(&other(b)).then(a.time.total_cmp(&b.time)))
}

fn distinct<T: Copy + Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    items.filter(|&item| seen.insert(item)).collect()
}

/// Up to `most` spawns, each with whether it is the first of its region. Every region gets one
/// before any gets two, as a sealed pocket is the likeliest fault; within that, each is the
/// furthest from those before it.
fn choose(spawns: &[Cell], region: impl Fn(Cell) -> Option<u32>, most: usize) -> Vec<(Cell, bool)> {
    // Reversed, so that of equals the first is taken.
    let mut left: Vec<_> =
        spawns.iter().rev().map(|&it| (true, i64::MAX, it, region(it))).collect();
    let mut chosen = Vec::new();
    while chosen.len() < most
        && let Some(best) = (0..left.len()).max_by_key(|&place| (left[place].0, left[place].1))
    {
        let (is_first, _, cell, taken) = left.remove(best);
        chosen.push((cell, is_first));
        for (is_unvisited, gap, other, region) in &mut left {
            *is_unvisited &= *region != taken;
            *gap =
                (*gap).min(i64::from(other.x - cell.x).pow(2) + i64::from(other.y - cell.y).pow(2));
        }
    }
    chosen
}
