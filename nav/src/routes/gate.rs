//! A cross-section of a route.

use glam::Vec2;

use crate::Lane;

/// A cross-section of a smoothed route, measured in cells.
///
/// The mover's square may go straight from any point of one gate's room to any point of the next's
/// without overlapping a wall, unless the two are the ends of a link.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("portal", "waypoint"))]
pub struct Gate {
    pub(crate) centre: [f32; 2],
    pub(crate) direction: [f32; 2],
    pub(crate) room: [f32; 2],
    pub(crate) body_width: f32,
    pub(crate) distance_left: f32,
}

impl Gate {
    /// Where the middle of the body crosses it on the smoothed route itself.
    pub fn centre(&self) -> [f32; 2] {
        self.centre
    }

    /// The unit vector of travel through it. At a bend it lies halfway between the two legs.
    pub fn direction(&self) -> [f32; 2] {
        self.direction
    }

    /// How far the body may move from the centre to its left and to its right, with rows growing
    /// downward. A short route hugs corners, so the two often differ.
    pub fn room(&self) -> [f32; 2] {
        self.room
    }

    /// The safe width: that of the mover, and the room on both sides.
    pub fn width(&self) -> f32 {
        self.room[0] + self.body_width + self.room[1]
    }

    /// The length of the smoothed route from here to its end. A link counts as the cells that the
    /// mover would walk in its time.
    pub fn distance_left(&self) -> f32 {
        self.distance_left
    }

    /// Where a disc of this radius crosses it in a lane. A radius that is negative or NaN is taken as 0.
    pub fn point(&self, lane: Lane, radius: f32) -> [f32; 2] {
        let spare = self.spare(radius);
        let offset = lane.offset(self.room.map(|room| (room + spare).max(0.0)));
        (Vec2::from(self.centre) + self.right() * offset).into()
    }

    /// Half of what a disc leaves free of the mover's square. Lanes use one half, and the other is
    /// for turning to the next gate a little early.
    pub(crate) fn spare(&self, radius: f32) -> f32 {
        (self.body_width / 2.0 - radius.max(0.0)) / 2.0
    }

    pub(crate) fn right(&self) -> Vec2 {
        Vec2::from(self.direction).perp()
    }
}
