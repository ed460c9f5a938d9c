//! A coarse map, on which a long route is planned before it is searched.
//!
//! Each region of 16 by 16 cells has a *hub* in each of its large pieces. A hub is *linked* to the
//! hubs of the regions round it, at the true cost. A search over the links picks a *corridor*, and
//! the exact search then runs inside that alone, so the route does not bend toward the hubs.
//!
//! A region is worked out when a search first needs it, and forgotten when it is edited.

mod corridor;
mod hubs;
mod plan;
mod regions;
mod survey;

pub(super) use plan::Plan;
pub(super) use regions::{Regions, SIDE};
pub(super) use survey::Survey;
