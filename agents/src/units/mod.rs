//! The units: columns of plain data, and the errands that some of them have.

mod allowance;
pub(crate) mod aside;
pub(crate) mod columns;
pub(crate) mod errand;
pub(crate) mod errands;
pub(crate) mod journey;
pub(crate) mod motion;
pub(crate) mod rows;
pub(crate) mod signals;
pub(crate) mod state;
pub(crate) mod threats;
pub(crate) mod watch;
