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

/// The cosine and sine by which each body of a group turns toward the flock. One that has no
/// heading, or is not pulled sideways, gets exactly 1 and 0.
pub(crate) fn turn<L: Lanes>(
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
    let weights = L::columns(|lane| {
        let Body { alignment, cohesion, .. } = *body(ranks[lane]);
        [alignment, cohesion, 0.0, 0.0].map(|it| within(it, 0.0, MOST_WEIGHT))
    });
    let [alignment, cohesion] =
        [weights[0], weights[1] + weights[1]].map(|it| it / count.at_least(one));
    let (px, py) = (vx * alignment + dx * cohesion, vy * alignment + dy * cohesion);
    let [hx, hy] = group.heading;
    let right = hx * py - hy * px;
    let least = right.at_least(zero - right).at_least(one) * L::of(LEAST_FORWARD);
    let ahead = (one + hx * px + hy * py).at_least(least);
    let length = (ahead * ahead + right * right).root();
    [ahead / length, right / length]
}

pub(crate) fn turned<L: Lanes>([x, y]: [L; 2], [cosine, sine]: [L; 2]) -> [L; 2] {
    [x * cosine - y * sine, y * cosine + x * sine]
}
