//! Alignment and cohesion, as in boids.

use fearless_simd::prelude::*;
use glam::Vec2;

use crate::steering::broadphase::Run;
use crate::steering::lanes::{Bodies, Lanes, squared};
use crate::steering::scene::Scene;

/// A body goes at least this far ahead for each unit sideways, so the flock turns it by 63° at most
/// and never back.
const LEAST_FORWARD: f32 = 0.5;

/// Larger weights act as this.
const MOST_WEIGHT: f32 = 100.0;

/// The cosine and sine by which each body turns toward the flock. One that has no heading, or is not
/// pulled sideways, gets exactly 1 and 0. Also how many of the flock are in range of each along x.
#[inline(always)]
pub(crate) fn turn<S: Simd>(
    bodies: &Bodies<S>,
    [hx, hy]: [Lanes<S>; 2],
    scene: Scene,
    runs: &[Run],
) -> ([Lanes<S>; 2], S::i32s) {
    let inverse_range = 1.0 / (bodies.usable_radius() * scene.flock_range);
    let (mut sums, mut tested) = ([S::i32s::splat(hx.simd(), 0); 5], S::i32s::splat(hx.simd(), 0));
    for run in runs {
        for other in run.ranks.clone().map(|rank| scene.body(rank)).filter(|it| it.flocks()) {
            let dx = (other.position[0] - bodies.position[0]) * inverse_range;
            let dy = (other.position[1] - bodies.position[1]) * inverse_range;
            tested -= dx.abs().is_below(1.0).to_vector();
            // A neighbour fades out toward the edge of the range, so that headings do not flicker.
            let squared = squared([dx, dy]);
            let weight = (1.0 - squared).at_least(0.0).only(squared.is_above(0.0));
            let going = Vec2::from(other.velocity).normalize_or_zero();
            sums[0] += weight.term();
            sums[1] += (dx * weight).term();
            sums[2] += (dy * weight).term();
            sums[3] += (going.x * weight).term();
            sums[4] += (going.y * weight).term();
        }
    }
    let count = Lanes::<S>::total(sums[0]).at_least(1.0);
    let alignment = bodies.alignment.within(0.0, MOST_WEIGHT) / count;
    let cohesion = bodies.cohesion.within(0.0, MOST_WEIGHT) * 2.0 / count;
    let px = Lanes::<S>::total(sums[3]) * alignment + Lanes::<S>::total(sums[1]) * cohesion;
    let py = Lanes::<S>::total(sums[4]) * alignment + Lanes::<S>::total(sums[2]) * cohesion;
    let right = hx * py - hy * px;
    let ahead = (1.0 + hx * px + hy * py).at_least(right.abs().at_least(1.0) * LEAST_FORWARD);
    let length = squared([ahead, right]).root();
    ([ahead / length, right / length], tested)
}

#[inline(always)]
pub(crate) fn turned<S: Simd>(
    [x, y]: [Lanes<S>; 2],
    [cosine, sine]: [Lanes<S>; 2],
) -> [Lanes<S>; 2] {
    [x * cosine - y * sine, y * cosine + x * sine]
}
