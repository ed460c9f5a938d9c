//! A formation on its way: a line on the ground, how far along it the front is, and the shape behind that.

pub(crate) mod shape;
pub(crate) mod track;

use breachwork_nav::Revision;
use glam::Vec2;

use self::shape::Extent;
use self::track::Track;
use crate::contract::order::Target;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Stage {
    /// It waits for its members to end their earlier tasks, and for its way.
    #[default]
    Mustering,
    Formed,
    /// Its way leads over a link or through a wall, so each member goes on alone for now.
    Loose,
    /// Each has been given its place at the end.
    Placed,
}

/// Lengths are in cells.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct March {
    pub(crate) stage: Stage,
    /// How long the stage has lasted or, while it is formed, how long ago the room ahead was measured.
    pub(crate) seconds: f32,
    pub(crate) track: Track,
    /// The grid's revision when that was laid.
    pub(crate) revision: Revision,
    /// How far along the track the front rank is, and how fast that goes.
    pub(crate) front: f32,
    pub(crate) speed: f32,
    /// How far to the right of the track its middle is, to keep clear of what is on the left.
    pub(crate) shift: f32,
    /// The number of members, and of files that there is room for, that the slots were laid out for.
    pub(crate) laid_out_for: [u32; 2],
    /// Of those slots, and of the formation where it has all the room that it wants.
    pub(crate) extent: Extent,
    pub(crate) full: Extent,
    /// An enemy that one of its members is fighting.
    pub(crate) enemy: Option<Target>,
    /// The way that it faces at the end, once it is placed.
    pub(crate) facing: Option<[f32; 2]>,
}

impl March {
    /// Where a slot will be when the front has gone `ahead` cells further, and the way that it faces there.
    pub(crate) fn locate(&self, [right, back]: [f32; 2], ahead: f32) -> (Vec2, Vec2) {
        // The wider it is, the more gently it must wheel, or its wings would have to run.
        let bend = 1.0 + self.extent.width / 2.0;
        self.track.locate(self.front + ahead - back, right + self.shift, bend)
    }
}
