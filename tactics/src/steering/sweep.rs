//! Takes the kernels along the rows.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::avoidance::{Contacts, Drive, SENSED_GAP, SLACK, flock};
use super::broadphase::{Binned, LAST_BIN, Presences, SIZES, Window, layer_of, parting};
use super::jams::Desk;
use super::lanes::{
    Bodies, Lanes, MOST_LANES, columns, lane_numbers, lanes_of, overwrite, padded, rows,
};
use super::nudge::{Nudge, Slip};
use super::scene::Scene;

/// A group spans up to this many row heights for each lane. Further apart, its bodies have so few
/// neighbours in common that the lanes would be wasted.
const SPAN_PER_LANE: u32 = 3;

/// About so many bodies stay in a core's own cache from one pass to the next.
const CACHED_BODIES: usize = 12_000;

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
    #[inline(always)]
    pub(super) fn run<S: Simd>(&mut self, simd: S, scene: Scene, first: usize, slips: &mut [Slip]) {
        let entries = &scene.bins.entries[first..first + slips.len()];
        let (width, mut start, mut open_row) = (Lanes::<S>::WIDTH, 0, None);
        let mut tested = S::i32s::splat(simd, 0);
        if scene.bodies.len() > CACHED_BODIES {
            fetch(scene, first..first + slips.len());
        }
        while let Some(key) = entries.get(start).map(|entry| entry.key()) {
            let row_end = key | LAST_BIN;
            if open_row.replace(row_end) != Some(row_end) {
                self.open_windows(scene, key);
            }
            let span = (SPAN_PER_LANE * width as u32) << (layer_of(key) % SIZES);
            let last = row_end.min(key + span);
            let mut end = entries.len().min(start + width);
            if entries[end - 1].key() > last {
                end = start + entries[start..end].partition_point(|entry| entry.key() <= last);
            }
            tested += self.group(simd, scene, first + start..first + end, &mut slips[start..]);
            start = end;
        }
        self.pairs_tested += tested.as_slice().iter().map(|&it| it as u64).sum::<u64>();
    }

    #[inline(never)]
    fn open_windows(&mut self, scene: Scene, key: u32) {
        let (bins, own) = (scene.bins, scene.bins.census.radii[layer_of(key)]);
        self.near.open(bins, key, |other| (own + other + SENSED_GAP * own.min(other)) * SLACK);
        if bins.census.flocking {
            self.flock.open(bins, key, |_| own * scene.flock_range);
        }
    }

    /// `slips` begins with those of the members. Returns how many others each lane's body was tested against.
    #[inline(always)]
    fn group<S: Simd>(
        &mut self,
        simd: S,
        scene: Scene,
        members: Range<usize>,
        slips: &mut [Slip],
    ) -> S::i32s {
        // Spare lanes hold bodies that follow, whose slips are written again later.
        let (bins, width, last) = (scene.bins, Lanes::<S>::WIDTH, members.len() - 1);
        let (mut room, ahead) = ((None, None), members.start..members.start + slips.len());
        let entries = padded(&bins.entries[ahead.clone()], width, &mut room.0);
        let presences = padded(&bins.presences[ahead], width, &mut room.1);
        let is_member = lane_numbers(simd).simd_le(last as i32);
        let body = |lane: usize| &scene.bodies[entries[lane].index()];
        let keys = [entries[0].key(), entries[last].key()];

        let mut group = Presences::of(simd, |lane| &presences[lane]);
        let (mut turn, mut tested) = (None, S::i32s::splat(simd, 0));
        if bins.census.flocking {
            let bodies = Bodies::of(simd, body);
            let flocks = bodies.flocks() & group.has_heading() & is_member;
            if flocks.any_true() {
                let runs = self.flock.advance(&bins.entries, keys);
                let (by, seen) = flock::turn(&bodies, group.heading, scene, runs);
                (group.heading, turn) = (flock::turned(group.heading, by), Some(by));
                tested = seen & flocks.to_vector();
            }
        }
        let runs = self.near.advance(&bins.entries, keys);
        let contacts = Contacts::of(&group, &members, &bins.presences, runs);
        let (bodies, zero) = (Bodies::of(simd, body), Lanes::of(simd, 0.0));
        let [x, y, pace] = if contacts.are_any || turn.is_some() {
            let drive = drive(scene, (&group, &bodies), members.start, &contacts);
            let [x, y] = drive.velocity(turn);
            [x, y, drive.pace]
        } else {
            [1.0 - group.standing(), zero, zero + 1.0]
        };
        overwrite(slips, &rows([x, y, pace, zero])[..width]);

        let (is_met, standoff) = (contacts.way.oncoming.is_above(0.0), bodies.standoff);
        let is_in_jam = is_met | standoff.has_part() | standoff.looks(scene.motion.dt);
        for lane in lanes_of((is_in_jam & is_member).to_bitmask()) {
            let mut nudge = Nudge::from(slips[lane]);
            self.desk.attend(scene, members.start + lane, runs, &mut nudge);
            slips[lane] = nudge.into();
        }
        tested + contacts.tested
    }
}

#[inline(always)]
fn drive<'g, S: Simd>(
    scene: Scene,
    (group, bodies): (&'g Presences<S>, &Bodies<S>),
    first: usize,
    contacts: &Contacts<S>,
) -> Drive<'g, S> {
    let mut push = contacts.push();
    if contacts.coincides.any_true() {
        let mut ways = [[0; 4]; MOST_LANES];
        for lane in lanes_of(contacts.coincides.to_bitmask()) {
            let way = parting(&scene.bins.entries, scene.bodies, first + lane);
            ways[lane] = [way.x.to_bits(), way.y.to_bits(), 0, 0];
        }
        let [x, y, ..] = columns(group.radius.simd(), |lane| ways[lane]);
        push = [push[0] + x * group.radius, push[1] + y * group.radius];
    }
    // One with the right of way goes straight on, or those who back off before it would turn it.
    let sidestep = contacts.way.sidestep(bodies).only(!bodies.standoff.has_part());
    let (top_speed, pace) = (bodies.top_speed(), contacts.way.pace());
    Drive { group, top_speed, pace, sidestep, push, dt: scene.motion.dt }
}

/// Reads from each cache line that these ranks will need, and as far again for the row below. In the
/// kernels every miss would be waited for on its own, and here they overlap.
#[inline(never)]
fn fetch(scene: Scene, ranks: Range<usize>) {
    let presences = scene.bins.presences[ranks.start..].iter().take(2 * ranks.len()).step_by(2);
    let seen = presences.fold(0, |bits, it| bits ^ it.radius().to_bits());
    let bodies = ranks.map(|rank| scene.body(rank));
    std::hint::black_box(bodies.fold(seen, |bits, it| bits ^ it.cohesion.to_bits()));
}
