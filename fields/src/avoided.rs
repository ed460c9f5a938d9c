//! Spots that a mover enters only when the way round is much longer.

use breachwork_nav::{Bounds, Cell, Direction};

use crate::tiles::{Page, cells_of, tile_of};
use crate::{IMPASSABLE, Links, StepCost, Walking};

/// High enough to outweigh any ordinary detour, yet a spot that cannot be passed is still crossed.
const FACTOR: u32 = 20;

/// A set of rectangles, with a bit a cell so that their number does not slow a build.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Avoided {
    map: Bounds,
    spots: Vec<Bounds>,
    /// Empty until the first spot.
    bits: Vec<u64>,
    #[cfg_attr(feature = "serde", serde(skip))]
    previous: Vec<Bounds>,
}

impl Avoided {
    pub(crate) fn new(map: Bounds) -> Self {
        Self { map, spots: Vec::new(), bits: Vec::new(), previous: Vec::new() }
    }

    /// Replaces the spots, and adds those that came or went to `changed`.
    pub(crate) fn set(&mut self, spots: impl Iterator<Item = Bounds>, changed: &mut Vec<Bounds>) {
        let key = |spot: &Bounds| (spot.min, spot.max);
        std::mem::swap(&mut self.spots, &mut self.previous);
        self.spots.clear();
        self.spots.extend(spots.map(|it| it.intersection(self.map)).filter(|it| !it.is_empty()));
        self.spots.sort_unstable_by_key(key);
        self.spots.dedup();
        if self.spots == self.previous {
            return;
        }
        let map = self.map;
        self.bits.resize(place(map, map.max) / 64 + 1, 0);
        for (these, those, avoid) in
            [(&self.previous, &self.spots, false), (&self.spots, &self.previous, true)]
        {
            changed.extend(
                these.iter().filter(|it| those.binary_search_by_key(&key(it), key).is_err()),
            );
            for place in these.iter().flat_map(|spot| spot.cells()).map(|cell| place(map, cell)) {
                let (word, bit) = (&mut self.bits[place / 64], 1 << (place % 64));
                *word = if avoid { *word | bit } else { *word & !bit };
            }
        }
    }

    #[inline]
    fn holds(&self, cell: Cell) -> bool {
        let place = place(self.map, cell);
        self.bits.get(place / 64).is_some_and(|word| word >> (place % 64) & 1 == 1)
    }

    /// The price of a step into a cell on the map.
    #[inline]
    fn surcharge(&self, to: Cell) -> impl Fn(u32) -> u32 {
        let avoided = self.holds(to);
        move |step| if avoided && step != IMPASSABLE { step * FACTOR } else { step }
    }
}

#[inline]
fn place(map: Bounds, cell: Cell) -> usize {
    (cell.y * (map.max.x + 1) + cell.x) as usize
}

/// Walking, at a higher price in the avoided spots.
pub(crate) struct Avoiding<'a>(pub(crate) Walking<'a>, pub(crate) &'a Avoided);

impl StepCost for Avoiding<'_> {
    #[inline]
    fn step(&self, from: Cell, direction: Direction) -> u32 {
        self.1.surcharge(from.step(direction))(self.0.step(from, direction))
    }

    #[inline]
    fn steps_into(&self, to: Cell) -> [u32; 8] {
        let steps = self.0.steps_into(to);
        if self.1.spots.is_empty() { steps } else { steps.map(self.1.surcharge(to)) }
    }

    fn least_step(&self) -> u32 {
        self.0.least_step()
    }

    #[inline]
    fn links(&self) -> Option<Links<'_>> {
        self.0.own_links()
    }

    fn plain_cells(&self, corner: Cell) -> Page<u8> {
        let mut around = cells_of(tile_of(corner)).grown(1).intersection(self.1.map).cells();
        let is_clear = self.1.spots.is_empty() || !around.any(|cell| self.1.holds(cell));
        if is_clear { self.0.plain_cells(corner) } else { Page::default() }
    }

    #[inline]
    fn plain_steps(&self, cell: Cell) -> u8 {
        self.0.plain_steps(cell)
    }

    #[inline]
    fn plain_costs(&self, cell: Cell) -> [u32; 2] {
        self.0.plain_costs(cell)
    }
}
