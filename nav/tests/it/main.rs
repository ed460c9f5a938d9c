//! The crate as a user sees it, held to slow and obvious twins.

mod following;
mod grid;
mod hierarchy;
mod links;
mod memory;
mod oracle;
mod queue;
mod reach;
#[cfg(feature = "serde")]
mod saving;
mod search;
mod sight;
mod world;
