//! What a body remembers of being held up: how long it has waited, and its part in a claim.

use fearless_simd::prelude::*;
use glam::Vec2;

use crate::priority::Priority;

/// `waited` counts in these parts of a second.
const COUNTS_PER_SECOND: f32 = 4096.0;

/// A claim lasts this long after it was made or last renewed, which bridges gaps in a column.
const HOLDING_SECONDS: f32 = 1.5;

/// A body makes way for this long after it was last pressed to.
const YIELDING_SECONDS: f32 = 0.25;

/// A body that makes no headway looks at its neighbours this often.
pub(crate) const LOOK_SECONDS: f32 = 0.5;

/// A body with a part in a claim takes a turn this often, so a faster clock makes a jam no dearer.
/// Every look falls on a turn.
const TURN_SECONDS: f32 = LOOK_SECONDS / 8.0;

/// The lease of a part that is new, or has just been renewed.
pub(crate) const FULL_LEASE: u8 = u8::MAX;

/// A first claim draws its strength from 1 to the first of these. A raise adds up to the second,
/// which is small so that a long struggle does not run out of bits.
const LOTS: [u8; 2] = [16, 4];

/// The clock of a body that waits stays below this. That of one that yields goes round above it.
const YIELDS: u16 = 15 * COUNTS_PER_SECOND as u16;

/// A claim to the right of way, as one body has a part in it. Of the parts that fall to a body it
/// takes the greatest, so the order of the fields is the rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Part {
    /// The priority of the body that made it in the top two bits, and a strength drawn by lot in
    /// the rest. 0 for no claim.
    pub(crate) claim: u8,
    /// Whether it holds the claim. If not, it yields to it.
    pub(crate) holds: bool,
    /// How much of its time is left, out of 255. With no claim, how impatient the body is.
    pub(crate) lease: u8,
    /// For one that yields, the way that it is pressed.
    pub(crate) way: Nibbles,
}

impl Part {
    pub(crate) fn priority(self) -> Priority {
        Priority::of_bits(self.claim >> 6)
    }

    pub(crate) fn yields(self) -> bool {
        self.claim > 0 && !self.holds
    }

    /// The way that it is pressed, of no fixed length.
    pub(crate) fn way(self) -> Vec2 {
        self.way.since(Nibbles::default())
    }

    /// A first claim, or a stronger one than this. One that can be raised no further is left to run
    /// out, so that a long struggle begins afresh and does not end in a tie.
    pub(crate) fn raised(self, priority: Priority, lot: u8) -> Self {
        let floor = (priority.min(Priority::Vital) as u8) << 6;
        let gain = 1 + lot % LOTS[usize::from(self.claim > floor)];
        let claim = self.claim.max(floor).checked_add(gain).filter(|it| it >> 6 == floor >> 6);
        let new = Self { holds: true, lease: FULL_LEASE, ..Self::default() };
        claim.map_or(Self::default(), |claim| Self { claim, ..new })
    }

    /// The part of one that yields to this claim, along `way`.
    pub(crate) fn pressed(self, way: Vec2) -> Self {
        let sevenths = (way.normalize_or_zero() * 7.0).to_array();
        Self { holds: false, way: Nibbles::new(sevenths.map(|it| (it + 7.5) as i32 - 7)), ..self }
    }

    /// The part of one that shares this claim.
    pub(crate) fn held(self) -> Self {
        Self { holds: self.claim > 0, way: Nibbles::default(), ..self }
    }

    /// In the order of the parts themselves, so that threads can keep the greatest atomically.
    #[inline]
    pub(crate) fn to_bits(self) -> u32 {
        u32::from_be_bytes([self.claim, self.holds.into(), self.lease, self.way.0])
    }

    #[inline]
    pub(crate) fn from_bits(bits: u32) -> Self {
        let [claim, holds, lease, way] = bits.to_be_bytes();
        Self { claim, holds: holds != 0, lease, way: Nibbles(way) }
    }

    /// What is left of it after `seconds`.
    pub(crate) fn aged(self, seconds: f32) -> Self {
        let whole = if self.holds { HOLDING_SECONDS } else { YIELDING_SECONDS };
        self.shortened(((seconds / whole * 255.0 + 0.5) as u8).max(1))
    }

    pub(crate) fn shortened(self, by: u8) -> Self {
        if self.lease > by { Self { lease: self.lease - by, ..self } } else { Self::default() }
    }
}

/// All zero for a body that nothing holds up. It is packed to keep a `Body` small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C, packed)]
pub(crate) struct Standoff {
    /// Since it last made headway or, from [`YIELDS`] up, since it began to yield.
    waited: u16,
    claim: u8,
    lease: u8,
    /// Where it last made headway or, while it yields, the way that it is pressed.
    pub(crate) mark: Nibbles,
}

impl Standoff {
    /// Its clock, claim and lease as one word, and its mark.
    #[inline(always)]
    pub(crate) fn to_bits(self) -> (u32, u8) {
        let claim = u32::from(self.claim) << 16 | u32::from(self.lease) << 24;
        (u32::from(self.waited) | claim, self.mark.0)
    }

    #[inline(always)]
    pub(crate) fn from_bits(clock: u32, mark: u8) -> Self {
        let [.., claim, lease] = clock.to_le_bytes();
        Self { waited: clock as u16, claim, lease, mark: Nibbles(mark) }
    }

