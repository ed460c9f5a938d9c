//! One buffer of a field: a cost and a direction for every cell that it has come to, in tiles.
//!
//! Cost never rises along the directions, and a cell turns to a new neighbour only if that lowers
//! its own cost or the neighbour's is lower than its own. So the directions never form a cycle,
//! even where steps are free, sums saturate or prices change in the middle of the work.

use breachwork_nav::{Bounds, Cell, Direction, Grid};

use super::tile::{HOP, NOWHERE, Tile, UNREACHED, through};
use crate::tiles::{SIDE, Tiles, cells_of, place, tile_of, tiles_over};
use crate::{Goal, IMPASSABLE, StepCost};

/// The costs and directions that a field's readers see.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Layer {
    size: [u32; 2],
    pub(crate) tiles: Tiles<Tile>,
    /// Those of one tile lie together, sorted, and one to a cell.
    pub(crate) goals: Vec<Goal>,
    /// The tiles in which a cell has been parked since this was last emptied.
    pub(crate) news: Vec<Cell>,
}

impl Layer {
    pub(crate) fn new(grid: &Grid) -> Self {
        Self { size: [grid.width(), grid.height()], ..Self::default() }
    }

    pub(crate) fn blank(&self) -> Self {
        Self { size: self.size, ..Self::default() }
    }

