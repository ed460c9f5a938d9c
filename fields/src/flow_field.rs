//! A field for walking, which follows a grid's edits by itself.

use breachwork_nav::{
    Bounds, Cell, Crossing, Direction, Grid, Mover, NavError, Revision, STRAIGHT_COST, StepMap,
};

use crate::avoided::{Avoided, Avoiding};
use crate::{CostField, Walking, heading};

/// The way to the nearest goal from everywhere on one grid, for one [`Mover`].
///
/// Positions are those of the mover's centre, measured in cells ([`Grid::to_cells`]). Goals are
/// cells where it stands, which for a wide mover is its top left cell ([`Mover::cell_at`]).
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("flow field", "vector field"))]
pub struct FlowField {
    field: CostField,
    map: Bounds,
    steps: StepMap,
    speed: f32,
    revision: Revision,
    /// The grid had moved on at the last update, which had no budget to follow it.
    behind: bool,
    /// Sorted. The field may still be working on earlier ones.
    goals: Vec<Cell>,
    goals_moved: bool,
    avoided: Avoided,
    /// What the field has not been told yet.
    changed: Vec<Bounds>,
    #[cfg_attr(feature = "serde", serde(skip))]
    previous_goals: Vec<Cell>,
}

impl FlowField {
    /// A field with no goals yet. This reads the whole grid, so keep fields for reuse.
    pub fn new(grid: &Grid, mover: Mover) -> Self {
        Self {
            field: CostField::new(grid),
            map: grid.bounds(),
            steps: StepMap::new(grid, mover),
            speed: 1.0,
            revision: grid.revision(),
            behind: false,
            goals: Vec::new(),
            goals_moved: false,
            avoided: Avoided::new(grid.bounds()),
            changed: Vec::new(),
            previous_goals: Vec::new(),
        }
    }

    /// Says how many cells of plain floor the mover walks in a second, which is what weighs a link's
    /// seconds against walking. The default is 1. It is an error unless it is finite and above 0.
    pub fn with_speed(mut self, cells_per_second: f32) -> Result<Self, NavError> {
        self.speed = NavError::check_speed(cells_per_second)?;
        self.goals_moved |= !self.goals.is_empty();
        Ok(self)
    }

    /// Whose field this is.
    pub fn mover(&self) -> Mover {
        self.steps.mover()
    }

    /// Replaces the goals. The same ones again, in any order, cause no work.
    ///
    /// A goal may move every tick: a rebuild under way is finished first, and the next one heads
    /// for wherever the goal is by then.
    pub fn set_goals(&mut self, cells: impl IntoIterator<Item = impl Into<Cell>>) {
        std::mem::swap(&mut self.goals, &mut self.previous_goals);
        self.goals.clear();
        self.goals.extend(cells.into_iter().map(Into::into));
        self.goals.sort_unstable();
        self.goals.dedup();
        self.goals_moved |= self.goals != self.previous_goals;
    }

    /// Replaces the spots to avoid. A step that ends with the body on one costs 20 times as much.
    pub fn set_avoided(&mut self, spots: impl IntoIterator<Item = impl Into<Bounds>>) {
        let mover = self.mover();
        let spots = spots.into_iter().map(|spot| spot.into().intersection(self.map));
        let spots = spots.filter(|spot| !spot.is_empty()).map(|spot| touching(mover, spot));
        self.avoided.set(spots, &mut self.changed);
    }

    /// Catches up with the grid, the goals and the avoided spots, for at most `*budget` cells, and
    /// subtracts what it used. Returns [`FlowField::is_current`].
    ///
    /// Edits are repaired at once if the budget allows. Otherwise a rebuild runs over several
    /// calls, while readers see the old field. A grid of another size is refused: nothing is done.
    pub fn update(&mut self, grid: &Grid, budget: &mut u32) -> bool {
        if grid.bounds() != self.map {
            self.behind = true;
            return false;
        }
        self.behind = grid.revision() != self.revision;
        while *budget > 0 && !self.is_current() {
            self.follow(grid);
            if !self.work(grid, budget) {
                break;
            }
        }
        self.is_current()
    }

