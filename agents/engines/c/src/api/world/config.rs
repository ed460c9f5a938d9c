//! The horde's settings.

use breachwork_agents as rust;

use crate::api::vocabulary::mirror;
use crate::boundary::{Code, Failure, Flag, Result, Status};

/// Who moves the bodies.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum Movement {
    /// The horde does, keeping them apart and out of walls.
    Horde = 0,
    /// The game's physics does. It reads [`velocities`] after each step, and calls [`set_positions`]
    /// before the next. It carries units over links too, and ends each crossing with [`leave_link`].
    Host = 1,
}

mirror!(Movement is Movement: Horde, Host);

/// How a horde behaves. Peers in a lockstep game must agree on all of it.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Config {
    pub size: u32,
    /// Who moves the bodies.
    pub movement: Code<Movement>,
    /// How often each unit thinks again when nothing has prompted it to.
    pub rethink_seconds: f32,
    /// The cells of field that one step may work on. With more, large maps take in changes sooner,
    /// and the slowest step is slower.
    pub field_budget_cells: u32,
    /// A unit that the crowd keeps under this share of its speed is held up.
    pub held_up_share: f32,
    /// How long a unit ignores a target that it could not reach.
    pub ignore_seconds: f32,
    /// A longer step counts as this long.
    pub longest_step_seconds: f32,
    /// Whether there are events for deaths, falls, enemies sighted and lost, and blows that begin.
    pub combat_events: Flag,
    /// Whether a unit takes the nearest enemy first, and not the one most worth killing.
    pub nearest_first: Flag,
    /// Whether a break is timed for the crew that is on it, or for the crowd that could be.
    pub crews: Flag,
    /// Whether a unit that the crowd holds up strikes a structure beside it.
    pub idle_hands: Flag,
    /// Whether steering works on four bodies at once. The results are the same either way.
    pub simd: Flag,
    /// How often fields take in damage, crews and queues. Edits are taken in at once.
    pub refresh_seconds: f32,
    /// A unit plans as one of a crowd when this many of its class are near.
    pub crowd_size: u32,
    /// The seconds that a cell costs for each unit held up in it, which opens second breaches.
    pub queue_weight: f32,
    /// How long a queue is remembered.
    pub queue_memory_seconds: f32,
    /// The most that a queue adds to one cell.
    pub queue_cap_seconds: f32,
    /// Scales all that is learnt from lost work and wasted walks. 0 turns learning off.
    pub grudge: f32,
    /// How long what was learnt takes to fade to about a third.
    pub grudge_memory_seconds: f32,
    /// Over how many fronts a crowd is spread.
    pub spread: u32,
    /// A unit changes to a new plan only if that takes at most this share of the time.
    pub hysteresis_ratio: f32,
    /// And only if it saves at least this much.
    pub hysteresis_margin_seconds: f32,
    /// How far a flocking body looks for its flock, in its own radii.
    pub flock_range: f32,
    /// The most parts that steering cuts a step into.
    pub max_substeps: u32,
    /// The most searches for routes that end in one step.
    pub route_repaths: u32,
    /// The most nodes that those searches expand in one step.
    pub route_nodes: u32,
    /// The most routes that are kept to answer later requests.
    pub cached_routes: u32,
    /// A unit is stuck when it has pushed without moving for this long, and has stalled too.
    pub stuck_pushing_seconds: f32,
    /// Less than this share of its speed is not moving.
    pub stuck_moving_share: f32,
    /// It has stalled when its closest approach was this long ago.
    pub stuck_stalled_seconds: f32,
    /// Less than this share of its speed is no closer approach. It must be below the moving share.
    pub stuck_progress_share: f32,
}

/// The default settings.
pub(crate) fn config_default() -> Result<Config> {
    Ok(Config::default())
}

impl Default for Config {
    fn default() -> Self {
        (&rust::Config::default()).into()
    }
}

