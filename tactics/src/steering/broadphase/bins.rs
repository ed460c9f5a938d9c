//! Puts the bodies in bin order. Each thread sorts a band of rows of its own.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use glam::Vec2;

use super::heap::order_heaps;
use super::key::{ABSENT, Entry, LAYERS, first_from, key_of, layer_of};
use super::presence::Presence;
use super::sort::sort_into;
use crate::body::{Body, usable_radius};
use crate::rounding::{quick_floor, within};
use crate::steering::share::{BODIES_PER_TASK, MOST_PARTS, set_len, share, take};

/// Bodies looked at to choose the bands, which then differ in size by a few percent.
const SAMPLES: usize = 256;

/// The most that one body adds to the crowd's haste, in radii a second.
const MOST_HASTE: f32 = 256.0;

/// What one look at every body finds. Nothing in it depends on their order.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(128))]
pub(crate) struct Census {
    /// The largest radius in each layer, and 0 in an empty one.
    pub(crate) radii: [f32; LAYERS],
    /// The sum of the top speeds, in sixteenths of the body's own radius a second.
    haste: u64,
    pub(crate) flocking: bool,
    pub(crate) has_fixed: bool,
    band_sizes: [usize; MOST_PARTS],
}

impl Census {
    fn count(&mut self, bodies: &[Body], keys: &mut [AtomicU32], map: Vec2, bands: &[u32]) {
        let (mut haste, mut flocking, mut fixed) = (0, self.flocking, self.has_fixed);
        for (body, key) in bodies.iter().zip(keys.iter_mut()) {
            let key = key.get_mut();
            *key = key_of(body, map);
            let (radius, largest) = (usable_radius(body.radius), &mut self.radii[layer_of(*key)]);
            if radius > *largest && *key != ABSENT {
                *largest = radius;
            }
            haste += quick_floor(within(body.speed / radius, 0.0, MOST_HASTE) * 16.0) as u64;
            (flocking, fixed) = (flocking | body.flocks(), fixed | body.is_fixed());
        }
        (self.haste, self.flocking, self.has_fixed) = (self.haste + haste, flocking, fixed);
        let mut before = 0;
        for (size, &last) in self.band_sizes.iter_mut().zip(bands) {
            let so_far = keys.iter_mut().map(|key| usize::from(*key.get_mut() <= last)).sum();
            *size += so_far - std::mem::replace(&mut before, so_far);
        }
    }

    fn merged(self, other: Self) -> Self {
        Self {
            radii: std::array::from_fn(|layer| self.radii[layer].max(other.radii[layer])),
            haste: self.haste + other.haste,
            flocking: self.flocking | other.flocking,
            has_fixed: self.has_fixed | other.has_fixed,
            band_sizes: std::array::from_fn(|band| self.band_sizes[band] + other.band_sizes[band]),
        }
    }
}

/// The columns in bin order. A body's place in them is its *rank*.
#[derive(Debug, Default)]
pub(crate) struct Bins {
    pub(crate) census: Census,
    pub(crate) entries: Vec<Entry>,
    pub(crate) presences: Vec<Presence>,
    /// By body. They are atomic only so that every band may write its own, wherever they lie.
    /// Until the bands have been picked, this holds the keys.
    pub(crate) ranks: Vec<AtomicU32>,
    unsorted: Vec<Entry>,
    /// What each thread has counted.
    workers: Vec<Census>,
}

impl Bins {
    pub(crate) fn rebuild(&mut self, bodies: &[Body], map: Vec2, parts: usize) {
        set_len(&mut self.unsorted, bodies.len());
        set_len(&mut self.entries, bodies.len());
        set_len(&mut self.presences, bodies.len());
        set_len(&mut self.ranks, bodies.len());
        let workers = &mut self.workers;
        workers.clear();
        workers.resize(parts, Census::default());
        let last_keys = &choose_bands(bodies, map, workers.len())[..workers.len()];
        let tasks = bodies.chunks(BODIES_PER_TASK).zip(self.ranks.chunks_mut(BODIES_PER_TASK));
        share(workers, tasks, |census, (bodies, keys)| census.count(bodies, keys, map, last_keys));
        self.census = workers.iter().copied().fold(Census::default(), Census::merged);

        let sizes = &self.census.band_sizes[..workers.len()];
        let (mut unsorted, mut first_key) = (&mut self.unsorted[..], 0);
        let bands = last_keys.iter().zip(sizes).map(|(&last_key, &size)| {
            let first_key = std::mem::replace(&mut first_key, last_key.wrapping_add(1));
            (take(&mut unsorted, size), [first_key, last_key])
        });
        share(workers, bands, |_, (band, ends)| pick(band, ends, &self.ranks));

        let (mut unsorted, mut entries) = (&mut self.unsorted[..], &mut self.entries[..]);
        let mut presences = &mut self.presences[..];
        let bands = sizes.iter().map(|&size| {
            let first_rank = (bodies.len() - entries.len()) as u32;
            (
                first_rank,
                take(&mut unsorted, size),
                take(&mut entries, size),
                take(&mut presences, size),
            )
        });
        share(workers, bands, |_, (first_rank, unsorted, entries, presences)| {
            sort_into(unsorted, entries);
            order_heaps(entries, bodies);
            for ((entry, presence), rank) in entries.iter().zip(presences).zip(first_rank..) {
                *presence = Presence::of(&bodies[entry.index()]);
                self.ranks[entry.index()].store(rank, Relaxed);
            }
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
fn pick(band: &mut [Entry], [first, last]: [u32; 2], keys: &[AtomicU32]) {
    let mut count = 0;
    for (index, key) in keys.iter().map(|key| key.load(Relaxed)).enumerate() {
        let Some(entry) = band.get_mut(count) else { break };
        *entry = Entry::new(key, index as u32);
        count += usize::from((first <= key) & (key <= last));
    }
}
