//! The planner, as a game with its own movement uses it.

mod crews;
mod decisions;
mod drawing;
mod exactness;
mod freshness;
mod links;
mod live;
mod oracle;
mod owners;
mod previews;
mod random;
mod refusals;
mod siege;
mod skirmish;
mod tiles;
mod tricks;
mod under_fire;
mod work;
