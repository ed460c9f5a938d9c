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
    /// How many of the last rows are [dormant](crate::orders::dormancy). No pass of a step reads those.
    dormant: usize,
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

    /// How many are not dormant. They have the first rows.
    #[inline]
    pub(crate) fn awake(&self) -> usize {
        self.len() - self.dormant
    }

    #[inline]
    pub(crate) fn has_dormant(&self) -> bool {
        self.dormant > 0
    }

    /// Has a dormant unit get up at the next step, as the host has done something to it.
    #[inline]
    pub(crate) fn disturb(&mut self, row: usize) {
        if row >= self.awake() {
            self.signals[row] |= Signals::RETHINK;
        }
    }

    /// Moves a dormant unit to the end of the rows that are awake.
    pub(crate) fn rouse(&mut self, row: usize) {
        self.swap(row, self.awake());
        self.dormant -= 1;
    }

    /// Moves a unit that is awake to the start of the dormant rows.
    pub(crate) fn lay_down(&mut self, row: usize) {
        self.dormant += 1;
        self.swap(row, self.awake());
    }

    /// The errands of those that are awake, each with its row.
    pub(crate) fn each_errand(&self) -> impl Iterator<Item = (usize, &Errand)> {
        self.errands.up_to(self.awake())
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
        self.swap(self.len() - 1, self.awake() - 1);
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

    /// Removes a unit whose errand has been ended. The last that is as awake as it was takes its place.
    pub(crate) fn remove(&mut self, mut row: usize) {
        if self.has_dormant() {
            if row < self.awake() {
                self.lay_down(row);
                row = self.awake();
            }
            self.dormant -= 1;
        }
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
        for place in 0..self.movers.len() {
            self.swap(first + place, self.directory[self.movers[place] as usize].1 as usize);
        }
    }

    #[inline]
    fn swap(&mut self, one: usize, other: usize) {
        if one != other {
            self.directory[self.records[one].id.index()].1 = other as u32;
            self.directory[self.records[other].id.index()].1 = one as u32;
            self.bodies.swap(one, other);
            self.minds.swap(one, other);
            self.gaits.swap(one, other);
            self.watches.swap(one, other);
            self.signals.swap(one, other);
            self.records.swap(one, other);
            self.errands.swap_rows(one, other);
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

#[cfg(feature = "serde")]
impl Units {
    /// Whether the columns are of one length, and each id is either that of one row or free.
    pub(crate) fn is_sound(&self) -> bool {
        let Self { minds, gaits, watches, signals, records, .. } = self;
        let vacant = self.directory.iter().enumerate().filter(|(_, it)| it.1 == NO_ROW);
        let mut free = self.free.clone();
        free.sort_unstable();
        [minds.len(), gaits.len(), watches.len(), signals.len(), records.len()] == [self.len(); 5]
            && self.errands.is_sound(self.len())
            && self.dormant <= self.len()
            && self.len() <= crate::contract::error::MAX_UNITS
            && records.iter().enumerate().all(|(row, it)| self.row(it.id) == Ok(row))
            && self.directory.len() == self.len() + free.len()
            && vacant.map(|(index, _)| index as u32).eq(free)
    }
}
