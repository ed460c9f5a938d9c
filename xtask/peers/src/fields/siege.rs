//! The planner's field of the whole map, with its siege cost and a tick's budget.

use anyhow::{Context, Result, ensure};
use breachwork_agents::{Config, Faction, Goal, Profile, Structure, StructureId};
use breachwork_nav::{Bounds, Cell, Grid, Mover, STRAIGHT_COST, StepMap};
use breachwork_planner::{ClassId, Planner, Sighting, Walker};
use fastrand::Rng;
use pathfinding::prelude::dijkstra_all;

use crate::graph::{self, cell, node};
use crate::maps::Map;
use crate::race::{Times, median, race, seconds};

pub(super) const BUILD_NOTE: &str = "a field of the whole map, as a plain `Planner` keeps; a horde's cover less, at \
    more for each cell, and are timed under Scale. This is \
    `Planner::advance` with a tick's budget until the new field is live, on the map with a core and \
    a ring of flimsy walls. The peer does less, for it has the bare map and prices no breach.";
pub(super) const REPAIR_NOTE: &str = "a wall is built on a random reachable cell, or removed \
    again, and the planner advances with a tick's budget until it has nothing left to do.";

const ROUNDS: usize = 3;
const EDITS: usize = 60;

/// The ring is this many cells from the core.
const RING: i32 = 6;

/// The walls of the ring have each of these in turn, which changes every price.
const HEALTHS: [f32; 2] = [0.2, 0.4];

/// The most by which the core and such flimsy walls can change a way, in cells.
const TOLERANCE: f32 = 8.0;

/// The planner's rebuild beside the peer's search, and its median repair beside that rebuild.
pub(super) fn build_and_repair(map: &Map, goal: Cell) -> Result<[Times; 2]> {
    let steps = &StepMap::new(&map.grid, Mover::default());
    let peer = || dijkstra_all(&node(goal), |&from| graph::successors(&map.grid, steps, from));
    let theirs = peer();
    let mut reached: Vec<u32> = theirs.keys().copied().collect();
    reached.sort_unstable();
    let cells = Rng::with_seed(1).choose_multiple(reached.into_iter().map(cell), EDITS);

    let mut base = Base::new(map.grid.clone(), goal)?;
    let mut outcome = Ok(());
    let build = race(ROUNDS, || outcome = base.rebuild(), peer);
    outcome?;
    let cells: Vec<Cell> = cells.into_iter().filter(|&it| base.is_open(it)).collect();
    for &cell in &cells {
        let walked = theirs[&node(cell)].1 as f32 / STRAIGHT_COST as f32;
        let agrees = base.cells_to_go(cell).is_some_and(|it| (it - walked).abs() <= TOLERANCE);
        ensure!(agrees, "the peer disagrees with the planner at {cell} of {}", map.name);
    }
    let repairs = cells.into_iter().map(|cell| base.build_and_remove(cell));
    let repairs = repairs.collect::<Result<Vec<_>>>()?.concat();
    Ok([build, Times { ours: median(repairs), peer: build.ours }])
}

struct Base {
    grid: Grid,
    planner: Planner,
    class: ClassId,
    ring: Vec<StructureId>,
    rebuilds: usize,
}

impl Base {
    fn new(mut grid: Grid, goal: Cell) -> Result<Self> {
        let mut planner = Planner::new(&grid, Config::default().planner)?;
        planner.add_core(&mut grid, [goal], Faction::DEFENDERS)?;
        let square = Bounds::from(goal).grown(RING);
        let edge = square.cells().filter(|&cell| !square.grown(-1).contains(cell));
        let wall = |cell| planner.add_structure(&mut grid, Structure::new([cell], HEALTHS[0])).ok();
        let ring = edge.filter_map(wall).collect();
        let class = planner.add_class(&grid, Profile::default(), Goal::AnyCore)?;
        planner.observe(&grid, 0.0, [Sighting::new(class, goal.centre())])?;
        planner.advance(&grid, 0.0, u32::MAX)?;
        Ok(Self { grid, planner, class, ring, rebuilds: 0 })
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.grid.fits(Mover::default(), cell)
    }

    fn cells_to_go(&self, from: Cell) -> Option<f32> {
        let seconds =
            self.planner.cost_seconds(&self.grid, &Walker::new(self.class, from.centre()));
        Some(seconds? * Profile::default().speed)
    }

    /// One tick's work. False if there was none to do.
    fn advance(&mut self, seconds: f32) -> Result<bool> {
        let before = self.planner.counters();
        self.planner.advance(&self.grid, seconds, Config::default().field_budget_cells)?;
        Ok(self.planner.counters() != before)
    }

    fn rebuild(&mut self) -> Result<()> {
        self.rebuilds += 1;
        for &wall in &self.ring {
            self.planner.set_health(&mut self.grid, wall, HEALTHS[self.rebuilds % 2])?;
        }
        let before = self.planner.counters().rebuilds;
        self.advance(self.planner.config().refresh_seconds)?;
        while self.advance(0.0)? {}
        ensure!(self.planner.counters().rebuilds == before + 1, "new prices built no one field");
        Ok(())
    }

    /// The seconds that each of the two edits takes.
    fn build_and_remove(&mut self, cell: Cell) -> Result<[f64; 2]> {
        let mut wall = None;
        let built = self.edit(|planner, grid| {
            wall = Some(planner.add_structure(grid, Structure::new([cell], 100.0))?);
            Ok(())
        })?;
        let wall = wall.context("no wall was built")?;
        Ok([built, self.edit(|planner, grid| Ok(planner.remove_structure(grid, wall).map(drop)?))?])
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Planner, &mut Grid) -> Result<()>) -> Result<f64> {
        let mut outcome = Ok(());
        let time = seconds(|| {
            outcome = edit(&mut self.planner, &mut self.grid).and_then(|()| {
                while self.advance(0.0)? {}
                Ok(())
            });
        });
        outcome.map(|()| time)
    }
}
