//! A bot that plays a level the same way every time, to measure the game and to find its traps.
//!
//! A [`Bot`] takes one unit through a list of [`Mission`]s. It reads no clock: the host tells it
//! what each frame took, and gets [`Timings`] back. A [`Ledger`] keeps its [`Finding`]s across runs.
//!
//! ```
//! use breachwork_agents::bot::{Bot, BotConfig, FindingKind, Mission};
//! use breachwork_agents::{Config, Grid, Horde, Profile, Report};
//!
//! let mut horde = Horde::new(Grid::from_rows(&["......#.."])?, Config::default())?;
//! let scout = horde.add_profile(Profile::default())?;
//! let unit = horde.spawn(scout, [0.5, 0.5])?;
//! let missions = [Mission::parse("go to 4,0")?.mission, Mission::GoTo([8, 0].into())];
//! let mut bot = Bot::new(unit, missions, BotConfig::default())?;
//!
//! let mut report = Report::default();
//! while !bot.is_done() {
//!     bot.update(&mut horde, &report);
//!     horde.step(1.0 / 60.0, &mut report)?;
//!     bot.record_frame(16.0, 0.001)?; // milliseconds, from the game's own clock
//! }
//! assert_eq!(bot.findings()[0].kind, FindingKind::Unreachable);
//! assert_eq!(bot.timings().spans()[0].p95_ms, 16.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod config;
mod finding;
mod ledger;
mod leg;
mod mission;
mod parse;
mod pilot;
mod snag;
#[cfg(feature = "serde")]
mod stored;
mod timings;
mod tour;

pub use config::BotConfig;
pub use finding::{Finding, FindingKind};
pub use ledger::{Entry, Ledger};
pub use mission::{Failure, Mission, Outcome};
pub use parse::{MissionError, Parsed};
pub use pilot::Bot;
pub use timings::{Change, DifferentMissions, Scope, Span, Timings};
