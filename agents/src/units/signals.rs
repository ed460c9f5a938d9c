//! What a unit leaves for the parts of a step that run on one thread.
//!
//! A shared pass writes only to a unit's own row and errand. Whatever touches shared state is flagged
//! here and done afterwards in row order, so the number of threads cannot matter.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Signals(u8);

bitflags::bitflags! {
    impl Signals: u8 {
        /// It must think in the next think phase.
        const RETHINK = 1;
        /// Its order has changed.
        const ORDERED = 1 << 1;
        /// It cannot finish this pass without something shared: an errand, components that are up
        /// to date, or a place in its group. It is given that, and runs again in the same phase.
        const WAITING = 1 << 2;
        /// Both of its stuck clocks have run out.
        const STUCK = 1 << 3;
        /// It has begun to strike the target of its order.
        const ENGAGED = 1 << 4;
        /// A blow of its has landed.
        const STRUCK = 1 << 5;
        /// It would like another place: a slot, one to shoot from or, if it is at rest, one out of the way.
        const CROWDED = 1 << 6;
        /// There is something in the outbox of its errand, or it asks to enter a link.
        const OUTBOX = 1 << 7;
    }
}

impl Signals {
    /// Clears these, and says whether any was set.
    #[inline]
    pub(crate) fn take(&mut self, of: Self) -> bool {
        let was_set = self.intersects(of);
        self.remove(of);
        was_set
    }

    /// The first row from `start` on that has any of these.
    #[inline]
    pub(crate) fn find(column: &[Self], start: usize, of: Self) -> Option<usize> {
        // Most rows have none, and a whole block can be passed over in one vector operation.
        const BLOCK: usize = 32;
        let mut row = start;
        while let Some(block) = column.get(row..).and_then(<[Self]>::first_chunk::<BLOCK>) {
            if block.iter().fold(Self::empty(), |all, &one| all | one).intersects(of) {
                break;
            }
            row += BLOCK;
        }
        Some(row + column.get(row..)?.iter().position(|signals| signals.intersects(of))?)
    }
}
