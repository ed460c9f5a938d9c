//! Tells a jam from a queue, and claims the right of way in a jam.

use glam::Vec2;

use super::party::{Other, Party};
use crate::body::usable_radius;
use crate::standoff::{FULL_LEASE, LOOK_SECONDS, Part};
use crate::steering::broadphase::{Binned, identity};
use crate::steering::nudge::Nudge;
use crate::walls::Gait;

/// The impatience at which a walker claims against its equals. It gains half of this at most in a look.
const PATIENCE: u8 = 128;

/// A body ahead holds another up from this gap down.
const HOLDING_GAP: f32 = 0.15;

/// There is room for two abreast if one can move this many of the other's radii from side to side.
const PASSING_RADII: f32 = 1.9;

/// A body is walled in if it has lost this share of its speed, and a wall takes the rest of a stride.
const WALLED_SHARE: f32 = 0.7;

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

/// Two columns that meet where they cannot pass would scrape through each other, and never stall.
/// So it stops before an enemy, and claims at once against a friend.
pub(super) fn meet(party: &Party, nudge: &mut Nudge) {
    let oncoming = in_way(party).filter(|it| party.goes_against(it) && it.part.claim == 0);
    for other in oncoming.filter(|it| cannot_pass(party, it)) {
        if other.priority.is_none() {
            nudge.velocity.x = nudge.velocity.x.min(0.0);
        } else if !party.body.standoff.has_part() && other.yields_to(party.body.priority()) {
            claim(party);
        }
    }
}

/// Claims if it has cause to, and says who holds it up.
pub(super) fn look(party: &Party) -> Option<Holdup> {
    let (body, part) = (party.body, party.body.standoff.part());
    let is_below = |it: &Other| {
        it.priority.is_some_and(|theirs| theirs < body.priority()) || party.goes_before(it)
    };
    let is_walled_in = is_walled_in(party);
    let impatience = if is_walled_in || body.planted { 0 } else { impatience(party) };
    if impatience < PATIENCE && (is_walled_in || !in_way(party).any(is_below)) {
        party.offer(party.rank, Part { lease: impatience.max(1), ..Part::default() });
    } else if part.claim == 0 || part.lease <= FULL_LEASE / 2 {
        claim(party);
    }
    // Behind a larger body it is in no queue, as it may fit where that one does not.
    let is_queue = |it: &Other| party.follows(it) && it.radius <= usable_radius(body.radius);
    let holds_up = in_way(party).filter(|it| it.stands() || !in_way(party).any(is_queue));
    let lot = |it: &Other| identity(party.scene.body(it.rank));
    let nearest = holds_up.min_by(|a, b| {
        b.stands().cmp(&a.stands()).then(a.gap.total_cmp(&b.gap)).then_with(|| lot(a).cmp(&lot(b)))
    })?;
    let seconds = (body.standoff.waited_seconds() / LOOK_SECONDS) as u32 as f32 * LOOK_SECONDS;
    let [body, by] = [party.rank, nearest.rank].map(|it| party.scene.bins.entries[it].index());
    Some(Holdup { body, by, seconds })
}

fn in_way<'a>(party: &Party<'a>) -> impl Iterator<Item = &'a Other> {
    party.along(party.heading).filter(|it| it.gap < HOLDING_GAP)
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
        let is_rival = it.yields_to(party.body.priority()) && !it.stands();
        if is_rival { of(it.part).saturating_add(turn as u8) } else { 0 }
    };
    // Only the head of a queue claims, or one claim would rouse all who wait behind it.
    let most = if in_way(party).any(|it| party.follows(it)) { PATIENCE - 1 } else { u8::MAX };
    let own = of(party.body.standoff.part()).saturating_add(PATIENCE / 2);
    party.along(party.heading).map(waits_for).fold(own.min(most), u8::min)
}

fn claim(party: &Party) {
    let (body, lot) = (party.body, identity(party.body) as u8);
    party.offer(party.rank, body.standoff.part().raised(body.priority(), lot));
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
    Vec2::from(body.velocity).length() < (1.0 - WALLED_SHARE) * body.longing().length()
        && party.try_stride(party.heading * stride, Gait::Walking).length() < WALLED_SHARE * stride
}
