//! The work in progress: the horde as it is in memory.
//!
//! Its serde form is derived here and not on [`Horde`], so that no host comes to store it.

use breachwork_nav::RouteQueue;
use serde::{Deserialize, Serialize};

use crate::contract::counters::Counters;
use crate::horde::{Benches, Horde};
use crate::think::rota::Rota;
use crate::units::columns::Units;
use crate::units::motion::Motion;
use crate::upkeep::blows::Blows;
use crate::upkeep::edits::Edits;
use crate::upkeep::fields;
use crate::world::World;

#[derive(Serialize)]
pub(super) struct Written<'a>(#[serde(with = "Fields")] pub(super) &'a Horde);

#[derive(Deserialize)]
pub(super) struct Read(#[serde(with = "Fields")] pub(super) Horde);

/// Every field of [`Horde`]. The compiler holds the two to each other.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Horde")]
struct Fields {
    world: World,
    units: Units,
    edits: Edits,
    fields: fields::Fields,
    routes: RouteQueue,
    rota: Rota,
    motion: Motion,
    blows: Blows,
    #[serde(skip)]
    benches: Benches,
    steps: u64,
    counters: Counters,
    #[serde(skip)]
    threads: usize,
}
