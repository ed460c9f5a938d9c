//! What a step costs: its travel, its tolls, and the break of whatever is in the way.

pub(crate) mod capacity;
pub(crate) mod crews;
pub(crate) mod ending;
pub(crate) mod pricer;
pub(crate) mod prices;
pub(crate) mod siege_cost;
pub(crate) mod sparse;
pub(crate) mod survey;
