//! Tiles that are made on first touch.

use breachwork_nav::{Bounds, Cell};

use super::{Window, tiles_over};

/// A store that is wiped keeps as many tiles as it had, and always this many, for its next use.
const LEAST_SPARE: usize = 256;

/// Tiles are allocated this many at a time, so that a small game soon has all that it will need.
const BATCH: usize = 8;

/// A value for each tile that has been touched. It allocates only to hold more than it has before.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tiles<T> {
    window: Window<Option<Box<T>>>,
    made: Vec<Cell>,
    /// How many were made, when the wipe that is under way began.
    wiping: Option<u32>,
    #[cfg_attr(feature = "serde", serde(skip, default = "Vec::new"))]
    spare: Vec<Box<T>>,
}

impl<T> Default for Tiles<T> {
    fn default() -> Self {
        Self { window: Window::default(), made: Vec::new(), wiping: None, spare: Vec::new() }
    }
}

impl<T: Default> Tiles<T> {
    /// The tile, if it has been made.
    #[inline]
    pub fn get(&self, tile: Cell) -> Option<&T> {
        self.window.get(tile)?.as_deref()
    }

    /// The same, to be changed.
    #[inline]
    pub fn get_mut(&mut self, tile: Cell) -> Option<&mut T> {
        self.window.get_mut(tile)?.as_deref_mut()
    }

    /// The tile, which starts as the default.
    #[inline]
    pub fn make(&mut self, tile: Cell) -> &mut T {
        let Self { window, made, spare, .. } = self;
        window.make(tile).get_or_insert_with(|| Self::fresh(tile, made, spare))
    }

    #[inline(never)]
    fn fresh(tile: Cell, made: &mut Vec<Cell>, spare: &mut Vec<Box<T>>) -> Box<T> {
        if spare.is_empty() {
            // Room to put them all by is taken now, so that a wipe never allocates.
            made.reserve(BATCH);
            spare.reserve(made.len() + BATCH);
            spare.resize_with(BATCH, Box::default);
        }
        made.push(tile);
        let mut fresh = spare.pop().unwrap_or_default();
        *fresh = T::default();
        fresh
    }

    /// The tiles that there are, oldest first.
    #[inline]
    pub fn made(&self) -> &[Cell] {
        &self.made
    }

    /// The tiles over these cells, or enough of them to hold all that have been made.
    pub fn among(&self, area: Bounds) -> impl Iterator<Item = Cell> + use<T> {
        let tiles = tiles_over(area).intersection(self.window.bounds());
        tiles.cells().take(if area.is_empty() { 0 } else { usize::MAX })
    }

    /// Changes every tile, and drops those for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        self.made.retain(|&tile| {
            let dropped = self.window.make(tile).take_if(|it| !keep(it));
            dropped.map(|it| self.spare.push(it)).is_none()
        });
    }

    /// Drops tiles, one for each of `*budget`. True when none is left.
    pub fn wipe(&mut self, budget: &mut u32) -> bool {
        let had = *self.wiping.get_or_insert(self.made.len() as u32) as usize;
        let count = self.made.len().min(*budget as usize);
        *budget -= count as u32;
        for tile in self.made.drain(self.made.len() - count..) {
            self.spare.extend(self.window.make(tile).take());
        }
        let most = (had + had / 2).max(LEAST_SPARE);
        self.spare.truncate(most.max(self.spare.len().saturating_sub(2 * count + LEAST_SPARE)));
        self.wiping.take_if(|_| self.made.is_empty()).is_some()
    }

    /// Whether it lists each tile that it holds just once, and they are all on the map or beside it.
    pub fn is_sound(&self, map: Bounds) -> bool {
        let (area, mut made) = (tiles_over(map).grown(1), self.made.clone());
        made.sort_unstable_by_key(|tile| (tile.y, tile.x));
        self.window.is_sound(area)
            && self.window.bounds().cells().filter(|&tile| self.get(tile).is_some()).eq(made)
            && self.made.iter().all(|&tile| area.contains(tile))
    }
}
