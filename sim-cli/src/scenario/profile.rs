//! Kinds of unit.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use breachwork_nav::{Grid, Ground, Link, LinkKind, Locomotion, Mover};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Entry, Faction, Kind, Layer, Level, MAX_MATERIALS, MAX_SECONDS, Names};
use crate::error::Under;
use crate::{Error, Result, suggest};

/// The profile that every scenario has.
pub(super) const GRUNT: &str = "grunt";

const MAX_PROFILES: usize = 4000;

/// Range and sight set the area that is searched for targets.
pub(super) const MAX_REACH_CELLS: f32 = 64.0;

/// Below the least, one cell takes a quarter of an hour; at the most, any map is crossed in a blink.
const SPEED_CELLS: RangeInclusive<f32> = 0.001..=100_000.0;

const RADIUS_CELLS: RangeInclusive<f32> = 0.001..=Mover::MAX_WIDTH as f32 / 2.0;

/// A kind of unit. What is left out has the built-in default, whatever was done to "grunt".
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Stats {
    /// World units a second.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub speed: f32,
    /// In world units; at most 8 cells.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub radius: f32,
    /// The damage that kills it; inf never dies.
    #[schemars(extend("exclusiveMinimum" = 0, "x-inf" = true))]
    pub health: f32,
    /// Damage a second.
    #[schemars(range(min = 0))]
    pub dps: f32,
    /// Seconds between blows; 0 deals a little every tick.
    #[schemars(range(min = 0, max = MAX_SECONDS))]
    pub attack_interval: f32,
    /// In world units from its rim; 0 is melee. At most 64 cells.
    #[schemars(range(min = 0))]
    pub range: f32,
    /// Whether its shots need a clear line.
    pub fire: Fire,
    /// How near a hostile unit must be to draw an attack, in world units. At most 64 cells.
    #[schemars(range(min = 0))]
    pub sight: f32,
    /// Whether rock, and structures that are not low, hide enemies from it.
    pub line_of_sight: bool,
    /// Scales break time when it chooses: 0 goes straight through, inf breaks only if no way is open.
    #[schemars(range(min = 0), extend("x-inf" = true))]
    pub reluctance: f32,
    /// Whether it passes over structures, rock and terrain.
    pub flying: bool,
    /// How strongly it matches its neighbours' heading.
    #[schemars(range(min = 0, max = 10))]
    pub alignment: f32,
    /// How strongly it keeps with its neighbours.
    #[schemars(range(min = 0, max = 10))]
    pub cohesion: f32,
    /// Seconds that it will walk to reach a hostile unit.
    #[schemars(range(min = 0, max = MAX_SECONDS))]
    pub leash: f32,
    /// Whether it turns on whoever strikes it.
    pub hits_back: bool,
    /// Seconds of detour that are worth one point of tower damage avoided.
    #[schemars(range(min = 0, max = MAX_SECONDS))]
    pub caution: f32,
    /// How readily a hurt or outnumbered guard retreats.
    #[schemars(range(min = 0, max = 1))]
    pub fall_back: f32,
    /// How readily it starts a fight.
    pub stance: Stance,
    /// It cannot strike what is nearer its rim than this, and backs off. At least half a cell under its range.
    #[schemars(range(min = 0))]
    pub min_range: f32,
    /// Whether it steps back from melee units between its shots. It needs an attack_interval.
    pub steps_back: bool,
    /// The health that it gives a hurt friend each second, from as far off as its range.
    #[schemars(range(min = 0))]
    pub aid: f32,
    /// Whether a noise or a friend's alarm draws it while it waits.
    pub hears_noise: bool,
    /// When it is woken from waiting, it wakes the friends within this many world units. At most 64 cells.
    #[schemars(range(min = 0))]
    pub alarm_range: f32,
    /// Whether, once woken or on an order that fights, it attacks the cores and owned structures of enemies in sight.
    pub pillages: bool,
    /// The units that it can strike. The default is both.
    pub targets: Option<Vec<Layer>>,
    /// The profiles that it strikes before others, the first before all.
    pub prefers: Vec<String>,
    /// The default is "attackers" in a wave and "defenders" for a guard.
    faction: Option<String>,
    /// A multiplier of its damage for each material; a core's is "core".
    #[schemars(extend("additionalProperties" = { "type": "number", "format": "float", "minimum": 0 }))]
    damage: BTreeMap<String, f32>,
    /// The symbols of structures that it destroys before it goes for the core.
    raids: Vec<String>,
    /// In place of raids: up to four lists of symbols. It turns to the next only when it can reach none of one.
    ranked_raids: Vec<Vec<String>>,
    /// Its own terrain for each ground, by name, in place of the legend's; inf keeps it off.
    #[schemars(extend("additionalProperties" = {
        "type": "number", "format": "float", "x-inf": true,
        "minimum": Grid::TERRAIN_RANGE.start(), "maximum": Grid::TERRAIN_RANGE.end(),
    }))]
    ground: BTreeMap<String, f32>,
    /// The kinds of link that it takes. The default is all.
    links: Option<Vec<String>>,
}

