//! A cheap test that marks which of the bodies in the window each lane can sense.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::way::SENSED_GAP;
use crate::steering::broadphase::{Presence, Presences};
use crate::steering::lanes::Lanes;

/// Keeps this test from dropping a pair that the kernel, which rounds otherwise, would count.
pub(crate) const SLACK: f32 = 1.001;

/// The most bodies that one word of marks stands for.
pub(super) const WORD: usize = 31;

/// The words that a lane holds at once: one each for its own row, the one above and the one below.
const WORDS: usize = 3;

/// The neighbours that each lane has yet to meet.
pub(super) struct Marks<S: Simd> {
    /// Each word, with the rank of its lowest bit. Higher bits are earlier ranks. A lane's empty words
    /// come after its others.
    words: [(S::i32s, S::i32s); WORDS],
    /// How many have been added.
    count: usize,
    /// For each lane: the bodies that were in range along x, and so had to be tested.
    pub(super) tested: S::i32s,
}

impl<S: Simd> Marks<S> {
    #[inline(always)]
    pub(super) fn none(simd: S) -> Self {
        let zero = S::i32s::splat(simd, 0);
        Self { words: [(zero, zero); WORDS], count: 0, tested: zero }
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.count == WORDS
    }

    /// Tests up to a [`WORD`] of others, from the rank `first` on, against the `members` of a group.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        (group, members): (&Presences<S>, &Range<usize>),
        (others, first): (&[Presence], usize),
        range: Lanes<S>,
    ) {
        let simd = range.simd();
        let (limit, mut word) = (range * range, S::u32s::splat(simd, 0));
        for other in others {
            let [x, y] = other.position();
            let (dx, dy) = (x - group.position[0], y - group.position[1]);
            // Only the signs are wanted.
            let along = dx * dx - limit;
            self.tested -= along.to_bits() >> 31;
            word = word << 1 | (along + dy * dy).to_bits().cast_unsigned() >> 31;
        }
        let last = (first + others.len()) as i32 - 1;
        if members.start as i32 <= last && first < members.end {
            // The first lane's own bit is as far up as its rank is before the last.
            let (own, shift) =
                (S::u32s::from_fn(simd, |lane| 1 << 15 >> lane), last - members.start as i32 - 15);
            word &= !(own << shift.max(0) as u32 >> (-shift).max(0) as u32);
        }
        let (word, last) = (word.cast_signed(), S::i32s::splat(simd, last));
        let is_kept = word.simd_gt(0);
        if is_kept.any_true() {
            let [a, b, c] = self.words;
            self.words = [
                pick::<S>(is_kept, (word, last), a),
                pick::<S>(is_kept, a, b),
                pick::<S>(is_kept, b, c),
            ];
            self.count += 1;
        }
    }

    /// Takes each lane's next neighbour: which lanes have one, and its rank there.
    #[inline(always)]
    pub(super) fn take(&mut self) -> Option<(S::mask32s, S::i32s)> {
        let [(word, last), b, c] = self.words;
        let has_one = word.simd_gt(0);
        if !has_one.any_true() {
            self.count = 0;
            return None;
        }
        let rest = word & (word - 1);
        // The exponent of a power of two is the number of its bit.
        let bit = (Lanes::<S>::from_whole(word - rest).to_bits() >> 23) - 127;
        let (goes_on, zero) = (rest.simd_gt(0), S::i32s::splat(word.token(), 0));
        self.words = [
            pick::<S>(goes_on, (rest, last), b),
            pick::<S>(goes_on, b, c),
            (goes_on.select(c.0, zero), c.1),
        ];
        Some((has_one, last - bit))
    }
}

#[inline(always)]
fn pick<S: Simd>(
    mask: S::mask32s,
    one: (S::i32s, S::i32s),
    other: (S::i32s, S::i32s),
) -> (S::i32s, S::i32s) {
    (mask.select(one.0, other.0), mask.select(one.1, other.1))
}

/// How far apart the centre of each lane's body and another's can matter. Only a walker looks ahead.
#[inline(always)]
pub(super) fn range<S: Simd>(group: &Presences<S>, other_radius: f32) -> Lanes<S> {
    let sensed = (group.radius.at_most(other_radius) * SENSED_GAP).only(group.has_heading());
    (group.radius + other_radius + sensed) * SLACK
}
