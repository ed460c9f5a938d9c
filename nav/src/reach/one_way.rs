//! Which components lead to which, by links that go one way.

use crate::memory::{bytes_of, refill};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct OneWay {
    /// The components that such a link joins to another, sorted.
    components: Vec<u32>,
    /// For each of them, a row with a bit for each that it leads to.
    rows: Vec<u64>,
    #[cfg_attr(feature = "serde", serde(skip))]
    edges: Vec<[u32; 2]>,
    #[cfg_attr(feature = "serde", serde(skip))]
    stack: Vec<usize>,
}

impl OneWay {
    pub(super) fn rebuild(&mut self, edges: impl Iterator<Item = [u32; 2]>) {
        self.edges.clear();
        self.edges.extend(edges.filter(|[from, to]| from != to));
        self.edges.sort_unstable();
        self.components.clear();
        self.components.extend(self.edges.as_flattened());
        self.components.sort_unstable();
        self.components.dedup();
        refill(&mut self.rows, self.components.len() * self.components.len().div_ceil(64));
        (0..self.components.len()).for_each(|row| self.fill(row));
    }

    /// A depth-first search, which takes over the rows that are finished and does not go past them.
    fn fill(&mut self, row: usize) {
        let words = self.components.len().div_ceil(64);
        let (finished, rest) = self.rows.split_at_mut(row * words);
        self.stack.push(row);
        while let Some(place) = self.stack.pop() {
            if rest[place / 64] >> (place % 64) & 1 == 1 {
                continue;
            }
            rest[place / 64] |= 1 << (place % 64);
            if place < row {
                rest.iter_mut()
                    .zip(&finished[place * words..][..words])
                    .for_each(|(to, from)| *to |= from);
                continue;
            }
            let here = self.components[place];
            let onward = self.edges[self.edges.partition_point(|edge| edge[0] < here)..].iter();
            let onward = onward.take_while(|edge| edge[0] == here);
            self.stack
                .extend(onward.filter_map(|edge| self.components.binary_search(&edge[1]).ok()));
        }
    }

    #[inline]
    pub(super) fn leads(&self, from: u32, to: u32) -> bool {
        let place = |component| self.components.binary_search(&component).ok();
        let words = self.components.len().div_ceil(64);
        let bit = |from: usize, to: usize| self.rows[from * words + to / 64] >> (to % 64) & 1 == 1;
        from == to || place(from).zip(place(to)).is_some_and(|(from, to)| bit(from, to))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        bytes_of(&self.components)
            + bytes_of(&self.rows)
            + bytes_of(&self.edges)
            + bytes_of(&self.stack)
    }
}
