//! How a kind of unit behaves, beyond its plans.

use breachwork_planner::settings;

settings! {
    /// What a kind of unit does apart from planning. Lengths are in world units.
    #[doc(alias("Behavior", "aggro", "leash", "boids", "flocking"))]
    pub struct Behaviour {
        /// The health that it spawns with.
        health / with_health: f32 = 100.0, in f32::MIN_POSITIVE..=f32::INFINITY;
        /// The seconds that a blow takes, landing at their end; at 0 a little lands every step.
        attack_interval / with_attack_interval: f32 = 0.0, in 0.0..=f32::MAX;
        /// How near a hostile unit or quarry must be to draw an attack. At most 64 cells.
        sight / with_sight: f32 = 6.0, in 0.0..=f32::MAX;
        /// Whether rock and high structures hide them from it. It then goes to where it last saw one
        /// that it loses sight of.
        line_of_sight / with_line_of_sight: bool = false;
        /// The longest that it will walk to get at one.
        leash_seconds / with_leash_seconds: f32 = 4.0, in 0.0..=f32::INFINITY;
        /// Whether it turns on whatever [`report_hit`](crate::Horde::report_hit) says has hurt it.
        hits_back / with_hits_back: bool = false;
        /// How strongly it turns the way that its flock goes; 1 is as strong as its own wish.
        alignment / with_alignment: f32 = 0.0, in 0.0..=10.0;
        /// How strongly it turns toward the middle of its flock, on the same scale.
        cohesion / with_cohesion: f32 = 0.0, in 0.0..=10.0;
    }
}
