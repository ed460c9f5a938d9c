//! How costs are worked out: flooded from the goals, or mended near an edit.

pub(crate) mod flood;
mod growth;
#[doc(hidden)]
pub(crate) mod layer;
pub(crate) mod mend;
pub(crate) mod meter;
pub(crate) mod over_links;
pub(crate) mod queue;
mod rays;
pub(crate) mod rebuild;
pub(crate) mod tile;
