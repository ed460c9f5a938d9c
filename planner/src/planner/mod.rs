//! The [`Planner`](crate::Planner), and every call that changes it.

pub(crate) mod advance;
mod altering;
pub(crate) mod building;
pub(crate) mod fronts;
pub(crate) mod observe;
pub(crate) mod quarries;
mod soundness;
pub(crate) mod state;
