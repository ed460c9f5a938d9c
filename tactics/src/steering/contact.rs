//! The kernel: what near bodies do to each other.
//!
//! Gaps are measured rim to rim, in radii of the smaller of the two, so every size behaves alike.

use std::ops::Range;

use glam::Vec2;

use super::lanes::Lanes;
use crate::Body;
use crate::body::usable_radius;

/// Nothing further off has any effect.
pub(super) const SENSED_GAP: f32 = 0.6;

/// A walker stops this deep in the body that it follows. Since it stops, pressure does not build
/// up through a crowd, and one push-out a tick is enough.
const FOLLOWING_GAP: f32 = -0.15;

/// From a stop, it regains its full pace over this much more gap. It is over a tick's stride, or
/// queues would shudder.
const BRAKING_GAP: f32 = 0.5;

/// How much deeper it leans on one that ought to give way: an oncoming, idle or much lighter body.
const LEANING_GAP: f32 = 0.4;

/// A neighbour begins to be in the way at this cosine from the heading, and is fully so from the
/// second.
const AHEAD: [f32; 2] = [0.2, 0.7];

/// Headings with a cosine below this are opposed.
const OPPOSED: f32 = -0.3;

/// An oncoming body is passed on the right unless it is further to the right than this sine.
const KEEP_RIGHT: f32 = 0.5;

/// The fastest sidestep, as a share of the speed desired.
const SIDESTEP: f32 = 0.7;

/// How many times heavier a planted body is.
const PLANTED_WEIGHT: f32 = 16.0;

/// A body gives way to one that takes less than this share of the push between them.
const LIGHT_SHARE: f32 = 0.3;

/// What others see of a body.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(super) struct Presence {
    pub(super) position: Vec2,
    pub(super) radius: f32,
    inverse_radius: f32,
    /// Of length 1, or zero at rest.
    pub(super) heading: Vec2,
    weight: f32,
    /// What others add to the gap before they brake for it.
    softness: f32,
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
            softness: if fixed || speed > CRAWL { 0.0 } else { LEANING_GAP },
        }
    }
}

/// The bodies that are worked on together.
pub(super) struct Group<L> {
    pub(super) position: [L; 2],
    pub(super) heading: [L; 2],
    pub(super) radius: L,
    inverse_radius: L,
    weight: L,
}

/// What their neighbours do to them.
pub(super) struct Contacts<L> {
    /// The move that would undo the body's share of every overlap.
    pub(super) push: [L; 2],
    pub(super) pace: L,
    /// To the right, as a share of the speed desired.
    pub(super) sidestep: L,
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
        let mut way = Way { blocked: zero, left: zero, right: zero, swerve: L::Sum::default() };
        for run in runs {
            for other in &presences[run.clone()] {
                let pair = self.pair(other);
                let shove = pair.gap.at_most(zero) * pair.share;
                (pair.toward[0] * shove).add_to(&mut push[0]);
                (pair.toward[1] * shove).add_to(&mut push[1]);
                coincident = coincident + pair.coincident;
                if WALKING {
                    way.note(self, other, &pair);
                }
            }
        }
        let (pace, sidestep) = way.choose();
        Contacts { push: push.map(L::total), pace, sidestep, coincident }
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

struct Pair<L> {
    /// Of length 1, or zero for a body and itself.
    toward: [L; 2],
    /// In cells.
    gap: L,
    /// How much of the overlap is this body's to undo.
    share: L,
    coincident: L,
}

/// How free a walker's way is. 0 is open, and 1 or more is shut.
struct Way<L: Lanes> {
    blocked: L,
    left: L,
    right: L,
    swerve: L::Sum,
}

impl<L: Lanes> Way<L> {
    #[inline(always)]
    fn note(&mut self, group: &Group<L>, other: &Presence, pair: &Pair<L>) {
        let (zero, [hx, hy], [nx, ny]) = (L::of(0.0), group.heading, pair.toward);
        let (ox, oy) = (L::of(other.heading.x), L::of(other.heading.y));
        let gap = pair.gap * group.inverse_radius.at_least(L::of(other.inverse_radius));
        let (ahead, rightward) = (nx * hx + ny * hy, ny * hx - nx * hy);
        let agreement = hx * ox + hy * oy;

        // Of two that converge, the one further along their mean heading leads. Exactly one of
        // them waits, so they cannot lock in a doorway.
        let lag = ahead + nx * ox + ny * oy;
        let precedence =
            lag.at_most(agreement - L::of(OPPOSED)).at_most(pair.share - L::of(LIGHT_SHARE));
        let leaning = L::of(LEANING_GAP).if_below(precedence, zero).at_least(L::of(other.softness));
        let closeness = (L::of(FOLLOWING_GAP + BRAKING_GAP) - gap).at_least(zero);
        let in_the_way = (ahead - L::of(AHEAD[0])).between(0.0, AHEAD[1] - AHEAD[0]);
        self.blocked = self.blocked.at_least((closeness - leaning) * in_the_way);

        self.right = self.right.at_least(closeness * rightward);
        self.left = self.left.at_most(closeness * rightward);
        let urge = (L::of(SENSED_GAP) - gap).between(0.0, SENSED_GAP) * in_the_way * pair.share;
        let divide = L::of(KEEP_RIGHT).if_below(agreement, L::of(OPPOSED));
        (urge - (urge + urge).if_below(divide, rightward)).add_to(&mut self.swerve);
    }

    /// The pace, and the sidestep that there is room for.
    #[inline(always)]
    fn choose(&self) -> (L, L) {
        const FULLY_AHEAD: f32 = AHEAD[1] - AHEAD[0];
        let (zero, one) = (L::of(0.0), L::of(1.0));
        let pace = (one - self.blocked * L::of(1.0 / (BRAKING_GAP * FULLY_AHEAD))).at_least(zero);
        let room = |shut: L| (one - shut * L::of(1.0 / BRAKING_GAP)).at_least(zero);
        let swerve =
            (L::total(self.swerve) * L::of(2.0 / (SENSED_GAP * FULLY_AHEAD))).between(-1.0, 1.0);
        let sidestep = swerve.at_least(zero) * room(self.right)
            + swerve.at_most(zero) * room(zero - self.left);
        (pace.fixed(), (sidestep * L::of(SIDESTEP)).fixed())
    }
}
