//! The kernel: what near bodies do to each other.
//!
//! Each lane holds one body of a group, and works through its own [marks](super::marks).

use std::ops::Range;

use fearless_simd::prelude::*;

use super::marks::{self, Marks, WORD};
use super::way::{Pair, Way};
use crate::steering::broadphase::{Presence, Presences, Run};
use crate::steering::lanes::{Lanes, lane_numbers};

/// What their neighbours do to the bodies of a group.
pub(crate) struct Contacts<S: Simd> {
    push: [S::i32s; 2],
    pub(crate) way: Way<S>,
    /// Whether anybody is near any body of the group.
    pub(crate) are_any: bool,
    /// Whether a lane's body has the very same centre as another.
    pub(crate) coincides: S::mask32s,
    /// How many each was tested against.
    pub(crate) tested: S::i32s,
}

impl<S: Simd> Contacts<S> {
    /// `members` are the ranks of the group. What the lanes beyond them come to means nothing.
    #[inline(always)]
    pub(crate) fn of(
        group: &Presences<S>,
        members: &Range<usize>,
        all: &[Presence],
        runs: &[Run],
    ) -> Self {
        let simd = group.radius.simd();
        let (zero, coincides) = (S::i32s::splat(simd, 0), S::mask32s::splat(simd, false));
        let way = Way::clear(simd);
        let mut contacts = Self { push: [zero; 2], way, are_any: false, coincides, tested: zero };
        let is_member = lane_numbers(simd).simd_lt(members.len() as i32);
        let own_ranks = (lane_numbers(simd) + members.start as i32).min(members.end as i32 - 1);
        let (mut marks, mut runs) = (Marks::none(simd), runs.iter());
        let (mut rest, mut range) = (0..0, group.radius);
        loop {
            while !marks.is_full() {
                if rest.is_empty() {
                    let Some(run) = runs.next() else { break };
                    rest = run.ranks.clone();
                    range = marks::range(group, run.largest_radius).only(is_member);
                }
                let others = &all[rest.start..rest.end.min(rest.start + WORD)];
                marks.add((group, members), (others, rest.start), range);
                rest.start += others.len();
            }
            while let Some((has_one, ranks)) = marks.take() {
                // A member that has no neighbour left meets its own body, which does nothing to it.
                let ranks = has_one.select(ranks, own_ranks).cast_unsigned();
                let others = Presences::of(simd, |lane| &all[ranks[lane] as usize]);
                contacts.meet(group, &others, has_one);
            }
            if rest.is_empty() && runs.len() == 0 {
                return Self { tested: marks.tested, ..contacts };
            }
        }
    }

    /// The move that would undo each body's share of every overlap.
    #[inline(always)]
    pub(crate) fn push(&self) -> [Lanes<S>; 2] {
        [Lanes::total(self.push[0]), Lanes::total(self.push[1])]
    }

    #[inline(always)]
    fn meet(&mut self, group: &Presences<S>, others: &Presences<S>, is_another: S::mask32s) {
        let pair = Pair::of(group, others);
        self.are_any = true;
        self.coincides |= is_another & !pair.is_apart;
        // Squaring the share leaves equals as they are, and keeps a light body from being
        // squeezed in between heavy ones.
        let shove = pair.gap.at_most(0.0) * pair.share * (pair.share + pair.share);
        self.push[0] += (pair.toward[0] * shove).term();
        self.push[1] += (pair.toward[1] * shove).term();
        // The push is all that bodies at rest need.
        if group.has_heading().any_true() {
            self.way.note(group, others, &pair);
        }
    }
}
