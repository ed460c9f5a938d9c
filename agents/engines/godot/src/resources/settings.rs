//! The horde's settings.

use breachwork_agents::{Config, Movement};
use godot::prelude::*;

use super::mirror;
use crate::refusal::{Refusal, Result};

mirror! {
    /// How a `Horde2D` behaves. It is read when a map is made, and peers in a lockstep game must agree on it.
    struct HordeSettings of Config {
        /// How often each unit thinks again when nothing has prompted it to.
        #[export]
        rethink_seconds: f32 = rethink_seconds;
        /// The cells of flow field that one step may work on.
        #[export]
        field_budget_cells: u32 = field_budget_cells;
        /// A unit that the crowd keeps under this share of its speed is held up.
        #[export]
        held_up_share: f32 = held_up_share;
        /// How long a unit ignores a target that it could not reach.
        #[export]
        ignore_seconds: f32 = ignore_seconds;
        /// Whether a unit takes the nearest enemy, and not the one whose death prevents most harm.
        #[export]
        nearest_first: bool = nearest_first;
        /// A longer step counts as this long.
        #[export]
        longest_step_seconds: f32 = longest_step_seconds;
        /// Whether `enemy_sighted`, `enemy_lost` and `blow_begun` are emitted.
        #[export]
        combat_events: bool = combat_events;
        /// How often fields take in damage, crews and queues.
        #[export_group(name = "Plans")]
        #[export]
        refresh_seconds: f32 = planner.refresh_seconds;
        /// A new plan must take at most this share of the old one's time.
        #[export]
        hysteresis_ratio: f32 = planner.hysteresis.ratio;
        /// And it must save at least this much.
        #[export]
        hysteresis_margin_seconds: f32 = planner.hysteresis.margin_seconds;
        /// Whether a break is timed for the whole crew.
        #[export_group(name = "Teamwork")]
        #[export]
        crews: bool = planner.teamwork.crews;
        /// A unit plans as one of a crowd when this many of its kind are near.
        #[export]
        crowd_size: u32 = planner.teamwork.crowd_size;
        /// The seconds that a cell costs for each unit that is held up in it.
        #[export]
        queue_weight: f32 = planner.teamwork.queue_weight;
        /// How long a queue is remembered.
        #[export]
        queue_memory_seconds: f32 = planner.teamwork.queue_memory_seconds;
        /// The most that a queue adds to one cell.
        #[export]
        queue_cap_seconds: f32 = planner.teamwork.queue_cap_seconds;
        /// Whether a unit that the crowd holds up strikes a structure beside it.
        #[export]
        idle_hands: bool = planner.teamwork.idle_hands;
        /// Scales all that is learnt from lost work and wasted walks. 0 turns learning off.
        #[export]
        grudge: f32 = planner.teamwork.grudge;
        /// How long what was learnt takes to fade to about a third.
        #[export]
        grudge_memory_seconds: f32 = planner.teamwork.grudge_memory_seconds;
        /// Over how many fronts a crowd is spread, from 1 to 8.
        #[export]
        spread: u32 = planner.teamwork.spread;
        /// How long a unit pushes without moving before it may count as stuck.
        #[export_group(name = "Stuck")]
        #[export]
        pushing_seconds: f32 = stuck.pushing_seconds;
        /// Less than this share of its speed is not moving.
        #[export]
        moving_share: f32 = stuck.moving_share;
        /// How long it must also have come no nearer.
        #[export]
        stalled_seconds: f32 = stuck.stalled_seconds;
        /// Less than this share of its speed is not coming nearer.
        #[export]
        progress_share: f32 = stuck.progress_share;
    }
    besides {
        /// Whether the game's physics moves the bodies: it reads `get_velocities` and calls `set_positions`.
        #[export_group(name = "Movement")]
        #[export]
        host_moves_bodies: bool,
        /// How far a flocking body looks for its flock, in its own radii.
        #[export]
        #[init(val = Config::default().steering.flock_range())]
        flock_range: f32,
        /// The most parts that steering cuts a step into.
        #[export]
        #[init(val = Config::default().steering.max_substeps())]
        max_substeps: u32,
        /// The most searches for routes that end in one step.
        #[export]
        #[init(val = Config::default().routes.repaths())]
        route_repaths: u32,
        /// The most nodes that they expand in one step.
        #[export]
        #[init(val = Config::default().routes.nodes())]
        route_nodes: u32,
        /// The most routes that are kept to answer later requests.
        #[export]
        #[init(val = Config::default().routes.cached_routes().into())]
        cached_routes: u32,
    }
}

impl HordeSettings {
    pub(crate) fn config(&self) -> Result<Config> {
        let config = self.mirrored();
        let too_many = |_| Refusal::new(format!("cached_routes must be at most {}", u16::MAX));
        let routes = config.routes.with_repaths(self.route_repaths).with_nodes(self.route_nodes);
        let steering = config.steering.with_flock_range(self.flock_range);
        Ok(config
            .with_movement(if self.host_moves_bodies { Movement::Host } else { Movement::Horde })
            .with_steering(steering.with_max_substeps(self.max_substeps))
            .with_routes(
                routes.with_cached_routes(self.cached_routes.try_into().map_err(too_many)?),
            ))
    }
}