impl Default for Stats {
    fn default() -> Self {
        Self {
            speed: 3.0,
            radius: 0.35,
            health: 100.0,
            dps: 10.0,
            attack_interval: 0.0,
            range: 0.0,
            fire: Fire::Direct,
            sight: 6.0,
            line_of_sight: false,
            reluctance: 1.0,
            flying: false,
            alignment: 0.0,
            cohesion: 0.0,
            leash: 4.0,
            hits_back: false,
            caution: 0.0,
            fall_back: 0.0,
            stance: Stance::Aggressive,
            min_range: 0.0,
            steps_back: false,
            aid: 0.0,
            hears_noise: true,
            alarm_range: 0.0,
            pillages: false,
            targets: None,
            prefers: Vec::new(),
            faction: None,
            damage: BTreeMap::new(),
            raids: Vec::new(),
            ranked_raids: Vec::new(),
            ground: BTreeMap::new(),
            links: None,
        }
    }
}

/// How a shot travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fire {
    /// In a straight line, which must be clear.
    Direct,
    /// Over walls and rock.
    Indirect,
}

/// How readily a unit starts a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    /// It attacks the enemies that it sees, and chases them as far as its leash.
    Aggressive,
    /// It strikes what is in reach, and never chases.
    HoldGround,
    /// It strikes no unit unless it is told to.
    HoldFire,
}

/// A kind of unit, with its names resolved.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    /// Its key in the file. This is a user's text.
    pub name: String,
    /// Its plain values. Lengths are in world units.
    pub stats: Stats,
    /// Whom it belongs to.
    pub faction: Faction,
    /// The multiplier of its damage, by [`super::Material::index`].
    pub damage: [f32; MAX_MATERIALS],
    /// The kinds of structure that it destroys before it goes for the core.
    pub raids: Vec<Kind>,
    /// The rank of each of those, from 0 for the first.
    pub raid_ranks: Vec<u8>,
    /// The ground that it crosses, and the links that it takes.
    pub locomotion: Locomotion,
    /// Its square on the grid, its doors, and the id of that.
    pub mover: Mover,
}

impl Profile {
    fn resolve(
        name: &str,
        mut stats: Stats,
        level: &Level,
        materials: &Names,
        factions: &Names,
    ) -> Result<Self> {
        // On small cells the default must not be refused: the designer never wrote it.
        if stats.sight == Stats::default().sight {
            stats.sight = stats.sight.min(MAX_REACH_CELLS * level.cell_size);
        }
        let lengths = [
            ("speed", stats.speed, SPEED_CELLS),
            ("radius", stats.radius, RADIUS_CELLS),
            ("range", stats.range, 0.0..=MAX_REACH_CELLS),
            ("sight", stats.sight, 0.0..=MAX_REACH_CELLS),
            ("alarm_range", stats.alarm_range, 0.0..=MAX_REACH_CELLS),
        ];
        for (key, length, cells) in lengths {
            check_length(length, level.cell_size, cells).under(key)?;
        }
        stats.check_distances(level.cell_size)?;
        let mut damage = [1.0; MAX_MATERIALS];
        for (material, &multiplier) in &stats.damage {
            if let Some(index) = materials.refer(material).under(material).under("damage")? {
                damage[usize::from(index)] = multiplier;
            }
        }
        let (raids, raid_ranks) = stats.raids(level)?.into_iter().unzip();
        let own = stats.faction.as_deref().and_then(|name| factions.find(name));
        let faction = own.map_or(Faction::ATTACKERS, Faction);
        let mover = Mover::for_radius(stats.radius / level.cell_size)?.with_doors(faction.doors());
        let locomotion = stats.locomotion(level)?;
        Ok(Self {
            name: name.to_owned(),
            stats,
            faction,
            damage,
            raids,
            raid_ranks,
            locomotion,
            mover,
        })
    }

