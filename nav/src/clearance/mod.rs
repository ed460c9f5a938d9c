//! Where a body of one size fits and may step, worked out ahead and mended after edits.

pub(crate) mod bit_rows;
pub(crate) mod footing;
pub(crate) mod step_map;
#[doc(hidden)]
pub(crate) mod tile_steps;
