//! The work in progress: the horde as it is in memory, and the checks that it passes on the way back.
//!
//! Its serde form is derived here and not on [`Horde`], so that no host comes to store it.

pub(super) mod limits;
mod soundness;
pub(super) mod walk;

use breachwork_nav::{RouteQueue, SavedQueue};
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
pub(super) struct Written<'a>(#[serde(with = "Fields")] &'a Horde, SavedQueue);

impl<'a> Written<'a> {
    pub(super) fn of(horde: &'a Horde) -> Self {
        Self(horde, SavedQueue::of(&horde.routes, horde.grid()))
    }
}

#[derive(Deserialize)]
pub(super) struct Read(#[serde(with = "Fields")] Horde, SavedQueue);

impl Read {
    /// `None` if it is not sound. Each check relies on those before it.
    pub(super) fn checked(self) -> Option<Horde> {
        let written = Written(&self.0, self.1);
        let (horde, grid) = (written.0, written.0.grid());
        if !(grid.is_sound() && limits::hold(&written, &horde.world) && horde.is_sound()) {
            return None;
        }
        let routes = written.1.load(grid, horde.config().routes)?;
        Some(Horde { routes, ..self.0 })
    }
}

/// Every field of [`Horde`]. The compiler holds the two to each other.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Horde")]
struct Fields {
    world: World,
    units: Units,
    edits: Edits,
    fields: fields::Fields,
    /// Saved apart, as that takes the grid.
    #[serde(skip)]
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
