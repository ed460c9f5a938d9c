//! Making way, by four rules.
//!
//! 1. A body that makes no headway looks at who is in its way. In a queue it waits on. Otherwise
//!    it *claims* the right of way, with its priority and a strength drawn by lot (`claim`).
//! 2. One that holds a claim shares it with its own column, and presses the other friends in its
//!    way that do not outrank it. The greater of two claims wins (`press`).
//! 3. One that is pressed steps to where there is room, or else passes the pressure on (`retreat`).
//! 4. A holder that still gets nowhere squeezes past (`press`).
//!
//! Only bodies that look, hold or yield come here, and they write to their neighbours. So the rest
//! of a crowd pays nothing, and the code can be plain, one body at a time.

mod claim;
mod headway;
mod party;
mod press;
mod retreat;

use glam::Vec2;

pub use self::claim::Holdup;
pub(super) use self::headway::{remember, remember_all};
use self::party::{Other, Party, is_in_passage};
use super::broadphase::{Binned, Run};
use super::config::SteeringCounters;
use super::motion::Motion;
use super::nudge::{Nudge, OFFER, Slip};
use super::scene::Scene;

/// A desk has room for so many from the start, so that none but a great crowd's first jam allocates.
const ROOM_FOR_OFFERS: usize = 4096;
const ROOM_FOR_OTHERS: usize = 64;
const ROOM_FOR_HOLDUPS: usize = 256;

/// One thread's scratch, and what it has found in this substep.
#[derive(Debug, Default)]
pub(super) struct Desk {
    others: Vec<Other>,
    holdups: Vec<Holdup>,
    /// Each a rank, and the bits of a part that has fallen to it.
    offers: Vec<[u32; 2]>,
    pairs_tested: u64,
    wall_tests: u64,
}

impl Desk {
    /// Empties it.
    pub(super) fn hand_in(
        &mut self,
        counters: &mut SteeringCounters,
        holdups: &mut Vec<Holdup>,
        slips: &mut [Slip],
    ) {
        for [rank, part] in self.offers.drain(..) {
            let offer = &mut slips[rank as usize][OFFER];
            *offer = part.max(*offer);
        }
        self.offers.reserve(ROOM_FOR_OFFERS);
        counters.jam_pairs_tested += std::mem::take(&mut self.pairs_tested);
        counters.jam_wall_tests += std::mem::take(&mut self.wall_tests);
        holdups.reserve(self.holdups.capacity());
        holdups.append(&mut self.holdups);
        self.others.clear();
        self.others.reserve(ROOM_FOR_OTHERS);
        self.holdups.reserve(ROOM_FOR_HOLDUPS);
    }

    #[cfg(test)]
    pub(super) fn room_for_offers(&self) -> usize {
        self.offers.capacity()
    }

    /// Plays the part of a body that has one, that is due to look, or that meets an oncoming one.
    #[inline(never)]
    pub(super) fn attend(&mut self, scene: Scene, rank: usize, runs: &[Run], nudge: &mut Nudge) {
        let motion @ Motion { dt, .. } = scene.motion.of(scene.bins.entries[rank].index());
        let (body, scene) = (scene.body(rank), Scene { motion, ..scene });
        let (has_part, looks) = (body.standoff.has_part(), body.standoff.looks(dt));
        // Between its turns it goes on as it was, unless it is pushed while it yields, or loses its
        // full pace while it holds. So a squeeze is unbroken.
        let is_turn = has_part && body.standoff.is_turn(dt);
        if body.is_making_way() && !is_turn && nudge.velocity == Vec2::ZERO {
            *nudge = retreat::yielding(motion, body, body.velocity.into(), Vec2::ZERO);
            return;
        }
        let is_checked = body.is_making_way() || body.pace == 1.0 && nudge.pace < 1.0;
        if !(looks || is_turn || if has_part { is_checked } else { is_in_passage(scene, body) }) {
            return;
        }
        if self.offers.len() > 2 * scene.bodies.len() {
            // In a heap, every body makes offers to hundreds. Only the greatest to each counts.
            self.offers.sort_unstable_by_key(|&[rank, part]| (rank, !part));
            self.offers.dedup_by_key(|offer| offer[0]);
        }
        let party = Party::new(scene, rank, runs, &mut self.others, &mut self.offers);
        if body.is_making_way() {
            // To the kernels it is a body at rest, so the nudge holds how it is pushed.
            *nudge = retreat::yielding(motion, body, nudge.velocity, retreat::retreat(&party));
        } else if party.heading != Vec2::ZERO {
            if party.is_in_passage {
                claim::meet(&party, nudge);
            }
            self.holdups.extend(looks.then(|| claim::look(&party)).flatten());
            if has_part {
                press::press(&party);
                press::squeeze(&party, nudge);
            }
        }
        self.pairs_tested += party.pairs_tested;
        self.wall_tests += party.wall_tests.get();
    }
}
