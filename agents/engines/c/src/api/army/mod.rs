//! Units: their kinds, their coming and going, and what they are told.

pub(super) mod orders;
pub(super) mod profiles;
pub(super) mod roster;
pub(super) mod targeting;
pub(super) mod tasks;
pub(super) mod units;
