//! Ids and places.

use breachwork_agents as rust;
use breachwork_ids::Id;

use crate::boundary::{Failure, Named, Result, Status};

/// Names a unit.
pub(crate) type UnitId = Named<rust::UnitId>;

/// Names a structure or a core.
pub(crate) type StructureId = Named<rust::StructureId>;

/// Names a quarry, which is a target that the game moves.
pub(crate) type QuarryId = Named<rust::QuarryId>;

/// Names a link.
pub(crate) type LinkId = Named<rust::LinkId>;

/// Names a kind of unit.
pub(crate) type ProfileId = Named<rust::ProfileId>;

/// The id of a unit, a structure or a quarry.
pub(crate) type Target = Named<rust::Target>;

/// The id of a core or a quarry, or 0 for the hostile core that a unit reaches soonest.
/// [`goal_from_aim`] makes the other kinds.
pub(crate) type Goal = Named<rust::Goal>;

/// The faction of a default profile. There are 32, and at first each is at war with all the others.
pub(crate) const ATTACKERS: u32 = 0;

/// Another faction.
pub(crate) const DEFENDERS: u32 = 1;

/// In the place of a faction, the owner of what has none.
pub(crate) const NOBODY: u32 = 0xFFFFFFFF;

/// The material of a default structure. There are 16.
pub(crate) const MATERIAL_STONE: u32 = 0;

/// The material of every core.
pub(crate) const MATERIAL_CORE: u32 = 1;

const _: () = assert!(
    rust::Faction::ATTACKERS.index() == ATTACKERS as usize
        && rust::Faction::DEFENDERS.index() == DEFENDERS as usize
        && rust::Material::STONE.index() == MATERIAL_STONE as usize
        && rust::Material::CORE.index() == MATERIAL_CORE as usize
);

/// A position or a direction.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Vec2 {
    /// Along a row of the map.
    pub x: f32,
    /// From row to row.
    pub y: f32,
}

/// A square of the map.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

/// A rectangle of cells, with both corners in it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Bounds {
    /// The top left cell.
    pub min: Cell,
    /// The bottom right cell.
    pub max: Cell,
}

impl From<[f32; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for [f32; 2] {
    #[inline]
    fn from(it: Vec2) -> Self {
        [it.x, it.y]
    }
}

impl From<rust::Cell> for Cell {
    fn from(it: rust::Cell) -> Self {
        Self { x: it.x, y: it.y }
    }
}

impl From<Cell> for rust::Cell {
    fn from(it: Cell) -> Self {
        Self::new(it.x, it.y)
    }
}

impl From<rust::Bounds> for Bounds {
    fn from(it: rust::Bounds) -> Self {
        Self { min: it.min.into(), max: it.max.into() }
    }
}

/// A faction, a material or the like, from its number.
pub(super) fn numbered<T>(name: &str, number: u32, new: fn(usize) -> Option<T>) -> Result<T> {
    new(number as usize).ok_or_else(|| {
        let count = (0..).take_while(|&n| new(n).is_some()).count();
        Failure::new(Status::BadValue, format_args!("{name} must be below {count}, not {number}"))
    })
}

pub(super) fn faction(number: u32) -> Result<rust::Faction> {
    numbered("a faction", number, rust::Faction::new)
}

pub(super) fn owner(number: u32) -> Result<Option<rust::Faction>> {
    (number != NOBODY).then(|| faction(number)).transpose()
}

/// What each of these ids names.
pub(super) fn each<T: Id + Copy>(ids: &[Named<T>]) -> Result<Vec<T>> {
    ids.iter().enumerate().map(|(n, id)| id.get().map_err(|it| it.at(n))).collect()
}

/// The numbers of the bits that are set.
pub(super) fn bits(set: u32) -> impl Iterator<Item = usize> {
    (0..32).filter(move |bit| set >> bit & 1 == 1)
}

/// Gives one of our enums an `of`, which finds the variant named as the Rust one is, or else its first.
/// With `is` for `of`, the two have the same variants, and `rust` goes the other way.
macro_rules! mirror {
    ($ours:ident is $theirs:ident: $($variant:ident),*) => {
        mirror!($ours of $theirs: $($variant),*);

        impl $crate::boundary::Code<$ours> {
            pub(in crate::api) fn rust(self) -> $crate::boundary::Result<rust::$theirs> {
                Ok(match self.get()? {
                    $($ours::$variant => rust::$theirs::$variant,)*
                })
            }
        }
    };
    ($ours:ident of $theirs:ident: $($variant:ident),*) => {
        impl $ours {
            #[inline]
            pub(in crate::api) fn of(it: impl Into<Option<rust::$theirs>>) -> $crate::boundary::Code<Self> {
                match it.into() {
                    $(Some(rust::$theirs::$variant { .. }) => Self::$variant.into(),)*
                    _ => Default::default(),
                }
            }
        }
    };
}

pub(super) use mirror;

/// Which units something can strike, or a question is about.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum Layers {
    /// All of them.
    Both = 0,
    /// Those that do not fly.
    Ground = 1,
    /// Those that do.
    Air = 2,
    /// None of them.
    Neither = 3,
}

mirror!(Layers is Layers: Both, Ground, Air, Neither);
