//! The `[tuning]` table.

use schemars::JsonSchema;
use serde::Deserialize;

use super::MAX_SECONDS;

/// Settings of the AI. What is left out has the library's default.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Tuning {
    /// If false, each unit plans as if alone: no crews, queues, idle hands or grudge.
    pub teamwork: bool,
    /// Whether a unit counts on others to help it break a structure.
    pub crews: Option<bool>,
    /// Whether a unit that the crowd holds up strikes what is beside it.
    pub idle_hands: Option<bool>,
    /// The seconds that a cell costs for each unit that is held up in it.
    #[schemars(range(min = 0, max = 1e6))]
    pub queue_weight: Option<f32>,
    /// The share of each delay caused by a new structure that comes off the cost of breaking near it.
    #[schemars(range(min = 0, max = 1e6))]
    pub grudge: Option<f32>,
    /// A new plan must take at most this share of the old plan's time.
    #[schemars(range(min = 0, max = 1))]
    pub switch_ratio: Option<f32>,
    /// A new plan must also save this many seconds.
    #[schemars(range(min = 0, max = MAX_SECONDS))]
    pub switch_margin: Option<f32>,
    /// Over how many distinct fronts a crowd is spread.
    #[schemars(range(min = 1, max = 8))]
    pub spread: Option<u32>,
    /// If true, a unit takes the nearest enemy first, and not the one whose death prevents most harm.
    pub nearest_first: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            teamwork: true,
            crews: None,
            idle_hands: None,
            queue_weight: None,
            grudge: None,
            switch_ratio: None,
            switch_margin: None,
            spread: None,
            nearest_first: false,
        }
    }
}
