//! How a walker brakes for the bodies in its way, and steps round them.
//!
//! Gaps are measured rim to rim, in radii of the smaller of the two, so every size behaves alike.

use fearless_simd::prelude::*;

use crate::steering::broadphase::Presences;
use crate::steering::lanes::{Bodies, Lanes, squared};

/// Nothing further off has any effect.
pub(crate) const SENSED_GAP: f32 = 0.6;

/// A walker stops this deep in the body that it follows. Since it stops, pressure does not build
/// up through a crowd, and one push-out a tick is enough.
const FOLLOWING_GAP: f32 = -0.17;

/// From a stop, it regains its full pace over this much more gap. That is about a tick's stride:
/// with less, queues would shudder.
pub(crate) const BRAKING_GAP: f32 = 0.4;

/// How much deeper it leans on one that ought to give way: an oncoming or idle body,
/// or one that it leads. On a lighter walker it leans less, in step with that one's weight, or it
/// would crush those that have nowhere to go into each other.
const LEANING_GAP: f32 = 0.55;

/// A neighbour begins to be in the way at this cosine from the heading.
pub(crate) const ABEAM: f32 = 0.2;

/// It is fully in the way at a cosine that is this much greater.
const FULLY_AHEAD: f32 = 0.5;

/// From this gap down, a neighbour that leads is in the way even abeam. Two that are squeezed
/// abreast then fall into file.
const ABREAST_GAP: f32 = -0.7;

/// Headings with a cosine below this are opposed.
pub(crate) const OPPOSED: f32 = -0.5;

/// The fastest sidestep, as a share of the speed desired.
const SIDESTEP: f32 = 0.7;

/// A walker bears right of oncoming bodies, so that two fronts shear into lanes. To that end it presses
/// this much deeper into those on its right. With no bound, a lane that ends at a wall would be crushed.
const SHOULDERING_GAP: f32 = 0.7;

/// A walker overtakes those who want less than this share of its speed, as it does those who stand.
const SLOWER: f32 = 0.85;

/// How strongly a walker that meets slower bodies keeps to the side that it was going to. This
/// carries it over the hollows between them, in which it would otherwise settle.
const PERSISTENCE: f32 = 3.0;

/// To that end it brushes this much deeper past them.
const BRUSHING_GAP: f32 = 0.7;

/// In each lane, a body of the group and one other.
pub(crate) struct Pair<S: Simd> {
    /// Whether their centres differ. If not, the rest is as if they were far apart.
    pub(crate) is_apart: S::mask32s,
    /// Of length 1.
    pub(crate) toward: [Lanes<S>; 2],
    /// Rim to rim, in cells.
    pub(crate) gap: Lanes<S>,
    /// The other's part of the weight of both.
    pub(crate) share: Lanes<S>,
}

impl<S: Simd> Pair<S> {
    #[inline(always)]
    pub(crate) fn of(own: &Presences<S>, other: &Presences<S>) -> Self {
        const FAR: f32 = 1e6;
        let (dx, dy) = (other.position[0] - own.position[0], other.position[1] - own.position[1]);
        let is_apart = squared([dx, dy]).is_above(0.0);
        let distance = squared([dx, dy]).root().or(is_apart, FAR);
        Self {
            is_apart,
            toward: [dx / distance, dy / distance],
            gap: distance - (own.radius + other.radius),
            share: other.weight / (own.weight + other.weight),
        }
    }
}

/// What a walker has found in its way so far.
pub(crate) struct Way<S: Simd> {
    blocked: Lanes<S>,
    left: Lanes<S>,
    right: Lanes<S>,
    /// How much it has to get round slower bodies.
    detour: Lanes<S>,
    /// Positive if a walker comes the other way.
    pub(crate) oncoming: Lanes<S>,
    swerve: S::i32s,
}

impl<S: Simd> Way<S> {
    #[inline(always)]
    pub(crate) fn clear(simd: S) -> Self {
        let zero = Lanes::of(simd, 0.0);
        let swerve = zero.to_bits();
        Self { blocked: zero, left: zero, right: zero, detour: zero, oncoming: zero, swerve }
    }

