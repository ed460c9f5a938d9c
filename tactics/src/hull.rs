//! What the walls and the ground know of a body.

use breachwork_nav::{Doors, Mover};

use crate::body::check_radius;
use crate::error::TacticsError;

/// A disc, with the doors that open for it and the ground that it can stand on. Any other ground is
/// a wall to it. As with a [`Body`](crate::Body), walls keep even the smallest at
/// [`Body::MIN_RADIUS`](crate::Body::MIN_RADIUS).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    pub(crate) radius: f32,
    pub(crate) ways: Mover,
}

impl Hull {
    /// A disc of this radius, in cells, with a mover's doors and locomotion. It is an error unless the
    /// radius is above 0 and at most [`Body::MAX_RADIUS`](crate::Body::MAX_RADIUS).
    pub fn new(radius: f32, mover: Mover) -> Result<Self, TacticsError> {
        Ok(Self::of_checked_radius(check_radius(radius)?, mover))
    }

    /// For the other breachwork crates alone, whose radii are in range already.
    #[doc(hidden)]
    #[inline]
    pub fn of_checked_radius(radius: f32, mover: Mover) -> Self {
        let ways = Mover::default().with_doors(mover.doors()).with_locomotion(mover.locomotion());
        Self { radius, ways }
    }

    #[inline]
    pub(crate) fn on_foot(radius: f32, doors: Doors) -> Self {
        Self { radius, ways: Mover::default().with_doors(doors) }
    }
}
