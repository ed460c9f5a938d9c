//! What a unit remembers while it is out of its place for a friend, or on its way past some.

use breachwork_nav::{Cell, Direction};
use breachwork_planner::StructureId;

use crate::contract::ids::UnitId;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Aside {
    pub(crate) stage: Stage,
    /// The friend that it held up, if one has said so.
    pub(crate) whom: Option<UnitId>,
    /// Where it stood, if it is to go back there.
    pub(crate) post: Option<[f32; 2]>,
    /// How long the stage has lasted or, in one that walks, has got it nowhere.
    pub(crate) seconds: f32,
    /// How often it has been turned away on its way back.
    pub(crate) rebuffs: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Stage {
    /// It stands wherever steering has put it, until the friends have gone by.
    #[default]
    Waiting,
    /// It walks out of a lane that it plugs, to this point.
    Leaving([f32; 2]),
    /// It walks back to its post.
    Returning,
    /// It goes past those who strike a structure, to a free place in reach of it. It makes for
    /// `square` now, and `steps` lead on from there.
    Passing { target: StructureId, place: [f32; 2], square: Cell, steps: Steps },
}

/// Up to 32 straight steps, in two bits each. Any more are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Steps {
    bits: u64,
    count: u8,
}

impl Steps {
    pub(crate) fn then(self, way: Direction) -> Self {
        let step = (way.index() as u64 / 2).checked_shl(2 * u32::from(self.count));
        step.map_or(self, |step| Self { bits: self.bits | step, count: self.count + 1 })
    }

    pub(crate) fn take_first(&mut self) -> Option<Direction> {
        let first = Direction::STRAIGHT[self.bits as usize & 3];
        *self = Self { bits: self.bits >> 2, count: self.count.checked_sub(1)? };
        Some(first)
    }
}

impl Aside {
    /// Whether it is on its way past others, and not out of theirs.
    pub(crate) fn is_passing(&self) -> bool {
        matches!(self.stage, Stage::Passing { .. })
    }

    pub(crate) fn begin(&mut self, stage: Stage) {
        (self.stage, self.seconds) = (stage, 0.0);
    }
}