    /// Whether it can stand on a symbol's ground.
    pub fn crosses(&self, entry: &Entry) -> bool {
        self.stats.flying
            || self.locomotion.terrain(entry.ground).unwrap_or(entry.terrain).is_finite()
    }

    /// Whether it takes a link, when nothing is in the way.
    pub fn takes(&self, link: &Link) -> bool {
        !self.stats.flying && self.locomotion.takes(link.kind) && self.mover.width() <= link.width
    }
}

impl Stats {
    fn check_distances(&self, cell_size: f32) -> Result<()> {
        if self.min_range / cell_size > (self.range / cell_size - 0.5).max(0.0) {
            let cause = format!(
                "{} is not at least half a cell under the range of {}",
                self.min_range, self.range
            );
            return Err(Error::new(cause).under("min_range"));
        }
        if self.steps_back && self.attack_interval == 0.0 {
            let error = Error::new("it steps back between its shots, and has no time between them");
            return Err(error.help("give it an attack_interval").under("steps_back"));
        }
        Ok(())
    }

    /// Each with its rank.
    fn raids(&self, level: &Level) -> Result<Vec<(Kind, u8)>> {
        const RANKS: u8 = breachwork_agents::Profile::RAID_RANKS;
        let kinds =
            |symbols: &Vec<String>| super::each(symbols, |it| level.legend.structure_named(it));
        let ranks = match self.ranked_raids.len() {
            0 => Ok(vec![kinds(&self.raids).under("raids")?]),
            _ if !self.raids.is_empty() => {
                Err(Error::new("a profile has `raids` or `ranked_raids`, and not both"))
            }
            count if count > RANKS.into() => Err(Error::new(format!("the limit is {RANKS} ranks"))),
            _ => super::each(&self.ranked_raids, kinds),
        };
        let ranks = ranks.under("ranked_raids")?.into_iter().zip(0..);
        Ok(ranks
            .flat_map(|(kinds, rank)| kinds.into_iter().map(move |kind| (kind, rank)))
            .collect())
    }

    fn locomotion(&self, level: &Level) -> Result<Locomotion> {
        let mut locomotion = Locomotion::default();
        for (name, &terrain) in &self.ground {
            let index = level.legend.grounds.refer(name).under(name).under("ground")?;
            if let Some(ground) = index.and_then(|it| Ground::new(it.into())) {
                locomotion = locomotion.with_terrain(ground, terrain);
            }
        }
        let Some(names) = &self.links else { return Ok(locomotion) };
        let kinds = super::each(names, |name| level.link_kinds.refer(name)).under("links")?;
        Ok(locomotion.with_links(kinds.into_iter().filter_map(|it| LinkKind::new(it?.into()))))
    }
}

/// Checks a length in world units against its limits in cells.
pub(super) fn check_length(length: f32, cell_size: f32, cells: RangeInclusive<f32>) -> Result<()> {
    let measured = length / cell_size;
    if cells.contains(&measured) {
        return Ok(());
    }
    let limit = measured.clamp(*cells.start(), *cells.end());
    let side = if measured > limit { "over" } else { "under" };
    Err(Error::new(format!("{length:?} is {side} the limit of {limit} cells"))
        .help(format!("with a cell_size of {cell_size}, the limit is {}", limit * cell_size)))
}

/// The built-in factions, and those that profiles name.
pub(super) fn factions(tables: &BTreeMap<String, Stats>) -> Result<Names> {
    let mut factions = Names::factions();
    for (name, stats) in tables {
        if let Some(faction) = &stats.faction {
            factions.intern(faction).under("faction").under(name)?;
        }
    }
    Ok(factions)
}

/// The profiles, while waves and guards take their pick.
pub(super) struct Roster(Vec<Profile>);

