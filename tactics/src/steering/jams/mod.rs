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
pub(super) use self::headway::{is_due, remember};
use self::party::{Other, Party};
use super::broadphase::Run;
use super::motion::Nudge;
use super::scene::Scene;

/// One thread's scratch, and what it has found in this substep.
#[derive(Debug, Default)]
pub(super) struct Desk {
    others: Vec<Other>,
    pub(super) holdups: Vec<Holdup>,
    pub(super) pairs_tested: u64,
    pub(super) wall_tests: u64,
}

impl Desk {
    /// Leaves room for all but great crowds, so that the first jam does not allocate.
    pub(super) fn reset(&mut self) {
        self.others.clear();
        self.others.reserve(64);
        self.holdups.clear();
        self.holdups.reserve(256);
        (self.pairs_tested, self.wall_tests) = (0, 0);
    }

    /// Plays the part of a body that is due to, or that meets an oncoming one.
    #[inline(never)]
    pub(super) fn attend(&mut self, scene: Scene, rank: usize, runs: &[Run], nudge: &mut Nudge) {
        let body = scene.body(rank);
        let is_in_passage = party::is_in_passage(scene, body);
        if !is_in_passage
            && (!is_due(body, scene.motion.dt) || press::may_rest(body, scene.motion.dt))
        {
            return;
        }
        let party = Party::new(scene, rank, is_in_passage, runs, &mut self.others);
        if body.is_making_way() {
            retreat::retreat(&party, nudge);
        } else if party.heading != Vec2::ZERO {
            self.holdups.extend(claim::look(&party, nudge));
            if body.standoff.has_part() {
                press::press(&party, nudge);
            }
        }
        self.pairs_tested += runs.iter().map(|run| run.ranks.len() as u64).sum::<u64>();
        self.wall_tests += party.wall_tests.get();
    }
}
