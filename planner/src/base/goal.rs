//! What a class is going for.

use breachwork_nav::{Bounds, Cell, Grid, NavError};

use super::Base;
use crate::{Attacker, PlanError, Profile, QuarryId, StructureId};

/// What a class of units is going for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Goal {
    /// The hostile core that each unit reaches soonest.
    #[default]
    AnyCore,
    /// This core, while it stands and is hostile. Otherwise any.
    Core(StructureId),
    /// This quarry, while it is there and hostile. Otherwise any core.
    Quarry(QuarryId),
    /// This structure or core and nothing else, whoever owns it.
    Structure(StructureId),
    /// Standing on this cell or beside it. Nothing is struck there.
    Place(Cell),
    /// Being able to strike whoever stands on this cell.
    InReachOf(Cell),
}

impl Goal {
    /// Whether it is all that its class goes for: it raids nothing first, and turns to no core after.
    #[inline]
    pub(crate) fn is_sole(self) -> bool {
        matches!(self, Self::Structure(_) | Self::Place(_) | Self::InReachOf(_))
    }
}

/// What a plan ends with striking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Prize {
    /// A core, or a structure that is raided.
    Structure(StructureId),
    /// A quarry.
    Quarry(QuarryId),
    /// Nothing: the plan ends on this cell or beside it.
    Place(Cell),
    /// Whoever stands on this cell.
    InReachOf(Cell),
}

/// A prize, and where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Mark {
    pub(crate) prize: Prize,
    pub(crate) bounds: Bounds,
    /// Added to the cost of ending here.
    pub(crate) handicap: u32,
}

/// Dearer than any real plan, so raiders go for their goal only when no raid is within reach.
pub(crate) const AFTER_RAIDS: u32 = 1 << 30;

/// The same from one rank of raids to the next.
pub(crate) const RANK_HANDICAP: u32 = AFTER_RAIDS / Profile::RAID_RANKS as u32;

impl Attacker {
    /// A field's cost in seconds. The handicap that puts a raider's goal after its raids is no real
    /// time, and is taken off: hysteresis works with a share of the result.
    #[inline]
    pub(crate) fn seconds(&self, cost: u32) -> f32 {
        let handicap = match cost {
            ..RANK_HANDICAP => 0,
            _ if self.profile.raids == 0 => 0,
            AFTER_RAIDS.. => AFTER_RAIDS,
            _ if self.profile.raid_ranks == [0; _] => 0,
            _ => cost - cost % RANK_HANDICAP,
        };
        (cost - handicap) as f32 / self.cost_per_second()
    }
}

impl Base {
    pub(crate) fn check_goal(&self, grid: &Grid, goal: Goal) -> Result<(), PlanError> {
        match goal {
            Goal::AnyCore => Ok(()),
            Goal::Core(id) => {
                let standing = self.get(id).ok_or(PlanError::StaleStructure)?;
                standing.core_of.map(drop).ok_or(PlanError::NotACore)
            }
            Goal::Quarry(id) => self.quarries.find(id).map(drop),
            Goal::Structure(id) => self.get(id).map(drop).ok_or(PlanError::StaleStructure),
            Goal::Place(cell) | Goal::InReachOf(cell) => {
                Ok(grid.index(cell).map(drop).ok_or(NavError::OffMap(cell))?)
            }
        }
    }
}