    #[inline(always)]
    pub(crate) fn note(&mut self, group: &Presences<S>, other: &Presences<S>, pair: &Pair<S>) {
        let ([hx, hy], [nx, ny], walks) = (group.heading, pair.toward, 1.0 - other.standing());
        let [ox, oy] = [other.heading[0] * walks, other.heading[1] * walks];
        let gap = pair.gap * group.inverse_radius.at_least(other.inverse_radius);
        let (ahead, rightward) = (nx * hx + ny * hy, ny * hx - nx * hy);
        let cosine = hx * ox + hy * oy;
        let agreement = cosine - OPPOSED;

        // Of two that converge, the one further along their mean heading leads. Exactly one of
        // them waits, so they cannot lock in a doorway.
        let lag = ahead + nx * ox + ny * oy;
        let yielding = lag.at_most(agreement);
        let most_leaning = pair.share * (2.0 * LEANING_GAP) + other.idle();
        let leaning = most_leaning.at_most(LEANING_GAP).only(yielding.is_below(other.idle()));
        let follows = yielding.at_most(cosine).is_above(0.0);
        let closeness = (FOLLOWING_GAP + BRAKING_GAP) - gap;
        let squeeze = (ABREAST_GAP - gap).at_least(0.0).only(follows);
        let in_the_way = (ahead - ABEAM + squeeze).between(0.0, FULLY_AHEAD);
        // The same depth is a harder push on a lighter walker, which may have nowhere to go.
        let heft = (pair.share * 6.0 - 3.0).at_most(0.0).only(follows);
        let depth = closeness - leaning + gap.at_most(0.0) * heft;
        self.blocked = self.blocked.at_least(depth * in_the_way);

        let is_slower = other.speed.is_below(group.speed * SLOWER);
        let beside = (closeness - BRUSHING_GAP).or(is_slower, closeness).at_least(0.0) * rightward;
        self.right = self.right.at_least(beside);
        self.left = self.left.at_most(beside);

        let urge = (SENSED_GAP - gap).between(0.0, SENSED_GAP) * in_the_way * pair.share;
        self.swerve += (0.0 - urge).or(rightward.is_above(0.0), urge).term();
        self.oncoming = self.oncoming.at_least(urge.only(agreement.is_below(0.0)));
        self.detour = self.detour.at_least(urge.only(is_slower));
    }

    /// The share of the speed desired that the bodies ahead allow.
    #[inline(always)]
    pub(crate) fn pace(&self) -> Lanes<S> {
        let lost = self.blocked * (1.0 / (BRAKING_GAP * FULLY_AHEAD));
        (1.0 - lost).at_least(0.0).fixed()
    }

    /// The sidestep to the right, as a share of the speed desired.
    #[inline(always)]
    pub(crate) fn sidestep(&self, bodies: &Bodies<S>) -> Lanes<S> {
        // An equal that touches the walker dead ahead gives an urge of 1.
        let unit = 2.0 / (SENSED_GAP * FULLY_AHEAD);
        let mut swerve = Lanes::total(self.swerve);
        if self.detour.any_positive() {
            swerve = swerve + hand(bodies) * self.detour * PERSISTENCE;
        }
        let swerve = (swerve * unit).between(-1.0, 1.0);
        let free =
            swerve.at_least(0.0) * room(self.right) + swerve.at_most(0.0) * room(0.0 - self.left);
        let forced = (self.oncoming * unit).at_most(1.0)
            * room((self.right - SHOULDERING_GAP).at_least(0.0));
        ((free + forced) * SIDESTEP).fixed()
    }
}

#[inline(always)]
fn room<S: Simd>(shut: Lanes<S>) -> Lanes<S> {
    (1.0 - shut * (1.0 / BRAKING_GAP)).at_least(0.0)
}

/// The side that a body last moved to, from -1 (left) to 1. A sixth of its speed counts in full.
#[inline(always)]
fn hand<S: Simd>(bodies: &Bodies<S>) -> Lanes<S> {
    let ([x, y], [vx, vy]) = (bodies.wish(), bodies.velocity);
    let share = (x * vy - y * vx) / squared([x, y]);
    (6.0 * share.only(share.abs().is_below(f32::INFINITY))).between(-1.0, 1.0)
}
