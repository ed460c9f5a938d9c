//! Bodies that lie on top of each other.

use std::f32::consts::TAU;
use std::hash::{Hash, Hasher};

use breachwork_nav::StableHasher;
use glam::Vec2;

use super::key::{ABSENT, Binned, Entry, first_from, layer_of};
use crate::body::Body;

/// Only so many bodies of one bin are seen by others. That is far more than fit, and it keeps a
/// million that are spawned on one spot from testing each other.
pub(crate) const MOST_SEEN_IN_A_BIN: usize = 64;

/// The golden ratio in 32 bits: its multiples spread evenly round a circle.
const GOLDEN: u32 = 0x9E37_79B9;

/// Orders bodies by what they are, not by where they are stored. The order is scrambled, so that
/// the first few of a heap are a fair sample of it.
pub(crate) fn identity(body: &Body) -> u64 {
    let Body { position: [x, y], velocity: [vx, vy], desired: [dx, dy], .. } = *body;
    let numbers = [x, y, vx, vy, dx, dy, body.radius, body.speed, body.alignment, body.cohesion];
    let mut hasher = StableHasher::default();
    hasher.add(numbers.map(f32::to_bits));
    (body.doors.0, body.planted, body.side(), body.priority(), body.standoff).hash(&mut hasher);
    hasher.finish()
}

/// Sorts each overfull bin, since which of its bodies are seen must not depend on their order.
pub(super) fn order_heaps(entries: &mut [Entry], bodies: &[Body]) {
    let stride = MOST_SEEN_IN_A_BIN / 2;
    let mut rank = 0;
    while let Some(key) = entries.get(rank + stride).map(|entry| entry.key()) {
        if entries[rank].key() == key && key != ABSENT {
            let start = first_from(entries, rank.saturating_sub(stride), key);
            rank = first_from(entries, rank, key + 1);
            // Whether a smaller bin is noticed depends on where a thread's band begins.
            if rank - start > MOST_SEEN_IN_A_BIN {
                entries[start..rank]
                    .sort_unstable_by_key(|it| (identity(&bodies[it.index()]), *it));
            }
        } else {
            rank += stride;
        }
    }
}

/// The way that a body leaves others with the very same centre, at most 1 long. Each goes its own.
#[cold]
pub(crate) fn parting(entries: &[Entry], bodies: &[Body], rank: usize) -> Vec2 {
    let entry = entries[rank];
    let start = entries.partition_point(|other| other.key() < entry.key());
    let bin = &entries[start..first_from(entries, rank, entry.key() + 1)];
    let body = &bodies[entry.index()];
    let place = if bin.len() > MOST_SEEN_IN_A_BIN {
        rank - start
    } else {
        let own = (identity(body), entry);
        bin.iter().filter(|&&other| (identity(&bodies[other.index()]), other) < own).count()
    };
    // Bodies of different layers may have the same place in their bins.
    let layer = layer_of(entry.key());
    let turn = ((place + layer) as u32).wrapping_mul(GOLDEN) as f32 / u32::MAX as f32;
    let (sin, cos) = libm::sincosf(turn * TAU);
    Vec2::new(cos, sin) * ((place + 1) as f32 / bin.len() as f32).sqrt()
}
