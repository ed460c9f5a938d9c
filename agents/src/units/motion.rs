//! The move phase: steering the bodies, and keeping neighbours on the map neighbours in memory.

use breachwork_nav::{Grid, LocomotionId};
use breachwork_planner::Faction;
use breachwork_tactics::{Holdup, Steering, SteeringConfig};

use super::columns::Units;
use crate::contract::config::Movement;
use crate::contract::counters::Counters;
use crate::contract::ids::ProfileId;

/// Units drift out of bin order slowly. Putting them all back at once would double a step, so each
/// step does one part in this many.
const STEPS_PER_REORDER: u64 = 64;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Motion {
    steering: Steering,
    last_step_seconds: f32,
    /// Scratch, by row. It stays empty on a grid with no locomotions but the default.
    #[cfg_attr(feature = "serde", serde(skip))]
    locomotions: Vec<LocomotionId>,
}

impl Motion {
    pub(crate) fn new(config: SteeringConfig) -> Self {
        Self { steering: Steering::new(config), last_step_seconds: 0.0, locomotions: Vec::new() }
    }

    pub(crate) fn last_step_seconds(&self) -> f32 {
        self.last_step_seconds
    }

    pub(crate) fn set_allied(&mut self, one: Faction, other: Faction, allied: bool) {
        // There is a side for every faction.
        _ = self.steering.set_allied(one.index() as u8, other.index() as u8, allied);
    }

    /// Those of the last step, by row.
    pub(crate) fn holdups(&self) -> &[Holdup] {
        self.steering.holdups()
    }

    /// Lists the units' locomotions for the step that follows.
    pub(crate) fn list_locomotions(
        &mut self,
        grid: &Grid,
        units: &Units,
        of: impl Fn(ProfileId) -> LocomotionId,
    ) {
        self.locomotions.clear();
        if grid.locomotions().nth(1).is_some() {
            self.locomotions
                .extend(units.minds[..units.awake()].iter().map(|mind| of(mind.profile)));
        }
    }

    pub(crate) fn step(
        &mut self,
        grid: &Grid,
        movement: Movement,
        units: &mut Units,
        dt: f32,
        threads: usize,
        counters: &mut Counters,
    ) {
        let awake = units.awake();
        let (bodies, locomotions) = (&mut units.bodies[..awake], &self.locomotions);
        match movement {
            Movement::Horde => self.steering.step_with(grid, bodies, locomotions, dt, threads),
            Movement::Host => self.steering.steer_with(grid, bodies, locomotions, dt, threads),
        }
        let work = self.steering.counters();
        counters.bodies_moved += work.bodies_moved;
        counters.pairs_tested += work.pairs_tested;
        counters.jam_pairs_tested += work.jam_pairs_tested;
        counters.jam_wall_tests += work.jam_wall_tests;
        self.last_step_seconds = dt;
    }

    /// Puts this step's part of the rows into the order of steering's bins.
    pub(crate) fn sort_rows(&self, units: &mut Units, step: u64) {
        let (rows, turn) = (units.awake() as u64, step % STEPS_PER_REORDER);
        let [start, end] = [turn, turn + 1].map(|turn| (rows * turn / STEPS_PER_REORDER) as usize);
        units.reorder(start, self.steering.bin_order().take(end).skip(start));
    }
}
