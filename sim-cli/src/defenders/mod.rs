//! Bots that play the base against the waves, within a player's limits.
//!
//! A bot sees the map, the units and their plans. It changes the siege only through [`Player`],
//! which holds it to the limits, and it never looks ahead by playing a copy.

mod game;
mod gap;
mod juggler;
mod limits;
mod mazer;
mod player;
mod policy;
mod repairer;
mod seal;
mod threat;
mod turn;

use std::fmt;
use std::path::PathBuf;

use clap::ValueHint;
use rayon::prelude::*;
use serde::Serialize;

pub use game::{Bot, Ending, HoldOut, Idle, Match};
pub use limits::{Limits, usual_piece};
pub use player::Player;
pub use policy::Policy;
pub use seal::sealing_cells;
pub use turn::{CHOICES, Chooser, Options, Situation, TurnTaker};

use crate::Result;
use crate::scenario::Scenario;

/// Moving pieces is an exploit when it holds a wave off more than this many times as long as
/// sealing the base does.
pub const EXPLOIT_RATIO: f64 = 2.5;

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

/// A way to play the base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Defender {
    /// The baseline: closes every open way before the first tick, then does nothing.
    Sealer,
    /// Closes the gap that the wave is heading for with a piece from elsewhere in the wall.
    Juggler,
    /// Spends spare pieces to lengthen the open way.
    Mazer,
    /// Seals the base if it has the pieces, and mends what is struck.
    Repairer,
    /// Moves pieces by chance.
    Random,
    /// Moves pieces as a [`Policy`] says.
    Learned,
}

/// How one defender did.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Game {
    /// Who played.
    pub defender: Defender,
    /// How long it held out, if it played.
    pub hold_out: Option<HoldOut>,
    /// Why it could not play, if it did not.
    pub failure: Option<String>,
}

/// A way of moving pieces that holds a wave off far longer than sealing the base does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Exploit {
    /// Who did best with it.
    pub defender: Defender,
    /// The cell that it closed most often.
    pub cell: [i32; 2],
    /// How long it held out.
    pub seconds: f64,
    /// How long the sealed base did.
    pub sealed_seconds: f64,
    /// How many moves it took.
    pub moves: u32,
}

/// How every defender did on one scenario.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Defence {
    /// One for each defender, the sealer first.
    pub games: Vec<Game>,
    /// The worst exploit, if there is one.
    pub exploit: Option<Exploit>,
}

/// Plays every defender against the scenario, side by side on the current rayon pool.
pub fn defend(scenario: &Scenario, limits: &Limits, policy: Option<&Policy>) -> Defence {
    use Defender::{Juggler, Learned, Mazer, Random, Repairer, Sealer};
    let mut defenders = vec![Sealer, Juggler, Mazer, Repairer, Random];
    defenders.extend(policy.map(|_| Learned));
    let game = |defender: Defender| {
        let result = defender.play(Match::new(scenario, limits), policy);
        let failure = result.as_ref().err().map(ToString::to_string);
        Game { defender, hold_out: result.ok(), failure }
    };
    let games: Vec<Game> = defenders.into_par_iter().map(game).collect();
    Defence { exploit: worst_exploit(&games), games }
}

fn worst_exploit(games: &[Game]) -> Option<Exploit> {
    let sealed = games[0].hold_out.filter(|it| it.ending == Ending::Reached)?;
    let movers = games.iter().filter(|game| game.defender.moves_pieces());
    let exploits = movers.filter_map(|game| {
        let HoldOut { seconds, moves, busiest_cell, .. } = game.hold_out?;
        let (defender, sealed_seconds) = (game.defender, sealed.seconds);
        let exploit = Exploit { defender, cell: busiest_cell?, seconds, sealed_seconds, moves };
        (seconds > sealed_seconds * EXPLOIT_RATIO).then_some(exploit)
    });
    exploits.reduce(|worst, next| if next.seconds > worst.seconds { next } else { worst })
}

impl Defender {
    /// Plays one game. Only [`Defender::Learned`] reads the policy.
    pub fn play(self, game: Match, policy: Option<&Policy>) -> Result<HoldOut> {
        match self {
            Self::Sealer => game.play_behind(&sealing_cells(game.scenario)?, &mut Idle),
            Self::Juggler => juggler::best_game(game),
            Self::Mazer => game.play(&mut mazer::Mazer::default()),
            Self::Repairer => game.play(&mut repairer::Repairer::default()),
            Self::Random => {
                game.play(&mut TurnTaker::new(&mut fastrand::Rng::with_seed(game.scenario.seed)))
            }
            Self::Learned => {
                game.play(&mut TurnTaker::new(&mut policy.cloned().unwrap_or_default()))
            }
        }
    }

    fn moves_pieces(self) -> bool {
        matches!(self, Self::Juggler | Self::Random | Self::Learned)
    }
}

impl fmt::Display for Defender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.hold_out, &self.failure) {
            (Some(hold_out), _) => write!(f, "{:<9}{hold_out}", self.defender),
            (None, why) => {
                write!(f, "{:<9}did not play: {}", self.defender, why.as_deref().unwrap_or(""))
            }
        }
    }
}
