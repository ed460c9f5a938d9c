//! The work in progress: the horde as it is in memory.
//!
//! Its serde form is derived here and not on [`Horde`], so that no host comes to store it.

use breachwork_nav::{Grid, Revision, RouteQueue};
use breachwork_planner::Planner;
use breachwork_tactics::Steering;
use serde::{Deserialize, Serialize};

use crate::brain::Rota;
use crate::breed::Breed;
use crate::census::Census;
use crate::columns::Columns;
use crate::errands::Errands;
use crate::groups::Groups;
use crate::reach::Reach;
use crate::sense::Lookout;
use crate::sites::Sites;
use crate::{Config, Counters, Horde, Target};

#[derive(Serialize)]
pub(super) struct Written<'a>(#[serde(with = "Fields")] pub(super) &'a Horde);

#[derive(Deserialize)]
pub(super) struct Read(#[serde(with = "Fields")] pub(super) Horde);

/// Every field of [`Horde`]. The compiler holds the two to each other.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Horde")]
struct Fields {
    config: Config,
    grid: Grid,
    planner: Planner,
    breeds: Vec<Breed>,
    units: Columns,
    census: Census,
    rota: Rota,
    errands: Errands,
    groups: Groups,
    sites: Sites,
    reach: Reach,
    routes: RouteQueue,
    steering: Steering,
    doomed: Vec<Target>,
    revision: Revision,
    has_buried: bool,
    last_step_seconds: f32,
    steps: u64,
    clock: f64,
    counters: Counters,
    #[serde(skip)]
    lookout: Lookout,
    #[serde(skip)]
    threads: usize,
}
