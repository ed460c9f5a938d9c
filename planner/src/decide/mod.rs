//! One unit's next move, read from its class's field in constant time.

pub(crate) mod breach;
pub(crate) mod course;
pub(crate) mod decision;
mod overlay;
pub(crate) mod pooling;
pub(crate) mod view;
pub(crate) mod walker;
