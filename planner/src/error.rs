//! Why a call was refused.

use std::ops::RangeInclusive;

use breachwork_nav::{Cell, NavError};

use crate::limits::MAX_CLASSES;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// The grid refused it.
    #[error(transparent)]
    Nav(#[from] NavError),
    /// A number is NaN or outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// The grid is not the size of the one that the planner was made for.
    #[error("this is not the grid that the planner was made for")]
    OtherGrid,
    /// The structure has fallen or been removed.
    #[error("the structure no longer stands")]
    StaleStructure,
    /// The quarry has been removed.
    #[error("the quarry no longer exists")]
    StaleQuarry,
    /// The class has been removed.
    #[error("the class no longer exists")]
    StaleClass,
    /// A goal names a structure that is not a core.
    #[error("the goal is a structure, but not a core")]
    NotACore,
    /// A core was to be opened, armed, given away or made of another material.
    #[error("a core cannot be opened, armed, given away or made of another material")]
    IsACore,
    /// There are [`Planner::MAX_CLASSES`](crate::Planner::MAX_CLASSES) classes already.
    #[error("more than the limit of {MAX_CLASSES} classes (pairs of a profile and a goal)")]
    TooManyClasses,
    /// The body does not fit at or beside the cell.
    #[error("a unit of this size cannot stand at {0}")]
    NoRoom(Cell),
    /// A call for towers names a structure that has no fire.
    #[error("the structure is not a tower")]
    NotATower,
}

/// A number that is NaN or outside its range.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{name} must be from {min:?} to {max:?}, not {value:?}")]
#[non_exhaustive]
pub struct OutOfRange {
    /// The setting or argument.
    pub name: &'static str,
    /// What was given.
    pub value: f32,
    /// The least that is allowed.
    pub min: f32,
    /// The most that is allowed.
    pub max: f32,
}

impl OutOfRange {
    /// Passes `value` on if it lies in `range`. For the other breachwork crates alone.
    #[doc(hidden)]
    #[inline]
    pub fn check(name: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<f32, Self> {
        let (min, max) = (*range.start(), *range.end());
        if range.contains(&value) { Ok(value) } else { Err(Self { name, value, min, max }) }
    }
}
