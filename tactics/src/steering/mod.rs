//! Moves a crowd: sort into bins, meet the neighbours, then move and meet the walls.
//!
//! Each pass reads only what the one before it wrote, so any of them can be shared among threads.

mod avoidance;
mod broadphase;
mod config;
mod jams;
mod lanes;
mod motion;
mod nudge;
mod scene;
mod share;
mod stride;
mod sweep;
#[cfg(test)]
mod tests;

use breachwork_nav::{Grid, LocomotionId};
use fearless_simd::{Level, dispatch};
use glam::Vec2;

use self::avoidance::STEADY_STRIDE;
use self::broadphase::{Binned, Bins};
pub use self::config::{SteeringConfig, SteeringCounters};
pub use self::jams::Holdup;
use self::motion::Motion;
use self::nudge::{Nudge, Slip};
use self::scene::Scene;
use self::share::{BODIES_PER_TASK, parts_for, set_len, share};
use self::stride::Stride;
use self::sweep::Sweep;
use crate::barriers::Barriers;
use crate::body::{Body, check_side};
use crate::error::TacticsError;

/// The steps that are taken, in seconds. Any other moves nothing.
const STEP_RANGE: std::ops::RangeInclusive<f32> = 1e-9..=1e9;

/// Moves bodies as they desire, as far as walls and each other allow.
///
/// It holds only settings and scratch. Results depend on the arguments alone: not on earlier calls,
/// the number of threads or the order of the bodies. A clone, or a saved copy, has no scratch.
#[derive(Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "crowd", alias = "local avoidance", alias = "boids", alias = "separation")]
pub struct Steering {
    config: SteeringConfig,
    /// For each side, a bit for each of its allies.
    allies: [u32; 32],
    #[cfg_attr(feature = "serde", serde(skip))]
    scratch: Scratch,
}

#[derive(Debug, Default)]
struct Scratch {
    bins: Bins,
    barriers: Barriers,
    /// By rank.
    slips: Vec<Slip>,
    /// Where each body began a step that is cut into parts.
    starts: Vec<Vec2>,
    holdups: Vec<Holdup>,
    workers: Vec<Sweep>,
    counters: SteeringCounters,
    #[cfg(test)]
    level: Option<Level>,
}

impl Clone for Steering {
    fn clone(&self) -> Self {
        Self { allies: self.allies, ..Self::new(self.config) }
    }
}

impl Steering {
    /// Steering with these settings.
    pub fn new(config: SteeringConfig) -> Self {
        Self { config, ..Self::default() }
    }

    /// Has the bodies of two [sides](Body::side) make way for each other, or not. At first no sides
    /// are allied. A side above 31 is an error.
    pub fn set_allied(&mut self, one: u8, other: u8, allied: bool) -> Result<(), TacticsError> {
        let (one, other) = (check_side(one)?, check_side(other)?);
        for (own, ally) in [(one, other), (other, one)] {
            let allies = &mut self.allies[usize::from(own)];
            *allies = *allies & !(1 << ally) | u32::from(allied) << ally;
        }
        Ok(())
    }

    /// Steers, moves, pushes apart and resolves walls, for `dt` seconds.
    ///
    /// With the `rayon` feature, `threads` above 1 shares the work out on the current pool. Call it
    /// from inside that pool, or rayon allocates now and then to hand work over. A `dt` that is not
    /// from 1e-9 to 1e9 moves nothing.
    pub fn step(&mut self, grid: &Grid, bodies: &mut [Body], dt: f32, threads: usize) {
        self.step_with(grid, bodies, &[], dt, threads);
    }

    /// The same, with a locomotion for each body. Ground that it cannot stand on is a wall to it.
    /// The bodies past the end of the list have the default.
    pub fn step_with(
        &mut self,
        grid: &Grid,
        bodies: &mut [Body],
        locomotions: &[LocomotionId],
        dt: f32,
        threads: usize,
    ) {
        let motion = Motion::new(grid, locomotions, dt);
        if !self.begin(bodies, motion, threads) {
            return;
        }
        let substeps = self.substeps(dt);
        self.scratch.counters.substeps = substeps;
        if substeps > 1 {
            set_len(&mut self.scratch.starts, bodies.len());
            let starts = self.scratch.starts.iter_mut().zip(&*bodies);
            starts.for_each(|(start, body)| *start = body.position.into());
        }
        let motion = Motion { dt: dt / substeps as f32, ..motion };
        for substep in 0..substeps {
            if substep > 0 {
                self.sort(bodies, motion.map);
            }
            self.meet_neighbours(bodies, motion);
            self.move_bodies(bodies, motion, true);
        }
        if substeps > 1 {
            for (body, start) in bodies.iter_mut().zip(&self.scratch.starts) {
                let velocity = (Vec2::from(body.position) - start) / dt;
                body.velocity = if velocity.is_finite() { velocity.into() } else { [0.0; 2] };
            }
        }
    }

    /// For a host with its own physics: writes `velocity` and `pace`, and moves nothing.
    ///
    /// The velocity is what [`Steering::step`] would give in one substep, walls included.
    pub fn steer(&mut self, grid: &Grid, bodies: &mut [Body], dt: f32, threads: usize) {
        self.steer_with(grid, bodies, &[], dt, threads);
    }

