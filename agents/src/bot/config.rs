//! The bot's settings.

use breachwork_planner::settings;

settings! {
    /// How patient and how thorough a [`Bot`](super::Bot) is.
    ///
    /// Each goal has a time budget: `grace_seconds`, plus `patience` times what the way there
    /// should take. Rough ground, crowds and snags are allowed for on top.
    pub struct BotConfig {
        /// How many times as long as expected a way may take.
        patience / with_patience: f32 = 3.0, in 0.0..=1000.0;
        /// What every budget has besides, so that a short way is not failed for one hitch.
        grace_seconds / with_grace_seconds: f32 = 30.0, in 0.0..=86_400.0;
        /// How long it waits for a way to open, when there is none.
        no_way_seconds / with_no_way_seconds: f32 = 5.0, in 0.0..=86_400.0;
        /// No goal gets longer than this, whatever is allowed for.
        longest_seconds / with_longest_seconds: f32 = 3600.0, in 0.0..=86_400.0;
        /// The most stops that a tour makes.
        tour_stops / with_tour_stops: u32 = 64, in 1.0..=65_536.0;
        /// The side of the square places by which frame times are grouped.
        place_cells / with_place_cells: u32 = 16, in 1.0..=65_536.0;
    }
}
