//! A field for walking to one place, which covers only the ground that its walkers need.

use breachwork_fields::parts::{
    Country, Demand, FAR_CELLS, Layer, LazyField, Page, SIDE, Steps, TILE_CELLS, Tiles, Want,
    Wants, cells_of, even_costs, keep_plain, octile, place, tile_of, walking_steps,
};
use breachwork_fields::{Goal, IMPASSABLE, Links, StepCost};
use breachwork_nav::{Bounds, Cell, Crossing, Direction, Grid, Mover, Revision};
use breachwork_planner::Planner;
use glam::Vec2;

/// A step on to a snag costs this many times as much: more than any ordinary detour, yet a snag that
/// cannot be passed is still crossed.
const SNAG_FACTOR: u32 = 20;

/// All that the field is priced on.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Ground {
    mover: Mover,
    /// In cells a second, to weigh links against walking.
    speed: f32,
    goal: Cell,
    steps: Steps,
    snags: Vec<Cell>,
    /// The squares on which the body touches one.
    snagged: Tiles<Page<bool>>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct WayTo {
    field: LazyField,
    ground: Ground,
    revision: Revision,
    /// Whether the field is for this goal.
    ready: bool,
    /// Whether what it has made must be dropped before it is next built.
    is_outdated: bool,
    walkers: Wants,
    wants: Vec<Want>,
    #[cfg_attr(feature = "serde", serde(skip))]
    changed: Vec<Bounds>,
}

impl WayTo {
    pub(super) fn new(grid: &Grid) -> Self {
        let (ground, walkers, wants, changed) = Default::default();
        let (field, revision) = (LazyField::new(grid), grid.revision());
        Self { field, ground, revision, ready: false, is_outdated: true, walkers, wants, changed }
    }

    /// Turns it to another place, keeping its memory.
    pub(super) fn set_goal(&mut self, mover: Mover, speed: f32, goal: Cell) {
        (self.ground.mover, self.ground.speed, self.ground.goal) = (mover, speed, goal);
        (self.ready, self.is_outdated) = (false, true);
    }

    /// `None` until it is ready.
    #[inline]
    pub(super) fn layer(&self) -> Option<&Layer> {
        self.ready.then(|| self.field.layer())
    }

    /// Whether a square that it has no way from surely has none.
    pub(super) fn rules_out(&self, square: Cell) -> bool {
        self.ready && self.field.rules_out(square) && self.field.is_exact()
    }

    /// Whether it has all the ground round the goal that it was asked for.
    pub(super) fn is_proved(&self) -> bool {
        self.field.is_proved()
    }

    pub(super) fn heading(&self, grid: &Grid, square: Cell) -> Option<Vec2> {
        self.layer()?.heading(&Walk { grid, ground: &self.ground }, square).map(Vec2::from)
    }

    /// The link that the way takes from this square or the next.
    #[inline]
    pub(super) fn crossing(&self, grid: &Grid, square: Cell) -> Option<Crossing> {
        let layer = self.layer().filter(|_| grid.has_links())?;
        let near = layer.direction(square).map_or(square, |onward| square.step(onward));
        layer.crossing(&Walk { grid, ground: &self.ground }, near)
    }

    pub(super) fn add_walker(&mut self, square: Cell) {
        self.walkers.add(square);
    }

    /// From now on it covers the walkers added since this was last called, and so many cells round the
    /// goal.
    pub(super) fn cover(&mut self, radius: u32) {
        let goal = self.ground.goal;
        self.wants.clear();
        self.wants.extend(self.walkers.all().iter().map(|&want| {
            let is_rough = octile(goal.into(), want.bounds(), 1) >= u64::from(FAR_CELLS);
            Want { goal: Some(goal), is_rough, ..want }
        }));
        self.wants.push(Want::around(goal, radius));
        self.walkers.clear();
        self.field.recheck();
    }

    /// Catches up with the grid, the snags and the walkers, and subtracts what it used.
    pub(super) fn update(&mut self, grid: &Grid, planner: &Planner, budget: &mut u32) {
        self.take_in(grid, planner, budget);
        if self.is_outdated {
            if !self.ground.steps.wipe(budget) {
                return;
            }
            self.field.begin_rebuild();
            self.is_outdated = false;
        } else if !self.field.is_exact() && !self.field.is_rebuilding() && self.field.is_proved() {
            self.field.begin_rebuild();
        }
        let (mut country, demand) =
            (Walk { grid, ground: &mut self.ground }, Demand::At(&self.wants));
        if self.field.is_rebuilding() {
            self.ready |= self.field.advance(&mut country, demand, !self.ready, budget);
        } else {
            self.field.extend(&mut country, demand, budget);
        }
    }

