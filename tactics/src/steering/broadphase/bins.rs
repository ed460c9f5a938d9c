//! Puts the bodies in bin order. Each thread sorts a band of rows of its own.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fearless_simd::{Level, Simd, dispatch};
use glam::Vec2;

use super::census::Census;
use super::heap::order_heaps;
use super::key::{ABSENT, Binned, Entry, first_from, key_of};
use super::presence::Presence;
use super::sort::sort;
use crate::body::Body;
use crate::steering::lanes::{Bodies, Lanes, padded};
use crate::steering::share::{BODIES_PER_TASK, MOST_PARTS, made, set_len, share, take};

/// Bodies looked at to choose the bands, which then differ in size by a few percent.
const SAMPLES: usize = 256;

/// The columns in bin order. A body's place in them is its *rank*.
#[derive(Debug, Default)]
pub(crate) struct Bins {
    pub(crate) census: Census,
    pub(crate) entries: Vec<Entry>,
    pub(crate) presences: Vec<Presence>,
    /// By body. They are atomic only so that every band may write its own, wherever they lie.
    pub(crate) ranks: Vec<AtomicU32>,
    /// What each thread has counted.
    workers: Vec<Census>,
}

impl Bins {
    /// `room` has two entries for each body, and is spoilt.
    pub(crate) fn rebuild(
        &mut self,
        level: Level,
        bodies: &[Body],
        map: Vec2,
        parts: usize,
        room: &mut [Entry],
    ) {
        set_len(&mut self.entries, bodies.len());
        set_len(&mut self.presences, bodies.len());
        set_len(&mut self.ranks, bodies.len());
        let (workers, count) = (&mut self.workers, bodies.len());
        workers.clear();
        workers.resize(parts, Census::default());
        let last_keys = &choose_bands(bodies, map, workers.len())[..workers.len()];
        let tasks = bodies.chunks(BODIES_PER_TASK).zip(self.entries.chunks_mut(BODIES_PER_TASK));
        share(workers, tasks.zip((0..count).step_by(BODIES_PER_TASK)), |census, task| {
            dispatch!(level, simd => census.count(simd, task, map, last_keys));
        });
        self.census = workers.iter().copied().fold(Census::default(), Census::merged);

        let sizes = &self.census.band_sizes[..workers.len()];
        let (mut rest, mut first_key) = (&mut *room, 0);
        let bands = last_keys.iter().zip(sizes).map(|(&last_key, &size)| {
            let first_key = std::mem::replace(&mut first_key, last_key.wrapping_add(1));
            (&mut take(&mut rest, 2 * size)[..size], [first_key, last_key])
        });
        let (ranks, is_picked) = (&self.ranks[..], parts > 1);
        if is_picked {
            share(workers, made(bands), |_, (band, ends)| pick(band, ends, &self.entries));
        }

        let (mut rest, mut entries) = (room, &mut self.entries[..]);
        let mut presences = &mut self.presences[..];
        let bands = sizes.iter().map(|&size| {
            let first_rank = (bodies.len() - entries.len()) as u32;
            let room = take(&mut rest, 2 * size);
            (first_rank, room, take(&mut entries, size), take(&mut presences, size))
        });
        let differing = self.census.differing_bits();
        share(workers, made(bands), |_, (first_rank, room, entries, presences)| {
            let (picked, spare) = room.split_at_mut(entries.len());
            sort(is_picked, [picked, spare], entries, differing);
            order_heaps(entries, bodies);
            for (entry, rank) in entries.iter().zip(first_rank..) {
                ranks[entry.index()].store(rank, Relaxed);
            }
            dispatch!(level, simd => present(simd, bodies, entries, presences));
        });
    }

    /// Whether the bodies are idle, and just as they were when they were sorted.
    pub(crate) fn holds_idle(&self, bodies: &[Body], map: Vec2) -> bool {
        let is_same = |(body, rank): (&Body, &AtomicU32)| {
            let rank = rank.load(Relaxed) as usize;
            self.presences[rank].is_of_idle(body) && self.entries[rank].key() == key_of(body, map)
        };
        bodies.len() == self.ranks.len() && bodies.iter().zip(&self.ranks).all(is_same)
    }

    /// The mean of the top speeds, in the body's own radii a second.
    pub(crate) fn haste(&self) -> f32 {
        (self.census.haste / self.entries.len().max(1) as u64) as f32 / 16.0
    }

    /// How many bodies are on the map. They come first.
    pub(crate) fn present(&self) -> usize {
        first_from(&self.entries, 0, ABSENT)
    }
}

/// The last key of each band.
fn choose_bands(bodies: &[Body], map: Vec2, bands: usize) -> [u32; MOST_PARTS] {
    let mut last_keys = [ABSENT; MOST_PARTS];
    if bands > 1 {
        let stride = bodies.len() / SAMPLES;
        let mut sample: [u32; SAMPLES] = std::array::from_fn(|i| key_of(&bodies[i * stride], map));
        sample.sort_unstable();
        for (band, last_key) in last_keys[..bands - 1].iter_mut().enumerate() {
            *last_key = sample[(band + 1) * SAMPLES / bands];
        }
    }
    last_keys
}

/// Every entry is written and only the band's own are kept, which needs no branch.
fn pick(band: &mut [Entry], [first, last]: [u32; 2], all: &[Entry]) {
    let mut count = 0;
    for entry in all {
        let Some(place) = band.get_mut(count) else { break };
        *place = *entry;
        count += usize::from((first <= entry.key()) & (entry.key() <= last));
    }
}

/// Writes the presence of each entry's body.
#[inline(always)]
fn present<S: Simd>(simd: S, bodies: &[Body], entries: &[Entry], presences: &mut [Presence]) {
    let width = Lanes::<S>::WIDTH;
    let (whole, rest) = presences.split_at_mut(entries.len() / width * width);
    for (entries, presences) in entries.chunks_exact(width).zip(whole.chunks_exact_mut(width)) {
        Presence::write(presences, &Bodies::of(simd, |lane| &bodies[entries[lane].index()]));
    }
    if !rest.is_empty() {
        let room = &mut None;
        let entries = padded(&entries[whole.len()..], width, room);
        Presence::write(rest, &Bodies::of(simd, |lane| &bodies[entries[lane].index()]));
    }
}
