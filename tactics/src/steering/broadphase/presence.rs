//! What others see of a body: eight numbers, which load as two vectors.

use glam::Vec2;

use crate::body::{Body, usable_radius};
use crate::steering::lanes::Lanes;

/// How many times heavier a planted body is.
const PLANTED_WEIGHT: f32 = 12.0;

/// A body that desires less than this, in cells a second, is at rest.
pub(crate) const CRAWL: f32 = 1e-6;

/// The stances, as numbers from which the kernels can work out what they need with no branch.
/// The speed that a walker desires is taken off its stance.
const WALKING: f32 = 0.0;
const FIXED: f32 = 1.0;
const IDLE: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Presence {
    /// x, y, the radius and its inverse.
    place: [f32; 4],
    /// The heading, the weight and the stance.
    bearing: [f32; 4],
}

impl Presence {
    /// Fills a lane that has run out of neighbours. It is too far off to have any effect.
    pub(crate) const NOBODY: Self =
        Self { place: [-1e3, -1e3, 1.0, 1.0], bearing: [0.0, 0.0, 1.0, WALKING] };

    #[inline]
    pub(crate) fn of(body: &Body) -> Self {
        let (radius, wish) = (usable_radius(body.radius), body.longing());
        let longs = wish.length_squared() > CRAWL * CRAWL;
        let walks = longs && !body.planted && !body.is_making_way();
        let speed = wish.length();
        let heading = if longs { wish / speed } else { Vec2::ZERO };
        let fixed = body.planted || body.top_speed() == 0.0;
        let weight = radius * radius * if fixed { PLANTED_WEIGHT } else { 1.0 };
        let stance = if walks {
            WALKING - speed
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
    pub(crate) fn is_of_idle(&self, body: &Body) -> bool {
        self.bearing[3] == IDLE
            && (self.position(), self.radius()) == (body.position, usable_radius(body.radius))
            && (body.desired == [0.0; 2] && !body.planted && body.top_speed() > 0.0)
            && !body.standoff.has_part()
    }

    #[inline]
    pub(crate) fn position(&self) -> [f32; 2] {
        [self.place[0], self.place[1]]
    }

    pub(crate) fn radius(&self) -> f32 {
        self.place[2]
    }

    /// The way that it wants to go, even if it stands for now. Zero if it wants to go nowhere.
    pub(crate) fn heading(&self) -> Vec2 {
        Vec2::new(self.bearing[0], self.bearing[1])
    }
}

/// One presence in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Presences<L> {
    pub(crate) position: [L; 2],
    pub(crate) radius: L,
    pub(crate) inverse_radius: L,
    /// Of length 1, or zero with no wish to move. A planted body keeps its own, for its pace.
    pub(crate) heading: [L; 2],
    pub(crate) weight: L,
    /// The speed that it desires, and 0 for a body that stands.
    pub(crate) speed: L,
    stance: L,
}

impl<L: Lanes> Presences<L> {
    /// Reads only as many as there are lanes.
    #[inline(always)]
    pub(crate) fn of(each: [&Presence; 4]) -> Self {
        let [x, y, radius, inverse_radius] = L::columns(|lane| each[lane].place);
        let [hx, hy, weight, both] = L::columns(|lane| each[lane].bearing);
        let stance = both.at_least(L::of(WALKING));
        Self {
            position: [x, y],
            radius,
            inverse_radius,
            heading: [hx, hy],
            weight,
            speed: stance - both,
            stance,
        }
    }

    /// 1 for a body that does not walk, and else 0.
    #[inline(always)]
    pub(crate) fn standing(&self) -> L {
        self.stance.at_most(L::of(FIXED))
    }

    /// 2 for a body that stands but can be shouldered aside, and else 0.
    #[inline(always)]
    pub(crate) fn idle(&self) -> L {
        self.stance - self.standing()
    }
}
