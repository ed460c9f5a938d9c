//! The open list for weighted ground: a ring with a bucket for each total cost.

use crate::memory::{bytes_of, refill};

/// Marks the end of a list. Entry 0 is never used.
const END: u32 = 0;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Entry {
    item: u32,
    next: u32,
}

/// Totals never fall, and rise by a bounded amount at each step, so a push and a pop take constant
/// time. Within a bucket the newest comes first: at an equal total, a node's successor has a smaller
/// estimate than it had, so the search runs straight on to the goal. Sorting each bucket by estimate
/// was measured: it saves next to no nodes, and makes each slower.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Buckets {
    heads: Vec<u32>,
    /// A bit for each bucket that is not empty.
    filled: Vec<u64>,
    entries: Vec<Entry>,
    free: u32,
    current: usize,
    len: u32,
}

impl Buckets {
    /// Empties it, for totals that rise by at most `greatest_rise` from the last one popped.
    pub(super) fn reset(&mut self, greatest_rise: u32) {
        let count = (greatest_rise as usize + 64).next_power_of_two();
        if self.heads.len() < count {
            refill(&mut self.heads, count);
            refill(&mut self.filled, count / 64);
        }
        for (word, heads) in self.filled.iter_mut().zip(self.heads.chunks_exact_mut(64)) {
            if std::mem::take(word) != 0 {
                heads.fill(END);
            }
        }
        self.entries.clear();
        self.entries.push(Entry::default());
        (self.free, self.current, self.len) = (END, 0, 0);
    }

    pub(super) fn len(&self) -> u64 {
        u64::from(self.len)
    }

    /// Adds an item whose total is `rise` above that of the last one popped.
    #[inline(always)]
    pub(super) fn push(&mut self, rise: u32, item: u32) {
        let bucket = (self.current + rise as usize) & (self.heads.len() - 1);
        if self.free == END {
            self.free = self.entries.len() as u32;
            self.entries.push(Entry::default());
        }
        let place = self.free;
        let entry = Entry { item, next: std::mem::replace(&mut self.heads[bucket], place) };
        self.free = std::mem::replace(&mut self.entries[place as usize], entry).next;
        self.filled[bucket >> 6] |= 1 << (bucket & 63);
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        let mut word = self.current >> 6;
        let mut bits = self.filled[word] & u64::MAX << (self.current & 63);
        while bits == 0 {
            word = (word + 1) & (self.filled.len() - 1);
            bits = self.filled[word];
        }
        self.current = word * 64 + bits.trailing_zeros() as usize;
        let place = self.heads[self.current];
        let entry = self.entries[place as usize];
        self.heads[self.current] = entry.next;
        self.filled[word] ^= u64::from(entry.next == END) << (self.current & 63);
        self.entries[place as usize].next = std::mem::replace(&mut self.free, place);
        Some(entry.item)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        bytes_of(&self.heads) + bytes_of(&self.filled) + bytes_of(&self.entries)
    }
}
