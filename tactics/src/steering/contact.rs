//! The kernel: what near bodies do to each other.

use std::ops::Range;

use glam::Vec2;

use super::lanes::Lanes;
use super::way::Way;
use crate::Body;
use crate::body::usable_radius;

/// How many times heavier a planted body is.
const PLANTED_WEIGHT: f32 = 12.0;

/// What others see of a body.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Presence {
    pub(super) position: Vec2,
    pub(super) radius: f32,
    pub(super) inverse_radius: f32,
    /// Of length 1, or zero at rest.
    pub(super) heading: Vec2,
    weight: f32,
    /// 1 if it does not walk, and else 0.
    pub(super) standing: f32,
    /// 1 if it stands but can be shouldered aside, and else 0.
    pub(super) idle: f32,
}

impl Presence {
    #[inline]
    pub(super) fn of(body: &Body) -> Self {
        const CRAWL: f32 = 1e-6;
        let (radius, wish) = (usable_radius(body.radius), body.wish());
        let speed = wish.length();
        let fixed = body.planted || body.top_speed() == 0.0;
        Self {
            position: body.position.into(),
            radius,
            inverse_radius: 1.0 / radius,
            heading: if speed > CRAWL { wish * (1.0 / speed) } else { Vec2::ZERO },
            weight: radius * radius * if fixed { PLANTED_WEIGHT } else { 1.0 },
            standing: if speed > CRAWL { 0.0 } else { 1.0 },
            idle: if fixed || speed > CRAWL { 0.0 } else { 1.0 },
        }
    }
}

/// The bodies that are worked on together.
pub(super) struct Group<L> {
    pub(super) position: [L; 2],
    pub(super) heading: [L; 2],
    pub(super) radius: L,
    pub(super) inverse_radius: L,
    weight: L,
}

/// What their neighbours do to them.
pub(super) struct Contacts<L: Lanes> {
    /// The move that would undo the body's share of every overlap.
    pub(super) push: [L; 2],
    pub(super) way: Way<L>,
    /// Bodies with the very same centre, counting itself.
    pub(super) coincident: L,
}

impl<L: Lanes> Group<L> {
    /// Spare lanes repeat the last body.
    #[inline(always)]
    pub(super) fn of(members: &[Presence]) -> Self {
        let member = |lane: usize| &members[lane.min(members.len() - 1)];
        let column = |field: fn(&Presence) -> f32| L::from_fn(|lane| field(member(lane)));
        Self {
            position: [column(|it| it.position.x), column(|it| it.position.y)],
            heading: [column(|it| it.heading.x), column(|it| it.heading.y)],
            radius: column(|it| it.radius),
            inverse_radius: column(|it| it.inverse_radius),
            weight: column(|it| it.weight),
        }
    }

    /// Without `WALKING` only the push is worked out, which is all that bodies at rest need.
    #[inline(always)]
    pub(super) fn meet<const WALKING: bool>(
        &self,
        presences: &[Presence],
        runs: &[Range<usize>],
    ) -> Contacts<L> {
        let zero = L::of(0.0);
        let (mut push, mut coincident) = ([L::Sum::default(); 2], zero);
        let mut way = Way::open();
        for run in runs {
            for other in &presences[run.clone()] {
                let pair = self.pair(other);
                // Squaring the share leaves equals as they are, and keeps a light body from being
                // squeezed in between heavy ones.
                let shove = pair.gap.at_most(zero) * pair.share * (pair.share + pair.share);
                (pair.toward[0] * shove).add_to(&mut push[0]);
                (pair.toward[1] * shove).add_to(&mut push[1]);
                coincident = coincident + pair.coincident;
                if WALKING {
                    way.note(self, other, &pair);
                }
            }
        }
        Contacts { push: push.map(L::total), way, coincident }
    }

    #[inline(always)]
    fn pair(&self, other: &Presence) -> Pair<L> {
        let least = L::of(1e-24);
        let dx = L::of(other.position.x) - self.position[0];
        let dy = L::of(other.position.y) - self.position[1];
        let squared = dx * dx + dy * dy;
        let distance = (squared + least).root();
        // One division serves for both the direction and the share.
        let weights = self.weight + L::of(other.weight);
        let inverse = L::of(1.0) / (distance * weights);
        let inverse_distance = inverse * weights;
        Pair {
            toward: [dx * inverse_distance, dy * inverse_distance],
            gap: distance - (self.radius + L::of(other.radius)),
            share: inverse * distance * L::of(other.weight),
            coincident: L::of(1.0).if_below(squared, least),
        }
    }
}

/// Each body of a group, and one other.
pub(super) struct Pair<L> {
    /// Of length 1, or zero for a body and itself.
    pub(super) toward: [L; 2],
    /// In cells.
    pub(super) gap: L,
    /// How much of the overlap is this body's to undo.
    pub(super) share: L,
    coincident: L,
}
