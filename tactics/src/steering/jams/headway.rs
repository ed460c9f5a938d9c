//! Keeps each body's clock of waiting, and hands it the part that has fallen to it.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use glam::Vec2;

use crate::body::{Body, usable_radius};
use crate::rounding::{quick_floor, within};
use crate::standoff::{Nibbles, Part};
use crate::steering::motion::Nudge;

/// A body that makes no headway looks at its neighbours this often.
pub(super) const LOOK_SECONDS: f32 = 0.5;

/// Whether it has a part to play, or it is time that it looked.
#[inline(always)]
pub(crate) fn is_due(body: &Body, dt: f32) -> bool {
    body.standoff.has_part() | body.standoff.has_waited_another(LOOK_SECONDS, dt)
}

/// Brings a body's memory up to date, before it moves. Its clock starts when others first affect it.
#[inline(always)]
pub(crate) fn remember(body: &mut Body, nudge: &Nudge, offer: &AtomicU32, dt: f32) {
    if body.standoff.has_part() | (offer.load(Relaxed) != 0) {
        let offered = Part::from_bits(offer.swap(0, Relaxed));
        let kept = Some(body.standoff.part()).filter(|it| it.claim > 0).map(|it| it.aged(dt));
        body.standoff.take(kept.unwrap_or_default().max(offered));
    }
    if body.is_making_way() {
        return;
    }
    // Headway is told by a mark on the ground, in quarters of a radius. Velocity would not do:
    // between two cells of a field, a body can rush to and fro on the spot.
    let (wish, scale) = (body.longing(), 4.0 / usable_radius(body.radius));
    let here = Nibbles::new(body.position.map(|at| quick_floor(at * scale)));
    let is_waiting = body.standoff.is_waiting();
    let mark = if is_waiting { body.standoff.mark } else { here };
    // It is what the body would walk in a tenth of a second, but more than a push can rock it by.
    // All is in squares and without branches, as every body of a crowd comes this way.
    let (gained, speed) = (here.since(mark).dot(wish), wish.length_squared());
    let has_advanced =
        gained * gained.abs() >= within(0.01 * speed * scale * scale, 4.0, 16.0) * speed;
    let is_hindered = (nudge.pace < 1.0) | !body.planted & (nudge.velocity != Vec2::X);
    body.standoff.watch((is_waiting | is_hindered) & !has_advanced, mark, dt);
}
