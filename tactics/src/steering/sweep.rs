//! Takes the kernels along the rows.

use std::ops::Range;

use glam::Vec2;

use super::avoidance::{Contacts, Drive, SENSED_GAP, flock, hand};
use super::broadphase::{LAST_BIN, Presences, Run, SIZES, Window, layer_of, parting};
use super::jams::Desk;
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
    /// Works out the nudges of the bodies from the rank `first` on.
    pub(super) fn run<L: Lanes>(&mut self, scene: Scene, first: usize, nudges: &mut [Nudge]) {
        let entries = &scene.bins.entries[first..first + nudges.len()];
        let (mut start, mut open_row) = (0, None);
        while let Some(key) = entries.get(start).map(|entry| entry.key()) {
            let row_end = key | LAST_BIN;
            if open_row.replace(row_end) != Some(row_end) {
                self.open_windows(scene, key);
            }
            let last = row_end.min(key + (GROUP_SPAN << (layer_of(key) % SIZES)));
            let next = entries[start..].iter().take(L::WIDTH);
            let end = start + next.filter(|entry| entry.key() <= last).count();
            self.group::<L>(scene, first + start..first + end, &mut nudges[start..end]);
            start = end;
        }
    }

    fn open_windows(&mut self, scene: Scene, key: u32) {
        let (bins, own) = (scene.bins, scene.bins.census.radii[layer_of(key)]);
        self.near.open(bins, key, |other| own + other + SENSED_GAP * own.min(other));
        if bins.census.flocking {
            self.flock.open(bins, key, |_| own * scene.flock_range);
        }
    }

    #[inline(always)]
    fn group<L: Lanes>(&mut self, scene: Scene, members: Range<usize>, nudges: &mut [Nudge]) {
        let (bins, zero) = (scene.bins, L::of(0.0));
        // Spare lanes repeat the last body.
        let ranks: [usize; 4] =
            std::array::from_fn(|lane| (members.start + lane).min(members.end - 1));
        let (first, last) =
            (bins.entries[members.start].key(), bins.entries[members.end - 1].key());
        let mut group = Presences::<L>::of(ranks.map(|rank| &bins.presences[rank]));
        let [hx, hy] = group.heading;
        let (walking, mut turn) = ((hx * hx + hy * hy).any_positive(), None);
        if bins.census.flocking && walking && ranks.iter().any(|&it| scene.body(it).flocks()) {
            let runs = self.flock.advance(&bins.entries, first, last);
            self.pairs_tested += pairs(runs, members.len());
            group.heading =
                flock::turned(group.heading, *turn.insert(flock::turn(&group, ranks, scene, runs)));
        }
        let runs = self.near.advance(&bins.entries, first, last);
        self.pairs_tested += pairs(runs, members.len());
        let contacts = if walking {
            Contacts::of::<true>(&group, &bins.presences, runs)
        } else {
            Contacts::of::<false>(&group, &bins.presences, runs)
        };
        let [x, y, pace] = if contacts.are_none() && turn.is_none() {
            [L::of(1.0) - group.standing(), zero, L::of(1.0)]
        } else {
            let drive = drive(scene, &group, ranks, &contacts);
            let [x, y] = drive.velocity(turn);
            [x, y, drive.pace]
        };
        for (lane, nudge) in nudges.iter_mut().take(L::WIDTH).enumerate() {
            *nudge =
                Nudge { velocity: Vec2::new(x.lane(lane), y.lane(lane)), pace: pace.lane(lane) };
            let is_met = contacts.way.oncoming.lane(lane) > 0.0;
            let standoff = scene.body(ranks[lane]).standoff;
            if is_met | standoff.has_part() | standoff.looks(scene.motion.dt) {
                self.desk.attend(scene, ranks[lane], runs, nudge);
            }
        }
    }
}

#[inline(always)]
fn drive<'g, L: Lanes>(
    scene: Scene,
    group: &'g Presences<L>,
    ranks: [usize; 4],
    contacts: &Contacts<L>,
) -> Drive<'g, L> {
    let body = |lane: usize| scene.body(ranks[lane]);
    let [top_speed, claim, ..] = L::columns(|lane| {
        [body(lane).top_speed(), body(lane).standoff.part().claim.into(), 0.0, 0.0]
    });
    let mut push = contacts.push();
    if contacts.any_coincides() {
        let parting = L::columns(|lane| {
            let way = contacts
                .coincides(lane)
                .then(|| parting(&scene.bins.entries, scene.bodies, ranks[lane]));
            way.map_or([0.0; 4], |way| [way.x, way.y, 0.0, 0.0])
        });
        push = [0, 1].map(|axis| push[axis] + parting[axis] * group.radius);
    }
    // One with the right of way goes straight on, or those who back off before it would turn it.
    let sidestep = contacts.way.sidestep(|lane| hand(body(lane))).if_below(claim, L::of(1.0));
    Drive { group, top_speed, pace: contacts.way.pace(), sidestep, push, dt: scene.motion.dt }
}

#[inline]
fn pairs(runs: &[Run], members: usize) -> u64 {
    runs.iter().map(|run| (run.ranks.end - run.ranks.start) as u64).sum::<u64>() * members as u64
}
