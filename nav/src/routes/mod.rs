//! What a search is asked, and the route that comes back.

pub(crate) mod gate;
pub(crate) mod lane;
pub(crate) mod query;
pub(crate) mod route;
