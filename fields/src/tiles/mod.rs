//! Storage whose size follows what is in use, and not the map.
//!
//! The map is cut into tiles of 16 by 16 cells. A tile is named by a [`Cell`] that counts tiles.

mod store;
mod window;

use breachwork_nav::{Bounds, Cell, TileSteps};

pub use store::Tiles;
pub use window::Window;

/// The side of a tile, in cells.
pub const SIDE: usize = TileSteps::SIDE;

const SHIFT: u32 = SIDE.ilog2();

/// A value for each cell of a tile, by row and column.
pub type Page<T> = [[T; SIDE]; SIDE];

/// A bit for each cell of a tile, by row.
pub(crate) type Bits = [u16; SIDE];

/// The tile that holds a cell.
#[inline]
pub fn tile_of(cell: Cell) -> Cell {
    Cell::new(cell.x >> SHIFT, cell.y >> SHIFT)
}

/// The tiles that hold a rectangle of cells.
#[inline]
pub fn tiles_over(area: Bounds) -> Bounds {
    Bounds::new(tile_of(area.min), tile_of(area.max))
}

/// The cells of a tile, some of which may be off the map.
#[inline]
pub fn cells_of(tile: Cell) -> Bounds {
    let corner = Cell::new(tile.x << SHIFT, tile.y << SHIFT);
    Bounds::new(corner, corner.offset(SIDE as i32 - 1, SIDE as i32 - 1))
}

/// Where a cell is in its tile's flattened [`Page`].
#[inline]
pub fn place(cell: Cell) -> usize {
    cell.y as usize % SIDE * SIDE + cell.x as usize % SIDE
}

/// The cells of a tile whose bits are set.
#[inline]
pub(crate) fn cells_in(tile: Cell, bits: &Bits) -> impl Iterator<Item = Cell> {
    let (corner, mut y, mut row) = (cells_of(tile).min, 0, bits[0]);
    std::iter::from_fn(move || {
        while row == 0 {
            y += 1;
            row = *bits.get(y)?;
        }
        let x = row.trailing_zeros();
        row &= row - 1;
        Some(corner.offset(x as i32, y as i32))
    })
}

/// Sets the bit of a cell.
#[inline]
pub(crate) fn set_bit(bits: &mut Bits, cell: Cell) {
    bits[cell.y as usize % SIDE] |= 1 << (cell.x as usize % SIDE);
}
