//! Keeps each body's clock of waiting, and hands it the part that has fallen to it.

use fearless_simd::prelude::*;
use glam::Vec2;

use crate::body::{Body, usable_radius};
use crate::rounding::{quick_floor, within};
use crate::standoff::{Nibbles, Part, Standoffs};
use crate::steering::lanes::{Bodies, Lanes, squared};
use crate::steering::nudge::Nudge;

/// Headway is what a body would walk in this long.
const HEADWAY_SECONDS: f32 = 0.1;

/// The least and the most of it, in quarters of a radius. The least is more than a push rocks a body by.
const HEADWAY_QUARTERS: [f32; 2] = [2.0, 4.0];

/// Others hinder a body when they change its velocity by more than this share. Most of a marching
/// crowd is only jostled, and keeps no clock.
const JOSTLE: f32 = 0.25;

/// Brings a body's memory up to date, before it moves. Its clock starts when others hinder it.
#[inline(always)]
pub(crate) fn remember(body: &mut Body, nudge: &Nudge, offer: u32, dt: f32) {
    if body.standoff.has_part() | (offer != 0) {
        let offered = Part::from_bits(offer);
        // One that has got to its work lets its claim go, or each step back to it would renew that.
        let is_there = body.planted && body.longing() == Vec2::ZERO;
        let lasts = |it: &Part| it.claim > 0 && !(it.holds && is_there);
        let kept = Some(body.standoff.part()).filter(lasts).map(|it| it.aged(dt));
        body.standoff.take(kept.unwrap_or_default().max(offered), dt);
    }
    let is_turned = !body.planted & (nudge.velocity.distance_squared(Vec2::X) > JOSTLE * JOSTLE);
    let (is_waiting, is_hindered) =
        (body.standoff.is_waiting(), is_turned | (nudge.pace < 1.0 - JOSTLE));
    if body.is_making_way() || !(is_waiting | is_hindered | body.standoff.has_part()) {
        return;
    }
    // Headway is told by a mark on the ground, in quarters of a radius. Velocity would not do:
    // between two cells of a field, a body can rush to and fro on the spot.
    let (wish, scale) = (body.longing(), 4.0 / usable_radius(body.radius));
    let here = Nibbles::new(body.position.map(|at| quick_floor(at * scale)));
    let mark = if is_waiting { body.standoff.mark } else { here };
    // All is in squares, as every body of a pressed crowd comes this way.
    let (gained, speed) = (here.since(mark).dot(wish), wish.length_squared());
    let [least, most, stride] =
        [HEADWAY_QUARTERS[0], HEADWAY_QUARTERS[1], HEADWAY_SECONDS * scale].map(|it| it * it);
    let has_advanced = gained * gained.abs() >= within(stride * speed, least, most) * speed;
    body.standoff.watch(!has_advanced, mark, dt);
}

/// The twin of [`remember`], for bodies that have no part in a claim, and are offered none.
#[inline(always)]
pub(crate) fn remember_all<S: Simd>(
    bodies: &Bodies<S>,
    [ahead, right]: [Lanes<S>; 2],
    pace: Lanes<S>,
    dt: f32,
) -> Standoffs<S> {
    let is_turned = !bodies.planted() & squared([ahead - 1.0, right]).is_above(JOSTLE * JOSTLE);
    let (old, is_waiting) = (bodies.standoff, bodies.standoff.is_waiting());
    let watches = is_waiting | is_turned | pace.is_below(1.0 - JOSTLE);
    if !watches.any_true() {
        return old;
    }
    let ([wx, wy], scale) = (bodies.longing(), 4.0 / bodies.usable_radius());
    let x = (bodies.position[0] * scale).quick_floor();
    let y = (bodies.position[1] * scale).quick_floor();
    let mark = is_waiting.select(old.mark, (x & 15) << 4 | y & 15);
    let dx = Lanes::<S>::from_whole((x - (mark >> 4)) << 28 >> 28);
    let dy = Lanes::<S>::from_whole((y - mark) << 28 >> 28);
    let (gained, speed, stride) = (dx * wx + dy * wy, squared([wx, wy]), HEADWAY_SECONDS * scale);
    let [least, most] = HEADWAY_QUARTERS.map(|it| it * it);
    let enough = (stride * stride * speed).within(least, most) * speed;
    let new = old.watch(!(gained * gained.abs()).is_at_least(enough), mark, dt);
    Standoffs::from_bits(watches.select(new.clock, old.clock), watches.select(new.mark, old.mark))
}
