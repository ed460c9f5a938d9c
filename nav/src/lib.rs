//! Can a body of this size get from here to there, and how?

#![forbid(unsafe_code)]

mod cell;
mod direction;
mod error;
mod grid;
mod mover;
mod obstacle;
mod revision;
mod step;
mod step_map;
mod terrain;

pub use cell::{Bounds, Cell};
pub use direction::Direction;
pub use error::NavError;
pub use grid::{Grid, Occupant};
pub use mover::{Doors, Mover};
pub use obstacle::{Obstacle, ObstacleId};
pub use revision::{Change, ChangeKind, Revision};
pub use step::{Corners, DIAGONAL_COST, STRAIGHT_COST};
pub use step_map::StepMap;
