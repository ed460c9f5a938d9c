//! Who is near a point now, for the host's questions and for noises.
//!
//! The index is built by the first question after a step, so a game that asks none pays nothing. It
//! only narrows a search: every answer is from the bodies themselves.

use std::sync::{Mutex, OnceLock};

use breachwork_tactics::SpatialIndex;

use super::beds::Beds;
use super::breeds::Breeds;
use crate::contract::area::Filter;
use crate::contract::ids::UnitId;
use crate::units::columns::Units;
use crate::units::signals::Signals;

/// When more than this many have moved since it was built, another index is cheaper than trying each.
const MOST_MOVED: usize = 64;

#[derive(Debug, Default)]
struct Index {
    points: SpatialIndex,
    units: Vec<UnitId>,
    widest: f32,
}

#[derive(Debug, Default)]
pub(crate) struct Finder {
    index: OnceLock<Box<Index>>,
    /// The last one, for its memory.
    spare: Mutex<Option<Box<Index>>>,
    moved: Vec<UnitId>,
}

impl Clone for Finder {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Finder {
    /// Any unit may have moved or changed.
    #[inline]
    pub(crate) fn reset(&mut self) {
        if let Some(old) = self.index.take() {
            self.spare = Mutex::new(Some(old));
            self.moved.clear();
        }
    }

    /// This one has appeared, moved or changed.
    #[inline]
    pub(crate) fn note(&mut self, unit: UnitId) {
        if self.moved.len() == MOST_MOVED {
            self.reset();
        } else if self.index.get().is_some() {
            self.moved.push(unit);
        }
    }

    /// Visits the row of every living body that passes the filter and has its rim within `cells` of the
    /// point, and of some beyond that. It may visit one twice, and the order is not the same on every machine.
    pub(crate) fn near(
        &self,
        (units, breeds, beds): (&Units, &Breeds, &Beds),
        point: [f32; 2],
        cells: f32,
        filter: Filter,
        mut visit: impl FnMut(usize),
    ) {
        let index = self.index.get_or_init(|| self.build(units, breeds));
        let (cells, factions) = (cells + index.widest, filter.factions.to_bits());
        let mut offer = |unit: UnitId| {
            let Ok(row) = units.row(unit) else { return };
            if units.records[row].is_alive()
                && !units.minds[row].is_on_link
                && filter.factions.contains(breeds[units.minds[row].profile].faction())
                && filter.layers.admit(units.bodies[row].flying)
                && filter.except != Some(unit)
            {
                visit(row);
            }
        };
        index
            .points
            .for_each_within(point, cells, factions, |found| offer(index.units[found.index]));
        self.moved.iter().copied().for_each(&mut offer);
        if units.has_dormant() {
            let near = beds.blocks_near(point, cells).cells().filter_map(|block| beds.0.get(block));
            near.filter(|bed| bed.factions & factions != 0)
                .flat_map(|bed| &bed.units)
                .copied()
                .for_each(offer);
        }
    }

    fn build(&self, units: &Units, breeds: &Breeds) -> Box<Index> {
        let mut index = self.spare.lock().ok().and_then(|mut it| it.take()).unwrap_or_default();
        let Index { points, units: listed, widest } = &mut *index;
        // A dormant unit that the host has touched may no longer be in its bed.
        let touched = |row: usize| Signals::find(&units.signals, row, Signals::all());
        let rows = (0..units.awake())
            .chain(std::iter::successors(touched(units.awake()), |&row| touched(row + 1)));
        listed.clear();
        // Every faction is a valid one.
        let _ = points.rebuild(rows.map(|row| {
            listed.push(units.records[row].id);
            (units.bodies[row].position, breeds[units.minds[row].profile].faction().index() as u8)
        }));
        *widest = breeds.widest_radius();
        index
    }
}
