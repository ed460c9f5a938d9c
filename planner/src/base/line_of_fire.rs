//! What lies between a unit and its target.

use breachwork_fields::IMPASSABLE;
use breachwork_nav::{Bounds, Cell, Grid, ObstacleId, Occupant};

use super::geometry::{distance_squared, nearest_cell};
use crate::{Attacker, StructureId};

/// A line that passes a corner by less than one part in this many of its length passes through it.
const THROUGH_CORNER: i64 = 100_000;

/// Lines are followed in whole parts of a cell. The square of the longest, in these, fits 64 bits.
const PARTS: i64 = 1 << 18;

/// When the nearest cell of a target is hidden, about this many others are tried.
const MOST_AIMS: usize = 12;

/// A line at the longest reach, of 72 cells, crosses fewer cells than this.
const MOST_ON_A_LINE: usize = 128;

/// A line to one cell of a target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub(crate) cell: Cell,
    aim: [f32; 2],
    /// The price of breaking all that is on it.
    pub(crate) cost: u32,
}

/// Lines from one point to one target. `price` is what it costs to get an obstacle out of the way.
pub(crate) struct Marksman<'a, P> {
    pub(crate) grid: &'a Grid,
    pub(crate) attacker: &'a Attacker,
    pub(crate) from: [f32; 2],
    /// `None` for a target that is no obstacle, such as a unit.
    pub(crate) target: Option<ObstacleId>,
    pub(crate) price: P,
    /// Counts the cells that its lines cross, if that is wanted.
    pub(crate) crossed: Option<&'a Crossed>,
}

/// A count of the cells that lines have crossed.
pub(crate) type Crossed = std::cell::Cell<u32>;

impl<P: Fn(ObstacleId, Cell) -> u32> Marksman<'_, P> {
    /// The cheapest line to a cell of the target, which lies in `bounds`, no longer than `reach`.
    pub(crate) fn best_line(&self, bounds: Bounds, reach: f32) -> Option<Line> {
        let here = Cell::containing(self.from);
        let gap = |cell: Cell| distance_squared(cell.nearest_point(self.from), self.from);
        let in_reach = |cell: &Cell| gap(*cell) <= reach * reach;
        let nearest = Some(nearest_cell(bounds, here)).filter(in_reach)?;
        let mut best = Some(nearest).filter(|&it| self.is_own(it)).and_then(|it| self.line_to(it));
        if best.is_some_and(|line| line.cost == 0) {
            return best;
        }
        let window = Bounds::from(here).grown((reach + 1.0) as i32).intersection(bounds);
        let exposed = |cell: &Cell| {
            let (dx, dy) = ((here.x - cell.x).signum(), (here.y - cell.y).signum());
            let open_on = |dx, dy| (dx, dy) != (0, 0) && !self.is_own(cell.offset(dx, dy));
            *cell != nearest && self.is_own(*cell) && (open_on(dx, 0) || open_on(0, dy))
        };
        let others = window.cells().filter(exposed).filter(in_reach);
        let stride = others.clone().count().div_ceil(MOST_AIMS).max(1);
        let rank = |line: Line| (line.cost, gap(line.cell));
        for line in others.step_by(stride).filter_map(|cell| self.line_to(cell)) {
            if best.is_none_or(|best| rank(line) < rank(best)) {
                best = Some(line);
            }
        }
        best
    }

    /// Calls `blocker` with each obstacle on the line, nearest first, and the cell of it that is met.
    pub(crate) fn blockers(&self, line: Line, mut blocker: impl FnMut(ObstacleId, Cell)) {
        self.cross(line.cell, line.aim, |cell, _| {
            if let Occupant::Obstacle(id) = self.grid.occupant(cell) {
                blocker(id, cell);
            }
        });
    }

    /// Whether each obstacle on the line can be struck once those before it have fallen. A line may
    /// graze one that is otherwise hidden.
    pub(crate) fn can_open(&self, line: Line) -> bool {
        let mut possible = true;
        let (mut before, mut count) = ([0; MOST_ON_A_LINE], 0);
        self.blockers(line, |target, met| {
            let earlier = &before[..count];
            let earlier =
                earlier.split(|&it| it == target.index() as u32).next().unwrap_or(earlier);
            let price = |id: ObstacleId, cell| {
                let is_before = earlier.contains(&(id.index() as u32));
                if is_before || (self.price)(id, cell) == 0 { 0 } else { IMPASSABLE }
            };
            let Self { grid, attacker, from, crossed, .. } = *self;
            let marksman = Marksman { grid, attacker, from, target: Some(target), price, crossed };
            let bounds = grid.obstacle(target).map_or(met.into(), |obstacle| obstacle.bounds());
            possible = possible && marksman.best_line(bounds, attacker.reach).is_some();
            before[count] = target.index() as u32;
            count = (count + 1).min(MOST_ON_A_LINE - 1);
        });
        possible
    }

    fn is_own(&self, cell: Cell) -> bool {
        self.target.is_none_or(|id| self.grid.occupant(cell) == Occupant::Obstacle(id))
    }

    fn line_to(&self, cell: Cell) -> Option<Line> {
        let near = self.line(cell, cell.nearest_point(self.from));
        let best = if near.cost == 0 {
            near
        } else {
            std::cmp::min_by_key(near, self.line(cell, cell.centre()), |line| line.cost)
        };
        (best.cost != IMPASSABLE).then_some(best)
    }

    fn line(&self, cell: Cell, aim: [f32; 2]) -> Line {
        let mut cost = 0_u32;
        self.cross(cell, aim, |_, price| cost = cost.saturating_add(price));
        Line { cell, aim, cost }
    }

    fn price_at(&self, cell: Cell) -> u32 {
        match self.grid.occupant(cell) {
            Occupant::Rock => IMPASSABLE,
            Occupant::Obstacle(id)
                if Some(id) != self.target
                    && !self.grid.is_open(cell, self.attacker.mover.doors())
                    && !self.shoots_over(id) =>
            {
                (self.price)(id, cell)
            }
            Occupant::Obstacle(_) | Occupant::Open => 0,
        }
    }

    fn shoots_over(&self, id: ObstacleId) -> bool {
        !self.attacker.is_melee() && self.grid.obstacle(id).is_some_and(|it| it.is_low())
    }

    /// Walks the cells between the marksman and `end`, and reports each thing in the way once.
    /// Through a corner it takes the cheaper side, so no line passes between two that touch there.
    fn cross(&self, end: Cell, aim: [f32; 2], mut in_the_way: impl FnMut(Cell, u32)) {
        if !self.attacker.needs_line() {
            return;
        }
        let mut last = Occupant::Open;
        let mut enter = |cell| {
            let price = self.price_at(cell);
            if price > 0
                && std::mem::replace(&mut last, self.grid.occupant(cell))
                    != self.grid.occupant(cell)
            {
                in_the_way(cell, price);
            }
        };
        let mut cell = Cell::containing(self.from);
        let (dx, dy) = ((end.x - cell.x).signum(), (end.y - cell.y).signum());
        if let Some(crossed) = self.crossed {
            crossed.set(crossed.get() + cell.x.abs_diff(end.x) + cell.y.abs_diff(end.y));
        }
        // For each axis: the line's length along it, and how far it is to the edge of the first cell.
        let [[wide, to_column], [high, to_row]] =
            [(0, cell.x, dx), (1, cell.y, dy)].map(|(axis, at, step)| {
                [aim[axis], (at + step.max(0)) as f32]
                    .map(|to| ((to - self.from[axis]).abs() * PARTS as f32) as i64)
            });
        // How much later it leaves its row than its column, as a share of its length, times both.
        let (mut lead, corner) = (to_row * wide - to_column * high, wide * high / THROUGH_CORNER);
        while cell != end {
            let is_across = (cell.y == end.y) | (cell.x != end.x) & (lead > corner);
            let is_down = !is_across & ((cell.x == end.x) | (lead < -corner));
            if !(is_across | is_down) {
                let sides = (cell.offset(dx, 0), cell.offset(0, dy));
                enter(std::cmp::min_by_key(sides.0, sides.1, |&side| self.price_at(side)));
            }
            // Which of the two it does is as good as random, so nothing branches on it.
            let (across, down) = (i32::from(!is_down), i32::from(!is_across));
            cell = cell.offset(dx * across, dy * down);
            lead += (wide * i64::from(down) - high * i64::from(across)) * PARTS;
            if cell != end && self.grid.occupant(cell) != Occupant::Open {
                enter(cell);
            }
        }
    }
}

