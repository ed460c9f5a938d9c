//! Many units asking for routes, served in turn under a budget.

mod cache;
mod config;
mod line;
mod queue;
mod regions;

pub use config::QueueConfig;
pub use queue::{RouteQueue, SavedQueue};
