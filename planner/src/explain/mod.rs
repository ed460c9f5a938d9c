//! Whole plans, their rivals and their reasons, for questions and for live units.

#[doc(hidden)]
pub mod atlas;
pub(crate) mod explanation;
pub(crate) mod plan;
pub(crate) mod preview;
pub(crate) mod question;
pub(crate) mod rivals;
pub(crate) mod setback;