impl From<&rust::Config> for Config {
    fn from(it: &rust::Config) -> Self {
        let rust::PlannerConfig { teamwork, hysteresis, refresh_seconds, .. } = it.planner;
        Self {
            size: 0,
            movement: Movement::of(it.movement),
            rethink_seconds: it.rethink_seconds,
            field_budget_cells: it.field_budget_cells,
            held_up_share: it.held_up_share,
            ignore_seconds: it.ignore_seconds,
            longest_step_seconds: it.longest_step_seconds,
            combat_events: it.combat_events.into(),
            nearest_first: it.nearest_first.into(),
            crews: teamwork.crews.into(),
            idle_hands: teamwork.idle_hands.into(),
            simd: it.steering.simd().into(),
            refresh_seconds,
            crowd_size: teamwork.crowd_size,
            queue_weight: teamwork.queue_weight,
            queue_memory_seconds: teamwork.queue_memory_seconds,
            queue_cap_seconds: teamwork.queue_cap_seconds,
            grudge: teamwork.grudge,
            grudge_memory_seconds: teamwork.grudge_memory_seconds,
            spread: teamwork.spread,
            hysteresis_ratio: hysteresis.ratio,
            hysteresis_margin_seconds: hysteresis.margin_seconds,
            flock_range: it.steering.flock_range(),
            max_substeps: it.steering.max_substeps(),
            route_repaths: it.routes.repaths(),
            route_nodes: it.routes.nodes(),
            cached_routes: it.routes.cached_routes().into(),
            stuck_pushing_seconds: it.stuck.pushing_seconds,
            stuck_moving_share: it.stuck.moving_share,
            stuck_stalled_seconds: it.stuck.stalled_seconds,
            stuck_progress_share: it.stuck.progress_share,
        }
    }
}

impl Config {
    pub(in crate::api) fn get(&self) -> Result<rust::Config> {
        let steering = rust::SteeringConfig::default()
            .with_flock_range(self.flock_range)
            .with_max_substeps(self.max_substeps)
            .with_simd(self.simd.get());
        let stuck = rust::StuckConfig::default()
            .with_pushing_seconds(self.stuck_pushing_seconds)
            .with_moving_share(self.stuck_moving_share)
            .with_stalled_seconds(self.stuck_stalled_seconds)
            .with_progress_share(self.stuck_progress_share);
        Ok(rust::Config::default()
            .with_planner(self.planner())
            .with_steering(steering)
            .with_routes(self.routes()?)
            .with_stuck(stuck)
            .with_movement(self.movement.rust()?)
            .with_combat_events(self.combat_events.get())
            .with_rethink_seconds(self.rethink_seconds)
            .with_field_budget_cells(self.field_budget_cells)
            .with_held_up_share(self.held_up_share)
            .with_ignore_seconds(self.ignore_seconds)
            .with_nearest_first(self.nearest_first.get())
            .with_longest_step_seconds(self.longest_step_seconds))
    }

    fn planner(&self) -> rust::PlannerConfig {
        let teamwork = rust::Teamwork::default()
            .with_crews(self.crews.get())
            .with_crowd_size(self.crowd_size)
            .with_queue_weight(self.queue_weight)
            .with_queue_memory_seconds(self.queue_memory_seconds)
            .with_queue_cap_seconds(self.queue_cap_seconds)
            .with_idle_hands(self.idle_hands.get())
            .with_grudge(self.grudge)
            .with_grudge_memory_seconds(self.grudge_memory_seconds)
            .with_spread(self.spread);
        let hysteresis = rust::Hysteresis::default()
            .with_ratio(self.hysteresis_ratio)
            .with_margin_seconds(self.hysteresis_margin_seconds);
        rust::PlannerConfig::default()
            .with_teamwork(teamwork)
            .with_hysteresis(hysteresis)
            .with_refresh_seconds(self.refresh_seconds)
    }

    fn routes(&self) -> Result<rust::QueueConfig> {
        let cached = self.cached_routes.try_into().map_err(|_| {
            let message =
                format!("cached_routes must be at most 65535, not {}", self.cached_routes);
            Failure::new(Status::BadValue, message)
        })?;
        Ok(rust::QueueConfig::default()
            .with_repaths(self.route_repaths)
            .with_nodes(self.route_nodes)
            .with_cached_routes(cached))
    }
}