    #[inline]
    pub(crate) fn has_part(self) -> bool {
        self.claim > 0
    }

    #[inline]
    pub(crate) fn yields(self) -> bool {
        self.waited >= YIELDS
    }

    #[inline]
    pub(crate) fn is_waiting(self) -> bool {
        self.waited > 0
    }

    #[inline]
    pub(crate) fn waited_seconds(self) -> f32 {
        f32::from(self.waited) / COUNTS_PER_SECOND
    }

    /// Whether its last step, of `dt`, ended one more [`LOOK_SECONDS`] of waiting.
    #[inline]
    pub(crate) fn looks(self, dt: f32) -> bool {
        self.waited >= counts(LOOK_SECONDS) && self.waited % counts(LOOK_SECONDS) < counts(dt)
    }

    /// Whether its clock has just begun, or its last step ended one more [`TURN_SECONDS`].
    pub(crate) fn is_turn(self, dt: f32) -> bool {
        self.waited % counts(TURN_SECONDS) < counts(dt)
    }

    /// Waits on at a mark, or stops. The clock goes round from 15 seconds to 8, by when all that can be
    /// tried has been.
    #[inline]
    pub(crate) fn watch(&mut self, waits: bool, mark: Nibbles, seconds: f32) {
        let waited = self.waited.saturating_add(counts(seconds));
        let waited = waited - u16::from(waited >= YIELDS) * counts(7.0);
        self.waited = waited * u16::from(waits);
        self.mark = Nibbles(mark.0 * u8::from(waits));
        self.lease *= u8::from(waits | self.has_part());
    }

    #[inline]
    pub(crate) fn part(self) -> Part {
        let way = if self.yields() { self.mark } else { Nibbles::default() };
        Part { claim: self.claim, holds: self.has_part() && !self.yields(), lease: self.lease, way }
    }

    /// Takes up a part, after a step of `seconds`.
    pub(crate) fn take(&mut self, part: Part, seconds: f32) {
        if part.yields() {
            // One that has just been pressed has its turn at once.
            let waited = if self.yields() { self.waited.wrapping_add(counts(seconds)) } else { 0 };
            (self.waited, self.mark) = (waited | YIELDS, part.way);
        } else if self.yields() {
            (self.waited, self.mark) = (0, Nibbles::default());
        } else if part.holds && !self.has_part() && self.waited > counts(1.0) {
            // A claim gets its time to work, however long the body queued before it.
            self.waited = counts(1.0);
        }
        (self.claim, self.lease) = (part.claim, part.lease);
    }
}

/// A [`Standoff`] in each lane, as its bits. Each method is the twin of the one with its name there.
#[derive(Clone, Copy)]
pub(crate) struct Standoffs<S: Simd> {
    pub(crate) clock: S::i32s,
    pub(crate) mark: S::i32s,
}

impl<S: Simd> Standoffs<S> {
    #[inline(always)]
    pub(crate) fn from_bits(clock: S::i32s, mark: S::i32s) -> Self {
        Self { clock, mark }
    }

    #[inline(always)]
    fn waited(self) -> S::i32s {
        self.clock & 0xffff
    }

    #[inline(always)]
    pub(crate) fn has_part(self) -> S::mask32s {
        (self.clock & 0xff_0000).simd_gt(0)
    }

    #[inline(always)]
    pub(crate) fn yields(self) -> S::mask32s {
        self.waited().simd_ge(i32::from(YIELDS))
    }

    #[inline(always)]
    pub(crate) fn is_waiting(self) -> S::mask32s {
        self.waited().simd_gt(0)
    }

    #[inline(always)]
    pub(crate) fn looks(self, dt: f32) -> S::mask32s {
        let look = i32::from(counts(LOOK_SECONDS));
        self.waited().simd_ge(look) & (self.clock & (look - 1)).simd_lt(i32::from(counts(dt)))
    }

    /// Only for those that have no part.
    #[inline(always)]
    pub(crate) fn watch(self, waits: S::mask32s, mark: S::i32s, seconds: f32) -> Self {
        let waited = (self.waited() + i32::from(counts(seconds))).min(0xffff);
        let gone_round = waited - i32::from(counts(7.0));
        let waited = waited.simd_ge(i32::from(YIELDS)).select(gone_round, waited);
        let waits = waits.to_vector();
        Self { clock: (self.clock & !0xffff | waited) & waits, mark: mark & waits }
    }
}

#[inline]
fn counts(seconds: f32) -> u16 {
    ((seconds * COUNTS_PER_SECOND) as u16).max(1)
}

/// Two whole numbers from -8 to 7, in one byte. Others wrap round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Nibbles(u8);

impl Nibbles {
    #[inline]
    pub(crate) fn new([x, y]: [i32; 2]) -> Self {
        Self((x << 4 | y & 15) as u8)
    }

    /// The shortest vector from `start` to these.
    #[inline]
    pub(crate) fn since(self, start: Self) -> Vec2 {
        let high = |own: u8, other: u8| f32::from(own.wrapping_sub(other).cast_signed() >> 4);
        Vec2::new(high(self.0 & 0xf0, start.0 & 0xf0), high(self.0 << 4, start.0 << 4))
    }
}
