//! From a list of cells to a point to steer for: smoothing, gates, lanes and the follower.

mod follower;
mod gate;
mod lane;
mod room;
mod shortcut;
mod smooth;

pub use follower::{Follower, Progress};
pub use gate::Gate;
pub use lane::Lane;
pub(crate) use room::MOST_ROOM;
