//! Ids as 64-bit numbers, the same in every engine.
//!
//! A number is never 0, fits a positive `i64`, and says what kind of thing it names. So a target is
//! one number, 0 can stand for none, and a structure that is given for a unit is refused.
//!
//! | Bits | Hold |
//! |---|---|
//! | 0 to 27 | The index |
//! | 28 to 59 | How often that index has been used before |
//! | 60 to 62 | The [`Sort`] |
//!
//! A [`Goal`] that is neither a core nor a quarry has a number too, which is of no sort.
//!
//! ```
//! use breachwork_agents::{Target, UnitId};
//! use breachwork_ids::Id;
//!
//! let unit = UnitId::from_bits(7);
//! assert_eq!(Target::from_number(unit.to_number()), Ok(Target::Unit(unit)));
//! assert_eq!(breachwork_ids::index(unit.to_number()), 7);
//! ```

use std::fmt;

use breachwork_agents::{Cell, Goal, LinkId, ProfileId, QuarryId, StructureId, Target, UnitId};

/// Room for an obstacle on every cell of the largest map, 16 times over.
const INDEX_BITS: u32 = 28;
const SORT_SHIFT: u32 = 60;

/// In the place of a sort: a goal that is one structure, and a goal that is a cell.
const SOLE_STRUCTURE: u64 = 6;
const SPOT: u64 = 7;

/// The bits of each coordinate of such a cell. Above both is whether it is enough to be in reach.
const SIDE_BITS: u32 = 28;

/// What a number names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// A unit.
    Unit = 1,
    /// A structure or a core.
    Structure = 2,
    /// A quarry.
    Quarry = 3,
    /// A link.
    Link = 4,
    /// A kind of unit.
    Profile = 5,
}

impl Sort {
    /// What this number names, if it is an id at all.
    #[inline]
    pub fn of(number: u64) -> Option<Self> {
        [Self::Unit, Self::Structure, Self::Quarry, Self::Link, Self::Profile]
            .into_iter()
            .find(|&sort| sort as u64 == number >> SORT_SHIFT)
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Unit => "a unit",
            Self::Structure => "a structure",
            Self::Quarry => "a quarry",
            Self::Link => "a link",
            Self::Profile => "a profile",
        }
    }

    #[inline]
    fn mark(self, payload: u64) -> u64 {
        (self as u64) << SORT_SHIFT | payload
    }

    #[inline]
    fn payload<T: TryFrom<u64>>(self, number: u64) -> Result<T, WrongKind> {
        let payload = (number >> SORT_SHIFT == self as u64).then(|| number ^ self.mark(0));
        payload.and_then(|it| it.try_into().ok()).ok_or(WrongKind { number, wanted: self.noun() })
    }
}

/// A number that is not an id of the kind that was wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongKind {
    number: u64,
    wanted: &'static str,
}

