//! The units, as columns of plain data (a struct of arrays). A unit's row changes; its id does not.

use breachwork_planner::{ClassId, Goal};
use breachwork_tactics::Body;

use super::errand::Errand;
use super::errands::Errands;
use super::signals::Signals;
use super::state::{Gait, Mind, Record};
use super::watch::Watch;
use crate::contract::error::HordeError;
use crate::contract::ids::{ProfileId, UnitId};
use crate::contract::order::Order;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Units {
    pub(crate) bodies: Vec<Body>,
    pub(crate) minds: Vec<Mind>,
    pub(crate) gaits: Vec<Gait>,
    pub(crate) watches: Vec<Watch>,
    pub(crate) signals: Vec<Signals>,
    pub(crate) records: Vec<Record>,
    pub(crate) errands: Errands,
    /// By id index: the generation, and the row.
    directory: Vec<(u32, u32)>,
    free: Vec<u32>,
    /// Scratch for [`Units::reorder`].
    #[cfg_attr(feature = "serde", serde(skip))]
    movers: Vec<u32>,
}

const NO_ROW: u32 = u32::MAX;

impl Units {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.bodies.len()
    }

    /// The row of a unit, alive or dead since the last step.
    #[inline]
    pub(crate) fn row(&self, id: UnitId) -> Result<usize, HordeError> {
        match self.directory.get(id.index()) {
            Some(&(generation, row)) if generation == id.generation && row != NO_ROW => {
                Ok(row as usize)
            }
            _ => Err(HordeError::StaleUnit),
        }
    }

    /// One more than the highest index that an id has had.
    pub(crate) fn index_limit(&self) -> usize {
        self.directory.len()
    }

    /// The unit's errand, which is begun if it has none.
    #[inline]
    pub(crate) fn errand(&mut self, row: usize) -> &mut Errand {
        self.errands.get_or_begin(
            row,
            self.minds[row].order,
            self.bodies.len(),
            self.bodies.capacity(),
        )
    }

    pub(crate) fn push(
        &mut self,
        body: Body,
        profile: ProfileId,
        class: ClassId,
        health: f32,
    ) -> UnitId {
        let index = self.free.pop().unwrap_or(self.directory.len() as u32);
        self.directory.resize(self.directory.len().max(index as usize + 1), (0, NO_ROW));
        let entry = &mut self.directory[index as usize];
        entry.1 = self.bodies.len() as u32;
        let id = UnitId { index, generation: entry.0 };
        // Growing by 3%, not doubling, keeps a large horde near the memory that it needs.
        if self.bodies.len() == self.bodies.capacity() {
            self.reserve(self.bodies.len() / 32 + 64);
        }
        self.bodies.push(body);
        self.minds.push(Mind {
            order: Order::AttackMove(Goal::AnyCore),
            feedback: None,
            class,
            profile,
            lane: index as u16,
            commanded: false,
            idling: false,
            is_on_link: false,
        });
        self.errands.push_row();
        self.gaits.push(Gait::FRESH);
        self.watches.push(Watch::at(body.position));
        self.signals.push(Signals::RETHINK | Signals::ORDERED);
        self.records.push(Record {
            id,
            tag: 0,
            health,
            power: 1.0,
            crew_of: None,
            has_arrived: false,
        });
        id
    }

    fn reserve(&mut self, rows: usize) {
        self.bodies.reserve_exact(rows);
        self.minds.reserve_exact(rows);
        self.gaits.reserve_exact(rows);
        self.watches.reserve_exact(rows);
        self.signals.reserve_exact(rows);
        self.records.reserve_exact(rows);
        self.errands.reserve_rows(rows);
        self.directory.reserve_exact(rows);
        self.free.reserve_exact(self.bodies.capacity() - self.free.len().min(self.bodies.len()));
    }

    /// Removes a unit whose errand has been ended. The last row takes its place.
    pub(crate) fn remove(&mut self, row: usize) {
        self.errands.swap_remove_row(row);
        self.bodies.swap_remove(row);
        self.minds.swap_remove(row);
        self.gaits.swap_remove(row);
        self.watches.swap_remove(row);
        self.signals.swap_remove(row);
        let id = self.records.swap_remove(row).id;
        self.directory[id.index()] = (id.generation.wrapping_add(1), NO_ROW);
        self.free.push(id.index);
        if let Some(moved) = self.records.get(row) {
            self.directory[moved.id.index()].1 = row as u32;
        }
    }

    /// Fills the rows from `first` on with the units that are now in the rows `wanted`. Those who
    /// were there take the rows that these leave.
    pub(crate) fn reorder(&mut self, first: usize, wanted: impl ExactSizeIterator<Item = usize>) {
        self.movers.clear();
        // Runs differ in length by one, and the longer must not have to allocate.
        self.movers.reserve(wanted.len() + 1);
        self.movers.extend(wanted.map(|row| self.records[row].id.index));
        for (row, &index) in (first..).zip(&self.movers) {
            let other =
                std::mem::replace(&mut self.directory[index as usize].1, row as u32) as usize;
            if other != row {
                self.directory[self.records[row].id.index()].1 = other as u32;
                self.bodies.swap(row, other);
                self.minds.swap(row, other);
                self.gaits.swap(row, other);
                self.watches.swap(row, other);
                self.signals.swap(row, other);
                self.records.swap(row, other);
                self.errands.swap_rows(row, other);
            }
        }
    }
}

#[cfg(feature = "serde")]
impl Units {
    /// No units yet, and these ids to issue, if their indices are 0 to n − 1 in some order.
    pub(crate) fn issuing(ids: &[UnitId]) -> Option<Self> {
        let mut entries = vec![None; ids.len()];
        for id in ids {
            *entries.get_mut(id.index())? = Some((id.generation, NO_ROW));
        }
        let directory = entries.into_iter().collect::<Option<_>>()?;
        let free = ids.iter().rev().map(|id| id.index).collect();
        Some(Self { directory, free, ..Self::default() })
    }

    /// The ids that the next units will get, before any new index is used.
    pub(crate) fn spare_ids(&self) -> impl Iterator<Item = UnitId> {
        let id = |&index: &u32| UnitId { index, generation: self.directory[index as usize].0 };
        self.free.iter().rev().map(id)
    }
}
