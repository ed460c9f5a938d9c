//! Shortest routes: what is asked, how it is searched, and what comes back.

mod aim;
mod buckets;
mod counters;
mod hierarchy;
mod jump;
mod layers;
mod nodes;
mod open_list;
mod passes;
mod pathfinder;
mod query;
mod route;
mod stops;
mod weighted;
mod weights;

pub(crate) use aim::Estimate;
pub use counters::Counters;
pub(crate) use pathfinder::MOST_SETBACKS;
pub use pathfinder::Pathfinder;
pub use query::{Directions, Guarantee, Query};
pub(crate) use route::steps_along;
pub use route::{Route, Status};
