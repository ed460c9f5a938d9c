//! How far is the goal from every cell, and which way is it?
//!
//! One field serves any number of units, at a few array reads each.
//!
//! - [`FlowField`] is for walking. Give it goals, and it follows the grid's edits by itself.
//! - [`CostField`] is what lies underneath, over any [`StepCost`] of your own.
//!
//! ```
//! use breachwork_fields::{FlowField, Grid, Mover};
//!
//! let mut grid = Grid::from_rows(&[
//!     ".....",
//!     ".###.",
//!     ".....",
//! ])?;
//! let mut field = FlowField::new(&grid, Mover::default());
//! field.set_goals([[4, 0]]);
//! field.update(&grid, &mut 1000);
//! assert_eq!(field.distance([0.5, 0.5]), Some(4.0));
//! assert_eq!(field.heading(&grid, [0.5, 0.5]), Some([1.0, 0.0]));
//!
//! grid.set_rock([2, 0], true)?;
//! field.update(&grid, &mut 1000);
//! assert_eq!(field.distance([0.5, 0.5]), Some(8.0));
//! # Ok::<(), breachwork_nav::NavError>(())
//! ```
//!
//! # Invariants
//!
//! - A built or repaired field has the same costs as Dijkstra's algorithm gives.
//! - Readers never see half-done work, and directions never form a cycle.
//! - Budgets count cells, not time, so the same calls give the same bits on every machine.
//! - A sliced rebuild always ends, however many edits arrive meanwhile.
//! - A field takes about 5 bytes for each cell that it reaches, twice that once it has been rebuilt in
//!   slices, and under 16 with its queues unless goals or very dear steps cover much of the map.
//! - It allocates only to make room for larger work than it has done before.
//!
//! The serde forms of this crate's state hold only within a release, and are not checked when they
//! are read. `Horde::save`, in `breachwork-agents`, writes a save that later releases open.

#![forbid(unsafe_code)]

mod avoided;
mod cost_field;
mod counters;
mod flow_field;
mod goal;
mod heading;
mod impassable;
#[doc(hidden)]
mod lazy;
mod links;
mod solver;
mod step_cost;
#[doc(hidden)]
mod tiles;
mod walking;

pub use breachwork_nav::{
    Bounds, Cell, Crossing, Direction, Doors, Grid, Mover, NavError, STRAIGHT_COST, StepMap,
};

pub use cost_field::CostField;
pub use counters::FieldCounters;
pub use flow_field::FlowField;
pub use goal::Goal;
pub use impassable::IMPASSABLE;
pub use links::Links;
pub use step_cost::StepCost;
pub use walking::Walking;

/// For the other breachwork crates alone: fields that follow their readers, and what they are made of.
#[doc(hidden)]
pub mod parts {
    pub use crate::lazy::{
        Country, Demand, FAR_CELLS, LazyField, Steps, TILE_CELLS, Want, Wants, octile,
    };
    pub use crate::solver::layer::Layer;
    pub use crate::tiles::{Page, SIDE, Tiles, Window, cells_of, place, tile_of, tiles_over};
    pub use crate::walking::{even_costs, keep_bits, keep_open, keep_plain, walking_steps};
}
