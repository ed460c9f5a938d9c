//! Where a body goes that has to make way.

use std::f32::consts::FRAC_1_SQRT_2 as SLANT;
use std::hint::select_unpredictable;

use breachwork_nav::Cell;
use glam::Vec2;

use super::party::{Other, Party};
use crate::body::{Body, usable_radius};
use crate::priority::Priority;
use crate::rounding::within;
use crate::steering::avoidance::{BRAKING_GAP, SENSED_GAP};
use crate::steering::motion::Motion;
use crate::steering::nudge::Nudge;
use crate::walls::Gait;

/// It backs no deeper than this into those behind it. One that stood does not back into them at all, so that
/// it is not pushed back again, and can go on with its work.
const DEEPEST_GAP: f32 = -0.5;

/// How much it shuns the way that it wants to go, which at a bend leads into those who press it.
const SHUNNING: f32 = 0.25;

/// How much it keeps to the way that it has taken between walls, where two can be as good.
const RESOLVE: f32 = 0.6;

/// It tries no other way if straight back is worth this much.
const GOOD_WORTH: f32 = 1.5;

/// The other ways, as turns from straight back: by 45° and by 90°, to either side.
const TURNS: [Vec2; 4] = [Vec2::new(SLANT, SLANT), Vec2::new(SLANT, -SLANT), Vec2::Y, Vec2::NEG_Y];

/// Its step, as a share of its speed. It takes the way that has most room, so that a column backs
/// round a bend, and past a nook that is full. It passes the pressure on to those behind it.
pub(super) fn retreat(party: &Party) -> Vec2 {
    let part = party.body.standoff.part();
    let back = part.way().normalize_or_zero();
    let mut best = exit(party, back, back);
    if best.worth < GOOD_WORTH {
        let exits = TURNS.into_iter().map(|turn| exit(party, back.rotate(turn), back));
        best = exits.fold(best, |best, exit| if exit.worth > best.worth { exit } else { best });
    }
    let is_behind =
        |it: &&Other| it.gap < BRAKING_GAP && (it.is_along(best.along) || it.is_along(back));
    for other in party.others.iter().filter(is_behind).filter(|it| it.yields_to(part.priority())) {
        let part = party.handed_on(part);
        // A vital body that wants to go that way joins the claim, as it cannot squeeze on while it yields.
        let joins = other.priority == Some(Priority::Vital) && other.is_along(other.heading);
        party.offer(other.rank, if joins { part.held() } else { part.pressed(other.toward) });
    }
    // The nearer those who press it, the faster it goes. So it is moved no further than is needed.
    let pressing =
        party.others.iter().filter(|it| it.part.claim >= part.claim && !it.is_along(back));
    let haste = pressing.map(|it| SENSED_GAP - it.gap).fold(0.0, f32::max) / BRAKING_GAP;
    best.along * best.room.min(haste)
}

/// The nudge of a body that yields with `velocity` and `step` together. It gets nowhere that it
/// wants to go, and no faster than the ground allows.
pub(super) fn yielding(motion: Motion, body: &Body, velocity: Vec2, step: Vec2) -> Nudge {
    let terrain = if body.flying {
        1.0
    } else {
        motion.grid.terrain_for(motion.ways(body), Cell::containing(body.position))
    };
    let most = body.top_speed() / terrain;
    let (way, speed) = (velocity + step * most).normalize_and_length();
    Nudge { velocity: way * speed.min(most), pace: f32::from(body.longing() == Vec2::ZERO) }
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
    let (radius, stood) = (usable_radius(party.body.radius), party.heading == Vec2::ZERO);
    let (along, length) = party.try_stride(way * 2.0 * radius, Gait::Pushed).normalize_and_length();
    // The same depth is a harder push on a smaller body.
    let gap = |it: &Other| it.gap * (radius / it.radius).max(1.0);
    let gaps = party.others.iter().map(|it| select_unpredictable(it.is_along(along), gap(it), 1.0));
    let spare = gaps.fold(1.0, f32::min) - if stood { 0.0 } else { DEEPEST_GAP };
    // One that stood does not shuffle to and fro in a nook that is too small to be of use.
    let room = if stood && length <= radius { 0.0 } else { within(spare / BRAKING_GAP, 0.0, 1.0) };
    let taken = Vec2::from(party.body.velocity) / party.body.top_speed().max(f32::MIN_POSITIVE);
    let resolve = if party.is_in_passage { RESOLVE } else { 0.0 };
    let bent = back - SHUNNING * party.heading + resolve * taken.clamp_length_max(1.0);
    Exit { along, room, worth: (1.0 + along.dot(bent)) * room * length / (2.0 * radius) }
}
