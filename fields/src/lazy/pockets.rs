//! Small closed places with no goal in them.
//!
//! A search from the goals learns that a reader is shut in only by covering all the rest of the map. A
//! short flood from the reader's side tells as much.

use breachwork_nav::{Bounds, Cell, Direction};

use super::country::Country;
use crate::StepCost;
use crate::solver::layer::Layer;
use crate::solver::meter::Meter;
use crate::tiles::{Bits, SIDE, Tiles, cells_of, set_bit, tile_of};

/// A place of more cells than this is left to the search.
const MOST_CELLS: usize = 4096;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Pockets {
    cells: Tiles<Bits>,
    /// A cell of each, and how many of them have been looked at again in this pass.
    seeds: Vec<Cell>,
    checked: u32,
    #[cfg_attr(feature = "serde", serde(skip))]
    seen: Tiles<Bits>,
    #[cfg_attr(feature = "serde", serde(skip))]
    found: Vec<Cell>,
}

#[inline]
fn holds(cells: &Tiles<Bits>, cell: Cell) -> bool {
    let row = cells.get(tile_of(cell)).map_or(0, |bits| bits[cell.y as usize % SIDE]);
    row >> (cell.x as usize % SIDE) & 1 == 1
}

impl Pockets {
    pub(super) fn clear(&mut self) {
        self.cells.wipe(&mut { u32::MAX });
        self.seeds.clear();
    }

    #[inline]
    pub(super) fn hold(&self, cell: Cell) -> bool {
        holds(&self.cells, cell)
    }

    /// Clears the bits of those cells of a tile that are shut in.
    pub(super) fn strike_off(&self, tile: Cell, bits: &mut Bits) {
        let shut = self.cells.get(tile).into_iter().flatten();
        bits.iter_mut().zip(shut).for_each(|(row, shut)| *row &= !shut);
    }

    /// Has each looked at again, as what shuts it may have gone.
    pub(super) fn doubt(&mut self) {
        self.checked = 0;
    }

    /// Looks at one that is in doubt, and forgets them all if it is open. False if none is in doubt.
    pub(super) fn check(
        &mut self,
        layer: &Layer,
        country: &mut impl Country,
        meter: &mut Meter,
    ) -> bool {
        let Some(&seed) = self.seeds.get(self.checked as usize) else { return false };
        self.checked += 1;
        if !self.flood(seed, layer, country, meter) || !self.found.iter().all(|&it| self.hold(it)) {
            self.clear();
        }
        true
    }

    /// Whether a cell that has no cost is shut in. If so, all of its pocket is noted.
    pub(super) fn try_at(
        &mut self,
        seed: Cell,
        layer: &Layer,
        country: &mut impl Country,
        meter: &mut Meter,
    ) -> bool {
        let is_shut = self.flood(seed, layer, country, meter);
        if is_shut {
            self.found.iter().for_each(|&cell| set_bit(self.cells.make(tile_of(cell)), cell));
            self.seeds.push(seed);
        }
        is_shut
    }

    /// Every diagonal step can be made as two straight ones, so only those are tried.
    fn flood(
        &mut self,
        seed: Cell,
        layer: &Layer,
        country: &mut impl Country,
        meter: &mut Meter,
    ) -> bool {
        self.seen.wipe(&mut { u32::MAX });
        self.found.clear();
        self.found.push(seed);
        set_bit(self.seen.make(tile_of(seed)), seed);
        let (mut next, mut is_open, mut area) = (0, false, Bounds::from(seed));
        while let Some(&cell) = self.found.get(next).filter(|_| !is_open) {
            (next, area) = (next + 1, area.union(cell.into()));
            is_open = next > MOST_CELLS || layer.cost(cell).is_some();
            country.costs().hops_from(cell, &mut |_, _| is_open = true);
            for beside in Direction::STRAIGHT.map(|side| cell.step(side)) {
                if layer.contains(beside) && !holds(&self.seen, beside) && country.may_enter(beside)
                {
                    set_bit(self.seen.make(tile_of(beside)), beside);
                    self.found.push(beside);
                }
            }
        }
        meter.pay_toward(next as u32);
        // Any goal in a tile that has been surveyed has a cost.
        let mut parts = self.seen.made().iter().map(|&tile| cells_of(tile).intersection(area));
        !is_open
            && parts.all(|cells| {
                layer.is_surveyed(cells.min) || country.goals_within(cells, meter.budget).is_none()
            })
    }

    pub(super) fn is_sound(&self, map: Bounds) -> bool {
        self.cells.is_sound(map)
    }
}
