//! How a kind of unit behaves, beyond its plans.

use breachwork_planner::{Layers, settings};

/// How readily a unit starts a fight. An attack that it is told to make is carried out in any stance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Stance {
    /// It attacks the enemies that it sees, and chases them as far as its leash.
    #[default]
    Aggressive,
    /// It strikes those in reach, and never takes a step for one.
    HoldGround,
    /// It picks no fight. It still breaks what is in its way.
    HoldFire,
}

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
        /// The units that it can strike.
        targets / with_targets: Layers = Layers::Both;
        /// How readily it starts a fight, unless [`set_stance`](crate::Horde::set_stance) says otherwise.
        stance / with_stance: Stance = Stance::Aggressive;
        /// It cannot strike what is nearer its rim than this, and backs off. At least half a cell under
        /// its range.
        min_range / with_min_range: f32 = 0.0, in 0.0..=f32::MAX;
        /// Whether it steps back from melee units between its shots (kiting). With no attack interval
        /// it is refused.
        steps_back / with_steps_back: bool = false;
        /// The health that it gives a hurt friend each second. With any, it tends to those in its sight
        /// before it fights, from as far off as its range.
        aid / with_aid: f32 = 0.0, in 0.0..=f32::MAX;
        /// Whether a [noise](crate::Horde::make_noise) or a friend's alarm draws it while it waits.
        hears_noise / with_hears_noise: bool = true;
        /// When it is woken from waiting, it wakes the friends within this distance. At most 64 cells.
        alarm_range / with_alarm_range: f32 = 0.0, in 0.0..=f32::MAX;
        /// Whether it sets upon the enemy's own structures and cores that it sees, once it has been woken
        /// and on any task on which it fights.
        pillages / with_pillages: bool = false;
    }
}
