//! The work on shared state that comes between the passes over the units.

mod built_on;
pub(crate) mod edits;
pub(crate) mod outbox;
pub(crate) mod posts;
pub(crate) mod routes;
pub(crate) mod strikes;
