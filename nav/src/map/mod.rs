//! The grid, its edits, and the rule for a step on it.

mod altering;
mod bare;
pub(crate) mod catch_up;
pub(crate) mod corners;
pub(crate) mod floors;
pub(crate) mod grid;
pub(crate) mod ground;
pub(crate) mod link;
mod linking;
pub(crate) mod mover;
pub(crate) mod obstacle;
pub(crate) mod occupants;
pub(crate) mod revision;
mod runs;
mod sight;
pub(crate) mod step;
mod surfacing;
pub(crate) mod terrain;
