//! What breaking each structure, and crossing each square, costs one class.

use breachwork_fields::IMPASSABLE;
use breachwork_fields::parts::{Page, SIDE, Tiles, place, tile_of};
use breachwork_nav::{Bounds, Cell, STRAIGHT_COST};

use super::ledger::Ledger;
use super::pricer::Stay;
use super::terms::Terms;
use super::tolls::TOLL_UNIT;

/// The most that standing under fire adds to a step, so that a few such never add up to a raid.
const MOST_FOR_STANDING: u64 = 1 << 26;

/// The prices that one field was built with, as far as it has come. With none at all, nothing can be
/// broken.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Prices {
    pub(crate) terms: Terms,
    pub(super) ledger: Ledger,
    /// The tiles whose tolls have been worked out, each with the last change then to a tower near it.
    pub(super) tolled: Tiles<u32>,
    /// By square, for those of them that have any.
    pub(super) tolls: Tiles<Page<u16>>,
    /// The part of the tolls that is for towers' fire, which those who stand still pay too.
    pub(super) fire: Tiles<Page<u16>>,
    /// Whether any of the tolls may be for a queue.
    pub(super) has_queues: bool,
}

impl Prices {
    #[inline]
    pub(crate) fn of(&self, index: usize) -> [u32; 4] {
        self.ledger.faces(index)
    }

    /// The price from the roomiest side.
    pub(crate) fn least(&self, index: usize) -> u32 {
        self.of(index).into_iter().fold(IMPASSABLE, u32::min)
    }

    #[inline]
    pub(crate) fn toll(&self, square: Cell) -> u32 {
        read(&self.tolls, square)
    }

    pub(crate) fn has_queues(&self) -> bool {
        self.has_queues
    }

    #[inline]
    pub(crate) fn fears_fire(&self) -> bool {
        self.terms.fears_fire
    }

    /// How heavily towers fire on this square, as a toll.
    #[inline]
    pub(crate) fn fire(&self, square: Cell) -> u32 {
        read(&self.fire, square)
    }

    #[inline]
    pub(crate) fn stay(&self, index: usize) -> Stay {
        self.ledger.get(index).map_or_else(Stay::default, |price| price.stay)
    }

    /// The toll for standing on a square for a [`Stay::time`].
    #[inline]
    pub(crate) fn standing_toll(&self, square: Cell, time: u32) -> u32 {
        let toll = u64::from(self.fire(square)) * u64::from(time) / u64::from(STRAIGHT_COST);
        toll.min(MOST_FOR_STANDING) as u32
    }

    /// By row, a bit for each square of a tile that has no toll, and no neighbour with one.
    pub(super) fn untolled(&self, tile: Cell) -> [u16; SIDE] {
        if self.tolls.made().is_empty() {
            return [u16::MAX; SIDE];
        }
        // The bits and the rows of three by three tiles.
        let mut tolled = [0_u64; 3 * SIDE];
        for at in Bounds::new([0, 0], [2, 2]).cells() {
            let Some(page) = self.tolls.get(tile.offset(at.x - 1, at.y - 1)) else { continue };
            let rows = [SIDE - 1..SIDE, 0..SIDE, 0..1][at.y as usize].clone();
            for y in rows {
                let bits = (0..SIDE).fold(0, |bits, x| bits | u16::from(page[y][x] != 0) << x);
                tolled[at.y as usize * SIDE + y] |= u64::from(bits) << (at.x as usize * SIDE);
            }
        }
        std::array::from_fn(|y| {
            let rows = tolled[SIDE + y - 1] | tolled[SIDE + y] | tolled[SIDE + y + 1];
            !((rows | rows << 1 | rows >> 1) >> SIDE) as u16
        })
    }

    /// Forgets all but the terms. False if the budget ran out first.
    pub(super) fn wipe(&mut self, budget: &mut u32) -> bool {
        self.ledger.clear();
        self.has_queues = false;
        self.tolled.wipe(budget) && self.tolls.wipe(budget) && self.fire.wipe(budget)
    }

    pub(super) fn is_sound(&self, map: Bounds) -> bool {
        self.ledger.is_sound()
            && self.tolled.is_sound(map)
            && self.tolls.is_sound(map)
            && self.fire.is_sound(map)
    }
}

#[inline]
fn read(tolls: &Tiles<Page<u16>>, square: Cell) -> u32 {
    let page = tolls.get(tile_of(square));
    page.map_or(0, |page| u32::from(page.as_flattened()[place(square)]) * TOLL_UNIT)
}
