//! Fields that are worked out only as far as their readers need.
//!
//! The search runs from the goals toward the readers, a tile at a time. It stops when no way that
//! it has yet to find could matter to them, and goes on when they move: Silver's reverse resumable
//! A*, over tiles.

mod aim;
mod country;
mod field;
mod frontier;
mod pockets;
mod search;
mod steps;
mod wants;

pub use aim::{FAR_CELLS, octile};
pub use country::Country;
pub use field::LazyField;
pub use steps::{Steps, TILE_CELLS};
pub use wants::{Demand, Want, Wants};
