//! Where across a route one unit walks.

/// A place across the width of every gate, so that units on one route walk abreast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "path offset")]
pub struct Lane {
    /// From the left edge to the right, or `None` for the route itself.
    across: Option<u16>,
}

impl Lane {
    /// The smoothed route itself, which is the shortest lane.
    pub const CENTRE: Self = Self { across: None };

    /// The lane of a unit. Any run of consecutive ids is spread evenly over the width.
    pub const fn of(id: u64) -> Self {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        Self { across: Some((id.wrapping_mul(GOLDEN) >> 48) as u16) }
    }

    /// How far right of the centre it lies, given the room on each side.
    pub(crate) fn offset(self, [left, right]: [f32; 2]) -> f32 {
        self.across.map_or(0.0, |it| f32::from(it) / f32::from(u16::MAX) * (left + right) - left)
    }
}
