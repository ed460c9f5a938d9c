//! The limits that several parts enforce, or name in an error.

pub(crate) const MAX_CLASSES: usize = 1024;

/// Of a unit or a tower. Every cell in range of a prize is tried as a place to fire from.
pub(crate) const MAX_RANGE_CELLS: f32 = 64.0;
