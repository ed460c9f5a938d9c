//! What each symbol of a map stands for.

mod layer;
mod names;

use std::collections::BTreeMap;
use std::ops::Index;

use breachwork_agents::Layers;
use breachwork_nav::{Doors, Grid, Ground};
use schemars::JsonSchema;
use serde::Deserialize;

pub use layer::Layer;
pub use names::{Faction, MAX_FACTIONS, MAX_MATERIALS, Material, Names};

use crate::error::Under;
use crate::{Error, Result, suggest};

/// A symbol, as its place in the [`Legend`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Kind(pub u8);

impl Kind {
    /// `.`
    pub const FLOOR: Self = Self(0);
    /// `#`
    pub const ROCK: Self = Self(1);
    /// `S`
    pub const SPAWN: Self = Self(2);
    /// `C`
    pub const CORE: Self = Self(3);
    /// `W`, the one built-in symbol that a legend may define again.
    pub const WALL: Self = Self(4);
}

/// The meaning of one symbol.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// The symbol as it is drawn.
    pub symbol: char,
    /// What stands in such a cell.
    pub role: Role,
    /// What it is made of or, for a structure, what lies beneath that.
    pub ground: Ground,
    /// How many times longer than plain floor its ground takes to cross. It may be infinite.
    pub terrain: f32,
}

/// What stands in a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Nothing. A spawn cell is floor too.
    Floor,
    /// Part of the landscape.
    Rock,
    /// Something that stops bodies, and that the AI is not told of.
    Hidden,
    /// A structure, or for [`Kind::CORE`] a core.
    Structure(Build),
}

/// What a structure is like when it is whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Build {
    /// More than 0, and infinite if nothing can break it.
    pub health: f32,
    /// What it is made of.
    pub material: Material,
    /// The factions that may pass through it.
    pub doors: Doors,
    /// How it shoots, if it does.
    pub tower: Option<Tower>,
    /// Whether cells that share an edge are one structure.
    pub joined: bool,
    /// Whether shots and sight pass over it.
    pub low: bool,
    /// The faction whose enemies alone harm it and are shot by it, if it has one.
    pub owner: Option<Faction>,
}

/// The weapon of a structure that shoots attackers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tower {
    /// In world units.
    pub range: f32,
    /// Damage a second.
    pub dps: f32,
    /// The units that it can strike.
    pub targets: Layers,
}

/// The meaning of one symbol: a structure if it has health, and otherwise ground.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct EntryTable {
    /// The damage that breaks it; inf cannot be broken.
    #[schemars(extend("exclusiveMinimum" = 0, "x-inf" = true))]
    health: Option<f32>,
    /// What it is made of. The default is "stone".
    material: Option<String>,
    /// Whether cells that share an edge are one structure.
    joined: bool,
    /// Whether shots and sight pass over it. It still stops bodies.
    low: bool,
    /// Makes it a door, open to these factions.
    passable_by: Vec<String>,
    /// With dps, makes it a tower that shoots this far, in world units.
    #[schemars(extend("exclusiveMinimum" = 0))]
    range: Option<f32>,
    /// A tower's damage a second.
    #[schemars(range(min = 0))]
    dps: Option<f32>,
    /// The units that a tower can strike. The default is both.
    targets: Option<Vec<Layer>>,
    /// The faction that it belongs to. Only that faction's enemies break it, raid it or are shot by it.
    owner: Option<String>,
    /// The name of its ground, for profiles to refer to. The default is "floor".
    ground: Option<String>,
    /// How many times longer than plain floor its ground takes to cross; with inf, nobody walks it.
    #[schemars(range(min = *Grid::TERRAIN_RANGE.start(), max = *Grid::TERRAIN_RANGE.end()), extend("x-inf" = true))]
    terrain: Option<f32>,
    /// Whether it stops bodies without the AI being told of it.
    hidden: bool,
}

