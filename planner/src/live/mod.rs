//! The fields that a horde shares, and how they are kept up to date under a budget.

pub(crate) mod census;
pub(crate) mod class;
pub(crate) mod edits;
pub(crate) mod guides;
pub(crate) mod link_ahead;
mod refresh;
pub(crate) mod siege_field;
pub(crate) mod situation;
pub(crate) mod snags;
pub(crate) mod suspicion;
mod tolls;
mod trail;
pub(crate) mod turns;
mod zones;
