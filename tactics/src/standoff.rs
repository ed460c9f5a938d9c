//! What a body remembers of a jam.

use glam::Vec2;

use crate::Body;
use crate::body::usable_radius;
use crate::rounding::quick_floor;

/// A walker that has been stalled for this many seconds claims the right of way. Ordinary crowds
/// sort themselves out sooner.
pub(crate) const PATIENCE: f32 = 1.0;

/// The impatience of a body that has a part in a claim. No stall lasts so long.
pub(crate) const AROUSED: f32 = 2.0 * PATIENCE;

/// The `remove` of a holder that has made a claim, and no headway since.
pub(crate) const CLAIMING: u8 = BARGING - 2;

/// The `remove` of a holder that has had to raise its claim, and has made no headway since.
pub(crate) const INSISTING: u8 = BARGING - 1;

/// The `remove` of a holder that walks through the others.
pub(crate) const BARGING: u8 = u8::MAX;

/// A walker's headway is looked at only once it has been hindered for this long. Most never are.
const WATCHED: Clock = Clock::of(0.3);

/// Headway is as far as it would walk in this many seconds, or its radius if that is less.
const HEADWAY_SECONDS: f32 = 0.1;

/// It is never less than this, by which a push can rock even a slow body.
const LEAST_HEADWAY_RADII: f32 = 0.2;

/// A [`Mark`] counts in these parts of a radius.
const MARKS_PER_RADIUS: f32 = 16.0;

/// A [`Clock`] counts in these parts of a second.
const COUNTS_PER_SECOND: f32 = 16_384.0;

/// All zero for a body that is in no jam.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Standoff {
    /// With no claim, how long it has been stalled. With one, how much longer its part lasts.
    pub(crate) clock: Clock,
    /// The strength of the claim that it holds or gives way to, and 0 for none.
    pub(crate) claim: u8,
    /// 0 for one that holds the claim, 1 for one that gives way to a holder, 2 for one that gives
    /// way to that one, and so on. The values from [`CLAIMING`] up are those of stalled holders.
    pub(crate) remove: u8,
}

impl Standoff {
    #[inline]
    pub(crate) fn stalled(seconds: f32) -> Self {
        Self { clock: Clock::of(seconds), claim: 0, remove: 0 }
    }

    /// In seconds: all that the kernel needs to know.
    #[inline]
    pub(crate) fn impatience(self) -> f32 {
        if self.claim == 0 { self.clock.seconds() } else { AROUSED }
    }

    #[inline]
    pub(crate) fn is_watched(self) -> bool {
        (self.clock >= WATCHED) | (self.claim > 0)
    }

    pub(crate) fn holds(self) -> bool {
        self.claim > 0 && (self.remove == 0 || self.remove >= CLAIMING)
    }

    /// Whether it has made or raised a claim, and no headway since.
    pub(crate) fn is_stalled(self) -> bool {
        matches!(self.remove, CLAIMING | INSISTING)
    }

    pub(crate) fn gives_way(self) -> bool {
        self.claim > 0 && !self.holds()
    }

    pub(crate) fn bits(self) -> u64 {
        u64::from(self.clock.0) << 16 | u64::from(self.claim) << 8 | u64::from(self.remove)
    }
}

/// From 0 to 4 seconds, in two bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Clock(u16);

impl Clock {
    pub(crate) const ZERO: Self = Self(0);

    #[inline]
    pub(crate) const fn of(seconds: f32) -> Self {
        Self((seconds * COUNTS_PER_SECOND) as u16)
    }

    #[inline]
    pub(crate) fn seconds(self) -> f32 {
        f32::from(self.0) * (1.0 / COUNTS_PER_SECOND)
    }

    pub(crate) fn less(self, seconds: f32) -> Self {
        Self::of(self.seconds() - seconds)
    }
}

/// Where a watched body last made headway, in two bytes that wrap round every 16 radii. Its
/// velocity would not do: between two cells of a field, a body can rush to and fro on the spot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Mark(pub(crate) [u8; 2]);

impl Mark {
    pub(crate) fn under(body: &Body) -> Self {
        let scale = MARKS_PER_RADIUS / usable_radius(body.radius);
        Self(body.position.map(|part| quick_floor(part * scale) as u8))
    }

    /// Whether a walker has made headway since it was here.
    pub(crate) fn is_behind(self, body: &Body) -> bool {
        let (wish, here) = (body.wish(), Self::under(body));
        let [x, y] = [0, 1].map(|axis| here.0[axis].wrapping_sub(self.0[axis]).cast_signed());
        let radii = wish.length() * HEADWAY_SECONDS / usable_radius(body.radius);
        let needed = radii.clamp(LEAST_HEADWAY_RADII, 1.0);
        Vec2::new(x.into(), y.into()).dot(wish) >= needed * MARKS_PER_RADIUS * wish.length()
    }
}
