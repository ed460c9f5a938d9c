//! A short name for a list of changes.

/// A count of changes would be the same in two futures of a game that was rolled back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Digest(u64);

impl Digest {
    #[inline]
    pub(crate) fn add(&mut self, words: impl IntoIterator<Item = u32>) {
        const ODD: u64 = 0xd6e8_feb8_6659_fd93;
        for word in words {
            self.0 = (self.0.rotate_left(31) ^ (u64::from(word) + 1)).wrapping_mul(ODD);
        }
    }
}
