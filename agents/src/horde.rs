//! The horde, and the phases of its step.

use breachwork_nav::{Grid, Revision, RouteQueue};
use breachwork_planner::{OutOfRange, Planner};
use breachwork_tactics::Steering;

use crate::brain::Rota;
use crate::breed::Breed;
use crate::census::Census;
use crate::columns::Columns;
use crate::errands::Errands;
use crate::groups::Groups;
use crate::reach::Reach;
use crate::sense::Lookout;
use crate::sites::Sites;
use crate::{Config, Counters, HordeError, Movement, Report, Target};

/// Units drift out of bin order slowly. Putting them all back at once would double a step, so each
/// step does one part in this many.
const STEPS_PER_REORDER: u64 = 64;

/// Room for this many deaths in one step keeps the first battles from allocating.
const USUAL_DEATHS: usize = 256;

/// The parts of a step, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Taking in what the host has done since the last step.
    Edits,
    /// Counting the units, and working on fields and routes.
    Fields,
    /// Indexing those who have enemies on the map.
    Sense,
    /// Deciding on orders.
    Think,
    /// Turning orders into headings and blows.
    Execute,
    /// Steering and moving the bodies.
    Move,
    /// Writing down strikes and events.
    Report,
}

/// A map, what is built on it, and the units that march, break and fight across it.
///
/// The host owns the game: data goes in, and strikes, events and positions come out.
#[derive(Clone, Debug)]
pub struct Horde {
    pub(crate) config: Config,
    pub(crate) grid: Grid,
    pub(crate) planner: Planner,
    pub(crate) breeds: Vec<Breed>,
    pub(crate) units: Columns,
    pub(crate) census: Census,
    pub(crate) rota: Rota,
    pub(crate) errands: Errands,
    pub(crate) groups: Groups,
    pub(crate) sites: Sites,
    pub(crate) reach: Reach,
    pub(crate) routes: RouteQueue,
    pub(crate) steering: Steering,
    /// Those whose health has run out since the last step.
    pub(crate) doomed: Vec<Target>,
    /// The grid's revision at the last step.
    pub(crate) revision: Revision,
    /// Whether a unit was built upon when the map had no open ground for it.
    pub(crate) has_buried: bool,
    pub(crate) last_step_seconds: f32,
    pub(crate) steps: u64,
    pub(crate) clock: f64,
    pub(crate) counters: Counters,
    pub(crate) lookout: Lookout,
    pub(crate) threads: usize,
}

impl Horde {
    /// A horde of no units, on this map.
    pub fn new(grid: Grid, config: Config) -> Result<Self, HordeError> {
        config.check()?;
        Ok(Self {
            config,
            planner: Planner::new(&grid, config.planner)?,
            breeds: Vec::new(),
            units: Columns::default(),
            census: Census::default(),
            rota: Rota::default(),
            errands: Errands::default(),
            groups: Groups::default(),
            sites: Sites::default(),
            reach: Reach::default(),
            routes: RouteQueue::new(config.routes),
            steering: Steering::new(config.steering),
            doomed: Vec::with_capacity(USUAL_DEATHS),
            revision: grid.revision(),
            has_buried: false,
            last_step_seconds: 0.0,
            steps: 0,
            clock: 0.0,
            counters: Counters::default(),
            lookout: Lookout::default(),
            threads: 1,
            grid,
        })
    }

    /// Its settings.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The map.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The structures, cores and fronts, and the one to ask for plans and previews.
    #[inline]
    pub fn planner(&self) -> &Planner {
        &self.planner
    }

    /// The seconds that have been stepped through.
    pub fn time(&self) -> f64 {
        self.clock
    }

    /// Lets a step use this many threads of the current rayon pool, if the `rayon` feature is on.
    /// It starts at 1, and never changes a result.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// Lets `seconds` pass, and replaces the report. With 0, the game is paused: nothing happens.
    pub fn step(&mut self, seconds: f32, report: &mut Report) -> Result<(), HordeError> {
        self.step_in_phases(seconds, report, |_| {})
    }

    /// The same, calling `finished` after each phase, so that the host can time them.
    pub fn step_in_phases(
        &mut self,
        seconds: f32,
        report: &mut Report,
        mut finished: impl FnMut(Phase),
    ) -> Result<(), HordeError> {
        OutOfRange::check("seconds", seconds, 0.0..=f32::MAX)?;
        report.restart(self.units.len());
        // Anything shorter moves nobody, and dividing by it would overflow.
        if seconds < 1e-6 {
            return Ok(());
        }
        let dt = seconds.min(self.config.longest_step_seconds);
        self.apply_edits();
        finished(Phase::Edits);
        self.advance_fields(dt)?;
        finished(Phase::Fields);
        self.sense();
        finished(Phase::Sense);
        self.think(dt, report);
        finished(Phase::Think);
        self.execute(dt);
        finished(Phase::Execute);
        self.move_bodies(dt);
        finished(Phase::Move);
        self.write_report(dt, report);
        self.steps += 1;
        self.last_step_seconds = dt;
        self.clock += f64::from(dt);
        finished(Phase::Report);
        Ok(())
    }

    fn advance_fields(&mut self, dt: f32) -> Result<(), HordeError> {
        self.count_units(dt)?;
        let mut budget = if self.steps == 0 { u32::MAX } else { self.config.field_budget_cells };
        self.planner.advance(&self.grid, dt, budget)?;
        self.groups.advance(&self.grid, &self.planner, &self.errands, &mut budget);
        self.advance_routes();
        Ok(())
    }

    fn move_bodies(&mut self, dt: f32) {
        let (grid, bodies, threads) = (&self.grid, &mut self.units.bodies[..], self.threads.max(1));
        match self.config.movement {
            Movement::Horde => self.steering.step(grid, bodies, dt, threads),
            Movement::Host => self.steering.steer(grid, bodies, dt, threads),
        }
        self.counters.pairs_tested += self.steering.counters().pairs_tested;
        let (rows, turn) = (self.units.len() as u64, self.steps % STEPS_PER_REORDER);
        let [start, end] = [turn, turn + 1].map(|turn| (rows * turn / STEPS_PER_REORDER) as usize);
        self.units.reorder(start, self.steering.bin_order().take(end).skip(start));
    }
}
