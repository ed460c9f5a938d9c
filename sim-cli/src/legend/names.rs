//! Materials, factions, grounds and kinds of link: names in a file, small numbers here.

use breachwork_nav::{Doors, Ground, LinkKind};

use crate::{Error, Result, suggest};

/// The most materials in a scenario, stone and core included.
pub const MAX_MATERIALS: usize = 16;

/// The most factions in a scenario: one for each bit of [`Doors`].
pub const MAX_FACTIONS: usize = 32;

/// What a structure is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Material(pub u8);

impl Material {
    /// That of a structure which names none.
    pub const STONE: Self = Self(0);
    /// That of a core.
    pub const CORE: Self = Self(1);

    /// Its place among the scenario's materials.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Whom a unit belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Faction(pub u8);

impl Faction {
    /// That of a wave whose profile names none.
    pub const ATTACKERS: Self = Self(0);
    /// That of a guard whose profile names none.
    pub const DEFENDERS: Self = Self(1);

    /// Its place among the scenario's factions.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The doors that open for it.
    pub fn doors(self) -> Doors {
        Doors(1 << self.0)
    }
}

/// The names of the materials, factions, grounds or kinds of link, by number.
#[derive(Clone, Debug)]
pub struct Names {
    what: &'static str,
    limit: usize,
    names: Vec<String>,
}

impl Names {
    pub(crate) fn materials() -> Self {
        Self { what: "material", limit: MAX_MATERIALS, names: vec!["stone".into(), "core".into()] }
    }

    pub(crate) fn factions() -> Self {
        let names = vec!["attackers".into(), "defenders".into()];
        Self { what: "faction", limit: MAX_FACTIONS, names }
    }

    pub(crate) fn grounds() -> Self {
        Self { what: "ground", limit: Ground::COUNT, names: vec!["floor".into()] }
    }

    pub(crate) fn link_kinds() -> Self {
        Self { what: "link kind", limit: LinkKind::COUNT, names: Vec::new() }
    }

    /// Every name, by number.
    pub fn as_slice(&self) -> &[String] {
        &self.names
    }

    pub(crate) fn find(&self, name: &str) -> Option<u8> {
        self.names.iter().position(|known| known == name).map(|index| index as u8)
    }

    /// The number of a name, which is new if the name is.
    pub(crate) fn intern(&mut self, name: &str) -> Result<u8> {
        if let Some(index) = self.find(name) {
            return Ok(index);
        }
        let Self { what, limit, names } = self;
        if name.trim().is_empty() {
            return Err(Error::new(format!("a {what} needs a name")));
        }
        if names.len() == *limit {
            return Err(Error::new(format!("`{name}` is past the limit of {limit} {what}s")));
        }
        names.push(name.to_owned());
        Ok(names.len() as u8 - 1)
    }

    /// The number of a name that should be known. A stranger is `None`, and a near miss an error.
    pub(crate) fn refer(&self, name: &str) -> Result<Option<u8>> {
        let known = || self.names.iter().map(String::as_str);
        match self.find(name) {
            None if suggest::nearest(name, known()).is_some() => {
                Err(suggest::unknown(self.what, name, known()))
            }
            found => Ok(found),
        }
    }

    /// [`Names::intern`] for a name from an editor's file, where case and outer spaces do not count.
    pub(crate) fn intern_loosely(&mut self, name: &str) -> Result<u8> {
        let name = name.trim().to_lowercase();
        match self.names.iter().position(|known| known.to_lowercase() == name) {
            Some(index) => Ok(index as u8),
            None => self.intern(&name),
        }
    }
}
