//! From a scenario's TOML to checked, plain data.
//!
//! A key is a field of the struct for its table. The field's doc comment and `schemars` range make
//! the JSON Schema, and every file is held to that schema, so one field is all that a new key needs.
//! Rules that involve two keys, or the map, are checked as each table is resolved.

mod document;
mod event;
mod expect;
mod file;
mod fingerprint;
mod group;
mod level;
mod link;
mod map;
mod order;
mod overrides;
mod profile;
mod shape;
mod tuning;
mod unused;

use std::path::{Path, PathBuf};

pub use crate::legend::{
    Build, Entry, Faction, Kind, Layer, Legend, MAX_FACTIONS, MAX_MATERIALS, Material, Names, Role,
    Tower,
};
pub use event::{Edit, Event, built_cells, cleared_cells};
pub use expect::{Eta, Expect, Gathering, Outcome, Span};
pub use file::{FORMAT, schema};
pub use fingerprint::Fingerprint;
pub use group::{Guard, MAX_UNITS, Spawn, Wave};
pub use level::{Level, Structure};
pub use order::{Errand, Formation, Order};
pub use overrides::Override;
pub use profile::{Fire, Profile, Stance, Stats};
pub use tuning::Tuning;

use crate::error::Under;
use crate::levels::Format;
use crate::{Error, Result, input};
use document::Document;
use file::ScenarioFile;
use profile::Roster;

/// The latest time that a scenario may name, in seconds. At any tick rate its ticks fit 32 bits.
const MAX_SECONDS: f64 = 1e6;

/// A siege as a designer wrote it, with every value checked and every name resolved.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// The file that it was read from.
    pub path: PathBuf,
    /// The file that its map was read from.
    pub level_path: Option<PathBuf>,
    /// Its title. This is a user's text: escape it before it is shown.
    pub name: String,
    /// The seed of everything random.
    pub seed: u64,
    /// Ticks a second.
    pub tick_rate: u32,
    /// Seconds after which the run ends.
    pub time_limit: f64,
    /// Whether a unit leaves the map when it arrives, so that no core ever falls.
    pub absorbs: bool,
    /// The map, and all that stands on it at the start.
    pub level: Level,
    /// The names of the materials, by [`Material::index`].
    pub materials: Names,
    /// The names of the factions, by [`Faction::index`].
    pub factions: Names,
    /// Every profile. One that waves and guards both use, with no faction of its own, is here twice.
    pub profiles: Vec<Profile>,
    /// The attackers, in the file's order. There is at least one wave.
    pub waves: Vec<Wave>,
    /// The mobile defenders.
    pub guards: Vec<Guard>,
    /// Edits to the map, noises and orders, in the file's order.
    pub events: Vec<Event>,
    /// Settings of the AI.
    pub tuning: Tuning,
    /// What a run should come to.
    pub expect: Expect,
    /// What tells its saves from those of another scenario.
    pub fingerprint: Fingerprint,
    /// What is allowed but probably a mistake. These hold a user's text.
    pub warnings: Vec<String>,
}

impl Scenario {
    /// Reads the scenario at `path`.
    pub fn load(path: &Path, overrides: &[Override]) -> Result<Self> {
        let loaded =
            input::read_text(path).and_then(|text| Self::from_text(&text, path, overrides));
        loaded.map_err(|error| mistaken_level(path).unwrap_or(error))
    }

    /// Reads a scenario from text. `path` names it in errors, and a map file is looked for beside it.
    pub fn from_text(text: &str, path: &Path, overrides: &[Override]) -> Result<Self> {
        let document = Document { path, text, overrides };
        let resolved = document.read().and_then(|file| Self::resolve(file, path));
        let mut scenario = resolved.map_err(|error| document.place(error))?;
        scenario.warnings.extend(unused::symbols(&scenario.level, &scenario.events, overrides));
        let used = scenario.waves.iter().map(|it| it.profile);
        let used = used.chain(scenario.guards.iter().map(|it| it.profile));
        unused::profiles(used.map(|it| &scenario.profiles[it]), overrides, &mut scenario.warnings);
        Ok(scenario)
    }

