//! How costs are worked out: built in one go, rebuilt in slices, or mended near an edit.

mod batch;
pub(crate) mod flood;
mod growth;
pub(crate) mod layer;
pub(crate) mod mend;
pub(crate) mod queue;
mod rays;
pub(crate) mod rebuild;