    fn take_in(&mut self, grid: &Grid, planner: &Planner, budget: &mut u32) {
        let Self { ground, changed, .. } = self;
        let rest = 1 - ground.mover.width() as i32;
        let touching = |area: Bounds| Bounds::new(area.min.offset(rest, rest), area.max);
        changed.clear();
        match grid.changes_since(std::mem::replace(&mut self.revision, grid.revision())) {
            Some(changes) => changed.extend(changes.map(|it| touching(it.bounds).grown(1))),
            None => (self.ready, self.is_outdated) = (false, true),
        }
        if self.is_outdated || !planner.avoided().eq(ground.snags.iter().copied()) {
            let gone =
                ground.snags.iter().copied().filter(|&it| planner.avoided().all(|new| new != it));
            let come = planner.avoided().filter(|it| !ground.snags.contains(it));
            changed.extend(gone.chain(come).map(|cell| touching(cell.into())));
            ground.snags.clear();
            ground.snags.extend(planner.avoided());
            ground.snagged.wipe(&mut { u32::MAX });
            for square in ground.snags.iter().flat_map(|&cell| touching(cell.into()).cells()) {
                ground.snagged.make(tile_of(square)).as_flattened_mut()[place(square)] = true;
            }
        }
        if !self.is_outdated {
            // Half is held back for a rebuild, or a stream of edits could starve it.
            let mut allowed = if self.ready { *budget / 2 } else { 0 };
            *budget -= allowed;
            ground.steps.mend(grid, ground.mover, changed, &mut allowed);
            self.field.repair(&Walk { grid, ground: &*ground }, changed, &mut allowed);
            *budget += allowed;
        }
    }
}

/// The ground, by `&` as step costs and by `&mut` as a country.
struct Walk<'a, G> {
    grid: &'a Grid,
    ground: G,
}

impl Walk<'_, &Ground> {
    #[inline]
    fn surcharge(&self, to: Cell) -> impl Fn(u32) -> u32 {
        let page = self.ground.snagged.get(tile_of(to));
        let is_snagged = page.is_some_and(|page| page.as_flattened()[place(to)]);
        move |step| if is_snagged { step.saturating_mul(SNAG_FACTOR) } else { step }
    }
}

impl StepCost for Walk<'_, &Ground> {
    #[inline]
    fn step(&self, from: Cell, direction: Direction) -> u32 {
        if self.plain_steps(from) >> direction.index() & 1 == 0 {
            return IMPASSABLE;
        }
        self.surcharge(from.step(direction))(self.grid.step_cost(
            self.ground.mover,
            from,
            direction,
        ))
    }

    #[inline]
    fn steps_into(&self, to: Cell) -> [u32; 8] {
        walking_steps(self.grid, self.ground.mover, to, self.plain_steps(to))
            .map(self.surcharge(to))
    }

    fn least_step(&self) -> u32 {
        self.grid.least_step_cost()
    }

    #[inline]
    fn links(&self) -> Option<Links<'_>> {
        Links::new(self.grid, self.ground.mover)?.with_speed(self.ground.speed).ok()
    }

    fn plain_cells(&self, corner: Cell) -> Page<u8> {
        let (Ground { mover, steps, snagged, .. }, grid) = (self.ground, self.grid);
        if snagged.among(cells_of(tile_of(corner)).grown(1)).any(|it| snagged.get(it).is_some()) {
            return [[0; SIDE]; SIDE];
        }
        keep_plain(steps.of_tile(grid, *mover, corner).legal, grid, *mover, corner)
    }

    #[inline]
    fn plain_steps(&self, cell: Cell) -> u8 {
        self.ground.steps.from(self.grid, self.ground.mover, cell)
    }

    #[inline]
    fn plain_costs(&self, cell: Cell) -> [u32; 2] {
        even_costs(self.grid, self.ground.mover, cell)
    }
}

impl Country for Walk<'_, &mut Ground> {
    fn costs(&self) -> impl StepCost {
        Walk { grid: self.grid, ground: &*self.ground }
    }

    fn goals_within(&mut self, area: Bounds, _: &mut u32) -> Option<(Bounds, u32)> {
        area.contains(self.ground.goal).then_some((self.ground.goal.into(), 0))
    }

    fn may_enter(&self, square: Cell) -> bool {
        self.grid.fits(self.ground.mover, square)
    }

    fn prepare(&mut self, tile: Cell, goals: &mut Vec<Goal>, budget: &mut u32) -> bool {
        let Ground { mover, goal, steps, .. } = &mut *self.ground;
        steps.make(self.grid, *mover, tile);
        goals.extend((tile_of(*goal) == tile).then_some(Goal::from(*goal)));
        *budget = budget.saturating_sub(TILE_CELLS);
        true
    }
}

#[cfg(feature = "serde")]
impl WayTo {
    pub(super) fn is_sound(&self, map: Bounds) -> bool {
        self.field.is_sound(map)
            && self.ground.steps.is_sound(map)
            && self.ground.snagged.is_sound(map)
            && self.walkers.is_sound(map)
            && self.wants.iter().all(|want| want.is_sound(map))
    }
}
