//! What stands on the map, who attacks it, and what they can strike from where.

pub(crate) mod attacker;
pub(crate) mod faction;
pub(crate) mod geometry;
pub(crate) mod goal;
pub(crate) mod layers;
pub(crate) mod line_of_fire;
pub(crate) mod prizes;
pub(crate) mod profile;
pub(crate) mod quarry;
mod raidable;
mod register;
pub(crate) mod sectors;
pub(crate) mod structure;

pub(crate) use register::Base;
