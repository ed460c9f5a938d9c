//! The horde: its parts, and the phases of its step. What else the host can call is in `api/`.

use breachwork_nav::{Grid, RouteQueue};
use breachwork_planner::{OutOfRange, Planner};

use crate::contract::config::Config;
use crate::contract::counters::Counters;
use crate::contract::error::HordeError;
use crate::contract::report::Report;
use crate::orders::dormancy::Dormancy;
use crate::orders::missions::{self, Missions};
use crate::orders::staff::Staff;
use crate::think::rota::Rota;
use crate::units::columns::Units;
use crate::units::motion::Motion;
use crate::upkeep::blows::Blows;
use crate::upkeep::budget::Budget;
use crate::upkeep::edits::Edits;
use crate::upkeep::fields::Fields;
use crate::upkeep::volleys::Volleys;
use crate::upkeep::{self, entries, exits, holdups, outbox, strikes};
use crate::world::World;
use crate::{act, think};

/// The parts of a step, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Taking in what the host has done since the last step, and leading groups and formations.
    Edits,
    /// Counting the units, and working on fields and routes.
    Fields,
    /// Indexing those who have enemies on the map.
    #[doc(alias("perception"))]
    Sense,
    /// Deciding on orders.
    Think,
    /// Turning orders into headings and blows.
    Execute,
    /// Steering and moving the bodies.
    #[doc(alias("steering", "local avoidance"))]
    Move,
    /// Writing down strikes and events.
    Report,
}

/// A map, what is built on it, and the units that march, break and fight across it.
///
/// The host owns the game: data goes in, and strikes, events and positions come out.
#[doc(alias("crowd", "swarm", "simulation"))]
#[derive(Clone, Debug)]
pub struct Horde {
    pub(crate) world: World,
    pub(crate) units: Units,
    pub(crate) edits: Edits,
    pub(crate) fields: Fields,
    pub(crate) routes: RouteQueue,
    pub(crate) rota: Rota,
    pub(crate) motion: Motion,
    pub(crate) blows: Blows,
    pub(crate) benches: Benches,
    pub(crate) steps: u64,
    pub(crate) counters: Counters,
    pub(crate) threads: usize,
}

/// The scratch of the phases. Nothing in it lasts from one step to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Benches {
    missions: Missions,
    dormancy: Dormancy,
    volleys: Volleys,
}

impl Horde {
    /// A horde of no units, on this map.
    pub fn new(grid: Grid, config: Config) -> Result<Self, HordeError> {
        Ok(Self {
            edits: Edits::since(grid.revision()),
            world: World::new(grid, config)?,
            units: Units::default(),
            fields: Fields::default(),
            routes: RouteQueue::new(config.routes),
            rota: Rota::default(),
            motion: Motion::new(config.steering),
            blows: Blows::default(),
            benches: Benches::default(),
            steps: 0,
            counters: Counters::default(),
            threads: 1,
        })
    }

    pub(crate) fn staff(&mut self) -> Staff<'_> {
        Staff { world: &mut self.world, units: &mut self.units, routes: &self.routes }
    }

    /// Its settings.
    pub fn config(&self) -> &Config {
        &self.world.config
    }

    /// The map.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.world.grid
    }

    /// The structures, cores and fronts, and the one to ask for plans and previews.
    #[inline]
    pub fn planner(&self) -> &Planner {
        &self.world.planner
    }

    /// The seconds that have been stepped through.
    pub fn time(&self) -> f64 {
        self.world.clock
    }

    /// The work done so far.
    pub fn counters(&self) -> Counters {
        let (fields, routes) = (self.world.planner.counters(), self.routes.counters());
        let work = self.world.planner.work();
        Counters {
            cells_settled: fields.settled,
            field_repairs: fields.repairs,
            field_rebuilds: fields.rebuilds,
            route_requests: routes.requests,
            route_cache_hits: routes.cache_hits,
            route_nodes: routes.nodes,
            structures_priced: work.structures_priced,
            cells_tolled: work.cells_tolled,
            endings_tried: work.endings_tried,
            line_cells: work.line_cells,
            cells_scouted: work.cells_scouted,
            step_map_cells: work.step_map_cells,
            ..self.counters
        }
    }

    /// Lets a step use this many threads of the current rayon pool, if the `rayon` feature is on.
    /// It starts at 1, and never changes a result.
    #[doc(alias("parallel", "multithreading"))]
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// Lets `seconds` pass, and replaces the report. With 0, the game is paused: nothing happens.
    #[doc(alias("tick", "update"))]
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
        let Self {
            world,
            units,
            edits,
            fields,
            routes,
            rota,
            motion,
            blows,
            benches,
            steps,
            counters,
            threads,
        } = self;
        let (dt, threads) = (seconds.min(world.config.longest_step_seconds), (*threads).max(1));

        edits.remove_doomed(world, units, routes, report)?;
        Staff { world, units, routes }.spread_alarms(dt);
        world.finder.reset();
        benches.missions.advance(&mut Staff { world, units, routes }, *steps, dt);
        benches.dormancy.advance(world, units, edits.known(&world.grid), (*steps, dt), counters);
        edits.catch_up(world, units, threads, counters);
        finished(Phase::Edits);

        fields.advance(world, units, dt, threads, counters)?;
        upkeep::routes::advance(&world.grid, routes, units);
        finished(Phase::Fields);

        let World { planner, breeds, lookout, traffic, duties, .. } = world;
        lookout.survey(planner, breeds, (traffic, duties), units, threads, counters);
        finished(Phase::Sense);

        let due = rota.turn(units.awake(), dt / world.config.rethink_seconds);
        counters.periodic_rethinks += (due[0].len() + due[1].len()) as u64;
        *counters += think::decide(world, units, &due, threads);
        think::finish_waiting(world, units, threads, counters);
        think::settle(world, units, routes, report, counters);
        finished(Phase::Think);

        *counters += act::execute(world, units, dt, threads);
        act::finish_waiting(world, units, dt, threads, counters);
        entries::admit(world, units, dt, report);
        outbox::deliver_all(world, units, routes, report);
        finished(Phase::Execute);

        exits::lift(&mut world.traffic, units);
        motion.list_locomotions(&world.grid, units, |id| {
            world.breeds[id].attacker.mover().locomotion()
        });
        motion.step(&world.grid, world.config.movement, units, dt, threads, counters);
        exits::carry(world, units, dt, report, counters);
        let mut room = Budget::new(*steps, units.len(), counters);
        holdups::answer(world, units, motion.holdups(), &mut room, report, counters);
        motion.sort_rows(units, *steps);
        finished(Phase::Move);

        benches.volleys.count(world, units);
        if world.config.combat_events {
            blows.announce(world, units, dt, report);
        }
        strikes::write_down(world, units, dt, &mut room, report, counters);
        missions::report_endings(&mut world.duties, report);
        *steps += 1;
        world.clock += f64::from(dt);
        finished(Phase::Report);
        Ok(())
    }
}
