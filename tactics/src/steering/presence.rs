//! What others see of a body: eight numbers, which load as two vectors.

use glam::Vec2;

use super::lanes::Lanes;
use crate::Body;
use crate::body::usable_radius;

/// How many times heavier a planted body is.
const PLANTED_WEIGHT: f32 = 12.0;

/// A body that desires less than this, in cells a second, is at rest.
pub(super) const CRAWL: f32 = 1e-6;

/// The stances, as numbers from which the kernels can work out what they need with no branch.
/// A walker's impatience is taken off its stance.
const WALKING: f32 = 0.0;
const FIXED: f32 = 1.0;
const IDLE: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Presence {
    /// x, y, the radius and its inverse.
    place: [f32; 4],
    /// The heading, the weight and the stance.
    bearing: [f32; 4],
}

impl Presence {
    /// Fills a lane that has run out of neighbours. It is too far off to have any effect.
    pub(super) const NOBODY: Self =
        Self { place: [-1e3, -1e3, 1.0, 1.0], bearing: [0.0, 0.0, 1.0, WALKING] };

    #[inline]
    pub(super) fn of(body: &Body) -> Self {
        let (radius, wish) = (usable_radius(body.radius), body.longing());
        let longs = wish.length_squared() > CRAWL * CRAWL;
        let walks = longs && !body.planted;
        let heading = if longs { wish / wish.length() } else { Vec2::ZERO };
        let fixed = body.planted || body.top_speed() == 0.0;
        let weight = radius * radius * if fixed { PLANTED_WEIGHT } else { 1.0 };
        let stance = if walks {
            WALKING - body.standoff.impatience()
        } else if fixed {
            FIXED
        } else {
            IDLE
        };
        let [x, y] = body.position;
        Self {
            place: [x, y, radius, 1.0 / radius],
            bearing: [heading.x, heading.y, weight, stance],
        }
    }

    /// Whether it is of an idle body, and this one is just the same.
    #[inline]
    pub(super) fn is_of_idle(&self, body: &Body) -> bool {
        self.bearing[3] == IDLE
            && (self.position(), self.radius()) == (body.position, usable_radius(body.radius))
            && (body.desired == [0.0; 2] && !body.planted && body.top_speed() > 0.0)
    }

    #[inline]
    pub(super) fn position(&self) -> [f32; 2] {
        [self.place[0], self.place[1]]
    }

    pub(super) fn radius(&self) -> f32 {
        self.place[2]
    }

    pub(super) fn walking_heading(&self) -> Option<Vec2> {
        (self.bearing[3] <= WALKING).then(|| Vec2::new(self.bearing[0], self.bearing[1]))
    }
}

/// One presence in each lane.
#[derive(Clone, Copy)]
pub(super) struct Presences<L> {
    pub(super) position: [L; 2],
    pub(super) radius: L,
    pub(super) inverse_radius: L,
    /// Of length 1, or zero with no wish to move. A planted body keeps its own, for its pace.
    pub(super) heading: [L; 2],
    pub(super) weight: L,
    /// In seconds, and 0 for a body that stands.
    pub(super) impatience: L,
    stance: L,
}

impl<L: Lanes> Presences<L> {
    /// Reads only as many as there are lanes.
    #[inline(always)]
    pub(super) fn of(each: [&Presence; 4]) -> Self {
        let [x, y, radius, inverse_radius] = L::columns(|lane| each[lane].place);
        let [hx, hy, weight, both] = L::columns(|lane| each[lane].bearing);
        let stance = both.at_least(L::of(WALKING));
        Self {
            position: [x, y],
            radius,
            inverse_radius,
            heading: [hx, hy],
            weight,
            impatience: stance - both,
            stance,
        }
    }

    /// 1 for a body that does not walk, and else 0.
    #[inline(always)]
    pub(super) fn standing(&self) -> L {
        self.stance.at_most(L::of(FIXED))
    }

    /// 2 for a body that stands but can be shouldered aside, and else 0.
    #[inline(always)]
    pub(super) fn idle(&self) -> L {
        self.stance - self.standing()
    }
}
