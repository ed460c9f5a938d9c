//! The horde's settings.

use breachwork_nav::QueueConfig;
use breachwork_planner::{PlannerConfig, settings};
use breachwork_tactics::SteeringConfig;

use super::error::HordeError;

/// Who moves the bodies.
#[doc(alias("steering", "physics"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Movement {
    /// The horde does, keeping them apart and out of walls.
    Horde,
    /// The host's physics does: it reads [`Unit::velocity`](crate::Unit::velocity) after each step,
    /// and calls [`Horde::set_position`](crate::Horde::set_position) before the next. It carries units over
    /// links too, and ends each crossing with [`Horde::leave_link`](crate::Horde::leave_link).
    Host,
}

settings! {
    /// How a [`Horde`](crate::Horde) behaves. Peers in a lockstep game must agree on all of it.
    pub struct Config {
        /// How plans are weighed.
        planner / with_planner: PlannerConfig = PlannerConfig::default();
        /// How bodies keep apart.
        steering / with_steering: SteeringConfig = SteeringConfig::default();
        /// The work on routes in each step.
        routes / with_routes: QueueConfig = QueueConfig::default();
        /// When a unit counts as stuck.
        stuck / with_stuck: StuckConfig = StuckConfig::default();
        /// Who moves the bodies.
        movement / with_movement: Movement = Movement::Horde;
        /// How often each unit thinks again when nothing has prompted it to.
        rethink_seconds / with_rethink_seconds: f32 = 0.45, in 0.01..=60.0;
        /// The cells of field that one step may work on. With more, large maps take in changes
        /// sooner, and the slowest step is slower. The first step finishes every field regardless.
        field_budget_cells / with_field_budget_cells: u32 = 20_000, in 1.0..=u32::MAX as f32;
        /// A unit that the crowd keeps under this share of its speed is held up.
        held_up_share / with_held_up_share: f32 = 0.2, in 0.0..=1.0;
        /// How long a unit ignores a target that it found it could not reach.
        ignore_seconds / with_ignore_seconds: f32 = 5.0, in 0.0..=3600.0;
        /// Whether a unit takes the nearest enemy first and never breaks in to one. Otherwise it takes
        /// the one whose death prevents most harm for each second that killing it takes.
        nearest_first / with_nearest_first: bool = false;
        /// Whether reports also tell of deaths, falls, enemies sighted and lost, and blows that begin.
        combat_events / with_combat_events: bool = false;
        /// A longer step counts as this long, so that a hitch in the game does not land a
        /// minute's blows at once.
        longest_step_seconds / with_longest_step_seconds: f32 = 1.0, in 0.001..=3600.0;
    }
}

impl Config {
    pub(crate) fn check(&self) -> Result<(), HordeError> {
        self.check_ranges()?;
        self.stuck.check()
    }
}

settings! {
    /// When a unit counts as stuck: both clocks must have run out. At 0, a clock always has.
    ///
    /// Distances are shares of what the unit would walk in that time, and the clocks run slower for
    /// large, slow bodies.
    pub struct StuckConfig {
        /// The first clock: how long it has pushed without moving. This clears those who detour.
        pushing_seconds / with_pushing_seconds: f32 = 1.25, in 0.0..=f32::INFINITY;
        /// Less than this is not moving.
        moving_share / with_moving_share: f32 = 0.25, in 0.0..=1.0;
        /// The second clock: how long since its closest approach. This clears those who crawl.
        stalled_seconds / with_stalled_seconds: f32 = 1.25, in 0.0..=f32::INFINITY;
        /// Less than this is not a new closest approach. It must be below `moving_share`.
        progress_share / with_progress_share: f32 = 0.05, in 0.0..=1.0;
    }
}

impl StuckConfig {
    fn check(&self) -> Result<(), HordeError> {
        self.check_ranges()?;
        if self.progress_share < self.moving_share {
            Ok(())
        } else {
            Err(HordeError::ProgressShareTooLarge)
        }
    }
}
