//! What the walls and the ground know of a body.

use breachwork_nav::{Doors, Mover};

/// A disc, with the doors that open for it and the ground that it can stand on. Any other ground is
/// a wall to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    pub(crate) radius: f32,
    pub(crate) ways: Mover,
}

impl Hull {
    /// A disc of this radius, in cells, with a mover's doors and locomotion.
    #[inline]
    pub fn new(radius: f32, mover: Mover) -> Self {
        let ways = Mover::default().with_doors(mover.doors()).with_locomotion(mover.locomotion());
        Self { radius, ways }
    }

    #[inline]
    pub(crate) fn on_foot(radius: f32, doors: Doors) -> Self {
        Self { radius, ways: Mover::default().with_doors(doors) }
    }
}
