//! A disc that moves.

use breachwork_nav::Doors;
use glam::Vec2;

use crate::error::TacticsError;
use crate::priority::Priority;
use crate::rounding::within;
use crate::standoff::Standoff;

/// A disc that [`Steering`](crate::Steering) moves. Lengths are in cells, and times in seconds.
///
/// Keep the same value from step to step: it remembers the jam that it is in.
///
/// No value of a field is an error. A body whose position is not finite, or that walks and is off the map, is
/// left where it is and unseen by the rest. A `desired` that is not finite counts as zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "agent", alias = "boid")]
#[non_exhaustive]
// Steering loads four words at a time, in this order.
#[repr(C)]
pub struct Body {
    /// Its centre.
    pub position: [f32; 2],
    /// Out: how it really moved in the last step. Neighbours that flock align with it.
    pub velocity: [f32; 2],
    /// In: the velocity that it wants, already slowed by terrain. Zero means at rest.
    pub desired: [f32; 2],
    /// Taken to lie between [`Body::MIN_RADIUS`] and [`Body::MAX_RADIUS`].
    pub radius: f32,
    /// Its top speed, which bounds how fast others can push it. Negative or NaN is taken as 0.
    pub speed: f32,
    /// The doors that open for it.
    pub doors: Doors,
    /// Out: the share of `desired`, from 0 to 1, that the crowd ahead allowed. A planted body is
    /// told what it would have allowed.
    pub pace: f32,
    /// How strongly it turns the way that nearby flocking bodies go. 0 is off; 1 is as strong as
    /// its own wish. It is taken to lie between 0 and 100.
    pub alignment: f32,
    /// How strongly it turns toward the middle of nearby flocking bodies, on the same scale.
    pub cohesion: f32,
    pub(crate) standoff: Standoff,
    /// A flyer ignores walls and walkers, keeps apart from other flyers, and stays over the map.
    pub flying: bool,
    /// A planted body does not walk, whatever it desires, and is hard to shove out of its place. It
    /// still makes way for a higher [`Priority`].
    pub planted: bool,
    /// Its side in the low five bits, and its priority above them.
    pub(crate) station: u8,
}

impl Body {
    /// A smaller body is treated as being of this radius.
    pub const MIN_RADIUS: f32 = 0.01;

    /// A larger body is treated as being of this radius.
    pub const MAX_RADIUS: f32 = 8.0;

    /// Keeps the square of any speed finite.
    pub(crate) const MAX_SPEED: f32 = 1e9;

    /// A body whose station is this or more is [fixed](Priority::Fixed).
    pub(crate) const FIXED_STATION: u8 = (Priority::Fixed as u8) << 5;

    /// A walker at rest that no door opens for.
    pub fn new(position: impl Into<[f32; 2]>, radius: f32, speed: f32) -> Self {
        Self {
            position: position.into(),
            velocity: [0.0; 2],
            desired: [0.0; 2],
            radius,
            speed,
            doors: Doors::NONE,
            flying: false,
            planted: false,
            alignment: 0.0,
            cohesion: 0.0,
            pace: 1.0,
            standoff: Standoff::default(),
            station: (Priority::Normal as u8) << 5,
        }
    }

    /// How it ranks among its friends. At first, [`Priority::Normal`].
    #[inline]
    pub fn priority(&self) -> Priority {
        Priority::of_bits(self.station >> 5)
    }

    /// Sets its priority, which may change in every step.
    #[inline]
    pub fn set_priority(&mut self, priority: Priority) {
        self.station = (priority as u8) << 5 | self.side();
    }

    /// The side that it is on, from 0 to 31. At first, 0.
    #[inline]
    #[doc(alias = "team", alias = "faction")]
    pub fn side(&self) -> u8 {
        self.station & 31
    }

    /// Sets its side; one above 31 is an error. Bodies make way only for their own side and its
    /// [allies](crate::Steering::set_allied).
    pub fn set_side(&mut self, side: u8) -> Result<(), TacticsError> {
        self.station = self.station & !31 | check_side(side)?;
        Ok(())
    }

    /// Whether it has set aside what it desires, to make way for a friend. It moves for that even
    /// if it is planted, as far as there is room.
    #[inline]
    pub fn is_making_way(&self) -> bool {
        self.standoff.yields()
    }

    /// Whether `other` has the right of way that this body yields to, itself or through those
    /// between them. A whole column can have it, and by chance so can a body far away, so take
    /// the nearest.
    pub fn is_making_way_for(&self, other: &Self) -> bool {
        let theirs = other.standoff.part();
        self.is_making_way() && theirs.holds && theirs.claim >= self.standoff.part().claim
    }

    #[inline]
    pub(crate) fn come_to_rest(&mut self) {
        (self.velocity, self.pace, self.standoff) = ([0.0; 2], 1.0, Standoff::default());
    }

    #[inline]
    pub(crate) fn is_fixed(&self) -> bool {
        self.station >= Self::FIXED_STATION
    }

    /// What bounds the speed at which it is pushed, or makes way.
    #[inline]
    pub(crate) fn top_speed(&self) -> f32 {
        if self.is_fixed() { 0.0 } else { within(self.speed, 0.0, Self::MAX_SPEED) }
    }

    /// The velocity that it sets out to walk at.
    #[inline]
    pub(crate) fn wish(&self) -> Vec2 {
        if self.planted | self.is_making_way() { Vec2::ZERO } else { self.longing() }
    }

    /// The velocity that it would set out at, were it not planted or making way.
    #[inline]
    pub(crate) fn longing(&self) -> Vec2 {
        let desired = Vec2::from(self.desired);
        let usable = desired.length_squared() <= Self::MAX_SPEED * Self::MAX_SPEED;
        if usable { desired } else { Vec2::ZERO }
    }

    #[inline]
    pub(crate) fn flocks(&self) -> bool {
        self.alignment > 0.0 || self.cohesion > 0.0
    }
}

#[inline]
pub(crate) fn usable_radius(radius: f32) -> f32 {
    within(radius, Body::MIN_RADIUS, Body::MAX_RADIUS)
}

pub(crate) fn check_side(side: u8) -> Result<u8, TacticsError> {
    if side <= 31 { Ok(side) } else { Err(TacticsError::Side(side)) }
}

pub(crate) fn check_radius(radius: f32) -> Result<f32, TacticsError> {
    if radius > 0.0 && radius <= Body::MAX_RADIUS {
        Ok(radius)
    } else {
        Err(TacticsError::Radius(radius))
    }
}
