//! How a walker brakes for the bodies in its way, and steps round them.
//!
//! Gaps are measured rim to rim, in radii of the smaller of the two, so every size behaves alike.

use crate::body::Body;
use crate::steering::broadphase::Presences;
use crate::steering::lanes::Lanes;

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
pub(crate) struct Pair<L> {
    /// Of length 1.
    pub(crate) toward: [L; 2],
    /// Rim to rim, in cells.
    pub(crate) gap: L,
    /// The other's part of the weight of both.
    pub(crate) share: L,
}

impl<L: Lanes> Pair<L> {
    #[inline(always)]
    pub(crate) fn of(own: &Presences<L>, other: &Presences<L>) -> Self {
        let (dx, dy) = (other.position[0] - own.position[0], other.position[1] - own.position[1]);
        let distance = (dx * dx + dy * dy).root();
        Self {
            toward: [dx / distance, dy / distance],
            gap: distance - (own.radius + other.radius),
            share: other.weight / (own.weight + other.weight),
        }
    }
}

/// What a walker has found in its way so far.
#[derive(Default)]
pub(crate) struct Way<L: Lanes> {
    blocked: L,
    left: L,
    right: L,
    /// How much it has to get round slower bodies.
    detour: L,
    /// Positive if a walker comes the other way.
    pub(crate) oncoming: L,
    swerve: L::Sum,
}

impl<L: Lanes> Way<L> {
    #[inline(always)]
    pub(crate) fn note(&mut self, group: &Presences<L>, other: &Presences<L>, pair: &Pair<L>) {
        let (zero, [hx, hy], [nx, ny]) = (L::of(0.0), group.heading, pair.toward);
        let [ox, oy] = other.heading.map(|part| part * (L::of(1.0) - other.standing()));
        let gap = pair.gap * group.inverse_radius.at_least(other.inverse_radius);
        let (ahead, rightward) = (nx * hx + ny * hy, ny * hx - nx * hy);
        let cosine = hx * ox + hy * oy;
        let agreement = cosine - L::of(OPPOSED);

        // Of two that converge, the one further along their mean heading leads. Exactly one of
        // them waits, so they cannot lock in a doorway.
        let lag = ahead + nx * ox + ny * oy;
        let yielding = lag.at_most(agreement);
        let most_leaning = pair.share * L::of(2.0 * LEANING_GAP) + other.idle();
        let leaning = most_leaning.at_most(L::of(LEANING_GAP)).if_below(yielding, other.idle());
        let following = yielding.at_most(cosine);
        let closeness = L::of(FOLLOWING_GAP + BRAKING_GAP) - gap;
        let squeeze = (L::of(ABREAST_GAP) - gap).at_least(zero).if_below(zero, following);
        let in_the_way = (ahead - L::of(ABEAM) + squeeze).between(0.0, FULLY_AHEAD);
        // The same depth is a harder push on a lighter walker, which may have nowhere to go.
        let heft = (pair.share * L::of(6.0) - L::of(3.0)).at_most(zero).if_below(zero, following);
        let depth = closeness - leaning + gap.at_most(zero) * heft;
        self.blocked = self.blocked.at_least(depth * in_the_way);

        let slower = L::of(1.0).if_below(other.speed, group.speed * L::of(SLOWER));
        let beside = (closeness - L::of(BRUSHING_GAP) * slower).at_least(zero) * rightward;
        self.right = self.right.at_least(beside);
        self.left = self.left.at_most(beside);

        let urge = (L::of(SENSED_GAP) - gap).between(0.0, SENSED_GAP) * in_the_way * pair.share;
        (urge - (urge + urge).if_below(zero, rightward)).add_to(&mut self.swerve);
        self.oncoming = self.oncoming.at_least(urge.if_below(agreement, zero));
        self.detour = self.detour.at_least(urge * slower);
    }

    /// The share of the speed desired that the bodies ahead allow.
    #[inline(always)]
    pub(crate) fn pace(&self) -> L {
        let lost = self.blocked * L::of(1.0 / (BRAKING_GAP * FULLY_AHEAD));
        (L::of(1.0) - lost).at_least(L::of(0.0)).fixed()
    }

    /// The sidestep to the right, as a share of the speed desired. `hand` gives the side that a
    /// lane was going to, from -1 to 1.
    #[inline(always)]
    pub(crate) fn sidestep(&self, hand: impl Fn(usize) -> f32) -> L {
        // An equal that touches the walker dead ahead gives an urge of 1.
        let (zero, unit) = (L::of(0.0), L::of(2.0 / (SENSED_GAP * FULLY_AHEAD)));
        let mut swerve = L::total(self.swerve);
        if self.detour.any_positive() {
            swerve =
                swerve + L::columns(|lane| [hand(lane); 4])[0] * self.detour * L::of(PERSISTENCE);
        }
        let swerve = (swerve * unit).between(-1.0, 1.0);
        let room = |shut: L| (L::of(1.0) - shut * L::of(1.0 / BRAKING_GAP)).at_least(zero);
        let free = swerve.at_least(zero) * room(self.right)
            + swerve.at_most(zero) * room(zero - self.left);
        let forced = (self.oncoming * unit).at_most(L::of(1.0))
            * room((self.right - L::of(SHOULDERING_GAP)).at_least(zero));
        ((free + forced) * L::of(SIDESTEP)).fixed()
    }
}

/// The side that a body last moved to, from -1 (left) to 1. A sixth of its speed counts in full.
pub(crate) fn hand(body: &Body) -> f32 {
    let wish = body.wish();
    let share = wish.perp_dot(body.velocity.into()) / wish.length_squared();
    if share.is_finite() { (6.0 * share).clamp(-1.0, 1.0) } else { 0.0 }
}
