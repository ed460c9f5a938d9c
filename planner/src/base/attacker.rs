//! A profile, measured against one grid.

use breachwork_nav::{Bounds, Cell, Grid, Mover, NavError, STRAIGHT_COST};

use super::geometry::{cell_under, distance_squared};
use crate::limits::MAX_RANGE_CELLS;
use crate::{Fire, OutOfRange, PlanError, Profile};

/// How far melee reaches beyond the rim, in cells.
const MELEE_CELLS: f32 = 0.5;

/// A [`Profile`] that has been checked, and measured in the cells of one grid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Attacker {
    pub(crate) profile: Profile,
    pub(crate) mover: Mover,
    pub(crate) speed: f32,
    pub(crate) radius: f32,
    pub(crate) reach: f32,
}

impl Attacker {
    /// Checks the profile, and measures it in the grid's cells.
    pub fn new(grid: &Grid, profile: Profile) -> Result<Self, PlanError> {
        profile.check_ranges()?;
        for multiplier in profile.damage {
            OutOfRange::check("a damage multiplier", multiplier, 0.0..=f32::MAX)?;
        }
        let last_rank = profile.raid_ranks.into_iter().fold(0, u8::max);
        OutOfRange::check(
            "a raid's rank",
            last_rank.into(),
            0.0..=(Profile::RAID_RANKS - 1).into(),
        )?;
        let cells =
            |name, world: f32, range| OutOfRange::check(name, world / grid.cell_size(), range);
        let speed = cells("speed in cells a second", profile.speed, 1e-4..=1e5)?;
        let radius = cells("radius in cells", profile.radius, 1e-4..=8.0)?;
        let range = cells("range in cells", profile.range, 0.0..=MAX_RANGE_CELLS)?;
        grid.locomotions().nth(profile.locomotion.index()).ok_or(NavError::UnknownLocomotion)?;
        let mover = Mover::for_radius(radius)?
            .with_doors(profile.faction.doors())
            .with_locomotion(profile.locomotion);
        Ok(Self { profile, mover, speed, radius, reach: radius + range.max(MELEE_CELLS) })
    }

    /// The profile, in world units.
    #[inline]
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Its square on the grid, the doors that it passes, and how it gets about.
    #[inline]
    pub fn mover(&self) -> Mover {
        self.mover
    }

    /// Cells a second.
    #[inline]
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Its radius, in cells.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// How far from its centre it strikes, in cells.
    #[inline]
    pub fn reach(&self) -> f32 {
        self.reach
    }

    /// Whether it reaches no further than half a cell beyond its rim.
    #[inline]
    pub fn is_melee(&self) -> bool {
        self.reach <= self.radius + MELEE_CELLS
    }

    /// Where its square stands when its centre is at `point`. Beside a corner a disc may fit where
    /// its square does not, so the nearest square that fits is taken.
    #[inline]
    pub fn footing(&self, grid: &Grid, point: [f32; 2]) -> Option<Cell> {
        self.footing_over(grid, point, cell_under(grid, point)?)
    }

    /// The same, for a point that is known to be over this cell of the map.
    #[inline(always)]
    pub(crate) fn footing_over(&self, grid: &Grid, point: [f32; 2], under: Cell) -> Option<Cell> {
        let cell = if self.mover.width() == 1 { under } else { self.mover.cell_at(point) };
        if self.fits(grid, cell) { Some(cell) } else { self.footing_beside(grid, cell, point) }
    }

    #[cold]
    fn footing_beside(&self, grid: &Grid, cell: Cell, point: [f32; 2]) -> Option<Cell> {
        let gap = |cell: &Cell| distance_squared(self.mover.centre(*cell), point);
        let near = Bounds::from(cell).grown(1 + self.mover.width() as i32 / 4).cells();
        near.filter(|&cell| self.fits(grid, cell)).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    #[inline]
    pub(crate) fn fits(&self, grid: &Grid, cell: Cell) -> bool {
        if self.profile.flying { grid.index(cell).is_some() } else { grid.fits(self.mover, cell) }
    }

    pub(crate) fn needs_line(&self) -> bool {
        !self.profile.flying && (self.is_melee() || self.profile.fire == Fire::Direct)
    }

    /// Fields count in the grid's step costs, so a faster unit has more of them to a second.
    #[inline]
    pub(crate) fn cost_per_second(&self) -> f32 {
        self.speed * STRAIGHT_COST as f32
    }

    /// Whether it is what its profile makes on this grid.
    pub(crate) fn is_sound(&self, grid: &Grid) -> bool {
        Self::new(grid, self.profile).is_ok_and(|it| it == *self)
    }
}
