//! What breaking each structure, and crossing each cell, costs one class.

use breachwork_fields::IMPASSABLE;
use breachwork_nav::{Bounds, STRAIGHT_COST};

use super::pricer::{Pricer, Stay};
use super::sparse::Sparse;
use crate::base::geometry::{distance_squared, nearest_cell};
use crate::{PlannerWork, Standing};

/// Tolls are stored in multiples of this cost, to fit two bytes a cell.
const TOLL_UNIT: u32 = 16;

/// The most that standing under fire adds to a step, so that a few such never add up to a raid.
const MOST_FOR_STANDING: u64 = 1 << 26;

/// The prices that one field was built with. With none at all, nothing can be broken.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Prices {
    /// By structure index, then by face.
    breaks: Vec<[u32; 4]>,
    tolls: Sparse<u16>,
    /// The part of the tolls that is for towers' fire, which those who stand still pay too.
    fire: Sparse<u16>,
    /// By structure index. Empty unless there is fire to fear or repair to doubt.
    stays: Vec<Stay>,
}

impl Prices {
    #[inline]
    pub(crate) fn of(&self, index: usize) -> [u32; 4] {
        self.breaks.get(index).copied().unwrap_or([IMPASSABLE; 4])
    }

    /// The price from the roomiest side.
    pub(crate) fn least(&self, index: usize) -> u32 {
        self.of(index).into_iter().fold(IMPASSABLE, u32::min)
    }

    #[inline]
    pub(crate) fn toll(&self, cell_index: usize) -> u32 {
        u32::from(self.tolls.get(cell_index)) * TOLL_UNIT
    }

    #[inline]
    pub(crate) fn fears_fire(&self) -> bool {
        self.fire.iter().len() > 0
    }

    #[inline]
    pub(crate) fn fire(&self, cell_index: usize) -> u32 {
        u32::from(self.fire.get(cell_index)) * TOLL_UNIT
    }

    #[inline]
    pub(crate) fn stay(&self, index: usize) -> Stay {
        self.stays.get(index).copied().unwrap_or_default()
    }

    /// The toll for standing on a cell for a [`Stay::time`].
    #[inline]
    pub(crate) fn standing_toll(&self, cell_index: usize, time: u32) -> u32 {
        let toll = u64::from(self.fire(cell_index)) * u64::from(time) / u64::from(STRAIGHT_COST);
        toll.min(MOST_FOR_STANDING) as u32
    }

    pub(crate) fn same_as(&self, other: &Self) -> bool {
        self.breaks == other.breaks
            && self.stays == other.stays
            && self.tolls.same_as(&other.tolls)
            && self.fire.same_as(&other.fire)
    }

    /// Prices every structure afresh, with no tolls but those for towers' fire.
    pub(crate) fn redo(&mut self, pricer: &Pricer, work: &mut PlannerWork) {
        work.structures_priced += pricer.base.span() as u64;
        self.breaks.clear();
        self.breaks.extend((0..pricer.base.span()).map(|index| pricer.prices(index)));
        self.tolls.clear();
        self.fire.clear();
        if pricer.attacker.profile.caution > 0.0 {
            pricer.base.iter().for_each(|standing| self.add_fire(pricer, standing, work));
        }
        self.stays.clear();
        if self.fears_fire() || pricer.doubts_breaks() {
            work.structures_priced += pricer.base.span() as u64;
            self.stays.extend((0..pricer.base.span()).map(|index| pricer.stay(index)));
        }
    }

    pub(crate) fn reprice(&mut self, pricer: &Pricer, index: usize) {
        self.breaks.resize(self.breaks.len().max(index + 1), [IMPASSABLE; 4]);
        self.breaks[index] = pricer.prices(index);
        if !self.stays.is_empty() {
            self.stays.resize(self.breaks.len(), Stay::default());
            self.stays[index] = pricer.stay(index);
        }
    }

    pub(crate) fn add_toll(&mut self, pricer: &Pricer, cell_index: usize, seconds: f32) {
        raise(&mut self.tolls, pricer, cell_index, seconds);
    }

    pub(crate) fn add_toll_over(
        &mut self,
        pricer: &Pricer,
        ground: Bounds,
        seconds: f32,
        work: &mut PlannerWork,
    ) {
        for cell in ground.cells().filter_map(|cell| pricer.grid.index(cell)) {
            work.cells_tolled += 1;
            self.add_toll(pricer, cell, seconds);
        }
    }

    fn add_fire(&mut self, pricer: &Pricer, standing: &Standing, work: &mut PlannerWork) {
        let Some(tower) = standing.tower else { return };
        let Pricer { grid, attacker, .. } = *pricer;
        let range = tower.range / grid.cell_size() + attacker.radius;
        let seconds = attacker.profile.caution * tower.dps / attacker.speed;
        for cell in standing.bounds.grown(range as i32 + 1).cells() {
            work.cells_tolled += 1;
            let nearest = nearest_cell(standing.bounds, cell).nearest_point(cell.centre());
            // A body does not keep to the centres of cells, so a cell is safe only if all of it is.
            let in_range = distance_squared(nearest, cell.nearest_point(nearest)) <= range * range;
            if let Some(index) = grid.index(cell).filter(|_| in_range) {
                self.add_toll(pricer, index, seconds);
                raise(&mut self.fire, pricer, index, seconds);
            }
        }
    }
}

fn raise(tolls: &mut Sparse<u16>, pricer: &Pricer, cell_index: usize, seconds: f32) {
    let units = (seconds * pricer.attacker.cost_per_second() / TOLL_UNIT as f32) as u16;
    let cells = (pricer.grid.width() * pricer.grid.height()) as usize;
    tolls.raise(cell_index, cells, |toll| toll.saturating_add(units));
}
