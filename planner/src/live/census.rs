//! Where the units of a class are.

use breachwork_fields::parts::{Want, Wants, Window};
use breachwork_nav::{Bounds, Cell};

use crate::pricing::terms::SCOUTS;

/// A block of three by three districts holds all that is within about 9 cells of its middle.
const DISTRICT_CELLS: u32 = 6;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Census {
    pub(crate) living: u32,
    /// Those of them that cannot strike just now.
    stunned: u32,
    /// How many can strike in each district, and the districts that have any.
    districts: Window<u8>,
    peopled: Vec<Cell>,
    /// A sample of the units, spaced evenly through the last count. Their plans stand for all.
    pub(crate) scouts: Vec<[f32; 2]>,
    stride: u32,
    next_scout: u32,
    /// The squares that they stand on, if fields follow the units.
    pub(crate) wants: Wants,
    /// Those of the wants that need an exact field, and those in open country, nearest first.
    pub(crate) near: Vec<Want>,
    pub(crate) far: Vec<Want>,
    /// Whether most of those in open country have company.
    pub(crate) is_far_crowd: bool,
    /// Whether the fields have yet to hear of this count.
    pub(crate) is_news: bool,
}

impl Census {
    pub(crate) fn restart(&mut self) {
        self.stride = self.living.div_ceil(SCOUTS as u32).max(1);
        self.next_scout = self.stride / 2;
        (self.living, self.stunned, self.is_news) = (0, 0, true);
        self.peopled.drain(..).for_each(|district| *self.districts.make(district) = 0);
        self.scouts.clear();
        self.wants.clear();
    }

    /// Counts a unit, whose point must be on the map.
    #[inline]
    pub(crate) fn count(&mut self, point: [f32; 2], cell: Cell, can_strike: bool) {
        if self.living == self.next_scout && self.scouts.len() < SCOUTS {
            self.scouts.push(point);
            self.next_scout += self.stride;
        }
        self.living += 1;
        if !can_strike {
            self.stunned += 1;
            return;
        }
        let units = self.districts.make(district(cell));
        if *units == 0 {
            self.peopled.push(district(cell));
        }
        *units = units.saturating_add(1);
    }

    /// How many a unit can count on at a wall, itself included.
    pub(crate) fn able(&self) -> u32 {
        (self.living - self.stunned).max(1)
    }

    /// Whether so many that can strike were counted near this cell of the map.
    #[inline]
    pub(crate) fn has_near(&self, cell: Cell, units: u32) -> bool {
        let count = |at: Cell| u32::from(self.districts.get(at).copied().unwrap_or(0));
        let middle = district(cell);
        count(middle) >= units
            || Bounds::from(middle).grown(1).cells().map(count).sum::<u32>() >= units
    }

    pub(super) fn is_sound(&self, map: Bounds) -> bool {
        let districts = Bounds::new(district(map.min), district(map.max));
        let readers: u64 = self.wants.all().iter().map(|want| u64::from(want.readers)).sum();
        u64::from(self.living) >= readers.max(self.stunned.into())
            && self.scouts.len() <= SCOUTS
            && self.districts.is_sound(districts)
            && self.peopled.iter().all(|&it| districts.contains(it))
            && self.wants.is_sound(map)
            && self.near.iter().chain(&self.far).all(|want| want.is_sound(map))
    }
}

#[inline]
fn district(cell: Cell) -> Cell {
    let [x, y] = [cell.x, cell.y].map(|at| (at as u32 / DISTRICT_CELLS) as i32);
    Cell::new(x, y)
}
