//! The prices of those structures that a field has met.

use breachwork_fields::IMPASSABLE;

use super::pricer::Stay;

/// What one structure costs one class.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Price {
    /// The structure's index.
    pub(crate) index: u32,
    /// Of breaking it, by face.
    pub(crate) faces: [u32; 4],
    pub(crate) stay: Stay,
}

/// A hash table by structure index, which is the same on every machine and is emptied in O(1).
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Ledger {
    /// Each with the slot that leads to it.
    prices: Vec<(Price, u32)>,
    /// Places in `prices`. A slot is vacant unless the price there leads back to it.
    slots: Vec<u32>,
}

impl Ledger {
    pub(crate) fn clear(&mut self) {
        self.prices.clear();
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Option<&Price> {
        Some(&self.prices[self.find(index as u32).ok()?].0)
    }

    #[inline]
    pub(crate) fn faces(&self, index: usize) -> [u32; 4] {
        self.get(index).map_or([IMPASSABLE; 4], |price| price.faces)
    }

    /// In the order in which they were first set.
    pub(crate) fn nth(&self, place: usize) -> Option<&Price> {
        self.prices.get(place).map(|(price, _)| price)
    }

    pub(crate) fn set(&mut self, price: Price) {
        if 2 * (self.prices.len() + 1) > self.slots.len() {
            self.grow();
        }
        match self.find(price.index) {
            Ok(place) => self.prices[place].0 = price,
            Err(slot) => {
                self.slots[slot] = self.prices.len() as u32;
                self.prices.push((price, slot as u32));
            }
        }
    }

    /// Its place in `prices`, or else the vacant slot for it.
    #[inline]
    fn find(&self, index: u32) -> Result<usize, usize> {
        // Fibonacci hashing spreads the runs of indices that a wall has.
        let mut slot = (index.wrapping_mul(0x9E37_79B9) >> 8) as usize;
        loop {
            slot &= self.slots.len().wrapping_sub(1);
            let place = self.slots.get(slot).map_or(usize::MAX, |&place| place as usize);
            match self.prices.get(place).filter(|(_, own)| *own as usize == slot) {
                None => return Err(slot),
                Some((price, _)) if price.index == index => return Ok(place),
                Some(_) => slot += 1,
            }
        }
    }

    fn grow(&mut self) {
        self.slots = vec![u32::MAX; (2 * self.slots.len()).max(64)];
        let room = Vec::with_capacity(self.slots.len() / 2);
        std::mem::replace(&mut self.prices, room).into_iter().for_each(|it| self.set(it.0));
    }

    /// Whether a probe is sure to come to a vacant slot.
    pub(super) fn is_sound(&self) -> bool {
        self.slots.len().count_ones() <= 1 && 2 * self.prices.len() <= self.slots.len()
    }
}
