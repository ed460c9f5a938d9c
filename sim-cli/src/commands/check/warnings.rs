//! What a scenario allows, but its designer is unlikely to want.

use std::collections::{BTreeMap, BTreeSet};

use breachwork_nav::{Cell, Link};

use super::access::{Access, Attempt};
use crate::scenario::{
    Edit, Entry, Errand, Material, Order, Profile, Role, Scenario, Wave, built_cells,
};

pub(super) fn of(scenario: &Scenario) -> Vec<String> {
    let mut warnings = scenario.warnings.clone();
    let mut survey = Survey::new(scenario);
    let mut seen = BTreeSet::new();
    for (index, wave) in scenario.waves.iter().enumerate().filter(|(_, wave)| wave.count > 0) {
        let mut found = Vec::from_iter(late(scenario, wave.time));
        if wave.waits.is_none() && seen.insert((wave.profile, wave.at, wave.goal)) {
            found.extend(harmless(scenario, wave).into_iter().chain(survey.way_in(wave)));
        }
        warnings.extend(found.iter().map(|warning| format!("waves.{index}: {warning}")));
    }
    let built = built_cells(&scenario.events);
    for (index, event) in scenario.events.iter().enumerate() {
        let found =
            late(scenario, event.time).into_iter().chain(idle(scenario, event.edit, &built));
        warnings.extend(found.map(|warning| format!("events.{index}: {warning}")));
    }
    let links = scenario.level.links.iter().enumerate();
    warnings.extend(
        links.filter_map(|(index, it)| Some(format!("links.{index}: {}", unused(scenario, it)?))),
    );
    warnings
}

/// Why no unit of the scenario can ever take a link.
fn unused(scenario: &Scenario, link: &Link) -> Option<String> {
    let used = scenario
        .waves
        .iter()
        .map(|it| it.profile)
        .chain(scenario.guards.iter().map(|it| it.profile));
    let (level, mut takers) = (
        &scenario.level,
        used.map(|it| &scenario.profiles[it]).filter(|it| it.takes(link)).peekable(),
    );
    if takers.peek().is_none() {
        let (kind, width) = (level.kind_of(link), link.width);
        return Some(format!("no unit takes a `{kind}` of width {width}"));
    }
    let fits = |profile: &Profile, end| {
        let is_ground = |entry: &Entry| entry.role != Role::Rock && profile.crosses(entry);
        profile.mover.square(end).cells().all(|cell| is_ground(level.entry(cell)))
    };
    (!takers.any(|it| fits(it, link.from) && fits(it, link.to)))
        .then(|| format!("no unit that takes it can stand at both {} and {}", link.from, link.to))
}

fn late(scenario: &Scenario, time: f64) -> Option<String> {
    let limit = scenario.time_limit;
    (time >= limit).then(|| format!("it is due at {time} s, and the run ends at {limit} s"))
}

/// Why an edit can never do anything, given the cells that events build on.
fn idle(scenario: &Scenario, edit: Edit, built: &BTreeSet<Cell>) -> Option<String> {
    let attacked = match edit {
        Edit::Order(Order { errand: Errand::AttackStructure(at), .. }) => Some(at),
        _ => None,
    };
    let (level, at) = (&scenario.level, edit.cell().or(attacked)?);
    if level.entry(at).role == Role::Rock {
        return Some(format!("{at} is rock, so this does nothing"));
    }
    let is_bare = level.legend.build(level.kind(at)).is_none() && !built.contains(&at);
    let verb = match edit {
        Edit::Repair { .. } => "repairs",
        Edit::Door { open: true, .. } => "opens",
        Edit::Door { .. } => "shuts",
        Edit::Order(_) => "attacks",
        Edit::Build { .. } | Edit::Remove(_) | Edit::Noise { .. } => return None,
    };
    is_bare.then(|| format!("no structure ever stands at {at}, so this {verb} nothing"))
}

fn harmless(scenario: &Scenario, wave: &Wave) -> Option<String> {
    let profile = &scenario.profiles[wave.profile];
    let harms = profile.stats.dps * profile.damage[Material::CORE.index()] > 0.0;
    (!harms && !scenario.absorbs).then(|| format!("`{}` does no damage to a core", profile.name))
}

/// For each attempt that has been made, the spawn cells from which it fails.
struct Survey<'a> {
    scenario: &'a Scenario,
    spawns: BTreeSet<Cell>,
    failures: BTreeMap<Attempt, BTreeSet<Cell>>,
}

impl<'a> Survey<'a> {
    fn new(scenario: &'a Scenario) -> Self {
        let distinct: BTreeSet<_> = scenario.waves.iter().map(|wave| &wave.at).collect();
        let spawns =
            distinct.into_iter().flat_map(|at| at.cells(&scenario.level)).copied().collect();
        Self { scenario, spawns, failures: BTreeMap::new() }
    }

    fn stranded(&mut self, attempt: &Attempt, cells: &[Cell]) -> Vec<Cell> {
        let failures = self.failures.entry(attempt.clone()).or_insert_with(|| {
            let access = Access::new(self.scenario, attempt);
            self.spawns.iter().copied().filter(|&cell| !access.serves(cell)).collect()
        });
        cells.iter().copied().filter(|cell| failures.contains(cell)).collect()
    }

    /// Those of `cells` from which the attempt fails, apart: for its width alone, and at any width.
    fn sort(&mut self, attempt: &Attempt, cells: &[Cell]) -> (Vec<Cell>, Vec<Cell>) {
        let stranded = self.stranded(attempt, cells);
        if stranded.is_empty() {
            return Default::default();
        }
        let mut slim = attempt.clone();
        slim.width = 1;
        let sealed = self.stranded(&slim, &stranded);
        let set: BTreeSet<_> = sealed.iter().collect();
        (stranded.into_iter().filter(|cell| !set.contains(cell)).collect(), sealed)
    }

    fn way_in(&mut self, wave: &Wave) -> Vec<String> {
        let level = &self.scenario.level;
        let profile = &self.scenario.profiles[wave.profile];
        if profile.stats.flying {
            return Vec::new();
        }
        let (name, width, cells) = (&profile.name, profile.mover.width(), wave.at.cells(level));
        let too_wide = format!("`{name}` is {width} cells wide, too wide for every gap");
        let (narrow, sealed) = self.sort(&Attempt::new(level, profile, wave.goal, true), cells);
        let mut warnings = Vec::new();
        warnings.extend(spawn(&sealed).map(|spawn| {
            format!("`{name}` has no way in from {spawn}, even by breaking all that it can")
        }));
        warnings.extend(
            spawn(&narrow).map(|spawn| format!("{too_wide}, and has no way in from {spawn}")),
        );
        if warnings.is_empty() && width > 1 {
            let (narrow, _) = self.sort(&Attempt::new(level, profile, wave.goal, false), cells);
            warnings.extend(
                spawn(&narrow)
                    .map(|spawn| format!("{too_wide}, and must break its way in from {spawn}")),
            );
        }
        warnings
    }
}

fn spawn(cells: &[Cell]) -> Option<String> {
    let (first, rest) = cells.split_first()?;
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    Some(format!("the spawn at {first}{more}"))
}
