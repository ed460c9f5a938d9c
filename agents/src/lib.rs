//! What does each unit do this tick?
//!
//! A [`Horde`] owns a map and a planner, and runs any number of units across them. The host owns
//! the game: data goes in, and strikes, events and positions come out.
//!
//! ```
//! use breachwork_agents::{Config, Faction, Grid, Horde, Profile, Report, Structure};
//!
//! let mut horde = Horde::new(Grid::new(8, 1)?, Config::default())?;
//! let core = horde.add_core([[7, 0]], Faction::DEFENDERS)?;
//! horde.set_health(core, 50.0)?;
//! horde.add_structure(Structure::new([[4, 0]], 20.0))?;
//! let grunt = horde.add_profile(Profile::default())?;
//! horde.spawn(grunt, [0.5, 0.5])?;
//!
//! let mut report = Report::default();
//! while horde.planner().cores().next().is_some() {
//!     horde.step(1.0 / 60.0, &mut report)?;
//!     for strike in report.strikes() {
//!         horde.set_health(strike.target(), horde.health(strike.target())? - strike.damage())?;
//!     }
//! }
//! assert!((8.5..9.5).contains(&horde.time())); // 2 s of walking, 2 s on the wall, 5 s on the core
//! # Ok::<(), breachwork_agents::HordeError>(())
//! ```
//!
//! # Invariants
//!
//! - The same calls give the same bits on every target and any number of threads, within a release.
//! - A refused call changes nothing, and neither does any call that takes `&self`.
//! - The brain decides and the executor acts. They share only an [`Order`] and its [`Feedback`].
//! - After a step no body is in a wall, or on ground that it cannot cross, unless the map has no open
//!   ground for it. A unit on a link is no body.
//! - Positions and lengths are in world units, unless a name or its docs say cells.

#![forbid(unsafe_code)]

mod act;
mod api;
#[cfg(feature = "bot")]
pub mod bot;
mod contract;
mod horde;
#[cfg(feature = "machines")]
pub mod machines;
mod orders;
#[cfg(feature = "serde")]
mod save;
mod think;
mod threads;
mod units;
mod upkeep;
mod world;

// The guide lies outside the package. `cargo package` builds no doc tests, so it never looks.
#[cfg(doctest)]
#[doc = include_str!("../../docs/game-guide.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../../docs/orders.md")]
struct Orders;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct ProjectReadme;

pub use breachwork_nav::{
    Bounds, Cell, Floors, Gate, Grid, Ground, Link, LinkId, LinkKind, Locomotion, LocomotionId,
    NavError, QueueConfig,
};
pub use breachwork_planner::{
    Action, Cause, Explanation, Faction, Factions, Fire, Front, Goal, Hysteresis, Kind, Layers,
    Leg, Material, OutOfRange, Plan, PlanError, Planner, PlannerConfig, Preview, Prize, Profile,
    Quarry, QuarryId, Question, Rule, Scratch, Setback, Standing, Structure, StructureId, Teamwork,
    Tower,
};
pub use breachwork_tactics::SteeringConfig;

pub use api::insight::{Arrow, Motive, Reasons, Slot};
pub use api::links::Passage;
pub use api::unit::Unit;
pub use contract::area::{Area, Filter, Hit};
pub use contract::behaviour::{Behaviour, Stance};
pub use contract::choice::Choice;
pub use contract::config::{Config, Movement, StuckConfig};
pub use contract::counters::Counters;
pub use contract::error::HordeError;
pub use contract::ids::{ProfileId, UnitId};
pub use contract::order::{Feedback, HoldReason, Order, Recovery, Target};
pub use contract::report::{Aid, Event, Report, Strike};
pub use contract::task::{Command, CommandId, Ending, Formation, Task};
pub use horde::{Horde, Phase};
#[cfg(feature = "serde")]
pub use save::{LoadError, Loaded};
