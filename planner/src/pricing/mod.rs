//! What a step costs: its travel, its tolls, and the break of whatever is in the way.

pub(crate) mod backward;
pub(crate) mod capacity;
pub(crate) mod chart;
pub(crate) mod crews;
pub(crate) mod ending;
mod ledger;
pub(crate) mod link_queues;
pub(crate) mod pricer;
pub(crate) mod prices;
pub(crate) mod queues;
pub(crate) mod review;
pub(crate) mod siege_cost;
pub(crate) mod survey;
mod sweep;
pub(crate) mod terms;
pub(crate) mod tolls;
