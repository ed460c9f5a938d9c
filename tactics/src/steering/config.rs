//! The settings of steering, and its counters.

use crate::rounding::within;

/// The settings of a [`Steering`](crate::Steering).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SteeringConfig {
    flock_range: f32,
    max_substeps: u32,
    simd: bool,
}

impl Default for SteeringConfig {
    fn default() -> Self {
        Self { flock_range: 8.0, max_substeps: 8, simd: true }
    }
}

impl SteeringConfig {
    /// How far a flocking body looks for its flock, in its own radii: from 2 to 64, and 8 by
    /// default. The cost of flocking grows with the square of this. A value out of range is taken as
    /// the nearer limit, and NaN as 2.
    #[must_use]
    pub fn with_flock_range(self, radii: f32) -> Self {
        Self { flock_range: radii, ..self }
    }

    /// The most parts that a step is cut into: from 1 to 64, and 8 by default. A value out of range is
    /// taken as the nearer limit.
    ///
    /// A step is cut when the average body could cross more than about half its radius in it. With
    /// 1 the cost of a step is fixed, but fast or tiny bodies sink deeper into each other. Walls
    /// hold either way.
    #[must_use]
    pub fn with_max_substeps(self, max_substeps: u32) -> Self {
        Self { max_substeps, ..self }
    }

    /// Whether to use the widest vector instructions that the processor has, as by default. The
    /// results are the same bits either way, so this is for measuring the gain.
    #[must_use]
    pub fn with_simd(self, simd: bool) -> Self {
        Self { simd, ..self }
    }

    /// The value in use: see [`SteeringConfig::with_flock_range`].
    pub fn flock_range(self) -> f32 {
        within(self.flock_range, 2.0, 64.0)
    }

    /// The value in use: see [`SteeringConfig::with_max_substeps`].
    pub fn max_substeps(self) -> u32 {
        self.max_substeps.clamp(1, 64)
    }

    /// The value in use: see [`SteeringConfig::with_simd`].
    pub fn simd(self) -> bool {
        self.simd
    }
}

/// The work of the last step. It is the same on any processor and any number of threads, and none
/// for a crowd that is wholly at rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SteeringCounters {
    /// How often one body was tested against another in a row nearby, and in range along that row.
    pub pairs_tested: u64,
    /// The parts that the step was cut into.
    pub substeps: u32,
    /// Bodies sorted and moved, once in each substep.
    pub bodies_moved: u64,
    /// How often a body that is held up, or has a part in a jam, was tested against another.
    pub jam_pairs_tested: u64,
    /// How often such a body tried a way against the walls.
    pub jam_wall_tests: u64,
}
