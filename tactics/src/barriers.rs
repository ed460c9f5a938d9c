//! Bodies that stand fast are as hard as walls.
//!
//! Steering is soft: it lets a crowd press one body into another. So after it has run, any move that
//! ends too deep in a [fixed](crate::Priority::Fixed) body, or crosses one, is cut short here.

use breachwork_nav::{Grid, LocomotionId, Mover};
use glam::Vec2;

use crate::body::{Body, usable_radius};
use crate::spatial::SpatialIndex;
use crate::walls::{Disc, Gait};

/// Another centre keeps this share of both radii from a fixed one, which is about how near a queue stands.
const NEAREST_SHARE: f32 = 0.9;

/// A long move may cut this share into that on its way, as a chord of the rim does.
const GRAZE: f32 = 0.1;

/// Scratch, which stays empty until a body is fixed.
#[derive(Debug, Default)]
pub(crate) struct Barriers {
    index: SpatialIndex,
    /// Each centre and radius, and whether it flies.
    fixed: Vec<(Vec2, f32, bool)>,
    /// Those near the body in hand, each with how near that may come.
    near: Vec<(Vec2, f32)>,
}

impl Barriers {
    /// Cuts short the step that each body's velocity stands for. If it has `moved`, it has taken that.
    pub(crate) fn stop(
        &mut self,
        grid: &Grid,
        bodies: &mut [Body],
        locomotions: &[LocomotionId],
        dt: f32,
        moved: bool,
    ) {
        let Self { index, fixed, near } = self;
        fixed.clear();
        let standing = bodies.iter().filter(|it| it.is_fixed());
        fixed.extend(standing.map(|it| (it.position.into(), usable_radius(it.radius), it.flying)));
        // Both layers are valid factions.
        let _ = index.rebuild(fixed.iter().map(|&(centre, _, flies)| (centre, u8::from(flies))));
        let widest = fixed.iter().fold(0.0, |most: f32, it| most.max(it.1));
        for (place, body) in bodies.iter_mut().enumerate() {
            let (stride, radius) = (Vec2::from(body.velocity) * dt, usable_radius(body.radius));
            if stride == Vec2::ZERO || body.is_fixed() {
                continue;
            }
            let from = Vec2::from(body.position) - if moved { stride } else { Vec2::ZERO };
            near.clear();
            let (range, layer) = (radius + widest + stride.length(), 1 << u8::from(body.flying));
            index.for_each_within(from, range, layer, |found| {
                let (centre, theirs, _) = fixed[found.index];
                near.push((centre, (NEAREST_SHARE * (radius + theirs)).min(centre.distance(from))));
            });
            if is_clear(near, from, from + stride) {
                continue;
            }
            let locomotion = locomotions.get(place).copied().unwrap_or_default();
            let ways = Mover::default().with_doors(body.doors).with_locomotion(locomotion);
            let mut end = slide_off(near, from, from + stride);
            if !body.flying {
                end = Disc::new(grid, body.radius, ways).travel(from, end, Gait::Pushed);
            }
            let end = if is_clear(near, from, end) { end } else { from };
            body.velocity = ((end - from) / dt).into();
            body.position = if moved { end.into() } else { body.position };
        }
    }
}

fn is_clear(near: &[(Vec2, f32)], from: Vec2, to: Vec2) -> bool {
    let (way, length) = (to - from).normalize_and_length();
    near.iter().all(|&(centre, least)| {
        let nearest = from + way * way.dot(centre - from).clamp(0.0, length);
        centre.distance(to) >= least && centre.distance(nearest) >= least * (1.0 - GRAZE)
    })
}

/// The move without its part toward the first body that it would enter.
fn slide_off(near: &[(Vec2, f32)], from: Vec2, to: Vec2) -> Vec2 {
    let entered = near.iter().filter(|&&it| !is_clear(&[it], from, to));
    // The bits decide between two that are as near, so the order of the bodies does not.
    let rank = |it: &&(Vec2, f32)| {
        [it.0.distance(from) - it.1, it.0.x, it.0.y].map(|it| it.max(0.0).to_bits())
    };
    let Some(&(centre, least)) = entered.min_by_key(rank) else { return to };
    let (toward, gap) = (centre - from).normalize_and_length();
    // Half of the room that is left, so that rounding never takes it over.
    to - toward * (toward.dot(to - from) - (gap - least) / 2.0).max(0.0)
}
