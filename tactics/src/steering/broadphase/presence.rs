//! What others see of a body: the bits of eight numbers, which load as two rows.

use fearless_simd::prelude::*;
use glam::Vec2;

use crate::body::{Body, usable_radius};
use crate::steering::lanes::{Bodies, Lanes, columns, rows, squared};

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
    place: [u32; 4],
    /// The heading, the weight and the stance.
    bearing: [u32; 4],
}

impl Presence {
    /// Writes that of each lane's body, for as many as there is room.
    #[inline(always)]
    pub(crate) fn write<S: Simd>(presences: &mut [Self], bodies: &Bodies<S>) {
        let (radius, [wx, wy]) = (bodies.usable_radius(), bodies.longing());
        let longs = squared([wx, wy]).is_above(CRAWL * CRAWL);
        let walks = longs & !bodies.planted() & !bodies.standoff.yields();
        let speed = squared([wx, wy]).root();
        let fixed = bodies.planted() | bodies.top_speed().is(0.0);
        let weight = (radius * radius * PLANTED_WEIGHT).or(fixed, radius * radius);
        let stance = (WALKING - speed).or(walks, Lanes::of(speed.simd(), FIXED).or(fixed, IDLE));
        let places = rows([bodies.position[0], bodies.position[1], radius, 1.0 / radius]);
        let bearings = rows([(wx / speed).only(longs), (wy / speed).only(longs), weight, stance]);
        for (presence, (&place, &bearing)) in presences.iter_mut().zip(places.iter().zip(&bearings))
        {
            *presence = Self { place, bearing };
        }
    }

    /// Whether it is of an idle body, and this one is just the same.
    #[inline]
    pub(crate) fn is_of_idle(&self, body: &Body) -> bool {
        self.bearing[3] == IDLE.to_bits()
            && (self.position(), self.radius()) == (body.position, usable_radius(body.radius))
            && (body.desired == [0.0; 2] && !body.planted && body.top_speed() > 0.0)
            && !body.standoff.has_part()
    }

    #[inline]
    pub(crate) fn position(&self) -> [f32; 2] {
        [f32::from_bits(self.place[0]), f32::from_bits(self.place[1])]
    }

    pub(crate) fn radius(&self) -> f32 {
        f32::from_bits(self.place[2])
    }

    /// The way that it wants to go, even if it stands for now. Zero if it wants to go nowhere.
    pub(crate) fn heading(&self) -> Vec2 {
        Vec2::new(f32::from_bits(self.bearing[0]), f32::from_bits(self.bearing[1]))
    }
}

/// One presence in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Presences<S: Simd> {
    pub(crate) position: [Lanes<S>; 2],
    pub(crate) radius: Lanes<S>,
    pub(crate) inverse_radius: Lanes<S>,
    /// Of length 1, or zero with no wish to move. A planted body keeps its own, for its pace.
    pub(crate) heading: [Lanes<S>; 2],
    pub(crate) weight: Lanes<S>,
    /// The speed that it desires, and 0 for a body that stands.
    pub(crate) speed: Lanes<S>,
    stance: Lanes<S>,
}

impl<S: Simd> Presences<S> {
    #[inline(always)]
    pub(crate) fn of<'a>(simd: S, each: impl Fn(usize) -> &'a Presence) -> Self {
        let [x, y, radius, inverse_radius] = columns(simd, |lane| each(lane).place);
        let [hx, hy, weight, both] = columns(simd, |lane| each(lane).bearing);
        let stance = both.at_least(WALKING);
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

    /// Whether it wants to go anywhere.
    #[inline(always)]
    pub(crate) fn has_heading(&self) -> S::mask32s {
        squared(self.heading).is_above(0.0)
    }

    /// 1 for a body that does not walk, and else 0.
    #[inline(always)]
    pub(crate) fn standing(&self) -> Lanes<S> {
        self.stance.at_most(FIXED)
    }

    /// 2 for a body that stands but can be shouldered aside, and else 0.
    #[inline(always)]
    pub(crate) fn idle(&self) -> Lanes<S> {
        self.stance - self.standing()
    }
}
