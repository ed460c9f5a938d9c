//! The work on shared state that comes between the passes over the units.

pub(crate) mod blows;
pub(crate) mod budget;
mod built_on;
pub(crate) mod edits;
pub(crate) mod entries;
pub(crate) mod exits;
pub(crate) mod fields;
pub(crate) mod holdups;
mod lay_bys;
pub(crate) mod outbox;
mod pace;
mod places;
pub(crate) mod posts;
pub(crate) mod routes;
pub(crate) mod strikes;
pub(crate) mod volleys;
