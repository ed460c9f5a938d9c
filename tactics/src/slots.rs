//! Hands out the places round a structure, one to a holder.

use breachwork_nav::Grid;

use crate::Anchors;

/// [`Anchors`] that are claimed and released, so that attackers surround what they attack.
///
/// A holder is any number that the caller chooses, and has at most one slot.
///
/// ```
/// # use breachwork_nav::{Doors, Grid};
/// # use breachwork_tactics::{Anchors, Slots};
/// let grid = Grid::from_rows(&[".....", "..#..", "....."])?;
/// let mut slots = Slots::new(Anchors::new(&grid, [[2, 1]], 0.35, Doors::NONE)?);
/// let first = slots.claim(7, [0.5, 1.5]).unwrap();
/// assert!(first[0] < 2.0);
/// assert_ne!(slots.claim(8, [0.5, 1.5]), Some(first));
/// slots.release(7);
/// assert_eq!(slots.claim(9, [0.5, 1.5]), Some(first));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Slots {
    anchors: Anchors,
    /// By place.
    taken: Vec<bool>,
    /// Each holder and its place, by rising holder.
    held: Vec<(u64, u32)>,
}

impl Slots {
    /// A free slot at each of the anchors.
    pub fn new(anchors: Anchors) -> Self {
        let places = anchors.places();
        Self { anchors, taken: vec![false; places], held: Vec::with_capacity(places) }
    }

    /// Takes the free slot nearest in angle to a body coming from `from`, and returns where it is.
    ///
    /// One who holds a slot keeps it. When all are taken, nothing is searched but the sorted list
    /// of holders, and [`Slots::is_full`] tells so in constant time.
    pub fn claim(&mut self, holder: u64, from: impl Into<[f32; 2]>) -> Option<[f32; 2]> {
        self.claim_where(holder, from, |_| true)
    }

    /// Like [`Slots::claim`], among the slots whose position `accept` agrees to, such as those on
    /// the holder's side of a wall. It is asked about free slots only, the best first.
    pub fn claim_where(
        &mut self,
        holder: u64,
        from: impl Into<[f32; 2]>,
        mut accept: impl FnMut([f32; 2]) -> bool,
    ) -> Option<[f32; 2]> {
        let entry = match self.find(holder) {
            Ok(entry) => return self.anchors.position(self.held[entry].1 as usize),
            Err(_) if self.is_full() => return None,
            Err(entry) => entry,
        };
        let place = self.anchors.by_angle(from.into()).find(|&place| {
            !self.taken[place] && self.anchors.position(place).is_some_and(&mut accept)
        })?;
        self.taken[place] = true;
        self.held.insert(entry, (holder, place as u32));
        self.anchors.position(place)
    }

    /// Frees the holder's slot at once, and returns whether it had one.
    pub fn release(&mut self, holder: u64) -> bool {
        let Ok(entry) = self.find(holder) else { return false };
        self.taken[self.held.remove(entry).1 as usize] = false;
        true
    }

    /// Where the holder's slot is, if it has one.
    pub fn position(&self, holder: u64) -> Option<[f32; 2]> {
        self.anchors.position(self.held[self.find(holder).ok()?].1 as usize)
    }

    /// Catches up with the grid's edits, and returns whether any slot changed. Those whose slot
    /// is blocked lose it. All others keep theirs, which moves only if a wall touches it.
    pub fn update(&mut self, grid: &Grid) -> bool {
        let changed = self.anchors.update(grid);
        if changed {
            self.held.retain(|&(_, place)| {
                self.taken[place as usize] = self.anchors.position(place as usize).is_some();
                self.taken[place as usize]
            });
        }
        changed
    }

    /// Everybody who holds a slot, in rising order.
    pub fn holders(&self) -> impl ExactSizeIterator<Item = u64> {
        self.held.iter().map(|&(holder, _)| holder)
    }

    /// Whether no slot is free.
    pub fn is_full(&self) -> bool {
        self.held.len() >= self.anchors.len()
    }

    /// The points that the slots are at.
    pub fn anchors(&self) -> &Anchors {
        &self.anchors
    }

    fn find(&self, holder: u64) -> Result<usize, usize> {
        self.held.binary_search_by_key(&holder, |&(holder, _)| holder)
    }

    /// For `Horde::load` alone: whether the places that it counts on are there.
    #[doc(hidden)]
    pub fn is_sound(&self) -> bool {
        self.taken.len() == self.anchors.places()
            && self.anchors.len() == self.anchors.points().count()
            && self.held.iter().all(|&(_, place)| (place as usize) < self.taken.len())
    }
}
