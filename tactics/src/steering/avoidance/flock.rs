//! Alignment and cohesion, as in boids.

use glam::Vec2;

use crate::body::Body;
use crate::rounding::within;
use crate::steering::broadphase::{Presences, Run};
use crate::steering::lanes::Lanes;
use crate::steering::scene::Scene;

/// A body goes at least this far ahead for each unit sideways, so the flock turns it by 63° at most
/// and never back.
const LEAST_FORWARD: f32 = 0.5;

/// Larger weights act as this.
const MOST_WEIGHT: f32 = 100.0;

/// The headings of a group, turned toward the flock.
pub(crate) fn headings<L: Lanes>(
    group: &Presences<L>,
    ranks: [usize; 4],
    scene: Scene,
    runs: &[Run],
) -> [L; 2] {
    let body = |rank| scene.body(rank);
    let (zero, one) = (L::of(0.0), L::of(1.0));
    let inverse_range = one / (group.radius * L::of(scene.flock_range));
    let mut sums = [L::Sum::default(); 5];
    for other in
        runs.iter().flat_map(|run| run.ranks.clone()).map(body).filter(|other| other.flocks())
    {
        let [dx, dy] =
            [0, 1].map(|i| (L::of(other.position[i]) - group.position[i]) * inverse_range);
        let squared = dx * dx + dy * dy;
        // A neighbour fades out toward the edge of the range, so that headings do not flicker.
        let weight = (one - squared).at_least(zero).if_below(zero, squared);
        let going = Vec2::from(other.velocity).normalize_or_zero();
        for (term, sum) in [one, dx, dy, L::of(going.x), L::of(going.y)].into_iter().zip(&mut sums)
        {
            (term * weight).add_to(sum);
        }
    }
    let [count, dx, dy, vx, vy] = sums.map(L::total);
    let weight = |field: fn(&Body) -> f32| {
        L::from_fn(|lane| within(field(body(ranks[lane])), 0.0, MOST_WEIGHT)) / count.at_least(one)
    };
    let (alignment, cohesion) = (weight(|it| it.alignment), weight(|it| it.cohesion) * L::of(2.0));
    let pull = [vx * alignment + dx * cohesion, vy * alignment + dy * cohesion];
    turned(group.heading, pull)
}

/// A heading that is zero, or is not pulled sideways, stays exactly as it is.
fn turned<L: Lanes>([hx, hy]: [L; 2], [px, py]: [L; 2]) -> [L; 2] {
    let (zero, right) = (L::of(0.0), hx * py - hy * px);
    let least = right.at_least(zero - right) * L::of(LEAST_FORWARD);
    let ahead = (L::of(1.0) + hx * px + hy * py).at_least(least).at_least(L::of(LEAST_FORWARD));
    let length = (ahead * ahead + right * right).root();
    let (cosine, sine) = (ahead / length, right / length);
    [hx * cosine - hy * sine, hy * cosine + hx * sine]
}

/// Restates a velocity that is measured along the `turned` heading along the one `wished`.
pub(crate) fn along_wish<L: Lanes>(
    [ahead, right]: [L; 2],
    wished: [L; 2],
    turned: [L; 2],
) -> [L; 2] {
    let sine = wished[0] * turned[1] - wished[1] * turned[0];
    let cosine = (L::of(1.0) - sine * sine).root();
    [ahead * cosine - right * sine, right * cosine + ahead * sine]
}
