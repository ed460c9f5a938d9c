//! A structure that may have delayed a unit, until its field can tell by how much.

use breachwork_nav::{Bounds, Cell};

/// A structure built across a scout's way, whose harm shows once the field has taken it in.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Suspicion {
    pub(super) field: u32,
    pub(super) scout: Cell,
    pub(super) cost_before: u32,
    /// The square that it was about to step to.
    pub(super) next_before: Cell,
    /// Breaking it would undo it, so any rise beyond its price has some other cause.
    pub(super) price: u32,
    pub(super) built: Bounds,
}

impl Suspicion {
    pub(super) fn turns_about_to(&self, next: Cell) -> bool {
        let Self { scout, next_before: before, .. } = *self;
        (before.x - scout.x) * (next.x - scout.x) + (before.y - scout.y) * (next.y - scout.y) < 0
    }
}
