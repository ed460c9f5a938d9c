//! Where a body goes that has to make way.

use std::f32::consts::FRAC_1_SQRT_2;

use breachwork_nav::{Cell, Direction};
use glam::Vec2;

use super::party::{Other, Party};
use crate::body::usable_radius;
use crate::rounding::within;
use crate::standoff::Nibbles;
use crate::steering::avoidance::{ABEAM, SENSED_GAP};
use crate::steering::motion::Nudge;
use crate::walls::Gait;

/// It backs no deeper than this into those behind it. One that stood does not back into them at all, so that
/// it is not pushed back again, and can go on with its work.
const DEEPEST_GAP: f32 = -0.5;

/// It steps by the way that has most room, so that a column backs round a bend, and past a nook that
/// is full. To the kernels it is a body at rest, so the nudge already holds how it is pushed.
pub(super) fn retreat(party: &Party, nudge: &mut Nudge) {
    let (body, part) = (party.body, party.body.standoff.part());
    let back = part.way.since(Nibbles::default()).normalize_or_zero();
    // The nearer those who press it, the faster it goes.
    let pressing =
        party.others.iter().filter(|it| it.part.claim >= part.claim && back.dot(it.toward) < ABEAM);
    let haste = 1.0 - pressing.map(|it| it.gap).fold(SENSED_GAP, f32::min) / SENSED_GAP;
    let mut best = exit(party, back, back);
    if best.worth < 1.5 {
        let compass = Direction::ALL.into_iter().map(|it| {
            Vec2::from(it.offset().map(|step| step as f32))
                * if it.is_diagonal() { FRAC_1_SQRT_2 } else { 1.0 }
        });
        let exits = compass.filter(|way| way.dot(back) > -0.7).map(|way| exit(party, way, back));
        best = exits.fold(best, |best, exit| if exit.worth > best.worth { exit } else { best });
    }
    let terrain = if body.flying {
        1.0
    } else {
        party.scene.motion.grid.terrain(Cell::containing(body.position))
    };
    let speed = body.top_speed() / terrain;
    let step = best.along * haste.min(best.room) * speed;
    nudge.velocity = (nudge.velocity + step)
        .clamp_length_max(speed.max(nudge.velocity.length().min(speed * 1.2)));
    nudge.pace = if party.heading == Vec2::ZERO { 1.0 } else { 0.0 };
    let is_upstream = |it: &Other| {
        it.part.claim >= part.claim
            && (it.part.holds || it.part.way.since(Nibbles::default()).dot(it.toward) < 0.0)
    };
    // One that wants to go that way anyhow need not be told to.
    let is_leaving =
        |it: &Other| it.heading.dot(it.toward) > -ABEAM && !it.stands() && !party.is_in_passage;
    let behind = party.others.iter().filter(|it| {
        it.yields_to(part.priority()) && it.gap < 0.4 && !is_upstream(it) && !is_leaving(it)
    });
    for other in behind
        .filter(|it| it.is_along(best.along) || best.worth < 0.75 && back.dot(it.toward) > -ABEAM)
    {
        party.drive(other, party.handed_on(part), other.toward);
    }
}

struct Exit {
    /// Of length 1, as the walls turn it.
    along: Vec2,
    /// The share of its speed that the bodies that way allow.
    room: f32,
    /// 2 for a clear way straight back.
    worth: f32,
}

fn exit(party: &Party, way: Vec2, back: Vec2) -> Exit {
    let radius = usable_radius(party.body.radius);
    let (along, length) = party.try_stride(way * 2.0 * radius, Gait::Pushed).normalize_and_length();
    // The same depth is a harder push on a smaller body.
    let gaps = party
        .others
        .iter()
        .filter(|it| it.is_along(along))
        .map(|it| it.gap * (radius / it.radius).max(1.0));
    let deepest = if party.heading == Vec2::ZERO { 0.0 } else { DEEPEST_GAP };
    let room = within((gaps.fold(1.0, f32::min) - deepest) / 0.4, 0.0, 1.0);
    // At a bend, the way that it wants to go leads into those whom it makes way for.
    // Between walls it keeps to the way that it has taken, or it would dither between two that are as good.
    let taken = Vec2::from(party.body.velocity) / party.body.top_speed().max(f32::MIN_POSITIVE);
    let resolve = if party.is_in_passage { 0.6 } else { 0.0 };
    let bearing =
        1.0 + along.dot(back - 0.25 * party.heading + resolve * taken.clamp_length_max(1.0));
    let worth = bearing * room * length / (2.0 * radius);
    // One that stood does not shuffle to and fro in a nook that is too small to be of use.
    if worth > 0.0 && (party.heading != Vec2::ZERO || length > radius) {
        Exit { along, room, worth }
    } else {
        Exit { along: Vec2::ZERO, room: 0.0, worth: 0.0 }
    }
}
