//! The kernel: what near bodies do to each other.
//!
//! Each lane holds one body of a group. A cheap test first marks which of the bodies in the window
//! each lane can sense, about one in four. Then every lane works through its own.

use super::way::{Pair, SENSED_GAP, Way};
use crate::steering::broadphase::{Presence, Presences, Run};
use crate::steering::lanes::Lanes;

/// The bits of a lane's marks.
const BATCH: usize = 32;

/// Keeps the first test from dropping a pair that the second, which rounds otherwise, would count.
const ROUNDING: f32 = 1.001;

/// What their neighbours do to the bodies of a group.
#[derive(Default)]
pub(crate) struct Contacts<L: Lanes> {
    push: [L::Sum; 2],
    pub(crate) way: Way<L>,
    sensed_any: bool,
    tested: u32,
    /// Those tested whose centre is not the very same.
    apart: L::Sum,
}

impl<L: Lanes> Contacts<L> {
    /// Without `WALKING` only the push is worked out, which is all that bodies at rest need.
    #[inline(always)]
    pub(crate) fn of<const WALKING: bool>(
        group: &Presences<L>,
        all: &[Presence],
        runs: &[Run],
    ) -> Self {
        let (mut contacts, none) = (Self::default(), L::Sum::default());
        // The last is for lanes that have no mark left.
        let mut batch = [&Presence::NOBODY; BATCH + 1];
        let (mut marks, mut free) = (none, BATCH);
        for run in runs {
            let largest = L::of(run.largest_radius);
            let sensed =
                group.radius.at_most(largest) * L::of(if WALKING { SENSED_GAP } else { 0.0 });
            let range = (group.radius + largest + sensed) * L::of(ROUNDING);
            let mut rest = &all[run.ranks.clone()];
            contacts.tested += rest.len() as u32;
            while !rest.is_empty() {
                if free == 0 {
                    contacts.meet::<WALKING>(group, &batch, marks, 0);
                    (marks, free) = (none, BATCH);
                }
                let (now, later) = rest.split_at(rest.len().min(free));
                for (other, place) in now.iter().zip(batch[..free].iter_mut().rev()) {
                    let [x, y] = other.position();
                    let (dx, dy) = (L::of(x) - group.position[0], L::of(y) - group.position[1]);
                    (dx * dx + dy * dy).mark(range * range, &mut marks, &mut contacts.apart);
                    *place = other;
                }
                (rest, free) = (later, free - now.len());
            }
        }
        contacts.meet::<WALKING>(group, &batch, marks, free);
        contacts
    }

    /// The move that would undo each body's share of every overlap.
    #[inline(always)]
    pub(crate) fn push(&self) -> [L; 2] {
        [L::total(self.push[0]), L::total(self.push[1])]
    }

    /// Whether nobody is near any body of the group.
    #[inline(always)]
    pub(crate) fn are_none(&self) -> bool {
        !self.sensed_any && !self.any_coincides()
    }

    #[inline(always)]
    pub(crate) fn any_coincides(&self) -> bool {
        (0..L::WIDTH).any(|lane| self.coincides(lane))
    }

    /// Whether a lane's body has the very same centre as another.
    #[inline(always)]
    pub(crate) fn coincides(&self, lane: usize) -> bool {
        self.tested - L::words(self.apart)[lane] > 1
    }

    /// Bit 0 of a lane's marks stands for `batch[lowest]`.
    #[inline(always)]
    fn meet<const WALKING: bool>(
        &mut self,
        group: &Presences<L>,
        batch: &[&Presence; BATCH + 1],
        marks: L::Sum,
        lowest: usize,
    ) {
        let mut marks = L::words(marks).map(|word| word.wrapping_shl(lowest as u32));
        while marks[0] | marks[1] | marks[2] | marks[3] != 0 {
            let next = |lane: usize| batch[marks[lane].trailing_zeros() as usize];
            let others = Presences::of([next(0), next(1), next(2), next(3)]);
            marks = marks.map(|word| word & word.wrapping_sub(1));
            self.sensed_any = true;
            let pair = Pair::of(group, &others);
            // Squaring the share leaves equals as they are, and keeps a light body from being
            // squeezed in between heavy ones.
            let shove = pair.gap.at_most(L::of(0.0)) * pair.share * (pair.share + pair.share);
            (pair.toward[0] * shove).add_to(&mut self.push[0]);
            (pair.toward[1] * shove).add_to(&mut self.push[1]);
            if WALKING {
                self.way.note(group, &others, &pair);
            }
        }
    }
}
