//! Obstacles, and the generational ids that name them.

use crate::{Bounds, Cell, Doors};

/// Names an obstacle. It never comes to name another, even after its own is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ObstacleId {
    index: u32,
    generation: u32,
}

impl ObstacleId {
    /// A small number that no other standing obstacle has, for the host's side tables.
    #[inline]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// It as a plain number, to store or to hand to another language.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.index as u64
    }

    /// The id that [`Self::to_bits`] gave this for. Any other number is safe, and may name nothing.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// Something of one or more cells that is placed and removed as a whole.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Obstacle {
    pub(crate) cells: Vec<Cell>,
    pub(crate) bounds: Bounds,
    pub(crate) doors: Doors,
    pub(crate) is_open: bool,
    pub(crate) is_low: bool,
}

impl Obstacle {
    /// Its cells, in reading order.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The smallest rectangle round it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The movers that it lets through even while it is shut.
    #[inline]
    pub fn doors(&self) -> Doors {
        self.doors
    }

    /// Whether it stands open to all. See [`Grid::set_open`](crate::Grid::set_open).
    #[inline]
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Whether shots and sight pass over it. See [`Grid::set_low`](crate::Grid::set_low).
    #[inline]
    pub fn is_low(&self) -> bool {
        self.is_low
    }

    #[inline]
    pub(crate) fn admits(&self, doors: Doors) -> bool {
        self.doors.admit(doors) | self.is_open
    }
}

/// Its free list is plain data, so a restored grid hands out the same ids as the original.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Obstacles {
    entries: Vec<(u32, Option<Obstacle>)>,
    free: Vec<u32>,
    /// How many stand open to all.
    pub(super) open: u32,
}

impl Obstacles {
    /// An empty table that will issue these ids, if their indices are 0 to n − 1 in some order.
    pub(crate) fn issuing(ids: &[ObstacleId]) -> Option<Self> {
        let mut generations = vec![None; ids.len()];
        for id in ids {
            *generations.get_mut(id.index())? = Some((id.generation, None));
        }
        let entries = generations.into_iter().collect::<Option<_>>()?;
        Some(Self { entries, free: ids.iter().rev().map(|id| id.index).collect(), open: 0 })
    }

    pub(crate) fn spare_ids(&self) -> impl Iterator<Item = ObstacleId> {
        self.free.iter().rev().map(|&index| self.id_at(index))
    }

    pub(crate) fn insert(&mut self, obstacle: Obstacle) -> ObstacleId {
        // Removing one, which happens inside a step, must not have to allocate.
        self.free.reserve(self.entries.len() + 1 - self.free.len());
        let index = self.free.pop().unwrap_or_else(|| {
            self.entries.push((0, None));
            self.entries.len() as u32 - 1
        });
        self.entries[index as usize].1 = Some(obstacle);
        self.id_at(index)
    }

    pub(crate) fn remove(&mut self, id: ObstacleId) -> Option<Obstacle> {
        self.open -= u32::from(self.get(id)?.is_open);
        let (generation, obstacle) = &mut self.entries[id.index()];
        *generation = generation.wrapping_add(1);
        self.free.push(id.index);
        obstacle.take()
    }

    #[inline]
    pub(crate) fn get(&self, id: ObstacleId) -> Option<&Obstacle> {
        let (generation, obstacle) = self.entries.get(id.index())?;
        obstacle.as_ref().filter(|_| *generation == id.generation)
    }

    pub(super) fn get_mut(&mut self, id: ObstacleId) -> Option<&mut Obstacle> {
        let (generation, obstacle) = self.entries.get_mut(id.index())?;
        obstacle.as_mut().filter(|_| *generation == id.generation)
    }

    #[inline]
    pub(crate) fn id_at(&self, index: u32) -> ObstacleId {
        ObstacleId { index, generation: self.entries[index as usize].0 }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (ObstacleId, &Obstacle)> {
        (0..).zip(&self.entries).filter_map(|(i, (_, slot))| Some((self.id_at(i), slot.as_ref()?)))
    }

    pub(super) fn is_sound(&self) -> bool {
        let vacant = (0..).zip(&self.entries).filter(|(_, it)| it.1.is_none()).map(|it| it.0);
        let mut free = self.free.clone();
        free.sort_unstable();
        let is_tidy = |it: &Obstacle| {
            it.cells.is_sorted_by(|a, b| (a.y, a.x) < (b.y, b.x))
                && Bounds::around(it.cells.iter().copied()) == Some(it.bounds)
        };
        vacant.eq(free.iter().map(|&it| it as usize))
            && self.iter().all(|(_, it)| is_tidy(it))
            && self.iter().filter(|(_, it)| it.is_open).count() == self.open as usize
    }
}
