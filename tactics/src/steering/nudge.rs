//! What the sweep leaves for the move.

use glam::Vec2;

/// How the neighbours steer one body.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nudge {
    /// For a walker, ahead and to the right as shares of the velocity desired, so that one who is
    /// left alone gets exactly that. For a body at rest, the velocity itself.
    pub(super) velocity: Vec2,
    pub(super) pace: f32,
}

/// The bits of a body's nudge, and then those of the greatest part in a claim that has fallen to it.
/// They are plain words so that the sort, which is over before they are written, can use their room.
pub(super) type Slip = [u32; 4];

/// Where a slip holds that part.
pub(super) const OFFER: usize = 3;

impl From<Slip> for Nudge {
    #[inline]
    fn from(slip: Slip) -> Self {
        let [x, y, pace, _] = slip.map(f32::from_bits);
        Self { velocity: Vec2::new(x, y), pace }
    }
}

impl From<Nudge> for Slip {
    #[inline]
    fn from(nudge: Nudge) -> Self {
        [nudge.velocity.x, nudge.velocity.y, nudge.pace, 0.0].map(f32::to_bits)
    }
}
