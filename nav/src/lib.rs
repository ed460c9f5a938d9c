//! Can a body of this size get from here to there, and how?
//!
//! A [`Grid`] is the map. A [`Pathfinder`] answers a [`Query`] on it with a [`Route`], and
//! [`Components`] says in constant time whether there is one. A [`RouteQueue`] serves many units
//! under a budget, and a [`Follower`] leads each along its route.
//!
//! Cells have a [`Ground`], which each [`Locomotion`] crosses at its own pace or not at all. A
//! [`Link`] joins two cells that are not neighbours, such as the ends of a stair between [`Floors`].
//!
//! # Invariants
//!
//! - One rule, [`Grid::can_step`], decides whether a step is legal.
//! - Edit the grid at any time. All that is worked out from it catches up where it was edited.
//! - Costs are integers and budgets count nodes, so every machine gives the same result.
//! - Positions are measured in cells from the top left, and a body stands at the top left cell of
//!   its square.
//! - Memory is allocated on first use. A warm search allocates nothing.
//!
//! ```
//! use breachwork_nav::{Doors, Grid, Pathfinder, Query, Route, Status};
//!
//! let mut grid = Grid::from_rows(&[
//!     "..#..", //
//!     "..#..", //
//!     ".....",
//! ])?;
//! let (mut pathfinder, mut route) = (Pathfinder::new(), Route::default());
//! let query = Query::new([0, 0], [4, 0]);
//! assert_eq!(pathfinder.find(&grid, &query, &mut route), Status::Complete);
//!
//! grid.add_obstacle([[2, 2]], Doors::NONE)?;
//! assert!(route.is_blocked(&grid));
//! assert_eq!(pathfinder.find(&grid, &query, &mut route), Status::Unreachable);
//! # Ok::<(), breachwork_nav::NavError>(())
//! ```
//!
//! The serde forms of this crate's state hold only within a release, and are not checked when they
//! are read. `Horde::save`, in `breachwork-agents`, writes a save that later releases open.

#![forbid(unsafe_code)]

// Each folder uses only those before it: geometry, map, clearance, reach, routes, search,
// following, requests.
mod clearance;
mod error;
mod following;
mod geometry;
mod limits;
mod map;
mod memory;
mod reach;
mod requests;
mod routes;
mod search;
#[doc(hidden)]
mod stable_hasher;
#[cfg(test)]
mod strewn;

pub use clearance::step_map::StepMap;
#[doc(hidden)]
pub use clearance::tile_steps::TileSteps;
pub use error::NavError;
pub use following::{Follower, Progress};
pub use geometry::cell::{Bounds, Cell};
pub use geometry::direction::Direction;
pub use map::corners::Corners;
pub use map::floors::Floors;
pub use map::grid::{Grid, Occupant};
pub use map::ground::{Ground, Locomotion, LocomotionId};
pub use map::link::{Crossing, Link, LinkId, LinkKind};
pub use map::mover::{Doors, Mover};
pub use map::obstacle::{Obstacle, ObstacleId};
pub use map::revision::{Change, ChangeKind, Revision};
pub use map::step::{DIAGONAL_COST, STRAIGHT_COST};
pub use reach::Components;
#[doc(hidden)]
pub use requests::SavedQueue;
pub use requests::{QueueConfig, RouteQueue};
pub use routes::gate::Gate;
pub use routes::lane::Lane;
pub use routes::query::{Directions, Guarantee, Query};
pub use routes::route::{Route, Status};
pub use search::{Counters, Pathfinder};
#[doc(hidden)]
pub use stable_hasher::StableHasher;
