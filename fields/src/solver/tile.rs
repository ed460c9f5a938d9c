//! What a layer holds for 16 by 16 cells: five bytes for each.

use breachwork_nav::{Bounds, Cell};

use crate::IMPASSABLE;
use crate::tiles::{Bits, Page, SIDE, place, set_bit};

/// The cost of a cell with no way to a goal.
pub(crate) const UNREACHED: u32 = u32::MAX;

/// Where sums stop growing.
pub(crate) const SATURATED: u32 = UNREACHED - 1;

/// In place of a direction's index: the way ends here, or there is none.
pub(crate) const NOWHERE: u8 = 8;

/// In place of a direction's index: the way goes on by a hop.
pub(crate) const HOP: u8 = 9;

/// A cell's mark is its way, and one of the three kinds below.
const WAY: u8 = 0x0F;

/// Its steps must be asked for.
pub(crate) const ODD: u8 = 0;
/// It is plain, in the sense of [`StepCost::plain_cells`](crate::StepCost::plain_cells).
pub(crate) const PLAIN: u8 = 0x10;
/// It is plain, and all eight of its steps are legal.
pub(crate) const OPEN: u8 = 0x20;

/// The cost of a step into a reached cell, and of the way on from there.
#[inline]
pub(crate) fn through(onward: u32, step: u32) -> u32 {
    if step == IMPASSABLE { UNREACHED } else { onward + step.min(SATURATED - onward) }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Tile {
    costs: Page<u32>,
    marks: Page<u8>,
    /// The cells that have been lowered, but whose neighbours have not been told.
    pub(crate) parked: Bits,
    /// None of those costs less. `UNREACHED` if there is none.
    pub(crate) least_parked: u32,
    /// Its share of the layer's goals.
    pub(crate) goals: [u32; 2],
    pub(crate) is_surveyed: bool,
    /// Whether it is in the layer's list of news.
    pub(crate) is_news: bool,
    /// Whether it is in the search's list of tiles with parked cells.
    pub(crate) is_listed: bool,
    pub(crate) proof: Option<Proof>,
}

/// No way that has yet to be found reaches `area` for less than `level`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Proof {
    pub(crate) area: Bounds,
    pub(crate) level: u32,
    /// How many edits the layer had taken in. It holds until the next.
    pub(crate) era: u32,
}

impl Default for Tile {
    fn default() -> Self {
        Self {
            costs: [[UNREACHED; SIDE]; SIDE],
            marks: [[NOWHERE | ODD; SIDE]; SIDE],
            parked: Bits::default(),
            least_parked: UNREACHED,
            goals: [0; 2],
            is_surveyed: false,
            is_news: false,
            is_listed: false,
            proof: None,
        }
    }
}

impl Tile {
    #[inline]
    pub(crate) fn cost(&self, place: usize) -> u32 {
        self.costs.as_flattened()[place % (SIDE * SIDE)]
    }

    #[inline]
    pub(crate) fn way(&self, place: usize) -> u8 {
        self.marks.as_flattened()[place % (SIDE * SIDE)] & WAY
    }

    #[inline]
    pub(crate) fn kind(&self, place: usize) -> u8 {
        self.marks.as_flattened()[place % (SIDE * SIDE)] & !WAY
    }

    #[inline]
    pub(crate) fn write(&mut self, place: usize, cost: u32, way: u8) {
        let place = place % (SIDE * SIDE);
        self.costs.as_flattened_mut()[place] = cost;
        self.marks.as_flattened_mut()[place] = self.kind(place) | way;
    }

    /// The cells must be its own.
    pub(crate) fn make_odd(&mut self, Bounds { min, max }: Bounds) {
        let span = |from: i32, to: i32| from as usize % SIDE..=to as usize % SIDE;
        for row in &mut self.marks[span(min.y, max.y)] {
            row[span(min.x, max.x)].iter_mut().for_each(|mark| *mark &= WAY);
        }
    }

    pub(crate) fn survey(&mut self, plain: &Page<u8>) {
        for (mark, &legal) in self.marks.as_flattened_mut().iter_mut().zip(plain.as_flattened()) {
            *mark = *mark & WAY
                | match legal {
                    0 => ODD,
                    u8::MAX => OPEN,
                    _ => PLAIN,
                };
        }
        self.is_surveyed = true;
    }

    #[inline]
    pub(crate) fn park(&mut self, cell: Cell) {
        set_bit(&mut self.parked, cell);
        self.least_parked = self.least_parked.min(self.cost(place(cell)));
    }
}