impl EntryTable {
    fn role(&self, materials: &mut Names, factions: &Names) -> Result<(Role, Vec<String>)> {
        let Some(health) = self.health else { return Ok((self.bare_role()?, Vec::new())) };
        if self.hidden {
            return Err(Error::new("what is hidden cannot have health").under("hidden"));
        }
        let material = materials.intern(self.material.as_deref().unwrap_or("stone"));
        let material = Material(material.under("material")?);
        let tower = match (self.range, self.dps) {
            (Some(range), Some(dps)) => {
                Some(Tower { range, dps, targets: Layer::all_of(self.targets.as_deref()) })
            }
            (None, None) if self.targets.is_some() => {
                return Err(Error::new("only a tower can have `targets`")
                    .help("give it `range` and `dps` to make it one"));
            }
            (None, None) => None,
            _ => return Err(Error::new("a tower needs both `range` and `dps`")),
        };
        let (mut doors, mut strangers) = (Doors::NONE, Vec::new());
        for name in &self.passable_by {
            match factions.refer(name).under("passable_by")? {
                Some(faction) => doors.0 |= Faction(faction).doors().0,
                None => strangers.push(name.clone()),
            }
        }
        let known = || factions.as_slice().iter().map(String::as_str);
        let find = |name| {
            factions
                .find(name)
                .map(Faction)
                .ok_or_else(|| suggest::unknown("faction", name, known()))
        };
        let owner = self.owner.as_deref().map(find).transpose().under("owner")?;
        let build =
            Build { health, material, doors, tower, joined: self.joined, low: self.low, owner };
        Ok((Role::Structure(build), strangers))
    }

    fn bare_role(&self) -> Result<Role> {
        let needs_health = [
            ("material", self.material.is_some()),
            ("joined", self.joined),
            ("low", self.low),
            ("passable_by", !self.passable_by.is_empty()),
            ("range", self.range.is_some()),
            ("dps", self.dps.is_some()),
            ("targets", self.targets.is_some()),
            ("owner", self.owner.is_some()),
        ];
        match needs_health.into_iter().find(|&(_, given)| given) {
            Some((key, _)) => Err(Error::new(format!("only a structure can have `{key}`"))
                .help("give it health to make it one")),
            None => Ok(if self.hidden { Role::Hidden } else { Role::Floor }),
        }
    }
}

/// Every symbol of a scenario, the built-in ones first. Index it by [`Kind`].
#[derive(Clone, Debug)]
pub struct Legend {
    entries: Vec<Entry>,
    /// The names of the grounds, by [`Ground::index`].
    pub grounds: Names,
}

impl Default for Legend {
    fn default() -> Self {
        Self::built_in(Self::DEFAULT_HEALTH)
    }
}

impl Legend {
    const MAX_SYMBOLS: usize = 256;
    pub(crate) const DEFAULT_HEALTH: f32 = 100.0;

    fn built_in(core_health: f32) -> Self {
        let structure = |health, material, joined| {
            Role::Structure(Build {
                health,
                material,
                doors: Doors::NONE,
                tower: None,
                joined,
                low: false,
                owner: None,
            })
        };
        let roles = [
            ('.', Role::Floor),
            ('#', Role::Rock),
            ('S', Role::Floor),
            ('C', structure(core_health, Material::CORE, true)),
            ('W', structure(Self::DEFAULT_HEALTH, Material::STONE, false)),
        ];
        let entries =
            roles.map(|(symbol, role)| Entry { symbol, role, ground: Ground::FLOOR, terrain: 1.0 });
        Self { entries: entries.to_vec(), grounds: Names::grounds() }
    }

    pub(crate) fn resolve(
        tables: &BTreeMap<String, EntryTable>,
        core_health: f32,
        materials: &mut Names,
        factions: &Names,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let mut legend = Self::built_in(core_health);
        for (key, table) in tables {
            let symbol = symbol_of(key).under(key)?;
            let (role, strangers) = table.role(materials, factions).under(key)?;
            warnings.extend(strangers.iter().map(|name| {
                format!("legend.{key}.passable_by: no unit belongs to the faction `{name}`")
            }));
            let ground = legend.grounds.intern(table.ground.as_deref().unwrap_or("floor"));
            let ground = Ground::new(ground.under("ground").under(key)?.into()).unwrap_or_default();
            legend
                .define(Entry { symbol, role, ground, terrain: table.terrain.unwrap_or(1.0) })
                .under(key)?;
        }
        Ok(legend)
    }

