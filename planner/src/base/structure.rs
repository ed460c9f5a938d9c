//! Things that can be broken: walls, doors, towers and cores.

use breachwork_nav::{Bounds, Cell, Doors, Grid, ObstacleId};

use crate::limits::MAX_RANGE_CELLS;
use crate::{Faction, Layers, OutOfRange};

/// Names a structure or a core. It is the id of its obstacle on the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StructureId(pub(crate) ObstacleId);

impl StructureId {
    /// The obstacle that it is on the grid, which has its cells and doors.
    #[inline]
    pub const fn obstacle(self) -> ObstacleId {
        self.0
    }

    /// A small number that no other standing structure has, for the host's side tables.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.index()
    }

    /// It as a plain number, to store or to hand to another language.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.0.to_bits()
    }

    /// The id that [`Self::to_bits`] gave this for. Any other number is safe, and may name nothing.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(ObstacleId::from_bits(bits))
    }
}

/// What a structure is made of, which decides how much each profile harms it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Material(u8);

impl Material {
    /// Material 0, the default.
    pub const STONE: Self = Self(0);
    /// Material 1, which every core is made of.
    pub const CORE: Self = Self(1);
    /// How many there can be.
    pub const COUNT: usize = 16;

    /// The material with this number, if it is below [`Material::COUNT`].
    pub const fn new(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// Its number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a structure is for, in the host's own numbering. Raiders pick their targets by it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Kind(u8);

impl Kind {
    /// The kind with this number, if it is below 32. The default is 0.
    pub const fn new(index: usize) -> Option<Self> {
        if index < 32 { Some(Self(index as u8)) } else { None }
    }

    /// Its number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The ground that a structure keeps under fire. The host does the shooting.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias("turret", "threat map", "influence map"))]
pub struct Tower {
    /// From its edge, in world units. At most 64 cells.
    pub range: f32,
    /// The damage that it does each second.
    pub dps: f32,
    /// The units that it can strike.
    pub targets: Layers,
}

impl Tower {
    pub(crate) fn check(self, grid: &Grid) -> Result<(), OutOfRange> {
        let cells = self.range / grid.cell_size();
        OutOfRange::check("a tower's range in cells", cells, 0.0..=MAX_RANGE_CELLS)?;
        OutOfRange::check("a tower's dps", self.dps, 0.0..=f32::MAX).map(drop)
    }
}

/// A structure that is yet to be built.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias("wall", "building", "destructible"))]
pub struct Structure {
    pub(crate) cells: Vec<Cell>,
    pub(crate) health: f32,
    pub(crate) regeneration: f32,
    pub(crate) material: Material,
    pub(crate) kind: Kind,
    pub(crate) doors: Doors,
    pub(crate) tower: Option<Tower>,
    pub(crate) tower_targets: Layers,
    pub(crate) owner: Option<Faction>,
    pub(crate) is_low: bool,
    pub(crate) tag: u64,
}

impl Structure {
    /// A stone structure on these cells. With infinite health it cannot be broken.
    pub fn new(cells: impl IntoIterator<Item = impl Into<Cell>>, health: f32) -> Self {
        Self {
            cells: cells.into_iter().map(Into::into).collect(),
            health,
            regeneration: 0.0,
            material: Material::STONE,
            kind: Kind::default(),
            doors: Doors::NONE,
            tower: None,
            tower_targets: Layers::Both,
            owner: None,
            is_low: false,
            tag: 0,
        }
    }

    /// Makes it of another material.
    #[must_use]
    pub fn with_material(self, material: Material) -> Self {
        Self { material, ..self }
    }

    /// Says what it is for.
    #[must_use]
    pub fn with_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// Makes it a door that opens for this faction, besides any named before.
    #[must_use]
    pub fn with_door_for(self, faction: Faction) -> Self {
        Self { doors: Doors(self.doors.0 | faction.doors().0), ..self }
    }

    /// Makes it low, like a fence: it stops bodies, but not shots or sight.
    #[must_use]
    pub fn with_low(self, is_low: bool) -> Self {
        Self { is_low, ..self }
    }

    /// Says how much health it regains each second. Plans count on that from the start, instead of
    /// learning it by trying. The host still does the healing.
    #[must_use]
    pub fn with_regeneration(self, regeneration: f32) -> Self {
        Self { regeneration, ..self }
    }

    /// Makes it a tower, whose fire cautious units avoid.
    #[must_use]
    pub fn with_tower(self, range: f32, dps: f32) -> Self {
        Self { tower: Some(Tower { range, dps, targets: self.tower_targets }), ..self }
    }

    /// Says which units it can strike, if it is a tower.
    #[must_use]
    pub fn with_tower_targets(self, targets: Layers) -> Self {
        let tower = self.tower.map(|tower| Tower { targets, ..tower });
        Self { tower, tower_targets: targets, ..self }
    }

    /// Gives it to a faction. Only that faction's enemies then raid it, break through it or fear its fire.
    #[must_use]
    pub fn with_owner(self, owner: Faction) -> Self {
        Self { owner: Some(owner), ..self }
    }

    /// Attaches a number of the host's own.
    #[must_use]
    pub fn with_tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// All of it that a plan can depend on.
    pub(crate) fn words(&self) -> impl Iterator<Item = u32> {
        let cells = self.cells.iter().flat_map(|cell| [cell.x as u32, cell.y as u32]);
        let fire = self.tower.iter().flat_map(|tower| [tower.range, tower.dps]).map(f32::to_bits);
        let build =
            [self.health.to_bits(), self.material.0.into(), self.kind.0.into(), self.doors.0];
        let side = [self.owner.map_or(0, |it| it.doors().0), self.tower_targets as u32];
        let rest = [self.regeneration.to_bits(), self.is_low.into()];
        cells.chain(fire).chain(build).chain(side).chain(rest)
    }

    pub(crate) fn check(&self, grid: &Grid) -> Result<(), OutOfRange> {
        OutOfRange::check("health", self.health, f32::from_bits(1)..=f32::INFINITY)?;
        OutOfRange::check("regeneration", self.regeneration, 0.0..=f32::MAX)?;
        self.tower.map_or(Ok(()), |tower| tower.check(grid))
    }
}

/// A structure or a core that stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Standing {
    /// Its id.
    pub id: StructureId,
    /// The smallest rectangle round its cells.
    pub bounds: Bounds,
    /// What is left of its health.
    pub health: f32,
    /// The health that the host has said it regains each second.
    pub regeneration: f32,
    /// What it is made of.
    pub material: Material,
    /// What it is for.
    pub kind: Kind,
    /// Its fire, if it is a tower.
    pub tower: Option<Tower>,
    /// Whose core it is, if it is one.
    pub core_of: Option<Faction>,
    /// Whose it is, if anybody's. A core is its faction's.
    pub owner: Option<Faction>,
    /// The host's own number.
    pub tag: u64,
}

impl Standing {
    pub(super) fn is_sound(&self, grid: &Grid) -> bool {
        grid.obstacle(self.id.0).is_some_and(|it| it.bounds() == self.bounds)
            && self.health > 0.0
            && (0.0..=f32::MAX).contains(&self.regeneration)
            && self.tower.is_none_or(|tower| tower.check(grid).is_ok())
    }
}
