//! Who is near, where can I stand, and how do we not collide?

#![forbid(unsafe_code)]

mod body;
mod error;
mod open_ground;
mod spatial;
mod steering;
mod walls;

pub use body::Body;
pub use error::TacticsError;
pub use open_ground::nearest_open_ground;
pub use spatial::{Neighbour, SpatialIndex};
pub use steering::{Steering, SteeringConfig, SteeringCounters};
pub use walls::slide;
