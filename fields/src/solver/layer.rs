//! One buffer of a field: a cost and a direction for every cell, five bytes in all.
//!
//! Cost never rises along the directions, and a cell turns to a new neighbour only if that lowers
//! its own cost or the neighbour's is lower than its own. So the directions never form a cycle,
//! even where steps are free, sums saturate or prices change in the middle of the work.

use breachwork_nav::{Bounds, Cell, Direction};

use crate::{Goal, IMPASSABLE, StepCost};

/// The cost of a cell with no way to a goal.
pub(crate) const UNREACHED: u32 = u32::MAX;

/// Where sums stop growing.
pub(crate) const SATURATED: u32 = UNREACHED - 1;

/// In place of a direction's index: the way ends here, or there is none.
pub(crate) const NOWHERE: u8 = 8;

/// The cost of a step into a reached cell, and of the way on from there.
#[inline]
pub(crate) fn through(onward: u32, step: u32) -> u32 {
    if step == IMPASSABLE { UNREACHED } else { onward + step.min(SATURATED - onward) }
}

/// A cell on the map in four bytes, which needs no division to unpack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Packed(pub(crate) u32);

impl Packed {
    #[inline]
    pub(crate) fn new(cell: Cell) -> Self {
        Self((cell.y as u32) << 16 | cell.x as u32)
    }

    /// The neighbour, which must be on the map.
    #[inline]
    pub(crate) fn step(self, side: Direction) -> Self {
        let [dx, dy] = side.offset();
        Self(self.0.wrapping_add_signed((dy << 16) + dx))
    }

    #[inline]
    pub(crate) fn cell(self) -> Cell {
        Cell::new((self.0 & 0xFFFF) as i32, (self.0 >> 16) as i32)
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Layer {
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// How far apart the rows lie.
    pub(crate) stride: u32,
    pub(crate) costs: Vec<u32>,
    pub(crate) ways: Vec<u8>,
    /// Sorted, and one to a cell.
    pub(crate) goals: Vec<Goal>,
}

impl Layer {
    pub(crate) fn new(width: u32, height: u32) -> Self {
        // Rows a power of two apart would fight over a few cache sets, so skew them by a line.
        let stride = if width.is_multiple_of(512) { width + 16 } else { width };
        // With a margin at each end, every cell has eight neighbours in memory.
        let cells = (stride * (height + 2) + 2) as usize;
        let (costs, ways) = (vec![UNREACHED; cells], vec![NOWHERE; cells]);
        Self { width, height, stride, costs, ways, goals: Vec::new() }
    }

    pub(crate) fn set_goals(&mut self, goals: impl IntoIterator<Item = impl Into<Goal>>) {
        let map = self.bounds();
        let usable = |goal: &Goal| map.contains(goal.cell) && goal.cost != IMPASSABLE;
        self.goals.clear();
        self.goals.extend(goals.into_iter().map(Into::into).filter(usable));
        self.goals.sort_unstable();
        self.goals.dedup_by_key(|goal| goal.cell);
    }

    /// What it costs to end a way at the cell: `UNREACHED` unless it is a goal.
    pub(crate) fn goal_cost(&self, cell: Cell) -> u32 {
        let found = self.goals.binary_search_by_key(&cell, |goal| goal.cell);
        found.map_or(UNREACHED, |place| self.goals[place].cost)
    }

    pub(crate) fn area(&self) -> u32 {
        self.width * self.height
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::new([0, 0], [self.width as i32 - 1, self.height as i32 - 1])
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32) < self.width && (cell.y as u32) < self.height
    }

    /// Whether all eight neighbours of a cell on the map are on it too.
    #[inline]
    pub(crate) fn surrounds(&self, cell: Cell) -> bool {
        let (x, y) = (cell.x as u32, cell.y as u32);
        x > 0 && y > 0 && x + 1 < self.width && y + 1 < self.height
    }

    /// The place of a cell that is on the map.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        ((cell.y as u32 + 1) * self.stride + cell.x as u32 + 1) as usize
    }

    #[inline]
    pub(crate) fn cost(&self, cell: Cell) -> u32 {
        if self.contains(cell) { self.costs[self.index(cell)] } else { UNREACHED }
    }

    #[inline]
    pub(crate) fn direction(&self, cell: Cell) -> Option<Direction> {
        let way = if self.contains(cell) { self.ways[self.index(cell)] } else { NOWHERE };
        Direction::ALL.get(usize::from(way)).copied()
    }

    /// The cost of leaving a cell on the map by one step, and following the field from there.
    #[inline]
    pub(crate) fn cost_by(&self, costs: &impl StepCost, cell: Cell, side: Direction) -> u32 {
        match self.cost(cell.step(side)) {
            UNREACHED => UNREACHED,
            onward => through(onward, costs.step(cell, side)),
        }
    }

    /// [`StepCost::steps_into`] for any cell on the map, asking nothing about cells off it.
    #[inline]
    pub(crate) fn steps_into(&self, costs: &impl StepCost, to: Cell) -> [u32; 8] {
        if self.surrounds(to) { costs.steps_into(to) } else { self.steps_into_edge(costs, to) }
    }

    #[cold]
    fn steps_into_edge(&self, costs: &impl StepCost, to: Cell) -> [u32; 8] {
        Direction::ALL.map(|side| match to.step(side) {
            from if self.contains(from) => costs.step(from, side.opposite()),
            _ => IMPASSABLE,
        })
    }
}
