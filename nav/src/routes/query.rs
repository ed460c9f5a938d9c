//! What a search is asked.

use crate::clearance::footing::Access;
use crate::{Bounds, Cell, Doors, Mover, NavError, STRAIGHT_COST, limits};

/// The steps that a route may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Directions {
    /// Across edges only.
    Four,
    /// Across edges and corners.
    #[default]
    Eight,
}

impl Directions {
    /// A bit for each direction, as in a [`StepMap`](crate::StepMap).
    pub(crate) fn mask(self) -> u8 {
        match self {
            Self::Four => 0b0101_0101,
            Self::Eight => u8::MAX,
        }
    }
}

/// How good a route must be. Under each of these, a route is found whenever there is one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Guarantee {
    /// No route costs less.
    #[default]
    Shortest,
    /// No route costs less among those that stay in a window round the start and the goal. The
    /// margin doubles for as long as the window holds no route.
    ShortestNearby {
        /// The cells added on each side of the rectangle that the two ends span.
        margin: u16,
    },
    /// Usually within a few percent of the least cost, though with no bound for any one route.
    ///
    /// It pays for many long routes on weighted or noisy maps. They are planned over regions, which
    /// are worked out on first use and again where edited, so the first few cost more than exact
    /// ones. A slice may overrun its budget by the flood of two hubs, 4,608 nodes. Short routes, and
    /// those with spots to avoid or links to take, are searched exactly.
    #[doc(alias("HPA*", "hierarchical pathfinding"))]
    NearlyShortest,
}

/// A request for a route. Cells name the top left of the mover's square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Query {
    pub(crate) start: Cell,
    pub(crate) goal: Cell,
    mover: Mover,
    pub(crate) directions: Directions,
    pub(crate) guarantee: Guarantee,
    pub(crate) partial: bool,
    easy_ground: bool,
    /// The bits of an `f32`, if it is not the default.
    speed: u32,
    /// The corners and the detour of each spot. Apart, they need no padding.
    spots: [[Cell; 2]; Self::MAX_SPOTS],
    detours: [u8; Self::MAX_SPOTS],
    spot_count: u8,
}

impl Query {
    /// The most spots that one query can avoid: 8.
    pub const MAX_SPOTS: usize = limits::MAX_SPOTS;

    /// The shortest route on eight directions for a body one cell wide.
    pub fn new(start: impl Into<Cell>, goal: impl Into<Cell>) -> Self {
        Self { start: start.into(), goal: goal.into(), ..Self::default() }
    }

    /// The same for another body.
    #[must_use]
    pub fn with_mover(self, mover: Mover) -> Self {
        Self { mover, ..self }
    }

    /// Says how many cells of plain floor the mover walks in a second, which is what weighs a link's
    /// seconds against walking. The default is 1. It is an error unless it is finite and above 0.
    pub fn with_speed(self, cells_per_second: f32) -> Result<Self, NavError> {
        Ok(Self { speed: NavError::check_speed(cells_per_second)?.to_bits(), ..self })
    }

    pub(crate) fn speed(&self) -> f32 {
        if self.speed == 0 { 1.0 } else { f32::from_bits(self.speed) }
    }

    /// The same with other steps.
    #[must_use]
    pub fn with_directions(self, directions: Directions) -> Self {
        Self { directions, ..self }
    }

    /// The same with another promise about the route's cost.
    #[must_use]
    pub fn with_guarantee(self, guarantee: Guarantee) -> Self {
        Self { guarantee, ..self }
    }

    /// Whether a goal that is cut off, blocked or off the map gives a route to the nearest cell
    /// that can be reached.
    #[must_use]
    pub fn with_partial(self, partial: bool) -> Self {
        Self { partial, ..self }
    }

    /// Whether the whole body must keep off every door, and off all terrain above 1. A start on
    /// either is then blocked.
    #[must_use]
    pub fn with_easy_ground_only(self, easy_ground: bool) -> Self {
        Self { easy_ground, ..self }
    }

    /// Adds a spot to avoid. Each step that ends with the body on it is charged as `detour` more
    /// cells of plain floor, so it is crossed only if going round costs more, and it never cuts the
    /// goal off. Where spots overlap, the dearest counts.
    pub fn avoiding(mut self, spot: impl Into<Bounds>, detour: u8) -> Result<Self, NavError> {
        let (Bounds { min, max }, place) = (spot.into(), usize::from(self.spot_count));
        *self.spots.get_mut(place).ok_or(NavError::TooManySpots)? = [min, max];
        (self.detours[place], self.spot_count) = (detour, self.spot_count + 1);
        Ok(self)
    }

    /// Where the route starts.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// Where it should end.
    pub fn goal(&self) -> Cell {
        self.goal
    }

    /// Who walks it.
    pub fn mover(&self) -> Mover {
        self.mover
    }

    pub(crate) fn access(&self) -> Access {
        let doors = if self.easy_ground { Doors::NONE } else { self.mover.doors() };
        Access { mover: self.mover.with_doors(doors), shuns_rough: self.easy_ground }
    }

    #[inline]
    pub(crate) fn has_spots(&self) -> bool {
        self.spot_count > 0
    }

    /// The charge of the dearest spot that has a cell in `area`.
    #[inline]
    pub(crate) fn toll_over(&self, area: Bounds) -> u32 {
        if !self.has_spots() {
            return 0;
        }
        let spots = self.spots.iter().zip(self.detours).take(self.spot_count.into());
        let touched = spots.filter(|&(&[min, max], _)| Bounds { min, max }.overlaps(area));
        touched.map(|(_, detour)| u32::from(detour) * STRAIGHT_COST).max().unwrap_or(0)
    }

    /// The charge for a step that ends at `cell`.
    #[inline]
    pub(crate) fn toll(&self, cell: Cell) -> u32 {
        self.toll_over(self.mover.square(cell))
    }
}