    /// Whether the field is exact for its goals, its avoided spots, and the grid at the last update.
    pub fn is_current(&self) -> bool {
        let waiting = self.behind || self.goals_moved || !self.changed.is_empty();
        !waiting && self.field.is_exact() && !self.field.is_rebuilding()
    }

    /// The length of the way to a goal, in cells of plain floor: terrain and avoided spots count for
    /// more. `None` if there is no way.
    #[inline]
    pub fn distance(&self, position: impl Into<[f32; 2]>) -> Option<f32> {
        let cost = self.field.cost(self.cell_at(position.into())?)?;
        Some(cost as f32 / STRAIGHT_COST as f32)
    }

    /// A unit vector to walk along: see [`CostField::heading`]. `None` at a goal, with no way, or
    /// where a [link](FlowField::crossing) is to be taken.
    ///
    /// A body that has been pushed into a wall is led to the nearest neighbouring cell with a way.
    pub fn heading(&self, grid: &Grid, position: impl Into<[f32; 2]>) -> Option<[f32; 2]> {
        let position = position.into();
        let cell = self.cell_at(position)?;
        if self.field.cost(cell).is_some() {
            self.field.heading(&Avoiding(Walking::new(grid, &self.steps), &self.avoided), cell)
        } else if grid.fits(self.mover(), cell) {
            None
        } else {
            self.way_out(cell, position)
        }
    }

    /// The link to take from this position, if the way goes on by one.
    #[inline]
    pub fn crossing(&self, grid: &Grid, position: impl Into<[f32; 2]>) -> Option<Crossing> {
        let walking = Walking { grid, steps: &self.steps, speed: self.speed };
        self.field.crossing(&walking, self.cell_at(position.into())?)
    }

    /// The costs, directions and counters underneath.
    pub fn cost_field(&self) -> &CostField {
        &self.field
    }

    #[inline]
    fn cell_at(&self, position: [f32; 2]) -> Option<Cell> {
        position.iter().all(|it| it.is_finite()).then(|| self.mover().cell_at(position))
    }

    fn way_out(&self, cell: Cell, [x, y]: [f32; 2]) -> Option<[f32; 2]> {
        let neighbours = Direction::ALL.into_iter().map(|side| cell.step(side));
        let reachable = neighbours.filter(|&neighbour| self.field.cost(neighbour).is_some());
        let offsets = reachable.map(|it| self.mover().centre(it)).map(|to| [to[0] - x, to[1] - y]);
        let squared = |[dx, dy]: &[f32; 2]| dx * dx + dy * dy;
        offsets.min_by(|a, b| squared(a).total_cmp(&squared(b))).map(heading::unit)
    }

    fn follow(&mut self, grid: &Grid) {
        let mover = self.mover();
        match grid.changes_since(self.revision) {
            Some(changes) => self.changed.extend(changes.map(|it| touching(mover, it.bounds))),
            None => self.changed.push(self.map),
        }
        self.steps.update(grid);
        (self.revision, self.behind) = (grid.revision(), false);
    }

    /// Says whether a rebuild has finished, after which another may be due.
    fn work(&mut self, grid: &Grid, budget: &mut u32) -> bool {
        let costs =
            Avoiding(Walking { grid, steps: &self.steps, speed: self.speed }, &self.avoided);
        // Half is held back for a rebuild that is due, or a stream of edits could starve it.
        let due = self.goals_moved || self.field.is_rebuilding();
        let held = if due { budget.div_ceil(2) } else { 0 };
        *budget -= held;
        self.field.repair(&costs, &self.changed, budget);
        *budget += held;
        self.changed.clear();
        if !self.field.is_rebuilding() && (self.goals_moved || !self.field.is_exact()) {
            self.field.begin_rebuild(self.goals.iter().copied());
            self.goals_moved = false;
        }
        self.field.advance(&costs, budget)
    }
}

/// Where the mover can stand so that its body covers some of `area`.
fn touching(mover: Mover, area: Bounds) -> Bounds {
    let rest = mover.width() as i32 - 1;
    Bounds::new(area.min.offset(-rest, -rest), area.max)
}
