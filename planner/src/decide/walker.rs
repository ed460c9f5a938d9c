//! A unit, as it is named in a question about its next move.

use crate::{ClassId, StructureId};

/// A unit that asks what to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walker {
    pub(crate) class: ClassId,
    pub(crate) point: [f32; 2],
    pub(super) lane: u32,
    pub(crate) commitment: Option<StructureId>,
}

impl Walker {
    /// A unit of this class, whose centre is at `point`, in cells.
    #[inline]
    pub fn new(class: ClassId, point: impl Into<[f32; 2]>) -> Self {
        Self { class, point: point.into(), lane: 0, commitment: None }
    }

    /// A number that stays with the unit, such as its id. It picks its front when a wave is spread.
    #[inline]
    #[must_use]
    pub fn with_lane(self, lane: u32) -> Self {
        Self { lane, ..self }
    }

    /// The structure that it has begun to break, which hysteresis holds it to.
    #[inline]
    #[must_use]
    pub fn with_commitment(self, commitment: Option<StructureId>) -> Self {
        Self { commitment, ..self }
    }
}
