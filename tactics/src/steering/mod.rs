//! Moves a crowd: sort into bins, meet the neighbours, then move and meet the walls.
//!
//! Each pass reads only what the one before it wrote, so any of them can be shared among threads.

mod bins;
mod config;
mod contact;
mod flock;
mod heap;
mod key;
mod lanes;
mod motion;
mod precedence;
mod presence;
mod retreat;
mod share;
mod sort;
mod stall;
mod sweep;
mod velocity;
mod way;
mod window;

use std::sync::atomic::Ordering::Relaxed;

use breachwork_nav::Grid;
use glam::Vec2;
use wide::f32x4;

use self::bins::{Bins, Census};
pub use self::config::{SteeringConfig, SteeringCounters};
use self::motion::{Motion, Nudge};
use self::share::{parts_for, set_len, share, take};
use self::sweep::{Scene, Sweep};
use self::velocity::STEADY_STRIDE;
use crate::Body;

/// Small enough to keep every thread busy to the end, and large enough to be worth fetching.
const BODIES_PER_TASK: usize = 512;

/// The steps that are taken, in seconds. Any other moves nothing.
const STEP_RANGE: std::ops::RangeInclusive<f32> = 1e-9..=1e9;

/// Moves bodies as they desire, as far as walls and each other allow.
///
/// It holds only settings and scratch. Results depend on the arguments alone: not on earlier calls,
/// the number of threads or the order of the bodies. A clone, or a saved copy, has no scratch.
#[derive(Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Steering {
    config: SteeringConfig,
    #[cfg_attr(feature = "serde", serde(skip))]
    scratch: Scratch,
}

#[derive(Debug, Default)]
struct Scratch {
    bins: Bins,
    /// By rank.
    nudges: Vec<Nudge>,
    /// Where each body began a step that is cut into parts.
    starts: Vec<Vec2>,
    workers: Vec<Worker>,
    counters: SteeringCounters,
}

/// What one thread writes to, on cache lines of its own.
#[derive(Debug, Default)]
#[repr(align(128))]
struct Worker {
    census: Census,
    table: Vec<u32>,
    sweep: Sweep,
}

impl Clone for Steering {
    fn clone(&self) -> Self {
        Self::new(self.config)
    }
}

impl Steering {
    /// Steering with these settings.
    pub fn new(config: SteeringConfig) -> Self {
        Self { config, scratch: Scratch::default() }
    }

    /// Steers, moves, pushes apart and resolves walls, for `dt` seconds.
    ///
    /// With the `rayon` feature, `threads` above 1 shares the work out on the current pool. Call it
    /// from inside that pool, or rayon allocates now and then to hand work over. A `dt` that is not
    /// a positive number moves nothing.
    pub fn step(&mut self, grid: &Grid, bodies: &mut [Body], dt: f32, threads: usize) {
        let Some(map) = self.begin(grid, bodies, dt, threads) else { return };
        let substeps = self.substeps(dt);
        self.scratch.counters.substeps = substeps;
        if substeps > 1 {
            set_len(&mut self.scratch.starts, bodies.len());
            let starts = self.scratch.starts.iter_mut().zip(&*bodies);
            starts.for_each(|(start, body)| *start = body.position.into());
        }
        let motion = Motion { grid, map, dt: dt / substeps as f32 };
        for substep in 0..substeps {
            if substep > 0 {
                self.scratch.bins.rebuild(bodies, map, &mut self.scratch.workers);
            }
            self.meet_neighbours(bodies, motion);
            self.scratch.for_each_body(bodies, |body, nudge| {
                body.position = motion.destination(body, nudge)
            });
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
        let Some(map) = self.begin(grid, bodies, dt, threads) else { return };
        let motion = Motion { grid, map, dt };
        self.scratch.counters.substeps = 1;
        self.meet_neighbours(bodies, motion);
        self.scratch.for_each_body(bodies, |body, nudge| _ = motion.destination(body, nudge));
    }

    /// The indices of the last step's bodies, in bin order. Steps are fastest when the bodies are
    /// stored in about this order, so a large crowd does well to take it now and then.
    pub fn bin_order(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.scratch.bins.entries.iter().map(|entry| entry.index())
    }

    /// The work of the last step.
    pub fn counters(&self) -> SteeringCounters {
        self.scratch.counters
    }

    /// Sorts the bodies, and returns the size of the map if they are to move.
    fn begin(&mut self, grid: &Grid, bodies: &mut [Body], dt: f32, threads: usize) -> Option<Vec2> {
        let map = Vec2::new(grid.width() as f32, grid.height() as f32);
        self.scratch.counters = SteeringCounters::default();
        if !STEP_RANGE.contains(&dt) {
            self.scratch.nudges.clear();
        } else if self.scratch.is_at_rest(bodies, map) {
            bodies.iter_mut().for_each(Body::come_to_rest);
            return None;
        }
        let Scratch { bins, workers, .. } = &mut self.scratch;
        workers.resize_with(parts_for(bodies.len(), threads), Worker::default);
        bins.rebuild(bodies, map, workers);
        STEP_RANGE.contains(&dt).then_some(map)
    }

    fn substeps(&self, dt: f32) -> u32 {
        let bins = &self.scratch.bins;
        let needed = (bins.haste() * dt / STEADY_STRIDE) as u32;
        if bins.entries.len() > 1 {
            needed.saturating_add(1).min(self.config.max_substeps())
        } else {
            1
        }
    }

    fn meet_neighbours(&mut self, bodies: &[Body], motion: Motion) {
        let Scratch { bins, nudges, workers, counters, .. } = &mut self.scratch;
        let present = bins.present();
        set_len(nudges, present);
        workers.iter_mut().for_each(|worker| worker.sweep.reset());
        let mut rest = &mut nudges[..];
        let tasks = std::iter::from_fn(|| {
            let start = present - rest.len();
            let ranks =
                (start < present).then(|| bins.whole_rows(start, BODIES_PER_TASK, present))?;
            Some((take(&mut rest, ranks.len()), ranks))
        });
        let scene = Scene { bins, bodies, flock_range: self.config.flock_range(), motion };
        let rows = if self.config.simd() { Sweep::rows::<f32x4> } else { Sweep::rows::<f32> };
        share(workers, tasks, |worker, (nudges, ranks)| {
            rows(&mut worker.sweep, scene, ranks, nudges)
        });
        for worker in workers {
            counters.pairs_tested += std::mem::take(&mut worker.sweep.pairs_tested);
        }
        // The search that finds a crowd at rest is not counted, or a restored copy would differ.
        if self.scratch.is_at_rest(bodies, motion.map) {
            self.scratch.counters = SteeringCounters::default();
        }
    }
}

impl Scratch {
    /// Idle bodies that did not push each other last time, and have not changed, will not now.
    fn is_at_rest(&self, bodies: &[Body], map: Vec2) -> bool {
        self.nudges.len() == bodies.len()
            && self.bins.holds_idle(bodies, map)
            && self.nudges.iter().all(|nudge| nudge.velocity == Vec2::ZERO)
    }

    /// A body that is not on the map has no nudge.
    fn for_each_body(
        &mut self,
        bodies: &mut [Body],
        each: impl Fn(&mut Body, Option<&Nudge>) + Sync,
    ) {
        let tasks = bodies.chunks_mut(BODIES_PER_TASK).zip(self.bins.ranks.chunks(BODIES_PER_TASK));
        share(&mut self.workers, tasks, |_, (bodies, ranks)| {
            for (body, rank) in bodies.iter_mut().zip(ranks) {
                each(body, self.nudges.get(rank.load(Relaxed) as usize));
            }
        });
    }
}
