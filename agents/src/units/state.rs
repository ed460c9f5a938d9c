//! What every unit has besides its body, split by how often it is read.

use breachwork_nav::Cell;
use breachwork_planner::{ClassId, StructureId, Walker};

use crate::contract::ids::{ProfileId, UnitId};
use crate::contract::order::{Feedback, Order};

/// What the brain knows, and the two values that it shares with the executor.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Mind {
    pub(crate) order: Order,
    pub(crate) feedback: Option<Feedback>,
    pub(crate) class: ClassId,
    pub(crate) profile: ProfileId,
    /// A number that picks its front, when a wave is spread over several.
    pub(crate) lane: u16,
    /// Whether the host gives its orders.
    pub(crate) commanded: bool,
    /// Whether it strikes a wall beside it only to pass the time, while the crowd holds it up.
    pub(crate) idling: bool,
    /// Whether it has a place in the [traffic](crate::world::traffic), and so neither thinks nor acts.
    pub(crate) is_on_link: bool,
}

impl Mind {
    #[inline]
    pub(crate) fn walker(&self, point: [f32; 2]) -> Walker {
        Walker::new(self.class, point).with_lane(u32::from(self.lane))
    }

    /// The structure that it has begun to break because its plan said so.
    #[inline]
    pub(crate) fn commitment(&self, gait: &Gait) -> Option<StructureId> {
        match self.order {
            Order::BreakBlocker(id) if gait.has_struck && !self.idling => Some(id),
            _ => None,
        }
    }
}

/// A cell of the map, in half the bytes of a [`Cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Spot([i16; 2]);

impl Spot {
    pub(crate) const NOWHERE: Self = Self([i16::MIN; 2]);

    /// Requests lie this far to the left of their cells, where no square of any map is.
    const ASKING: i32 = 1 << 14;

    #[inline]
    pub(crate) fn of(cell: Cell) -> Self {
        Self([cell.x as i16, cell.y as i16])
    }

    #[inline]
    pub(crate) fn cell(self) -> Cell {
        Cell::new(self.0[0].into(), self.0[1].into())
    }

    /// Not a cell, but a request to enter the link whose far end is this one.
    #[inline]
    pub(crate) fn asking_for(exit: Cell) -> Self {
        Self::of(exit.offset(-Self::ASKING, 0))
    }

    /// That far end, if it is such a request.
    #[inline]
    pub(crate) fn asked_for(self) -> Option<Cell> {
        Some(self.cell().offset(Self::ASKING, 0)).filter(|it| (0..Self::ASKING / 2).contains(&it.x))
    }
}

/// What a unit found when it last read its field. Only in the open does it keep a heading from one
/// square to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Going {
    Open,
    ByWall,
    /// Beside rock, water or the map's edge, with nothing there to strike.
    ByRock,
    /// It has been turned back since its last turn to think, and so may have run past a bend.
    Overshot,
}

/// What the executor remembers between ticks.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Gait {
    /// The way that it faces, which is the way that it walks or strikes.
    pub(crate) heading: [f32; 2],
    /// While it walks, the square for which the heading holds. While it strikes, the cell struck.
    /// At a link, its [request](Spot::asking_for) to be let on.
    pub(crate) spot: Spot,
    /// The seconds that it has put into its next blow.
    pub(crate) wind_up: f32,
    pub(crate) going: Going,
    pub(crate) has_slot: bool,
    /// Whether it has begun to strike the target of its order.
    pub(crate) has_struck: bool,
    /// Whether it has reported that it cannot get by, and has not had its full pace since.
    pub(crate) is_blocked: bool,
}

impl Gait {
    pub(crate) const FRESH: Self = Self {
        heading: [1.0, 0.0],
        spot: Spot::NOWHERE,
        wind_up: 0.0,
        going: Going::Open,
        has_slot: false,
        has_struck: false,
        is_blocked: false,
    };
}

/// What is seldom read.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Record {
    pub(crate) id: UnitId,
    pub(crate) tag: u64,
    pub(crate) health: f32,
    pub(crate) power: f32,
    /// The structure whose crew the planner counts it in.
    pub(crate) crew_of: Option<StructureId>,
    pub(crate) has_arrived: bool,
}

/// The health of a structure that will fall at the next step. It is not 0, because the planner
/// would remove the structure at once. A unit with no more than this is dead.
pub(crate) const DOOMED: f32 = f32::MIN_POSITIVE;

impl Record {
    #[inline]
    pub(crate) fn is_alive(&self) -> bool {
        self.health > DOOMED
    }
}
