//! From a list of cells to a point to steer for: smoothing, the room at each gate, and the follower.

mod follower;
mod hull;
mod room;
mod shortcut;
mod smooth;

pub use follower::{Follower, Progress};
pub(crate) use room::MOST_ROOM;