    /// The same, with locomotions as in [`Steering::step_with`].
    pub fn steer_with(
        &mut self,
        grid: &Grid,
        bodies: &mut [Body],
        locomotions: &[LocomotionId],
        dt: f32,
        threads: usize,
    ) {
        let motion = Motion::new(grid, locomotions, dt);
        if self.begin(bodies, motion, threads) {
            self.scratch.counters.substeps = 1;
            self.meet_neighbours(bodies, motion);
            self.move_bodies(bodies, motion, false);
        }
    }

    /// The indices of the last step's bodies, in bin order. Steps are fastest when the bodies are
    /// stored in about this order, so a large crowd does well to take it now and then.
    pub fn bin_order(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.scratch.bins.entries.iter().map(|entry| entry.index())
    }

    /// The bodies that found in the last step that they cannot get by another, by rising index. Each
    /// finds so every half second for as long as it lasts. One in a queue does not; its head does.
    pub fn holdups(&self) -> &[Holdup] {
        &self.scratch.holdups
    }

    /// The work of the last step.
    pub fn counters(&self) -> SteeringCounters {
        self.scratch.counters
    }

    /// Sorts the bodies, and says whether they are to move.
    fn begin(
        &mut self,
        bodies: &mut [Body],
        Motion { map, dt, .. }: Motion,
        threads: usize,
    ) -> bool {
        self.scratch.counters = SteeringCounters::default();
        self.scratch.holdups.clear();
        let moves = STEP_RANGE.contains(&dt);
        if moves && self.scratch.is_at_rest(bodies, map) {
            bodies.iter_mut().for_each(Body::come_to_rest);
            return false;
        }
        self.scratch.workers.resize_with(parts_for(bodies.len(), threads), Sweep::default);
        self.sort(bodies, map);
        if !moves {
            self.scratch.slips.clear();
        }
        moves
    }

    /// The widest vectors that this processor has, unless they are turned off.
    fn level(&self) -> Level {
        #[cfg(test)]
        if let Some(level) = self.scratch.level {
            return level;
        }
        if self.config.simd() { Level::new() } else { Level::fallback() }
    }

    fn sort(&mut self, bodies: &[Body], map: Vec2) {
        let (level, Scratch { bins, slips, workers, .. }) = (self.level(), &mut self.scratch);
        set_len(slips, bodies.len());
        let room = slips.as_flattened_mut().as_chunks_mut().0;
        bins.rebuild(level, bodies, map, workers.len(), room);
    }

    fn substeps(&self, dt: f32) -> u32 {
        let needed = (self.scratch.bins.haste() * dt / STEADY_STRIDE) as u32;
        let most = if self.scratch.bins.entries.len() > 1 { self.config.max_substeps() } else { 1 };
        needed.saturating_add(1).min(most)
    }

    fn meet_neighbours(&mut self, bodies: &[Body], motion: Motion) {
        let level = self.level();
        let Scratch { bins, slips, holdups, workers, counters, .. } = &mut self.scratch;
        let count = bins.present();
        slips.truncate(count);
        let (allies, flock_range) = (&self.allies, self.config.flock_range());
        let scene = Scene { bins, bodies, motion, flock_range, allies };
        let tasks = slips.chunks_mut(BODIES_PER_TASK).zip((0..count).step_by(BODIES_PER_TASK));
        share(workers, tasks, |sweep, (slips, first)| {
            dispatch!(level, simd => sweep.run(simd, scene, first, slips));
        });
        counters.bodies_moved += bodies.len() as u64;
        for sweep in workers {
            counters.pairs_tested += std::mem::take(&mut sweep.pairs_tested);
            sweep.desk.hand_in(counters, holdups, slips);
        }
        holdups.sort_unstable_by_key(|holdup| (holdup.body, holdup.seconds.to_bits(), holdup.by));
        // The search that finds a crowd at rest is not counted, or a restored copy would differ.
        if self.scratch.is_at_rest(bodies, motion.map) {
            self.scratch.counters = SteeringCounters::default();
        }
    }

    fn move_bodies(&mut self, bodies: &mut [Body], motion: Motion, moves: bool) {
        let (level, Scratch { bins, barriers, slips, workers, .. }) =
            (self.level(), &mut self.scratch);
        let (stride, count) = (Stride { motion, slips, moves }, bodies.len());
        let tasks = bodies.chunks_mut(BODIES_PER_TASK).zip(bins.ranks.chunks(BODIES_PER_TASK));
        share(
            workers,
            tasks.zip((0..count).step_by(BODIES_PER_TASK)),
            |_, ((bodies, ranks), first)| {
                dispatch!(level, simd => stride.all(simd, first, bodies, ranks));
            },
        );
        if bins.census.has_fixed {
            barriers.stop(motion.grid, bodies, motion.locomotions, motion.dt, moves);
        }
    }
}

impl Scratch {
    /// Idle bodies that did not push each other last time, and have not changed, will not now.
    fn is_at_rest(&self, bodies: &[Body], map: Vec2) -> bool {
        self.slips.len() == bodies.len()
            && self.bins.holds_idle(bodies, map)
            && self.slips.iter().all(|&slip| Nudge::from(slip).velocity == Vec2::ZERO)
    }
}
