//! What the host calls between steps. Each call checks its input, and hands on to the horde's parts.

mod building;
mod changes;
mod commands;
mod hash;
pub(crate) mod insight;
pub(crate) mod links;
mod profiles;
mod queries;
pub(crate) mod roster;
mod targets;
mod tasks;
pub(crate) mod unit;
