//! The horde, its map and what is built on it.

pub(super) mod config;
pub(super) mod goals;
pub(super) mod horde;
pub(super) mod links;
pub(super) mod map;
pub(super) mod structures;
