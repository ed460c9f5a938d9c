//! What cells are made of, and how each kind of mover gets over that.

use super::link::LinkKind;
use super::terrain::{PLAIN, thousandths_of};
use crate::{NavError, limits};

/// What a cell is made of, in the host's own numbering: water, say, or lava.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("water", "surface", "area type"))]
pub struct Ground(u8);

impl Ground {
    /// Ground 0, which every cell is at first.
    pub const FLOOR: Self = Self(0);
    /// How many there can be.
    pub const COUNT: usize = 16;

    /// The ground with this number, if it is below [`Ground::COUNT`].
    pub const fn new(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// Its number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A way of getting about: a walker's, a swimmer's or a boat's. [`Grid::add_locomotion`] gives it the
/// id that a mover carries.
///
/// The default takes each cell at the cell's own terrain, and every kind of link.
///
/// [`Grid::add_locomotion`]: crate::Grid::add_locomotion
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("movement type", "query filter", "amphibious", "boat"))]
pub struct Locomotion {
    terrain: [Option<f32>; Ground::COUNT],
    /// A bit for each kind of link that it does not take.
    pub(super) shunned: u32,
}

impl Locomotion {
    /// Has it cross this ground at this terrain, whatever the cells' own. Infinity keeps it off.
    #[must_use]
    pub fn with_terrain(mut self, ground: Ground, terrain: f32) -> Self {
        self.terrain[ground.index()] = Some(terrain);
        self
    }

    /// Has it take these kinds of link, and no others.
    #[must_use]
    pub fn with_links(self, kinds: impl IntoIterator<Item = LinkKind>) -> Self {
        Self {
            shunned: kinds.into_iter().fold(u32::MAX, |bits, it| bits & !(1 << it.index())),
            ..self
        }
    }

    /// Its own terrain for this ground, if it has one.
    pub fn terrain(&self, ground: Ground) -> Option<f32> {
        self.terrain[ground.index()]
    }

    /// Whether it takes links of this kind.
    #[inline]
    pub fn takes(&self, kind: LinkKind) -> bool {
        self.shunned >> kind.index() & 1 == 0
    }
}

/// Names a [`Locomotion`] on one grid. The default names the default, on every grid.
///
/// Ids carry no mark of their grid. A mover whose id this grid has not given out moves as the default does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LocomotionId(pub(crate) u8);

impl LocomotionId {
    /// The default is 0, and the rest count from 1 in the order in which they were added.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A cell's ground, and above that whether its own terrain is infinite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Surface(pub(super) u8);

impl Surface {
    const ENDLESS: u8 = Ground::COUNT as u8;

    /// A bit for each surface of infinite terrain.
    const ALL_ENDLESS: u32 = u32::MAX << Self::ENDLESS;

    pub(super) fn new(ground: Ground, is_endless: bool) -> Self {
        Self(ground.0 | if is_endless { Self::ENDLESS } else { 0 })
    }

    #[inline]
    pub(super) fn ground(self) -> Ground {
        Ground(self.0 % Self::ENDLESS)
    }

    #[inline]
    pub(super) fn is_endless(self) -> bool {
        self.is_among(Self::ALL_ENDLESS)
    }

    #[inline]
    pub(super) fn is_among(self, surfaces: u32) -> bool {
        surfaces >> (self.0 & 31) & 1 == 1
    }
}

/// A locomotion, in the form in which steps read it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Table {
    pub(super) locomotion: Locomotion,
    /// By ground, in thousandths. 0 where it has no finite terrain of its own.
    pub(super) own: [u16; Ground::COUNT],
    /// A bit for each surface that it cannot stand on.
    barred: u32,
}

impl Table {
    fn new(locomotion: Locomotion) -> Result<Self, NavError> {
        let mut table = Self { locomotion, own: [0; Ground::COUNT], barred: Surface::ALL_ENDLESS };
        for (ground, terrain) in locomotion.terrain.into_iter().enumerate() {
            let surfaces = (1 | 1 << Surface::ENDLESS) << ground;
            match terrain {
                None => {}
                Some(f32::INFINITY) => table.barred |= surfaces,
                Some(terrain) => {
                    table.own[ground] = thousandths_of(terrain)?;
                    table.barred &= !surfaces;
                }
            }
        }
        Ok(table)
    }

    /// Its own finite terrains.
    pub(super) fn paces(&self) -> impl Iterator<Item = u16> {
        self.own.into_iter().filter(|&it| it != 0)
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Grounds {
    /// Empty until a cell is first something other than plain floor.
    cells: Vec<Surface>,
    /// By id, from 1.
    pub(super) tables: Vec<Table>,
    /// Whether any cell has ever been closed to anyone by its ground. Until then none is looked up.
    pub(super) may_bar: bool,
    /// The least of the locomotions' own terrains, if any of them is other than plain.
    pub(super) least: Option<u16>,
}

impl Grounds {
    #[inline]
    pub(super) fn get(&self, index: usize) -> Surface {
        self.cells.get(index).copied().unwrap_or_default()
    }

    pub(super) fn set(&mut self, index: usize, surface: Surface, cell_count: usize) {
        self.cells.resize(cell_count, Surface::default());
        self.cells[index] = surface;
        self.may_bar |= surface.is_endless();
    }

    #[inline]
    pub(super) fn table(&self, id: LocomotionId) -> Option<&Table> {
        self.tables.get(id.index().wrapping_sub(1))
    }

    /// A bit for each surface that it cannot stand on.
    #[inline]
    pub(super) fn barred(&self, id: LocomotionId) -> u32 {
        self.table(id).map_or(Surface::ALL_ENDLESS, |table| table.barred)
    }

    pub(super) fn bars_anyone(&self, surface: Surface) -> bool {
        surface.is_endless() || self.tables.iter().any(|table| surface.is_among(table.barred))
    }

    pub(super) fn add(&mut self, locomotion: Locomotion) -> Result<LocomotionId, NavError> {
        let table = Table::new(locomotion)?;
        if self.tables.len() == limits::MAX_LOCOMOTIONS {
            return Err(NavError::TooManyLocomotions);
        }
        self.may_bar |= table.barred & !Surface::ALL_ENDLESS != 0;
        self.least = table.paces().filter(|&it| it != PLAIN).chain(self.least).min();
        self.tables.push(table);
        Ok(LocomotionId(self.tables.len() as u8))
    }

    pub(super) fn is_sound(&self, cell_count: usize) -> bool {
        let mut fresh = Self::default();
        let is_derived = |table: &Table| {
            let made = fresh.add(table.locomotion).ok().and_then(|id| fresh.table(id));
            made.is_some_and(|it| (it.own, it.barred) == (table.own, table.barred))
        };
        [0, cell_count].contains(&self.cells.len())
            && self.tables.iter().all(is_derived)
            && self.least == fresh.least
            && (self.may_bar || !fresh.may_bar && !self.cells.iter().any(|it| it.is_endless()))
    }
}
