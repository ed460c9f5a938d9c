//! A [breachwork](breachwork_agents) horde as Bevy entities.
//!
//! Add [`HordePlugin`], insert a [`HordeWorld`], and spawn entities with [`HordeUnit`],
//! [`HordeStructure`], [`HordeQuarry`] or [`HordeLink`]. The horde steps in `FixedUpdate`, writes
//! [`Struck`] and [`HordeEvent`] messages, and moves each unit's `Transform` smoothly between steps.
//!
//! ```
//! use bevy::prelude::*;
//! use breachwork_bevy::prelude::*;
//!
//! let mut horde = HordeWorld::new(Grid::new(8, 1)?, Config::default())?;
//! let grunt = horde.add_profile(Profile::default())?;
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, HordePlugin::default())).insert_resource(horde);
//! let unit = app.world_mut().spawn(HordeUnit::new(grunt, Vec2::new(0.5, 0.5))).id();
//! assert_eq!(app.world().resource::<HordeWorld>().units().len(), 1);
//!
//! app.world_mut().despawn(unit);
//! assert_eq!(app.world().resource::<HordeWorld>().units().len(), 0);
//! # Ok::<(), HordeError>(())
//! ```
//!
//! # Invariants
//!
//! - Each unit, structure, quarry and link of the horde has one entity, and whichever of the two goes
//!   takes the other with it.
//! - Components reach the horde in the order in which their commands are applied, so the same commands
//!   give the same bits as the same calls in plain Rust. Tags are left to the game.

#![forbid(unsafe_code)]

mod commands;
mod components;
mod enrol;
#[cfg(feature = "gizmos")]
mod gizmos;
mod messages;
mod motion;
mod plane;
mod plugin;
mod reconcile;
mod roll;
mod schedule;
mod step;
mod world;

// The page lies outside the package. `cargo package` builds no doc tests, so it never looks.
#[cfg(all(doctest, feature = "gizmos"))]
#[doc = include_str!("../../../../docs/bevy.md")]
struct Manual;

pub use breachwork_agents as agents;

pub use commands::{HordeCommands, HordeGroupCommands};
pub use components::{HordeId, HordeLink, HordeQuarry, HordeStructure, HordeUnit, UnitState};
#[cfg(feature = "gizmos")]
pub use gizmos::{HordeGizmos, HordeGizmosPlugin, ShowPlan};
pub use messages::{Aided, Gone, HordeEvent, Refusal, Refused, Struck};
pub use plane::GroundPlane;
pub use plugin::HordePlugin;
pub use schedule::HordeSystems;
pub use world::HordeWorld;

/// What most games need. No name in it clashes with one of Bevy's prelude; the rest is in [`agents`].
pub mod prelude {
    pub use breachwork_agents::{
        Area, Behaviour, Config, Faction, Formation, Goal, Grid, Ground, HordeError, Link,
        Locomotion, Order, Profile, ProfileId, Stance, Structure, Task,
    };

    pub use crate::{
        Aided, Gone, GroundPlane, HordeCommands, HordeEvent, HordeGroupCommands, HordeId,
        HordeLink, HordePlugin, HordeQuarry, HordeStructure, HordeSystems, HordeUnit, HordeWorld,
        Refused, Struck, UnitState,
    };
    #[cfg(feature = "gizmos")]
    pub use crate::{HordeGizmos, HordeGizmosPlugin, ShowPlan};
}