    fn define(&mut self, entry: Entry) -> Result<()> {
        match self.find(entry.symbol) {
            Some(Kind::WALL) => self.entries[usize::from(Kind::WALL.0)] = entry,
            Some(_) => {
                return Err(Error::new(format!("`{}` is built in", entry.symbol))
                    .help("choose another symbol; a core's health is set under [core]"));
            }
            None if self.entries.len() == Self::MAX_SYMBOLS => {
                return Err(Error::new(format!("the limit is {} symbols", Self::MAX_SYMBOLS)));
            }
            None => self.entries.push(entry),
        }
        Ok(())
    }

    /// Every symbol.
    pub fn entries(&self) -> impl Iterator<Item = (Kind, &Entry)> {
        self.entries.iter().enumerate().map(|(index, entry)| (Kind(index as u8), entry))
    }

    /// The kind that is drawn as `symbol`.
    pub fn find(&self, symbol: char) -> Option<Kind> {
        self.entries().find(|(_, entry)| entry.symbol == symbol).map(|(kind, _)| kind)
    }

    /// What a structure or core of this kind is like, if it is one.
    pub fn build(&self, kind: Kind) -> Option<Build> {
        match self[kind].role {
            Role::Structure(build) => Some(build),
            _ => None,
        }
    }

    /// The name of a symbol's ground. This is a user's text.
    pub fn ground_name(&self, entry: &Entry) -> &str {
        &self.grounds.as_slice()[entry.ground.index()]
    }

    /// The kind for a symbol that a user typed.
    pub fn named(&self, text: &str) -> Result<Kind> {
        let symbol = symbol_of(text.trim())?;
        self.find(symbol).ok_or_else(|| self.missing(symbol))
    }

    /// The kind for a symbol that a user typed, which must be that of a structure and not a core.
    pub fn structure_named(&self, text: &str) -> Result<Kind> {
        let breakable = |kind| kind != Kind::CORE && self.build(kind).is_some();
        let kind = self.named(text)?;
        if breakable(kind) {
            return Ok(kind);
        }
        Err(Error::new(format!("`{text}` is not a structure"))
            .help(format!("the legend's structures are: {}", self.list(breakable))))
    }

    /// The error for a symbol that is not here.
    pub(crate) fn missing(&self, symbol: char) -> Error {
        let error = Error::new(format!("the symbol `{symbol}` is not in the legend"));
        let other_case = |entry: &&Entry| entry.symbol.to_lowercase().eq(symbol.to_lowercase());
        error.help(match self.entries.iter().find(other_case) {
            Some(entry) => format!("did you mean `{}`?", entry.symbol),
            None if symbol.is_whitespace() => "floor is drawn as `.`".to_owned(),
            None => format!("add it under [legend], or use one of: {}", self.list(|_| true)),
        })
    }

    fn list(&self, wanted: impl Fn(Kind) -> bool) -> String {
        let entries = self.entries().filter(|&(kind, _)| wanted(kind));
        let symbols: Vec<String> = entries.map(|(_, entry)| entry.symbol.to_string()).collect();
        suggest::list(symbols.iter().map(String::as_str))
    }
}

impl Index<Kind> for Legend {
    type Output = Entry;

    fn index(&self, kind: Kind) -> &Entry {
        &self.entries[usize::from(kind.0)]
    }
}

fn symbol_of(text: &str) -> Result<char> {
    let visible = |symbol: &char| !symbol.is_whitespace() && !crate::phrases::steers(*symbol);
    let symbol = text.parse().ok().filter(visible);
    symbol.ok_or_else(|| {
        Error::new(format!("a symbol is one visible character, and `{text}` is not"))
    })
}
