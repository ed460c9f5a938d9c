//! Alignment and cohesion.

use std::ops::Range;

use glam::Vec2;

use super::bins::Bins;
use super::contact::Group;
use super::lanes::Lanes;
use crate::Body;
use crate::body::within;

/// The flock's pull is kept under the body's own wish, so it turns a body by 64° at most and
/// never back.
const MOST_PULL: f32 = 0.9;

/// Larger weights act as this.
const MOST_WEIGHT: f32 = 100.0;

/// The headings of a group, turned toward the flock within `range` of their own radii.
pub(super) fn headings<L: Lanes>(
    group: &Group<L>,
    members: Range<usize>,
    (bins, bodies): (&Bins, &[Body]),
    runs: &[Range<usize>],
    range: f32,
) -> [L; 2] {
    let body = |rank: usize| &bodies[bins.order[rank] as usize];
    let (zero, one) = (L::of(0.0), L::of(1.0));
    let inverse_range = one / (group.radius * L::of(range));
    let mut sums = [L::Sum::default(); 5];
    for other in runs.iter().cloned().flatten().map(body).filter(|other| other.flocks()) {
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
        let member = |lane: usize| body((members.start + lane).min(members.end - 1));
        L::from_fn(|lane| within(field(member(lane)), 0.0, MOST_WEIGHT)) / count.at_least(one)
    };
    let (alignment, cohesion) = (weight(|it| it.alignment), weight(|it| it.cohesion) * L::of(2.0));
    let pull = [vx * alignment + dx * cohesion, vy * alignment + dy * cohesion];
    turned(group.heading, pull)
}

/// A heading that is zero, or is not pulled, stays exactly as it is.
fn turned<L: Lanes>(heading: [L; 2], pull: [L; 2]) -> [L; 2] {
    let length = |[x, y]: [L; 2]| (x * x + y * y).root();
    let (zero, limit, strength) = (L::of(0.0), L::of(MOST_PULL), length(pull));
    let scale = limit / strength.at_least(limit);
    let sum = [0, 1].map(|i| heading[i] + pull[i] * scale);
    let norm = length(sum).at_least(L::of(1.0 - MOST_PULL));
    let applies = strength * length(heading);
    [0, 1].map(|i| heading[i] + (sum[i] / norm - heading[i]).if_below(zero, applies))
}
