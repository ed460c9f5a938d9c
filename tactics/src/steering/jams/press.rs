//! What a body does with the right of way.

use glam::Vec2;

use super::headway::LOOK_SECONDS;
use super::party::{Other, Party};
use crate::body::Body;
use crate::priority::Priority;
use crate::standoff::Part;
use crate::steering::avoidance::{ABEAM, OPPOSED};
use crate::steering::motion::Nudge;

/// How far a body is pressed out of the holder's line, for each step that it is pressed back.
const ASIDE: f32 = 0.6;

/// A holder squeezes past when it has made no headway for this long. It waits half of it for a
/// body that ranks far below it.
const SQUEEZING_SECONDS: f32 = 4.0;

/// One that is this deep in another has begun to squeeze past it, and goes on.
const SQUEEZED_GAP: f32 = -1.05;

pub(super) fn press(party: &Party, nudge: &mut Nudge) {
    let (part, own) = (party.body.standoff.part(), party.body.priority());
    let (waited, renewed) = (party.body.standoff.waited_seconds(), Part { lease: u8::MAX, ..part });
    let shared = party.handed_on(part.aged(party.scene.motion.dt));
    // Two that go the same way can be wedged abreast in a door, but not in the middle of a crowd.
    let is_led = party.others.iter().any(|it| it.is_along(party.heading) && party.follows(it));
    let may_be_wedged = party.is_in_passage || !is_led;
    for other in party.others.iter().filter(|it| it.yields_to(own)) {
        let ahead = party.heading.dot(other.toward);

        let is_in_line =
            !may_be_wedged || ahead < -ABEAM || other.heading.dot(other.toward) > -OPPOSED;
        if party.goes_with(other) && is_in_line && other.priority == Some(own) {
            party.offer(other.rank, shared);
        } else if ahead > if other.stands() { ABEAM } else { -ABEAM } {
            let aside = party.heading.perp();
            let aside = aside * if aside.dot(other.toward) < 0.0 { -ASIDE } else { ASIDE };
            party.drive(other, renewed, other.toward + aside);
            // A claim lasts while it gains ground on one that it has cause to press.
            let is_driven =
                other.part.claim > 0 && !other.part.holds && other.is_along(party.heading);
            if waited < LOOK_SECONDS
                && !part.is_spent()
                && is_driven
                && (other.priority < Some(own)
                    || party.goes_against(other)
                    || party.is_in_passage && !party.goes_with(other))
            {
                party.offer(party.rank, renewed);
            }
        }
    }
    let ahead = || party.others.iter().filter(|it| it.is_along(party.heading) && it.gap < 0.0);
    let is_far_below = |it: &Other| {
        it.priority.is_some_and(|it| it < own && (it == Priority::Idle || own == Priority::Vital))
    };
    let may_pass =
        |it: &Other| is_far_below(it) || !it.stands() && !party.goes_with(it) && it.yields_to(own);
    let is_ready = |it: &Other| {
        let seconds = if is_far_below(it) { SQUEEZING_SECONDS / 2.0 } else { SQUEEZING_SECONDS };
        waited >= seconds || it.gap < SQUEEZED_GAP && (party.is_in_passage || is_far_below(it))
    };
    // One beside it counts too, as it may be pushing the holder off its way.
    let is_held = party.others.iter().any(|it| it.gap < 0.0 && may_pass(it) && is_ready(it));
    // In a crush, squeezing would only make a heap.
    let has_room = party.is_in_passage || ahead().count() < 3;
    if !party.body.planted && has_room && ahead().all(may_pass) && is_held {
        *nudge = Nudge { velocity: Vec2::X, pace: 1.0 };
    }
}

/// Whether a holder in the open may skip this step. Most only follow in its column, and those whom
/// one presses go on yielding meanwhile, so about ten turns a second are enough.
pub(super) fn may_rest(body: &Body, dt: f32) -> bool {
    let (standoff, part) = (body.standoff, body.standoff.part());
    part.holds
        && body.priority() < Priority::Vital
        && standoff.waited_seconds() < SQUEEZING_SECONDS
        && !standoff.has_waited_another(LOOK_SECONDS, dt)
        && part.lease / 16 == part.aged(dt).lease / 16
}