    /// The cost of the cheapest way that is known, if there is one.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<u32> {
        Some(self.raw_cost(cell)).filter(|&cost| cost != UNREACHED)
    }

    /// The first step of that way. `None` where it hops, ends at a goal, or there is none.
    #[inline]
    pub fn direction(&self, cell: Cell) -> Option<Direction> {
        Direction::ALL.get(usize::from(self.way(cell))).copied()
    }

    /// Whether that way begins with a [hop](StepCost::hops_from).
    #[inline]
    pub fn hops(&self, cell: Cell) -> bool {
        self.way(cell) == HOP
    }

    /// Where that hop ends, which is a cheaper cell. `None` if it does not hop, or no longer can.
    pub fn hop(&self, costs: &impl StepCost, cell: Cell) -> Option<Cell> {
        let is_cheaper = |to| self.raw_cost(to) < self.raw_cost(cell);
        self.hops(cell).then(|| self.best_hop(costs, cell, is_cheaper)).flatten().map(|it| it.1)
    }

    /// The least cost of going on from a cell by a hop to one that is `allowed`, and that one.
    pub(crate) fn best_hop(
        &self,
        costs: &impl StepCost,
        cell: Cell,
        allowed: impl Fn(Cell) -> bool,
    ) -> Option<(u32, Cell)> {
        let mut best = None;
        costs.hops_from(cell, &mut |to, step| {
            let offer = self.cost(to).filter(|_| allowed(to)).map(|onward| through(onward, step));
            best = best.into_iter().chain(offer.map(|offer| (offer, to))).min();
        });
        best.filter(|&(offer, _)| offer != UNREACHED)
    }

    #[inline]
    fn way(&self, cell: Cell) -> u8 {
        self.tiles.get(tile_of(cell)).map_or(NOWHERE, |tile| tile.way(place(cell)))
    }

    /// How many cells it has memory for.
    pub fn cells(&self) -> usize {
        self.tiles.made().len() * SIDE * SIDE
    }

    /// Whether the search has come to a tile that holds any of these cells.
    pub fn touches(&self, area: Bounds) -> bool {
        self.tiles.among(area).any(|tile| self.tiles.get(tile).is_some())
    }

    /// Stops taking these cells for plain, which is always safe, so an edit needs no new survey.
    /// True if the search has come to any of their tiles.
    pub(crate) fn make_odd(&mut self, area: Bounds) -> bool {
        let mut is_touched = false;
        for at in self.tiles.among(area) {
            if let Some(tile) = self.tiles.get_mut(at) {
                tile.make_odd(area.intersection(cells_of(at)));
                is_touched = true;
            }
        }
        is_touched
    }

    #[inline]
    pub(crate) fn raw_cost(&self, cell: Cell) -> u32 {
        self.tiles.get(tile_of(cell)).map_or(UNREACHED, |tile| tile.cost(place(cell)))
    }

    pub(crate) fn set_goals(&mut self, goals: impl IntoIterator<Item = impl Into<Goal>>) {
        let map = self.bounds();
        let usable = |goal: &Goal| map.contains(goal.cell) && goal.cost != IMPASSABLE;
        self.goals.clear();
        self.goals.extend(goals.into_iter().map(Into::into).filter(usable));
        self.goals.sort_unstable_by_key(|&goal| (tile_of(goal.cell), goal));
        self.goals.dedup_by_key(|goal| goal.cell);
    }

    /// What it costs to end a way at the cell: `UNREACHED` unless it is a goal.
    pub(crate) fn goal_cost(&self, cell: Cell) -> u32 {
        let [start, end] = self.tiles.get(tile_of(cell)).map_or([0; 2], |tile| tile.goals);
        let goals = &self.goals[start as usize..end as usize];
        goals.binary_search_by_key(&cell, |goal| goal.cell).map_or(UNREACHED, |at| goals[at].cost)
    }

    /// Learns which cells of a tile are plain. Until then, no cell of it is expanded.
    pub(crate) fn survey(&mut self, costs: &impl StepCost, tile: Cell) {
        survey(self.tiles.make(tile), costs, tile);
    }

    pub(crate) fn is_surveyed(&self, cell: Cell) -> bool {
        self.tiles.get(tile_of(cell)).is_some_and(|tile| tile.is_surveyed)
    }

    /// Leaves a cell that has a cost to be expanded when its tile is next visited.
    #[inline]
    pub(crate) fn park(&mut self, cell: Cell) {
        let tile = self.tiles.make(tile_of(cell));
        tile.park(cell);
        if !std::mem::replace(&mut tile.is_news, true) {
            self.news.push(tile_of(cell));
        }
    }

    pub(crate) fn area(&self) -> u32 {
        self.size[0] * self.size[1]
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::new([0, 0], [self.size[0] as i32 - 1, self.size[1] as i32 - 1])
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32) < self.size[0] && (cell.y as u32) < self.size[1]
    }

    /// The cost of leaving a cell on the map by one step, and following the field from there.
    #[inline]
    pub(crate) fn cost_by(&self, costs: &impl StepCost, cell: Cell, side: Direction) -> u32 {
        match self.raw_cost(cell.step(side)) {
            UNREACHED => UNREACHED,
            onward => through(onward, costs.step(cell, side)),
        }
    }

    /// [`StepCost::steps_into`] for any cell on the map, asking nothing about cells off it.
    #[inline]
    pub(crate) fn steps_into(&self, costs: &impl StepCost, to: Cell) -> [u32; 8] {
        let (x, y) = (to.x as u32, to.y as u32);
        let is_surrounded = x > 0 && y > 0 && x + 1 < self.size[0] && y + 1 < self.size[1];
        if is_surrounded { costs.steps_into(to) } else { self.steps_into_edge(costs, to) }
    }

    #[cold]
    fn steps_into_edge(&self, costs: &impl StepCost, to: Cell) -> [u32; 8] {
        Direction::ALL.map(|side| match to.step(side) {
            from if self.contains(from) => costs.step(from, side.opposite()),
            _ => IMPASSABLE,
        })
    }

    /// No way is longer than this. Only a forged save has one that goes round in a circle.
    #[inline]
    pub fn longest_way(&self) -> usize {
        self.cells()
    }

    /// Any costs and ways will do, so long as none is off the map.
    pub(crate) fn is_sound(&self, map: Bounds) -> bool {
        let is_sound = |at: Cell, tile: &Tile| {
            let is_blank =
                |cell| (tile.cost(place(cell)), tile.way(place(cell))) == (UNREACHED, NOWHERE);
            self.has_tile(at)
                && self.goals.get(tile.goals[0] as usize..tile.goals[1] as usize).is_some()
                && cells_of(at).cells().filter(|&cell| !map.contains(cell)).all(is_blank)
        };
        self.size == [map.max.x, map.max.y].map(|last| last as u32 + 1)
            && self.tiles.is_sound(map)
            && self
                .tiles
                .made()
                .iter()
                .all(|&at| self.tiles.get(at).is_some_and(|it| is_sound(at, it)))
            && self.news.iter().all(|&at| self.has_tile(at))
    }

    /// Whether this tile is on the map.
    pub(crate) fn has_tile(&self, tile: Cell) -> bool {
        tiles_over(self.bounds()).contains(tile)
    }
}

/// Learns which cells of the tile at `at` are plain.
#[inline(never)]
pub(super) fn survey(tile: &mut Tile, costs: &impl StepCost, at: Cell) {
    let cells = cells_of(at);
    tile.survey(&costs.plain_cells(cells.min));
    // A ray would pass a link by.
    for end in costs.links().into_iter().flat_map(|links| links.ends_in(cells)) {
        tile.make_odd(end.into());
    }
}
