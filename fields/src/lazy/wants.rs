//! Where a field's readers are.

use breachwork_nav::{Bounds, Cell};

use crate::tiles::{Bits, SIDE, Window, cells_in, cells_of, set_bit, tile_of, tiles_over};

/// What a field must cover.
#[derive(Clone, Copy, Debug)]
pub enum Demand<'a> {
    /// Every cell that has a way.
    Everywhere,
    /// These, in this order.
    At(&'a [Want]),
}

/// The cells of one tile that are read.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Want {
    /// Which tile.
    pub tile: Cell,
    /// A bit for each cell, by row.
    pub cells: [u16; SIDE],
    /// How many read them.
    pub readers: u32,
    /// The cell of a goal that is nearest in a straight line, if that is known.
    pub goal: Option<Cell>,
    /// Whether a way will do that is longer than the best by 2.5% of that line.
    pub is_rough: bool,
    /// How much further than usual its ways are proved, in cells.
    pub spare_cells: u32,
}

impl Want {
    #[inline]
    fn empty(tile: Cell) -> Self {
        Self {
            tile,
            cells: Bits::default(),
            readers: 0,
            goal: None,
            is_rough: false,
            spare_cells: 0,
        }
    }

    /// Every cell within so many steps of a goal, at the least that a step can cost.
    pub fn around(goal: Cell, steps: u32) -> Self {
        // What must be proved is the way out there and back.
        let mut want = Self { spare_cells: 2 * steps, ..Self::empty(tile_of(goal)) };
        set_bit(&mut want.cells, goal);
        want
    }

    /// The cells, in reading order. There is at least one.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        cells_in(self.tile, &self.cells)
    }

    /// The first of them.
    pub fn sample(&self) -> Cell {
        self.cells().next().unwrap_or(cells_of(self.tile).min)
    }

    /// The smallest rectangle round them.
    pub fn bounds(&self) -> Bounds {
        let columns = self.cells.iter().fold(0, |all, row| all | row);
        let top = self.cells.iter().position(|&row| row != 0).unwrap_or(0) as i32;
        let bottom = self.cells.iter().rposition(|&row| row != 0).unwrap_or(0) as i32;
        let (left, right) = (columns.trailing_zeros(), columns.checked_ilog2().unwrap_or(0));
        let corner = cells_of(self.tile).min;
        Bounds::new(corner.offset(left as i32, top), corner.offset(right as i32, bottom))
    }

    /// Whether it is for any cell, of a tile on the map or beside it.
    pub fn is_sound(&self, map: Bounds) -> bool {
        self.cells != Bits::default() && tiles_over(map).grown(1).contains(self.tile)
    }
}

/// Readers' cells, gathered by tile.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Wants {
    list: Vec<Want>,
    /// By tile: where its want is in the list, if the want there is for that tile.
    places: Window<u32>,
}

impl Wants {
    /// Forgets them all.
    pub fn clear(&mut self) {
        self.list.clear();
    }

    /// Adds a reader, at a cell on the map.
    #[inline]
    pub fn add(&mut self, cell: Cell) {
        let (tile, list) = (tile_of(cell), &mut self.list);
        let place = self.places.make(tile);
        if list.get(*place as usize).is_none_or(|want| want.tile != tile) {
            *place = list.len() as u32;
            list.push(Want::empty(tile));
        }
        let want = &mut list[*place as usize];
        set_bit(&mut want.cells, cell);
        want.readers += 1;
    }

    /// Whether any reader is in this cell's tile.
    pub fn has_tile_of(&self, cell: Cell) -> bool {
        let want = self.places.get(tile_of(cell)).and_then(|&place| self.list.get(place as usize));
        want.is_some_and(|want| want.tile == tile_of(cell))
    }

    /// One for each tile, in the order of their first readers.
    pub fn all(&self) -> &[Want] {
        &self.list
    }

    /// Whether all of them are sound, and so is the index of them.
    pub fn is_sound(&self, map: Bounds) -> bool {
        self.list.iter().all(|want| want.is_sound(map)) && self.places.is_sound(tiles_over(map))
    }
}
