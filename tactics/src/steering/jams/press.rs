//! What a body does with the right of way.

use glam::Vec2;

use super::party::{Other, Party};
use crate::priority::Priority;
use crate::standoff::{FULL_LEASE, LOOK_SECONDS, Part};
use crate::steering::avoidance::{ABEAM, OPPOSED};
use crate::steering::nudge::Nudge;

/// How far a body is pressed out of the holder's line, for each step that it is pressed back.
const ASIDE: f32 = 0.6;

/// A holder squeezes past when it has made no headway for this long. It waits half of it for a
/// body that ranks far below it.
const SQUEEZING_SECONDS: f32 = 4.0;

/// One that is this deep in another has begun to squeeze past it, and goes on.
const SQUEEZED_GAP: f32 = -1.05;

/// The same for a vital body that walks into a lesser one at full pace. Its first stride in is headway,
/// which stops its clock, so a slow body would be pushed out again before it was deep enough. Others
/// brush as deep in an ordinary crowd, and would scrape through it.
const ENTERED_GAP: f32 = -0.25;

/// Shares its claim with its column, and presses those in its way.
pub(super) fn press(party: &Party) {
    let (standoff, own) = (party.body.standoff, party.body.priority());
    let renewed = Part { lease: FULL_LEASE, ..standoff.part() };
    let shared = party.handed_on(standoff.part().aged(party.scene.motion.dt));
    for other in party.others.iter().filter(|it| it.yields_to(own)) {
        let is_beside_or_ahead = party.heading.dot(other.toward) > -ABEAM;
        // One beside it that goes the same way, but does not draw off, may be wedged with it in a door.
        let is_wedged = is_beside_or_ahead && other.heading.dot(other.toward) < -OPPOSED;
        if party.goes_with(other) && !is_wedged && other.priority == Some(own) {
            party.offer(other.rank, shared);
        } else if is_beside_or_ahead {
            let aside = party.heading.perp();
            let aside = aside * if aside.dot(other.toward) < 0.0 { -ASIDE } else { ASIDE };
            party.offer(other.rank, renewed.pressed(other.toward + aside));
        }
    }
    // A claim lasts while it gains ground on one that it has cause to press.
    let has_cause =
        |it: &Other| it.yields_to(own) && (it.priority < Some(own) || party.goes_against(it));
    let drives = party.along(party.heading).any(|it| it.part.yields() && has_cause(it));
    if drives && standoff.waited_seconds() < LOOK_SECONDS {
        party.offer(party.rank, renewed);
    }
}

/// Walks on through those who have not got out of its way.
pub(super) fn squeeze(party: &Party, nudge: &mut Nudge) {
    let (waited, own) = (party.body.standoff.waited_seconds(), party.body.priority());
    let is_far_below = |it: &Other| {
        it.priority.is_some_and(|it| it < own && (it == Priority::Idle || own == Priority::Vital))
            || party.goes_before(it)
    };
    let may_pass = |it: &Other| {
        // One of its own column that has to yield to it may be wedged, with nowhere to go.
        let is_rival = !party.goes_with(it) || it.part.yields();
        is_far_below(it) || !it.stands() && is_rival && it.yields_to(own)
    };
    let is_ready = |it: &Other| {
        let seconds = if is_far_below(it) { SQUEEZING_SECONDS / 2.0 } else { SQUEEZING_SECONDS };
        let is_forcing = own == Priority::Vital && party.body.pace == 1.0;
        let has_entered = is_forcing && is_far_below(it) && it.is_along(party.heading);
        waited >= seconds || it.gap < if has_entered { ENTERED_GAP } else { SQUEEZED_GAP }
    };
    // One beside it counts too, as it may be pushing the holder off its way.
    let is_held = party.others.iter().any(|it| it.gap < 0.0 && may_pass(it) && is_ready(it));
    let mut ahead = party.along(party.heading).filter(|it| it.gap < 0.0);
    if !party.body.planted && is_held && ahead.all(may_pass) {
        *nudge = Nudge { velocity: Vec2::X, pace: 1.0 };
    }
}
