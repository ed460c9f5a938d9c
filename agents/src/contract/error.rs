//! Why a call was refused.

use breachwork_nav::NavError;
use breachwork_planner::{OutOfRange, PlanError};

pub(crate) const MAX_UNITS: usize = 2_000_000;
pub(crate) const MAX_PROFILES: usize = 4096;
pub(crate) const MAX_QUEUED_TASKS: usize = 256;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum HordeError {
    /// The planner, or the grid under it, refused it.
    #[error(transparent)]
    Plan(#[from] PlanError),
    /// The unit has died or been despawned.
    #[error("the unit no longer exists")]
    StaleUnit,
    /// The profile belongs to another horde.
    #[error("no such profile")]
    UnknownProfile,
    /// There are [`Horde::MAX_PROFILES`](crate::Horde::MAX_PROFILES) profiles already.
    #[error("more than the limit of {} profiles", MAX_PROFILES)]
    TooManyProfiles,
    /// There are [`Horde::MAX_UNITS`](crate::Horde::MAX_UNITS) units already.
    #[error("more than the limit of {} units", MAX_UNITS)]
    TooManyUnits,
    /// The position is off the map, or not finite.
    #[error("position {0:?} is not on the map")]
    OffMap([f32; 2]),
    /// There is no open ground on the map for a body of this size.
    #[error("there is no open ground for a unit of this size")]
    NoOpenGround,
    /// A unit was told to attack, follow or aid itself.
    #[error("a unit cannot attack itself, nor follow or aid itself")]
    OwnTarget,
    /// A unit was to leave a link, and is on none.
    #[error("the unit is not on a link")]
    NotOnLink,
    /// Whoever failed the first stuck clock would fail the second too.
    #[error("progress_share must be below moving_share, or the second stuck clock filters nothing")]
    ProgressShareTooLarge,
    /// A unit has [`Horde::MAX_QUEUED_TASKS`](crate::Horde::MAX_QUEUED_TASKS) tasks queued already.
    #[error("more than the limit of {} queued tasks", MAX_QUEUED_TASKS)]
    TooManyTasks,
    /// A formation has fewer offsets than there are units.
    #[error("the formation has fewer offsets than there are units")]
    TooFewOffsets,
    /// A formation or a facing was given with a task that names no position.
    #[error("only a task that goes to a position takes a formation or a facing")]
    NoFormation,
    /// A direction is zero, or not finite.
    #[error("{0:?} is not a direction")]
    NoDirection([f32; 2]),
}

impl From<NavError> for HordeError {
    fn from(error: NavError) -> Self {
        Self::Plan(error.into())
    }
}

impl From<OutOfRange> for HordeError {
    fn from(error: OutOfRange) -> Self {
        Self::Plan(error.into())
    }
}
