//! Who is near, where can I stand, and how do we not collide?
//!
//! | Question | Answer |
//! |---|---|
//! | Who is near? | [`SpatialIndex`], and a [`TargetCache`] to ask it less often |
//! | Where can I stand? | [`Anchors`] round a structure, [`Slots`] to share them out, [`nearest_open_ground`] |
//! | How do we not collide? | [`Steering`] for a crowd of [`Body`]s, and [`slide`] for one disc |
//! | Who makes way? | The body of lower [`Priority`]. A [`Holdup`] tells of one that cannot get by |
//!
//! # Invariants
//!
//! - Lengths are in cells from the map's top left corner, and times are in seconds.
//! - No body passes through a wall, or between two that touch at a corner, at any speed.
//! - The same arguments give the same bits, on any target and any number of threads. Steering does
//!   not depend on the order of the bodies either.
//! - Costs follow the number of bodies, not the area of the map, and nothing allocates once warm.
//! - No input causes a panic.
//!
//! ```
//! use breachwork_tactics::{Body, Grid, Steering};
//!
//! let grid = Grid::from_rows(&["......#", "......#", "......#"])?;
//! let mut bodies = [Body::new([0.5, 1.5], 0.35, 3.0), Body::new([1.5, 1.5], 0.35, 3.0)];
//! let mut steering = Steering::default();
//! for _ in 0..240 {
//!     bodies.iter_mut().for_each(|body| body.desired = [3.0, 0.0]);
//!     steering.step(&grid, &mut bodies, 1.0 / 60.0, 1);
//! }
//! // The second has stepped round the first, and both stand at the wall.
//! assert!(bodies.iter().all(|body| (body.position[0] - 5.65).abs() < 0.01));
//! # Ok::<(), breachwork_nav::NavError>(())
//! ```
//!
//! # Features
//!
//! `rayon` lets [`Steering`] use more than one thread. `serde` makes all state serialisable.
//!
//! The serde forms of this crate's state hold only within a release, and are not checked when they
//! are read. `Horde::save`, in `breachwork-agents`, writes a save that later releases open.

#![forbid(unsafe_code)]

mod anchors;
mod barriers;
mod body;
mod error;
mod hull;
mod open_ground;
mod outline;
mod priority;
mod rounding;
mod slots;
mod spatial;
mod standoff;
mod steering;
mod target_cache;
mod walls;

pub use breachwork_nav::{Cell, Doors, Grid, LocomotionId, Mover, NavError};

pub use anchors::Anchors;
pub use body::Body;
pub use error::TacticsError;
pub use hull::Hull;
pub use open_ground::nearest_open_ground;
pub use priority::Priority;
pub use slots::Slots;
pub use spatial::{Neighbour, SpatialIndex};
pub use steering::{Holdup, Steering, SteeringConfig, SteeringCounters};
pub use target_cache::TargetCache;
pub use walls::slide;
