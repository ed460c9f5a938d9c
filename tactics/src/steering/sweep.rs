//! Takes the kernels along the rows.

use std::ops::Range;

use glam::Vec2;

use super::avoidance::{Contacts, Drive, SENSED_GAP, flock, hand};
use super::broadphase::{LAST_BIN, Presences, Run, SIZES, Window, layer_of, parting};
use super::jams::{self, Desk};
use super::lanes::Lanes;
use super::motion::Nudge;
use super::scene::Scene;

/// Bodies up to this many row heights apart still share a group. Further apart, they have so few
/// neighbours in common that the lanes would be wasted.
const GROUP_SPAN: u32 = 6;

/// One thread's scratch, on cache lines of its own.
#[derive(Debug, Default)]
#[repr(align(128))]
pub(super) struct Sweep {
    near: Window,
    flock: Window,
    pub(super) pairs_tested: u64,
    pub(super) desk: Desk,
}

impl Sweep {
    pub(super) fn reset(&mut self) {
        self.near.reset();
        self.flock.reset();
        self.desk.reset();
        self.pairs_tested = 0;
    }

    /// Works out the nudge of each body of some whole rows.
    pub(super) fn rows<L: Lanes>(
        &mut self,
        scene: Scene,
        ranks: Range<usize>,
        nudges: &mut [Nudge],
    ) {
        let mut start = ranks.start;
        while start < ranks.end {
            let row = scene.bins.whole_rows(start, 1, ranks.end);
            start = row.end;
            let nudges = &mut nudges[row.start - ranks.start..row.end - ranks.start];
            self.row::<L>(scene, row, nudges);
        }
    }

    fn row<L: Lanes>(&mut self, scene: Scene, row: Range<usize>, nudges: &mut [Nudge]) {
        let flocking = self.open_windows(scene, row.clone());
        let entries = &scene.bins.entries[row.clone()];
        let span = GROUP_SPAN << (layer_of(entries[0].key()) % SIZES);
        let mut start = 0;
        while start < entries.len() {
            let last_bin = (entries[start].key() & LAST_BIN) + span;
            let next = entries[start..].iter().take(L::WIDTH);
            let end = start + next.filter(|entry| entry.key() & LAST_BIN <= last_bin).count();
            let members = row.start + start..row.start + end;
            self.group::<L>(scene, members, flocking, &mut nudges[start..end]);
            start = end;
        }
    }

    /// Returns whether any body of the row flocks.
    fn open_windows(&mut self, scene: Scene, row: Range<usize>) -> bool {
        let (bins, key) = (scene.bins, scene.bins.entries[row.start].key());
        let own = bins.census.radii[layer_of(key)];
        self.near.open(bins, key, |other| own + other + SENSED_GAP * own.min(other));
        let flocking =
            bins.census.flocking && row.into_iter().any(|rank| scene.body(rank).flocks());
        if flocking {
            self.flock.open(bins, key, |_| own * scene.flock_range);
        }
        flocking
    }

    #[inline(always)]
    fn group<L: Lanes>(
        &mut self,
        scene: Scene,
        members: Range<usize>,
        flocking: bool,
        nudges: &mut [Nudge],
    ) {
        let (bins, zero) = (scene.bins, L::of(0.0));
        // Spare lanes repeat the last body.
        let ranks: [usize; 4] =
            std::array::from_fn(|lane| (members.start + lane).min(members.end - 1));
        let (first, last) =
            (bins.entries[members.start].key(), bins.entries[members.end - 1].key());
        let mut group = Presences::<L>::of(ranks.map(|rank| &bins.presences[rank]));
        let wished @ [hx, hy] = group.heading;
        let walking = (hx * hx + hy * hy).any_positive();
        if flocking && walking {
            let runs = self.flock.advance(&bins.entries, first, last);
            self.pairs_tested += pairs(runs, members.len());
            group.heading = flock::headings(&group, ranks, scene, runs);
        }
        let runs = self.near.advance(&bins.entries, first, last);
        self.pairs_tested += pairs(runs, members.len());
        let contacts = if walking {
            Contacts::of::<true>(&group, &bins.presences, runs)
        } else {
            Contacts::of::<false>(&group, &bins.presences, runs)
        };
        let [x, y, pace] = if contacts.are_none() && !flocking {
            [L::of(1.0) - group.standing(), zero, L::of(1.0)]
        } else {
            let drive = scene.drive(&group, wished, ranks, &contacts);
            let [x, y] = drive.velocity(flocking.then_some(wished));
            [x, y, drive.pace]
        };
        for (lane, nudge) in nudges.iter_mut().take(L::WIDTH).enumerate() {
            *nudge =
                Nudge { velocity: Vec2::new(x.lane(lane), y.lane(lane)), pace: pace.lane(lane) };
            let is_met = contacts.way.oncoming.lane(lane) > 0.0;
            if is_met | jams::is_due(scene.body(ranks[lane]), scene.motion.dt) {
                self.desk.attend(scene, ranks[lane], runs, nudge);
            }
        }
    }
}

impl Scene<'_> {
    #[inline(always)]
    fn drive<'g, L: Lanes>(
        &self,
        group: &'g Presences<L>,
        wished: [L; 2],
        ranks: [usize; 4],
        contacts: &Contacts<L>,
    ) -> Drive<'g, L> {
        let [dx, dy, top_speed, claim] = L::columns(|lane| {
            let body = self.body(ranks[lane]);
            [body.wish().x, body.wish().y, body.top_speed(), body.standoff.part().claim.into()]
        });
        let mut push = contacts.push();
        if contacts.any_coincides() {
            let parting = L::columns(|lane| {
                let way = contacts
                    .coincides(lane)
                    .then(|| parting(&self.bins.entries, self.bodies, ranks[lane]));
                way.map_or([0.0; 4], |way| [way.x, way.y, 0.0, 0.0])
            });
            push = [0, 1].map(|axis| push[axis] + parting[axis] * group.radius);
        }
        let sidestep = contacts.way.sidestep(|lane| hand(self.body(ranks[lane])));
        Drive {
            group,
            desired_speed: dx * wished[0] + dy * wished[1],
            top_speed,
            pace: contacts.way.pace(),
            // One with the right of way goes straight on, or those who back off before it would turn it.
            sidestep: sidestep.if_below(claim, L::of(1.0)),
            push,
            dt: self.motion.dt,
        }
    }
}

#[inline]
fn pairs(runs: &[Run], members: usize) -> u64 {
    runs.iter().map(|run| (run.ranks.end - run.ranks.start) as u64).sum::<u64>() * members as u64
}
