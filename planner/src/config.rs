//! The planner's settings.

use crate::{Hysteresis, OutOfRange, settings};

settings! {
    /// How the planner weighs things.
    pub struct PlannerConfig {
        /// What units gain from each other.
        teamwork / with_teamwork: Teamwork = Teamwork::default();
        /// How much better a new plan must be.
        hysteresis / with_hysteresis: Hysteresis = Hysteresis::default();
        /// How often fields take in damage, crews and queues. Edits are taken in at once.
        refresh_seconds / with_refresh_seconds: f32 = 1.0, in 0.0..=3600.0;
    }
}

settings! {
    /// What units gain from each other. [`Teamwork::none`] leaves the exact solo planner.
    pub struct Teamwork {
        /// Whether a break is timed for the crew that is on it, or for the crowd that could be.
        crews / with_crews: bool = true;
        /// A unit plans as one of a crowd when this many of its class are within about 9 cells.
        crowd_size / with_crowd_size: u32 = 3, in 2.0..=255.0;
        /// The seconds that a cell costs for each unit that is held up in it. This is what makes
        /// a crowd open a second breach; 0 turns it off.
        queue_weight / with_queue_weight: f32 = 3.0, in 0.0..=f32::MAX;
        /// How long a queue is remembered. A short memory makes crowds swing between doors.
        queue_memory_seconds / with_queue_memory_seconds: f32 = 8.0, in 0.1..=3600.0;
        /// The most that a queue adds to one cell.
        queue_cap_seconds / with_queue_cap_seconds: f32 = 4.0, in 0.0..=3600.0;
        /// Whether a unit that the crowd holds up strikes a structure beside it. This is the
        /// largest gain for crowds, and wrecks many more pieces.
        idle_hands / with_idle_hands: bool = true;
        /// Scales all that is learnt from lost work and wasted walks; 0 turns learning off. This
        /// share of each delay that the player causes comes off the cost of breaking near it, and
        /// places that are repaired, rebuilt or shut cost more in proportion.
        grudge / with_grudge: f32 = 1.0, in 0.0..=f32::MAX;
        /// How long what was learnt takes to fade to about a third.
        grudge_memory_seconds / with_grudge_memory_seconds: f32 = 60.0, in 0.1..=3600.0;
        /// Over how many distinct fronts a crowd is spread. Each costs one more field.
        spread / with_spread: u32 = 1, in 1.0..=8.0;
    }
}

impl Teamwork {
    /// Each unit plans as if it were alone.
    pub fn none() -> Self {
        Self { crews: false, queue_weight: 0.0, idle_hands: false, grudge: 0.0, ..Self::default() }
    }

    #[inline]
    pub(crate) fn queue_seconds(&self, units_held_up: f32) -> f32 {
        (units_held_up * self.queue_weight).min(self.queue_cap_seconds)
    }
}

impl PlannerConfig {
    pub(crate) fn check(&self) -> Result<(), OutOfRange> {
        self.check_ranges()?;
        self.teamwork.check_ranges()?;
        self.hysteresis.check_ranges()
    }
}
