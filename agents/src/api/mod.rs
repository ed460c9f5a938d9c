//! What the host calls between steps. Each call checks its input, and hands on to the horde's parts.

mod building;
mod changes;
mod commands;
mod hash;
pub(crate) mod insight;
pub(crate) mod links;
mod profiles;
pub(crate) mod roster;
pub(crate) mod unit;
