//! Pathfinding benchmarks: the `.scen` files of Moving AI, and those with edits between queries.

mod dynamic;
mod fixed;
mod line;
mod outcome;
mod patches;
mod script;

pub use outcome::Outcome;
pub use script::Script;
