//! Picks the cells that stand for a region.

use super::regions::{MOST_HUBS, SIDE};
use crate::Cell;
use crate::clearance::bit_rows::{BitRows, ones};

/// A smaller piece is a nook between rocks, and not worth a search.
const LEAST_PIECE: u32 = 8;

/// A hub may lie at the region's edge to get off ground that is twice as dear, and no further.
const CENTRE_PULL: i32 = SIDE * SIDE;

type Rows = [u16; SIDE as usize];

/// For each large piece of the region, a cell on cheap ground near its middle.
pub(super) fn hubs_of(
    fits: &BitRows,
    region: Cell,
    terrain: impl Fn(Cell) -> u16,
) -> impl Iterator<Item = Cell> {
    let corner = Cell::new(region.x * SIDE, region.y * SIDE);
    let mut rest: Rows = std::array::from_fn(|y| {
        (fits.word(corner.x >> 6, corner.y + y as i32) >> (corner.x & 63)) as u16
    });
    let pieces = std::iter::from_fn(move || take_piece(&mut rest));
    let large =
        pieces.filter(|piece| piece.iter().map(|row| row.count_ones()).sum::<u32>() >= LEAST_PIECE);
    large.take(MOST_HUBS).filter_map(move |piece| {
        let cells =
            (0..).zip(piece).flat_map(|(y, row)| ones(row.into()).map(move |x| (x as i32, y)));
        let (x, y) = cells.min_by_key(|&(x, y)| {
            let off_centre = (2 * x + 1 - SIDE).pow(2) + (2 * y + 1 - SIDE).pow(2);
            i32::from(terrain(corner.offset(x, y))) * (CENTRE_PULL + off_centre)
        })?;
        Some(corner.offset(x, y))
    })
}

/// Removes the first cell and all that are joined to it.
fn take_piece(rest: &mut Rows) -> Option<Rows> {
    let first = rest.iter().position(|&row| row != 0)?;
    let mut piece = Rows::default();
    piece[first] = 1 << rest[first].trailing_zeros();
    loop {
        let row = |y: usize| piece.get(y).copied().unwrap_or(0);
        let grown: Rows = std::array::from_fn(|y| {
            rest[y] & (row(y) | row(y) << 1 | row(y) >> 1 | row(y.wrapping_sub(1)) | row(y + 1))
        });
        if grown == piece {
            *rest = std::array::from_fn(|y| rest[y] & !piece[y]);
            return Some(piece);
        }
        piece = grown;
    }
}
