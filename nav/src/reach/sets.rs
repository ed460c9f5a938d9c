//! Disjoint sets of small numbers.

/// Each number points to a smaller one in its set, or to itself.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Sets(pub(super) Vec<u32>);

impl Sets {
    pub(super) fn reset(&mut self, count: u32) {
        self.0.clear();
        self.0.extend(0..count);
    }

    #[inline]
    pub(super) fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }

    /// A quicker join, for a greater number that is still alone.
    #[inline]
    pub(super) fn adopt(&mut self, member: u32, newcomer: u32) {
        self.0[newcomer as usize] = self.0[member as usize];
    }

    #[inline]
    fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let grandparent = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Replaces each pointer by the number of its set, from 0, and says how many there are.
    pub(super) fn number(&mut self) -> u32 {
        let mut count = 0;
        for member in 0..self.0.len() {
            let parent = self.0[member] as usize;
            self.0[member] = if parent == member { count } else { self.0[parent] };
            count += u32::from(parent == member);
        }
        count
    }
}
