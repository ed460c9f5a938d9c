//! Round or through, through what, and why?
//!
//! A [`Planner`] holds the structures and cores that stand on a [`Grid`],
//! and weighs walking round against breaking through in one unit: seconds. It moves nothing.
//!
//! ```
//! use breachwork_planner::{Faction, Grid, Planner, PlannerConfig};
//! use breachwork_planner::{Profile, Question, Scratch, Structure};
//!
//! let mut grid = Grid::from_rows(&[".....", "..#..", "..#..", "....."])?;
//! let mut planner = Planner::new(&grid, PlannerConfig::default())?;
//! planner.add_core(&mut grid, [[4, 0]], Faction::DEFENDERS)?;
//! let wall = planner.add_structure(&mut grid, Structure::new([[2, 0]], 20.0))?;
//!
//! let question = Question::new(Profile::default().with_speed(1.0), [0, 0]);
//! let answer = planner.explain(&grid, &question, &mut Scratch::default())?;
//! let plan = answer.plan.expect("there is a way");
//! assert_eq!((plan.eta, plan.breaks().next()), (5.0, Some(wall)));
//! assert!(answer.rivals[0].is_open() && answer.rivals[0].eta > 7.8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! There are two ways to use it.
//!
//! - **Questions** ([`Planner::plan`], [`Planner::explain`], [`Planner::preview`]) are about one
//!   unit or group on an otherwise empty map, and need no set-up.
//! - **A horde** shares fields by class. Tell the planner who is where ([`Planner::observe`]) and
//!   who is on which structure ([`Planner::assign`]), give it time and a work budget
//!   ([`Planner::advance`]), and each unit's [`Planner::decide`] and [`Planner::course`] are O(1).
//!
//! # Invariants
//!
//! - A question takes `&self` and the caller's [`Scratch`], so it cannot change a lockstep game.
//! - A refused call changes nothing.
//! - Profiles are in world units. Points are in cells from the map's top left corner.
//! - For one unit in melee among rectangular structures, the plan is the quickest of all ways that meet
//!   no structure twice. A way that does (at a concave one, or one skirted to keep out of mud or to get
//!   a wide body round a rock) weighs it twice in choosing, but counts it once in the ETA.
//!
//! The serde forms of this crate's state hold only within a release, and are not checked when they
//! are read. `Horde::save`, in `breachwork-agents`, writes a save that later releases open.

#![forbid(unsafe_code)]

// Each folder uses only those before it: base, learning, pricing, live, planner, decide, explain.
mod base;
mod config;
mod decide;
mod error;
mod explain;
mod hysteresis;
mod learning;
mod limits;
mod live;
mod planner;
mod pricing;
mod settings;
mod work;

pub use breachwork_nav::{Bounds, Cell, Crossing, Grid, LinkId, LocomotionId, NavError};

pub use base::attacker::Attacker;
pub use base::faction::{Faction, Factions};
pub use base::goal::{Goal, Prize};
pub use base::layers::Layers;
pub use base::profile::{Fire, Profile};
pub use base::quarry::{Quarry, QuarryId};
pub use base::structure::{Kind, Material, Standing, Structure, StructureId, Tower};
pub use config::{PlannerConfig, Teamwork};
pub use decide::breach::Breach;
pub use decide::course::Course;
pub use decide::decision::Decision;
pub use decide::walker::Walker;
pub use error::{OutOfRange, PlanError};
#[doc(hidden)]
pub use explain::atlas;
pub use explain::explanation::{Explanation, Rule};
pub use explain::plan::{Action, Leg, Plan};
pub use explain::preview::Preview;
pub use explain::question::{Question, Scratch};
pub use explain::setback::{Cause, Setback};
pub use hysteresis::Hysteresis;
pub use live::class::ClassId;
pub use planner::fronts::Front;
pub use planner::observe::Sighting;
pub use planner::state::Planner;
pub use work::PlannerWork;