    /// The place in [`Scenario::profiles`] of the profile with this name, as a wave would use it.
    pub fn profile_named(&self, name: &str) -> Result<usize> {
        let names = || self.profiles.iter().map(|profile| profile.name.as_str());
        names().position(|other| other == name).ok_or_else(|| {
            let distinct: std::collections::BTreeSet<_> = names().collect();
            crate::suggest::unknown("profile", name, distinct)
        })
    }

    /// The name of a wave or, counting on past the waves, of a guard post.
    pub fn group_name(&self, group: usize) -> Option<&str> {
        match group.checked_sub(self.waves.len()) {
            Some(post) => self.guards.get(post)?.name.as_deref(),
            None => self.waves[group].name.as_deref(),
        }
    }

    /// Its file, and that of its map.
    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        std::iter::once(&self.path).chain(&self.level_path)
    }

    /// How many units the waves bring in all.
    pub fn attackers(&self) -> u32 {
        self.waves.iter().map(|wave| wave.count).sum()
    }

    fn resolve((file, fingerprint): (ScenarioFile, Fingerprint), path: &Path) -> Result<Self> {
        group::check_counts(&file.waves, &file.guards)?;
        let mut materials = Names::materials();
        let mut warnings = Vec::new();
        let factions = profile::factions(&file.profiles).under("profiles")?;
        let legend = Legend::resolve(
            &file.legend,
            file.core.health,
            &mut materials,
            &factions,
            &mut warnings,
        )
        .under("legend")?;
        file.map.check_towers(&legend).under("legend")?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut level = file.map.resolve(folder, legend, &mut materials).under("map")?;
        each(&file.links, |it| it.lay(&mut level)).under("links")?;
        file.map.lay_links(&mut level).under("map")?;
        warnings.extend(level.take_warnings());
        let mut roster = Roster::new(file.profiles, &level, &materials, &factions, &mut warnings)
            .under("profiles")?;
        level.locomotions = roster.settle_locomotions().under("profiles")?;
        let groups = group::names(&file.waves, &file.guards);
        let events =
            each(&file.events, |it| it.resolve(&level, file.tick_rate, &groups)).under("events")?;
        let ground = group::Ground::new(&level, &events);
        let waves = each(&file.waves, |it| it.resolve(&ground, &mut roster)).under("waves")?;
        let guards = each(&file.guards, |it| it.resolve(&ground, &mut roster)).under("guards")?;
        let used = waves.iter().map(|it| it.profile).chain(guards.iter().map(|it| it.profile));
        warnings.extend(roster.near_misses(used));
        file.expect
            .check(&level, &events, &groups.iter().copied().flatten().collect())
            .under("expect")?;
        let file_name = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self {
            fingerprint: fingerprint.with_level(&level, file.links.len()),
            path: path.to_owned(),
            level_path: file.map.path(folder),
            name: file.name.unwrap_or_else(file_name),
            seed: file.seed,
            tick_rate: file.tick_rate,
            time_limit: file.time_limit,
            absorbs: file.core.absorbs,
            level,
            materials,
            factions,
            profiles: roster.into_profiles(),
            waves,
            guards,
            events,
            tuning: file.tuning,
            expect: file.expect,
            warnings,
        })
    }
}

/// The error for a level's file that was given in place of a scenario.
fn mistaken_level(path: &Path) -> Option<Error> {
    let has_format = || input::read_text(path).is_ok_and(|text| text.contains("format ="));
    let is_level = path.is_file() && path.extension().is_some() && Format::of(path).is_ok();
    (is_level && !has_format()).then(|| {
        Error::new(format!("{} is a level, and not a scenario", path.display()))
            .help("give it to `sim-cli init`, which writes a scenario for it")
    })
}

/// Resolves every item of a list, and blames an error on its index.
fn each<T, U>(items: &[T], mut resolve: impl FnMut(&T) -> Result<U>) -> Result<Vec<U>> {
    items.iter().enumerate().map(|(index, item)| resolve(item).under(index)).collect()
}
