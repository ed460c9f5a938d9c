//! The one hash of the workspace.

use std::hash::Hasher;

/// A hash that gives the same bits on every target, for one multiplication a word.
///
/// It is our own because the quick hashers (Fx, ahash, foldhash) vary with the target, and the
/// portable ones (SipHash, xxHash) cost several times as much on a few words.
///
/// Hash numbers one at a time: `std` hands over a slice or array of them as its bytes in memory,
/// which depend on the target. Not part of the public API.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StableHasher(u64);

impl StableHasher {
    /// With nothing written, `finish` is SplitMix64's output function of `seed`.
    #[inline]
    pub const fn with_seed(seed: u64) -> Self {
        Self(seed)
    }

    /// Writes each word in turn.
    #[inline]
    pub fn add<W: Into<u64>>(&mut self, words: impl IntoIterator<Item = W>) {
        words.into_iter().for_each(|word| self.write_u64(word.into()));
    }
}

/// Every integer is widened to one word, so neither byte order nor the size of `usize` shows.
macro_rules! widen {
    ($($method:ident: $integer:ty),*) => {$(
        #[inline]
        fn $method(&mut self, value: $integer) {
            self.write_u64(value as u64);
        }
    )*};
}

impl Hasher for StableHasher {
    #[inline]
    fn finish(&self) -> u64 {
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        // Without the addition, zeros at the start would leave no trace.
        self.0 = (self.0.rotate_left(29) ^ word).wrapping_mul(GOLDEN).wrapping_add(GOLDEN);
    }

    fn write(&mut self, bytes: &[u8]) {
        self.add(bytes.iter().copied());
    }

    fn write_u128(&mut self, value: u128) {
        self.add([value as u64, (value >> 64) as u64]);
    }

    // An enum's discriminant is an `isize`.
    widen!(write_u8: u8, write_u16: u16, write_u32: u32, write_usize: usize, write_isize: isize);
}

#[cfg(test)]
mod tests {
    use std::hash::Hash;

    use super::*;

    fn hash(value: impl Hash) -> u64 {
        let mut hasher = StableHasher::default();
        value.hash(&mut hasher);
        hasher.finish()
    }

    #[test]
    fn the_width_of_a_number_does_not_show() {
        assert_eq!([hash(7_u8), hash(7_u16), hash(7_u32), hash(7_usize)], [hash(7_u64); 4]);
        assert_eq!(hash(-7_isize), hash(-7_i64));
        assert_eq!(hash(Some(7_u32)), hash((1_u64, 7_u64)));
    }

    #[test]
    fn order_and_leading_zeros_show() {
        assert_ne!(hash((1, 2)), hash((2, 1)));
        assert_ne!(hash((0, 0, 1)), hash((0, 1)));
    }

    #[test]
    fn a_seed_alone_gives_the_first_number_of_splitmix64() {
        assert_eq!(StableHasher::with_seed(0x9e37_79b9_7f4a_7c15).finish(), 0xe220_a839_7b1d_cdaf);
    }
}
