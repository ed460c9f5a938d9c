//! Can a body of this size get from here to there, and how?
//!
//! A [`Grid`] is the map. A [`Pathfinder`] answers a [`Query`] on it with a [`Route`], and
//! [`Components`] says in constant time whether there is one. A [`RouteQueue`] serves many units
//! under a budget, and a [`Follower`] leads each along its route.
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

mod bit_rows;
mod catch_up;
mod cell;
mod direction;
mod error;
mod following;
mod footing;
mod grid;
mod memory;
mod mover;
mod obstacle;
mod reach;
mod requests;
mod revision;
mod search;
mod stable_hasher;
mod step;
mod step_map;
mod terrain;

pub use cell::{Bounds, Cell};
pub use direction::Direction;
pub use error::NavError;
pub use following::{Follower, Gate, Lane, Progress};
pub use grid::{Grid, Occupant};
pub use mover::{Doors, Mover};
pub use obstacle::{Obstacle, ObstacleId};
pub use reach::Components;
pub use requests::{QueueConfig, RouteQueue};
pub use revision::{Change, ChangeKind, Revision};
pub use search::{Counters, Directions, Guarantee, Pathfinder, Query, Route, Status};
#[doc(hidden)]
pub use stable_hasher::StableHasher;
pub use step::{Corners, DIAGONAL_COST, STRAIGHT_COST};
pub use step_map::StepMap;
