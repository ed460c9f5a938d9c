//! Searches for routes: jump point search on plain floor, A* elsewhere, and a hierarchy above both.

mod aim;
mod buckets;
mod counters;
mod dead_ends;
mod foregone;
mod hierarchy;
mod jump;
mod layers;
mod nodes;
mod open_list;
mod passes;
mod pathfinder;
mod shortcuts;
mod stops;
mod weighted;
mod weights;

pub(crate) use aim::Estimate;
pub use counters::Counters;
pub(crate) use foregone::SavedPathfinder;
pub(crate) use pathfinder::MOST_SETBACKS;
pub use pathfinder::Pathfinder;
