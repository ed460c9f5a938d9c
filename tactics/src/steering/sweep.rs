//! Takes the kernels along the rows.

use std::ops::Range;

use glam::Vec2;

use super::bins::Bins;
use super::contact::Group;
use super::key::{LAST_BIN, SIZES, layer_of};
use super::lanes::Lanes;
use super::motion::Nudge;
use super::way::{SENSED_GAP, hand};
use super::window::Window;
use super::{flock, heap};
use crate::Body;

/// Bodies up to this many row heights apart still share a group. Further apart, they have so few
/// neighbours in common that the lanes would be wasted.
const GROUP_SPAN: u32 = 6;

/// One thread's scratch.
#[derive(Clone, Debug, Default)]
pub(super) struct Sweep {
    near: Window,
    flock: Window,
    runs: Vec<Range<usize>>,
    pub(super) pairs_tested: u64,
}

/// What every thread reads.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) bins: &'a Bins,
    pub(super) bodies: &'a [Body],
    pub(super) flock_range: f32,
}

impl Sweep {
    pub(super) fn reset(&mut self) {
        self.near.reset();
        self.flock.reset();
        self.runs.clear();
        self.runs.reserve(64);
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
        let Scene { bins, bodies, flock_range } = scene;
        let key = bins.entries[row.start].key();
        let heights = bins.presences[row.clone()].iter().map(|it| it.position.y);
        let heights =
            heights.fold([f32::MAX, 0.0], |[top, bottom], y| [top.at_most(y), bottom.at_least(y)]);
        let own = bins.census.radii[layer_of(key)];
        self.near.open(bins, key, heights, |other| own + other + SENSED_GAP * own.min(other));
        let flocking =
            bins.census.flocking && bins.order[row].iter().any(|&i| bodies[i as usize].flocks());
        if flocking {
            self.flock.open(bins, key, heights, |_| own * flock_range);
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
        let Scene { bins, bodies, flock_range } = scene;
        let (first, last) =
            (bins.entries[members.start].key(), bins.entries[members.end - 1].key());
        let presences = &bins.presences[members.clone()];
        if self.near.advance(&bins.entries, first, last) == 1 && !flocking {
            return nudges.fill(Nudge::NONE);
        }
        let walking = presences.iter().any(|it| it.heading != Vec2::ZERO);
        let mut group = Group::<L>::of(presences);
        let wished = group.heading;
        if flocking && walking {
            self.flock.advance(&bins.entries, first, last);
            self.flock.list(&bins.entries, &mut self.runs);
            self.count_pairs(members.len());
            group.heading =
                flock::headings(&group, members.clone(), (bins, bodies), &self.runs, flock_range);
        }
        self.near.list(&bins.entries, &mut self.runs);
        self.count_pairs(members.len());
        let contacts = if walking {
            group.meet::<true>(&bins.presences, &self.runs)
        } else {
            group.meet::<false>(&bins.presences, &self.runs)
        };
        let body =
            |lane: usize| &bodies[bins.order[(members.start + lane).min(members.end - 1)] as usize];
        let (pace, sidestep) =
            (contacts.way.pace(), contacts.way.sidestep(|lane| hand(body(lane))));
        for (lane, nudge) in nudges.iter_mut().enumerate() {
            let vector = |[x, y]: [L; 2]| Vec2::new(x.lane(lane), y.lane(lane));
            *nudge = Nudge {
                push: vector(contacts.push),
                pace: pace.lane(lane),
                sidestep: sidestep.lane(lane),
                turn: if flocking {
                    vector(wished).perp_dot(vector(group.heading)).fixed()
                } else {
                    0.0
                },
            };
            if contacts.coincident.lane(lane) > 1.0 {
                nudge.push +=
                    heap::parting(bins, bodies, members.start + lane) * presences[lane].radius;
            }
        }
    }

    #[inline]
    fn count_pairs(&mut self, members: usize) {
        let others: usize = self.runs.iter().map(|run| run.end - run.start).sum();
        self.pairs_tested += others as u64 * members as u64;
    }
}