impl Attacker {
    /// A cell of the structure that it can strike from `point`, or could with `extra_cells` more reach.
    #[doc(alias = "line of fire")]
    pub fn aim(
        &self,
        grid: &Grid,
        point: [f32; 2],
        id: StructureId,
        extra_cells: f32,
    ) -> Option<Cell> {
        let bounds = grid.obstacle(id.0)?.bounds();
        grid.index(Cell::containing(point))?;
        let line =
            self.marksman(grid, point, Some(id.0)).best_line(bounds, self.reach + extra_cells);
        line.map(|line| line.cell)
    }

    /// Whether, from `point`, it can strike a body of this radius at `target`. All are in cells.
    #[doc(alias("line of sight", "LOS", "raycast"))]
    pub fn can_strike(&self, grid: &Grid, point: [f32; 2], target: [f32; 2], radius: f32) -> bool {
        let (reach, end) = (self.reach + radius, Cell::containing(target));
        distance_squared(point, target) <= reach * reach
            && grid.index(Cell::containing(point)).and(grid.index(end)).is_some()
            && (grid.is_bare(Bounds::from(Cell::containing(point)).union(end.into()))
                || self.marksman(grid, point, None).line(end, target).cost == 0)
    }

    /// Calls `blocker` with each obstacle that stops its blows between two points of the map.
    /// False if there is rock, or an obstacle whose `price` is [`IMPASSABLE`].
    pub(crate) fn blockers_between(
        &self,
        grid: &Grid,
        [from, to]: [[f32; 2]; 2],
        price: impl Fn(ObstacleId, Cell) -> u32,
        blocker: impl FnMut(ObstacleId, Cell),
    ) -> bool {
        let marksman = Marksman { grid, attacker: self, from, target: None, price, crossed: None };
        let line = marksman.line(Cell::containing(to), to);
        if line.cost != 0 && line.cost != IMPASSABLE {
            marksman.blockers(line, blocker);
        }
        line.cost != IMPASSABLE
    }

    fn marksman<'a>(
        &'a self,
        grid: &'a Grid,
        from: [f32; 2],
        target: Option<ObstacleId>,
    ) -> Marksman<'a, impl Fn(ObstacleId, Cell) -> u32> {
        Marksman { grid, attacker: self, from, target, price: |_, _| IMPASSABLE, crossed: None }
    }
}
