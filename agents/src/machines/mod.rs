//! State machines, for units that need no planner, and the guards that run on them.
//!
//! A [`Machine`] runs any enum that implements [`State`]. States nest, and their transitions can be
//! [`Fuzzy`] and seeded. [`Guards`] is a finished brain that is built from these and the horde's
//! public API alone.
//!
//! ```
//! use breachwork_agents::machines::{GuardState, Guards, Post};
//! use breachwork_agents::{Config, Faction, Grid, Horde, Profile, Report};
//!
//! let mut horde = Horde::new(Grid::new(12, 3)?, Config::default())?;
//! let sentry = horde.add_profile(Profile::default().with_faction(Faction::DEFENDERS))?;
//! let unit = horde.spawn(sentry, [1.5, 1.5])?;
//! let mut guards = Guards::new(7);
//! guards.enlist(&mut horde, unit, Post::at([1.5, 1.5]).with_patrol([[9.5, 1.5], [1.5, 1.5]]))?;
//!
//! let mut report = Report::default();
//! for _ in 0..120 {
//!     guards.update(&mut horde, 1.0 / 60.0)?;
//!     horde.step(1.0 / 60.0, &mut report)?;
//! }
//! assert_eq!(guards.state(unit), Some(GuardState::Patrol));
//! # Ok::<(), breachwork_agents::HordeError>(())
//! ```

mod contacts;
mod duty;
mod fuzzy;
mod guard_state;
mod guards;
mod machine;
mod post;

pub use contacts::Contacts;
pub use fuzzy::Fuzzy;
pub use guard_state::GuardState;
pub use guards::Guards;
pub use machine::{Machine, State, Turn};
pub use post::Post;
