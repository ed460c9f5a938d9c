//! A dense array over just the part of a plane that has been written.

use breachwork_nav::{Bounds, Cell};

/// The first rectangle reaches this far each way, which is all of a small map's tiles.
const FIRST_REACH: i32 = 4;

/// A rectangle of values that grows to hold whatever is written. Reading it is as quick as reading
/// an array of the whole map.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Window<T> {
    origin: Cell,
    size: [u32; 2],
    values: Vec<T>,
}

impl<T> Default for Window<T> {
    fn default() -> Self {
        Self { origin: Cell::default(), size: [0; 2], values: Vec::new() }
    }
}

impl<T: Default> Window<T> {
    /// The value, unless it is outside the rectangle.
    #[inline]
    pub fn get(&self, at: Cell) -> Option<&T> {
        self.values.get(self.index(at)?)
    }

    /// The same, to be changed.
    #[inline]
    pub fn get_mut(&mut self, at: Cell) -> Option<&mut T> {
        let index = self.index(at)?;
        self.values.get_mut(index)
    }

    /// The value, which starts as the default.
    #[inline]
    pub fn make(&mut self, at: Cell) -> &mut T {
        let index = self.index(at).unwrap_or_else(|| self.grow(at));
        &mut self.values[index]
    }

    /// Holds all that has been written.
    pub fn bounds(&self) -> Bounds {
        let [width, height] = self.size.map(|side| side as i32);
        Bounds::new(self.origin, self.origin.offset(width - 1, height - 1))
    }

    #[inline]
    fn index(&self, at: Cell) -> Option<usize> {
        let x = at.x.wrapping_sub(self.origin.x) as u32;
        let y = at.y.wrapping_sub(self.origin.y) as u32;
        (x < self.size[0] && y < self.size[1]).then(|| (y * self.size[0] + x) as usize)
    }

    /// Each side that moves goes a quarter further, so that all the copying is a few times the last.
    #[cold]
    fn grow(&mut self, at: Cell) -> usize {
        let old = if self.values.is_empty() {
            Bounds::from(at).grown(FIRST_REACH)
        } else {
            self.bounds()
        };
        let stretch = |min: i32, max: i32, at: i32| {
            let spare = (max - min) / 4;
            [if at < min { at - spare } else { min }, if at > max { at + spare } else { max }]
        };
        let [left, right] = stretch(old.min.x, old.max.x, at.x);
        let [top, bottom] = stretch(old.min.y, old.max.y, at.y);
        let new = Bounds::new([left, top], [right, bottom]);
        let size = [right - left + 1, bottom - top + 1].map(|side| side as u32);
        let mut values = Vec::with_capacity((size[0] * size[1]) as usize);
        values
            .extend(new.cells().map(|it| self.get_mut(it).map(std::mem::take).unwrap_or_default()));
        *self = Self { origin: new.min, size, values };
        ((at.y - top) as u32 * size[0] + (at.x - left) as u32) as usize
    }
}

impl<T> Window<T> {
    /// Whether it has a value for each place, and could have grown from places within `area`.
    pub fn is_sound(&self, area: Bounds) -> bool {
        let reach = area.grown(area.max.x.max(area.max.y) + 4 * FIRST_REACH);
        let [width, height] = self.size.map(u64::from);
        let fits =
            |origin: i32, side: u64, most: i32| i64::from(origin) + side as i64 <= most.into();
        width * height == self.values.len() as u64
            && reach.contains(self.origin)
            && fits(self.origin.x, width, reach.max.x)
            && fits(self.origin.y, height, reach.max.y)
    }
}
