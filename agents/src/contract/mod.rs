//! The plain data that the host and the horde exchange. Nothing here knows how a horde works.

pub(crate) mod area;
pub(crate) mod behaviour;
pub(crate) mod choice;
pub(crate) mod config;
pub(crate) mod counters;
pub(crate) mod error;
pub(crate) mod ids;
pub(crate) mod order;
pub(crate) mod report;
pub(crate) mod task;