impl Roster {
    pub(super) fn new(
        mut tables: BTreeMap<String, Stats>,
        level: &Level,
        materials: &Names,
        factions: &Names,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        if tables.len() > MAX_PROFILES {
            return Err(Error::new(format!("the limit is {MAX_PROFILES} profiles")));
        }
        let mut profiles = Vec::new();
        let built_in = !tables.contains_key(GRUNT);
        tables.entry(GRUNT.to_owned()).or_default();
        for (name, stats) in &tables {
            let known = |it: &String| match tables.contains_key(it) {
                true => Ok(()),
                false => Err(suggest::unknown("profile", it, tables.keys().map(String::as_str))),
            };
            super::each(&stats.prefers, known).under("prefers").under(name)?;
        }
        for (name, stats) in tables {
            let strangers = stats.damage.keys().filter(|key| materials.find(key).is_none());
            warnings.extend(strangers.map(|material| {
                format!("profiles.{name}.damage: nothing is made of `{material}`")
            }));
            let strangers =
                stats.ground.keys().filter(|key| level.legend.grounds.find(key).is_none());
            warnings.extend(
                strangers
                    .map(|it| format!("profiles.{name}.ground: no symbol has the ground `{it}`")),
            );
            let strangers =
                stats.links.iter().flatten().filter(|it| level.link_kinds.find(it).is_none());
            warnings.extend(
                strangers.map(|it| format!("profiles.{name}.links: no link is of the kind `{it}`")),
            );
            match Profile::resolve(&name, stats, level, materials, factions) {
                Ok(profile) => profiles.push(profile),
                // Cells may be of a size that the built-in grunt does not suit. That matters only
                // if it is used.
                Err(_) if built_in && name == GRUNT => {}
                Err(error) => return Err(error.under(name)),
            }
        }
        Ok(Self(profiles))
    }

    /// Gives each mover the id that its locomotion gets, if these are added to a grid in order.
    pub(super) fn settle_locomotions(&mut self) -> Result<Vec<Locomotion>> {
        let mut grid = Grid::new(1, 1)?;
        for profile in &mut self.0 {
            let id = grid
                .add_locomotion(profile.locomotion)
                .map_err(Error::from)
                .under(&profile.name)?;
            profile.mover = profile.mover.with_locomotion(id);
        }
        Ok(grid.locomotions().map(|(_, locomotion)| locomotion).collect())
    }

    /// The profile called `name`, for a unit that belongs to `side` unless the profile says otherwise.
    pub(super) fn pick(&mut self, name: &str, side: Faction) -> Result<(usize, &Profile)> {
        let Some(named) = self.0.iter().find(|profile| profile.name == name) else {
            return Err(self.missing(name));
        };
        let faction = if named.stats.faction.is_some() { named.faction } else { side };
        let found = self.0.iter().position(|it| it.name == name && it.faction == faction);
        let index = found.unwrap_or(self.0.len());
        if found.is_none() {
            let mover = named.mover.with_doors(faction.doors());
            self.0.push(Profile { faction, mover, ..named.clone() });
        }
        Ok((index, &self.0[index]))
    }

    fn missing(&self, name: &str) -> Error {
        if name == GRUNT {
            return Error::new(
                "the built-in grunt is past the limits on cells of this `cell_size`",
            )
            .help("give it a speed and a radius to suit them, under [profiles.grunt]");
        }
        let names: BTreeSet<_> = self.0.iter().map(|it| it.name.as_str()).collect();
        suggest::unknown("profile", name, names)
    }

    /// A warning for each profile that nothing uses, and whose name is nearly that of one in use.
    pub(super) fn near_misses(&self, used: impl Iterator<Item = usize>) -> Vec<String> {
        let used: BTreeSet<&str> = used.map(|index| self.0[index].name.as_str()).collect();
        let names = self.0.iter().map(|it| it.name.as_str());
        let unused = names.filter(|&name| name != GRUNT && !used.contains(name));
        let warning = |name| {
            let near = suggest::nearest(name, used.iter().copied())?;
            Some(format!("profiles.{name}: no wave or guard uses it; did you mean `{near}`?"))
        };
        unused.filter_map(warning).collect()
    }

    pub(super) fn into_profiles(self) -> Vec<Profile> {
        self.0
    }
}
