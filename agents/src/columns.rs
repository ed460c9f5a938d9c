//! The units, as columns of plain data. A unit's row changes; its id does not.

use breachwork_nav::Cell;
use breachwork_planner::{ClassId, Goal, StructureId, Walker};
use breachwork_tactics::Body;

use crate::signals::Signals;
use crate::stuck::Watch;
use crate::{Feedback, HordeError, Order, ProfileId};

/// Names a unit. It never comes to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct UnitId {
    index: u32,
    generation: u32,
}

impl UnitId {
    /// A small number that no other unit has now, for the host's side tables.
    #[inline]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// A number that no other unit of this horde ever has.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.index as u64
    }
}

/// What the brain knows, and the two values that it shares with the executor.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Mind {
    pub(crate) order: Order,
    pub(crate) feedback: Option<Feedback>,
    pub(crate) class: ClassId,
    pub(crate) profile: ProfileId,
    /// Picks its front when a wave is spread.
    pub(crate) lane: u16,
    /// Whether the host gives its orders.
    pub(crate) commanded: bool,
    /// Whether it strikes only because it is held up.
    pub(crate) idling: bool,
    /// Whether it has an entry among the errands, and so is run apart from the rest.
    pub(crate) on_errand: bool,
}

impl Mind {
    #[inline]
    pub(crate) fn walker(&self, point: [f32; 2]) -> Walker {
        Walker::new(self.class, point).with_lane(u32::from(self.lane))
    }

    /// The structure that it has begun to break because its plan said so.
    #[inline]
    pub(crate) fn commitment(&self, gait: &Gait) -> Option<StructureId> {
        match self.order {
            Order::BreakBlocker(id) if gait.has_struck && !self.idling => Some(id),
            _ => None,
        }
    }
}

/// A cell of the map in half the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Spot([i16; 2]);

impl Spot {
    pub(crate) const NOWHERE: Self = Self([i16::MIN; 2]);

    #[inline]
    pub(crate) fn of(cell: Cell) -> Self {
        Self([cell.x as i16, cell.y as i16])
    }

    #[inline]
    pub(crate) fn cell(self) -> Cell {
        Cell::new(self.0[0].into(), self.0[1].into())
    }
}

/// What the executor remembers between ticks.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Gait {
    /// The way that it faces, which is the way that it walks or strikes.
    pub(crate) heading: [f32; 2],
    /// While it walks, the square for which the heading holds. While it strikes, the cell struck.
    pub(crate) spot: Spot,
    /// The seconds that it has put into its next blow.
    pub(crate) wind_up: f32,
    pub(crate) is_by_wall: bool,
    pub(crate) has_slot: bool,
    /// Whether it has begun to strike the target of its order.
    pub(crate) has_struck: bool,
}

impl Gait {
    pub(crate) const FRESH: Self = Self {
        heading: [1.0, 0.0],
        spot: Spot::NOWHERE,
        wind_up: 0.0,
        is_by_wall: false,
        has_slot: false,
        has_struck: false,
    };
}

/// What is seldom read.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Record {
    pub(crate) id: UnitId,
    pub(crate) tag: u64,
    pub(crate) health: f32,
    pub(crate) power: f32,
    /// The structure whose crew the planner counts it in.
    pub(crate) crew_of: Option<StructureId>,
    pub(crate) has_arrived: bool,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Columns {
    pub(crate) bodies: Vec<Body>,
    pub(crate) minds: Vec<Mind>,
    pub(crate) gaits: Vec<Gait>,
    pub(crate) watches: Vec<Watch>,
    pub(crate) signals: Vec<Signals>,
    pub(crate) records: Vec<Record>,
    /// By id index: the generation, and the row.
    directory: Vec<(u32, u32)>,
    free: Vec<u32>,
    /// Scratch for [`Columns::reorder`].
    #[cfg_attr(feature = "serde", serde(skip))]
    movers: Vec<u32>,
}

const NO_ROW: u32 = u32::MAX;

impl Columns {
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
            on_errand: false,
        });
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
        self.directory.reserve_exact(rows);
        self.free.reserve_exact(self.bodies.capacity() - self.free.len().min(self.bodies.len()));
    }

    pub(crate) fn remove(&mut self, row: usize) {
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
            }
        }
    }
}

#[cfg(feature = "serde")]
impl Columns {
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
