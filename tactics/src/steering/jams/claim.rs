//! Tells a jam from a queue, and claims the right of way in a jam.

use glam::Vec2;

use super::headway::LOOK_SECONDS;
use super::party::{Other, Party};
use crate::body::usable_radius;
use crate::standoff::{FIRST_LOTS, Part, STRONGEST};
use crate::steering::broadphase::identity;
use crate::steering::motion::Nudge;
use crate::walls::Gait;

/// The impatience at which a walker claims against its equals. It gains half of this at most in a look.
const PATIENCE: u8 = 128;

/// A body ahead holds another up from this gap down.
const HOLDING_GAP: f32 = 0.15;

/// There is room for two abreast if one can move this many of the other's radii from side to side.
const PASSING_RADII: f32 = 1.9;

/// A body that cannot get by another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Holdup {
    /// The index of the one that is held up.
    pub body: usize,
    /// The index of the one in its way.
    pub by: usize,
    /// How long it has made no headway, in whole half seconds. After 15 this goes round to 8.
    pub seconds: f32,
}

/// Claims if it has cause to, and says who holds it up if it is time to look.
pub(super) fn look(party: &Party, nudge: &mut Nudge) -> Option<Holdup> {
    let (standoff, own) = (party.body.standoff, party.body.priority());
    let is_in_way = |it: &&Other| it.is_along(party.heading) && it.gap < HOLDING_GAP;
    let in_way = || party.others.iter().filter(is_in_way);
    // Two columns that meet where they cannot pass would scrape through each other, and never stall.
    let mut oncoming = in_way().filter(|it| party.is_in_passage && party.goes_against(it));
    if let Some(other) = oncoming.find(|it| it.part.claim == 0 && cannot_pass(party, it)) {
        if other.priority.is_none() {
            nudge.velocity.x = nudge.velocity.x.min(0.0);
        } else if !standoff.has_part() && other.yields_to(own) {
            claim(party);
        }
    }
    if !standoff.has_waited_another(LOOK_SECONDS, party.scene.motion.dt) {
        return None;
    }
    let waited = standoff.waited_seconds();
    // Those whom it presses get nothing else done. So if that has not worked, it leaves them for a while.
    let is_below = |it: &Other| {
        it.priority.is_some_and(|theirs| theirs < own) && !(5.0..12.0).contains(&waited)
    };
    let is_walled_in = is_walled_in(party);
    let impatience = if is_walled_in || party.body.planted { 0 } else { impatience(party) };
    if impatience < PATIENCE && (is_walled_in || !in_way().any(is_below)) {
        party.offer(party.rank, Part { lease: impatience.max(1), ..Part::default() });
    } else if !standoff.has_part() || standoff.part().lease < 128 && !standoff.part().is_spent() {
        claim(party);
    }
    // Behind a larger body it is in no queue, as it may fit where that one does not.
    let own_radius = usable_radius(party.body.radius);
    let is_queue = |it: &Other| party.follows(it) && it.radius <= own_radius;
    let holds_up = in_way().filter(|it| it.stands() || !in_way().any(is_queue));
    let nearest =
        holds_up.min_by(|a, b| b.stands().cmp(&a.stands()).then(a.gap.total_cmp(&b.gap)))?;
    let [body, by] = [party.rank, nearest.rank].map(|it| party.scene.bins.entries[it].index());
    Some(Holdup { body, by, seconds: (waited / LOOK_SECONDS) as u32 as f32 * LOOK_SECONDS })
}

/// It is never much more than that of a body that it waits for, and only a change of heading adds
/// to that. So a queue that ends at a wall, a standing body or one that moves stays calm, however
/// long it is. Only bodies that wait for each other in a ring drive each other's impatience up.
fn impatience(party: &Party) -> u8 {
    let of = |part: Part| if part.claim > 0 { PATIENCE } else { part.lease };
    let waits_for = |it: &Other| {
        // One that ought to wait for the party counts as coming the other way.
        let cosine = if party.is_behind(it) { party.heading.dot(it.heading) } else { -1.0 };
        let turn = (1.0 - cosine) * f32::from(PATIENCE / 4);
        let is_calm = it.stands() || it.part.claim > 0 && party.follows(it);
        if it.yields_to(party.body.priority()) && !is_calm { of(it.part) + turn as u8 } else { 0 }
    };
    let ahead = party.others.iter().filter(|it| it.is_along(party.heading));
    // Only the head of a queue claims, or one claim would rouse all who wait behind it.
    let is_in_queue = ahead.clone().any(|it| it.gap < HOLDING_GAP && party.follows(it));
    let own = of(party.body.standoff.part()) + PATIENCE / 2;
    ahead.map(waits_for).fold(if is_in_queue { own.min(PATIENCE - 1) } else { own }, u8::min)
}

/// Makes a claim, or a stronger one than it has. It adds little, so that a long struggle does not
/// run out of bits.
fn claim(party: &Party) {
    let (held, floor) = (party.body.standoff.part().claim, (party.body.priority() as u8) << 6);
    let lots = if held > floor { 4 } else { FIRST_LOTS };
    let claim = held
        .max(floor)
        .saturating_add(1 + identity(party.body) as u8 % lots)
        .min(floor | STRONGEST);
    party.offer(party.rank, Part { claim, holds: true, lease: u8::MAX, ..Part::default() });
}

fn cannot_pass(party: &Party, other: &Other) -> bool {
    let across = party.heading.perp() * 2.0 * other.radius;
    let room = |stride: Vec2| party.try_stride(stride, Gait::Pushed).length();
    room(across) + room(-across) < PASSING_RADII * other.radius
}

/// Whether a wall would take much of its stride even if it were alone. It is not, while it still
/// moves: one that rushes to and fro between two cells of a field faces a wall every few steps.
fn is_walled_in(party: &Party) -> bool {
    let (body, stride) = (party.body, usable_radius(party.body.radius) / 2.0);
    Vec2::from(body.velocity).length() < 0.3 * body.longing().length()
        && party.try_stride(party.heading * stride, Gait::Walking).length() < 0.7 * stride
}
