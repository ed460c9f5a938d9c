//! A priority queue that sorts only as finely as Dijkstra's algorithm needs.
//!
//! Cells whose costs differ by less than the cheapest step cannot improve one another, so a ring of
//! buckets that wide need not be sorted inside. What falls beyond the ring, or into the bucket that
//! is being emptied, goes to a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use breachwork_nav::Cell;

use super::growth;
use super::tile::UNREACHED;

/// The ring spans a step over the dearest terrain; only breaks and the like go beyond it.
const BUCKETS: usize = 256;

/// The end of a list.
const END: u32 = u32::MAX;

/// A cell on the map in four bytes, which needs no division to unpack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Packed(pub(crate) u32);

impl Packed {
    #[inline]
    pub(crate) fn new(cell: Cell) -> Self {
        Self((cell.y as u32) << 16 | cell.x as u32)
    }

    #[inline]
    pub(crate) fn cell(self) -> Cell {
        Cell::new((self.0 & 0xFFFF) as i32, (self.0 >> 16) as i32)
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Node {
    cost: u32,
    cell: Packed,
    next: u32,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Queue {
    /// The buckets are lists through one pool, so only their sum has a high-water mark.
    nodes: Vec<Node>,
    heads: Vec<u32>,
    free: u32,
    in_ring: u32,
    /// 2³² over the width of a bucket.
    scale: u64,
    /// The bucket that is being emptied, counted from cost 0.
    current: u32,
    heap: BinaryHeap<Reverse<(u32, Packed)>>,
    /// Cells that a flood has worked on, and that no budget has paid for yet.
    pub(crate) owed: u32,
}

impl Queue {
    /// Empties the queue. This comes before any other use.
    pub(crate) fn clear(&mut self) {
        if self.in_ring > 0 || self.heads.is_empty() {
            self.heads.clear();
            self.heads.resize(BUCKETS, END);
        }
        self.nodes.clear();
        self.heap.clear();
        (self.free, self.in_ring, self.current, self.owed) = (END, 0, 0, 0);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.in_ring == 0 && self.heap.is_empty()
    }

    /// Fits the buckets to the cheapest step, unless they are in use.
    pub(crate) fn fit(&mut self, least_step: u32) {
        if self.heads.is_empty() {
            self.clear();
        }
        if self.in_ring == 0 {
            (self.scale, self.current) = ((1u64 << 32).div_ceil(least_step.max(1).into()), 0);
        }
    }

    /// Readies an empty queue for cells that cost at least this much, so that they miss the heap.
    pub(crate) fn skip_to(&mut self, cost: u32) {
        self.current = self.bucket(cost).saturating_sub(1);
    }

    /// Adds a cell at any cost.
    pub(crate) fn seed(&mut self, cost: u32, cell: Packed) {
        self.heap.reserve_exact(growth::room(self.heap.len(), self.heap.capacity()));
        self.heap.push(Reverse((cost, cell)));
    }

    /// Adds a cell that costs no less than the last one taken.
    #[inline]
    pub(crate) fn push(&mut self, cost: u32, cell: Packed) {
        let bucket = self.bucket(cost);
        if !(1..BUCKETS as u32).contains(&bucket.wrapping_sub(self.current)) {
            return self.seed(cost, cell);
        }
        let head = &mut self.heads[bucket as usize % BUCKETS];
        let node = Node { cost, cell, next: *head };
        if let Some(vacant) = self.nodes.get_mut(self.free as usize) {
            *head = std::mem::replace(&mut self.free, vacant.next);
            *vacant = node;
        } else {
            *head = self.nodes.len() as u32;
            growth::push(&mut self.nodes, node);
        }
        self.in_ring += 1;
    }

    #[inline]
    fn bucket(&self, cost: u32) -> u32 {
        ((u64::from(cost) * self.scale) >> 32) as u32
    }

    /// Takes a cell from the cheapest bucket.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<(u32, Packed)> {
        loop {
            let head = &mut self.heads[self.current as usize % BUCKETS];
            if let Some(node) = self.nodes.get_mut(*head as usize) {
                let next = std::mem::replace(&mut node.next, self.free);
                self.free = std::mem::replace(head, next);
                self.in_ring -= 1;
                return Some((node.cost, node.cell));
            }
            match self.heap.peek().map(|&Reverse((cost, _))| self.bucket(cost)) {
                Some(bucket) if bucket <= self.current || self.in_ring == 0 => {
                    self.current = self.current.max(bucket);
                    return self.heap.pop().map(|Reverse(entry)| entry);
                }
                None if self.in_ring == 0 => return None,
                _ => self.current = self.current.wrapping_add(1),
            }
        }
    }

    /// Whether every node is in just one list, and each entry is a way from a cell that is `allowed`.
    pub(crate) fn is_sound(&self, allowed: impl Fn(Cell) -> bool) -> bool {
        let is_way = |cost: u32, cell: Packed| cost != UNREACHED && allowed(cell.cell());
        let mut unseen: Vec<_> = self.nodes.iter().map(Some).collect();
        let mut length = |mut next: u32, is_in_use: bool| {
            let mut count = 0;
            while next != END {
                let node = unseen.get_mut(next as usize)?.take();
                next = node.filter(|it| !is_in_use || is_way(it.cost, it.cell))?.next;
                count += 1;
            }
            Some(count)
        };
        if self.heads.is_empty() {
            return self.is_empty();
        }
        self.heads.len() == BUCKETS
            && self.scale <= 1 << 32
            && self.heads.iter().map(|&head| length(head, true)).sum::<Option<u32>>()
                == Some(self.in_ring)
            && length(self.free, false).is_some()
            && self.heap.iter().all(|&Reverse((cost, cell))| is_way(cost, cell))
    }
}
