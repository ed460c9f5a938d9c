//! What was promised and did not come, remembered by place.
//!
//! A plan promises that blows lower health, that a break opens a way, and that walking shortens
//! it. Where the world refutes that, the loss is held against the place, so that the place costs
//! what it has cost so far. A trick then works only until it has wasted about as long as the next
//! best plan takes.

mod attacks;
pub(crate) mod grudge;
pub(crate) mod lessons;
mod memory;
pub(crate) mod rebuilds;
pub(crate) mod repairs;
pub(crate) mod shut_ways;