impl fmt::Display for WrongKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is not the id of {}", self.number, self.wanted)?;
        match Sort::of(self.number).map(Sort::noun).filter(|&noun| noun != self.wanted) {
            Some(noun) => write!(f, ", but of {noun}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for WrongKind {}

/// For a unit or a structure, a small number that no other has now, for the host's side tables.
#[inline]
pub const fn index(number: u64) -> usize {
    (number & ((1 << INDEX_BITS) - 1)) as usize
}

/// What crosses to another language as one number.
pub trait Id: Sized {
    /// Its number.
    fn to_number(self) -> u64;

    /// What has this number. Whether that still exists is for the horde to say.
    fn from_number(number: u64) -> Result<Self, WrongKind>;
}

macro_rules! generational {
    ($($id:ident: $sort:ident),*) => {$(
        impl Id for $id {
            #[inline]
            fn to_number(self) -> u64 {
                Sort::$sort.mark(self.to_bits() >> 32 << INDEX_BITS | self.index() as u64)
            }

            #[inline]
            fn from_number(number: u64) -> Result<Self, WrongKind> {
                let payload: u64 = Sort::$sort.payload(number)?;
                Ok(Self::from_bits(payload >> INDEX_BITS << 32 | index(payload) as u64))
            }
        }
    )*};
}

macro_rules! counted {
    ($($id:ident: $sort:ident),*) => {$(
        impl Id for $id {
            #[inline]
            fn to_number(self) -> u64 {
                Sort::$sort.mark(self.to_bits().into())
            }

            #[inline]
            fn from_number(number: u64) -> Result<Self, WrongKind> {
                Sort::$sort.payload(number).map(Self::from_bits)
            }
        }
    )*};
}

generational!(UnitId: Unit, StructureId: Structure);
counted!(QuarryId: Quarry, LinkId: Link, ProfileId: Profile);

impl Id for Target {
    #[inline]
    fn to_number(self) -> u64 {
        match self {
            Self::Unit(id) => id.to_number(),
            Self::Structure(id) => id.to_number(),
            Self::Quarry(id) => id.to_number(),
            _ => 0,
        }
    }

    #[inline]
    fn from_number(number: u64) -> Result<Self, WrongKind> {
        match Sort::of(number) {
            Some(Sort::Unit) => Id::from_number(number).map(Self::Unit),
            Some(Sort::Structure) => Id::from_number(number).map(Self::Structure),
            Some(Sort::Quarry) => Id::from_number(number).map(Self::Quarry),
            _ => Err(WrongKind { number, wanted: "a unit, a structure or a quarry" }),
        }
    }
}

fn with_mark(mark: u64, number: u64) -> u64 {
    mark << SORT_SHIFT | number & ((1 << SORT_SHIFT) - 1)
}

/// A cell that is too far off the map to fit becomes one that is less far off.
fn spot(cell: Cell, in_reach: bool) -> u64 {
    let half = 1 << (SIDE_BITS - 1);
    let [x, y] = [cell.x, cell.y].map(|it| (it.clamp(-half, half - 1) + half) as u64);
    with_mark(SPOT, (u64::from(in_reach) << SIDE_BITS | y) << SIDE_BITS | x)
}

fn spot_of(number: u64) -> Option<Goal> {
    let side = |bits: u64| (bits % (1 << SIDE_BITS)) as i32 - (1 << (SIDE_BITS - 1));
    let cell = Cell::new(side(number), side(number >> SIDE_BITS));
    [Goal::Place(cell), Goal::InReachOf(cell)].into_iter().find(|it| it.to_number() == number)
}

/// Any core is 0.
impl Id for Goal {
    #[inline]
    fn to_number(self) -> u64 {
        match self {
            Self::Core(id) => id.to_number(),
            Self::Quarry(id) => id.to_number(),
            Self::Structure(id) => with_mark(SOLE_STRUCTURE, id.to_number()),
            Self::Place(cell) => spot(cell, false),
            Self::InReachOf(cell) => spot(cell, true),
            _ => 0,
        }
    }

    #[inline]
    fn from_number(number: u64) -> Result<Self, WrongKind> {
        match Sort::of(number) {
            None if number >> SORT_SHIFT == SOLE_STRUCTURE => {
                Id::from_number(with_mark(Sort::Structure as u64, number)).map(Self::Structure)
            }
            None if number == 0 => Ok(Self::AnyCore),
            Some(Sort::Structure) => Id::from_number(number).map(Self::Core),
            Some(Sort::Quarry) => Id::from_number(number).map(Self::Quarry),
            _ => spot_of(number).ok_or(WrongKind { number, wanted: "a core or a quarry" }),
        }
    }
}

#[cfg(test)]
mod tests {
    use breachwork_agents::{Grid, Horde};

    use super::*;

    fn comes_back<T: Id + Copy + PartialEq + fmt::Debug>(id: T) {
        assert!(id.to_number() as i64 > 0);
        assert_eq!(T::from_number(id.to_number()), Ok(id));
    }

    #[test]
    fn the_least_and_the_greatest_ids_come_back() {
        let oldest = u64::from(u32::MAX) << 32;
        for bits in [0, oldest | Horde::MAX_UNITS as u64, oldest | u64::from(Grid::MAX_SIDE.pow(2))]
        {
            comes_back(UnitId::from_bits(bits));
            comes_back(Target::Structure(StructureId::from_bits(bits)));
            comes_back(Goal::Structure(StructureId::from_bits(bits)));
        }
        for cell in [[0, 0], [4095, 7], [-1, 4095]].map(Cell::from) {
            comes_back(Goal::Place(cell));
            comes_back(Goal::InReachOf(cell));
        }
        for bits in [0, u32::MAX] {
            comes_back(Goal::Quarry(QuarryId::from_bits(bits)));
            comes_back(LinkId::from_bits(bits));
            comes_back(ProfileId::from_bits(bits as u16));
        }
    }

    #[test]
    fn an_id_of_another_kind_is_refused_by_name() {
        let wall = StructureId::from_bits(0).to_number();
        let message = UnitId::from_number(wall).unwrap_err().to_string();
        assert_eq!(message, format!("{wall} is not the id of a unit, but of a structure"));
        assert!(Target::from_number(0).is_err() && UnitId::from_number(u64::MAX).is_err());
        assert!(ProfileId::from_number(Sort::Profile.mark(1 << 16)).is_err());
    }
}
