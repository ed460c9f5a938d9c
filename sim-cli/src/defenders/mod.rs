//! Bots that play the base against the waves, within a player's limits.
//!
//! A bot sees the map, the units and their plans. It changes the siege only through [`Player`],
//! which holds it to the limits, and it never looks ahead by playing a copy.

mod cast;
mod game;
mod gap;
mod juggler;
mod limits;
mod mazer;
mod player;
mod policy;
mod repairer;
mod seal;
mod stoppable;
mod threat;
mod tricks;
mod turn;
mod verdict;

use std::path::PathBuf;

use clap::ValueHint;

pub use cast::Defender;
pub use game::{Bot, Ending, HoldOut, Idle, Match, Spectator};
pub use limits::{Limits, usual_piece};
pub use player::Player;
pub use policy::Policy;
pub use seal::sealing_cells;
pub use stoppable::Stoppable;
pub use turn::{CHOICES, Chooser, Options, Situation, TurnTaker};
pub use verdict::{
    Defence, EXPLOIT_RATIO, Exploit, Game, Ruling, defend, is_cleared, telling_seconds,
};

use crate::Result;

// The limits, and `--policy`.
#[derive(clap::Args, Clone, Debug, Default)]
#[allow(missing_docs, reason = "clap would show a group's docs as the command's")]
pub struct DefenderArgs {
    #[command(flatten)]
    pub limits: Limits,
    /// Also play the defender that `sim-cli learn` saved in this file
    #[arg(long, value_name = "FILE.json", value_hint = ValueHint::FilePath)]
    pub policy: Option<PathBuf>,
}

impl DefenderArgs {
    /// The policy that was asked for. Read it before long work, so that a bad one is refused at once.
    pub fn load_policy(&self) -> Result<Option<Policy>> {
        self.policy.as_deref().map(Policy::load).transpose()
    }
}
