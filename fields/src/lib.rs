//! How far is the goal from every cell?

#![forbid(unsafe_code)]

mod cost_field;
mod counters;
mod flood;
mod goal;
mod heading;
mod layer;
mod mend;
mod queue;
mod rebuild;
mod step_cost;
mod walking;

pub use cost_field::CostField;
pub use counters::FieldCounters;
pub use goal::Goal;
pub use step_cost::{IMPASSABLE, StepCost};
pub use walking::Walking;
