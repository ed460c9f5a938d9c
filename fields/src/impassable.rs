//! The one cost that is not a number of steps.

/// The cost of a step that cannot be taken.
pub const IMPASSABLE: u32 = u32::MAX;
