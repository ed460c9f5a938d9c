//! The step, and what comes out of it.

pub(super) mod events;
pub(super) mod step;
