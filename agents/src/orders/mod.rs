//! Tasks: giving them out, and all that a group does as one. It runs on one thread, between the passes.
//!
//! What a unit makes of its task is in `think/task.rs`.

pub(crate) mod classes;
pub(crate) mod dormancy;
mod halt;
mod laying;
pub(crate) mod ledger;
mod marching;
pub(crate) mod missions;
pub(crate) mod noises;
pub(crate) mod staff;
