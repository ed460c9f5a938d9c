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
mod tricks;
mod turn;

use std::fmt;
use std::path::PathBuf;
use std::sync::OnceLock;

use clap::ValueHint;
use rayon::prelude::*;
use serde::Serialize;

pub use game::{Bot, Ending, HoldOut, Idle, Match};
pub use limits::{Limits, usual_piece};
pub use player::Player;
pub use policy::Policy;
pub use seal::sealing_cells;
pub use turn::{CHOICES, Chooser, Options, Situation, TurnTaker};

use self::tricks::Layout;
use crate::scenario::Scenario;
use crate::{Error, Result};

/// A way to play is an exploit when it holds a wave off more than this many times as long as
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
    /// The baseline of the tricks: the sealer, with the spare pieces built beforehand too.
    StockedSealer,
    /// Replaces each wall as it falls.
    Rebuilder,
    /// A repairer who baits: it leaves one piece weak, and keeps it standing.
    Mender,
    /// Shuts each gap with an unbreakable block as an attacker nears it.
    Plugger,
    /// Runs scouts past the wave.
    Baiter,
    /// Puts up fresh walls across the wave's way.
    Waller,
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
    /// Its time over that of its [`Defender::baseline`], if both played and the baseline was reached.
    pub over_sealer: Option<f64>,
}

/// A way to play that holds a wave off far longer than sealing the base does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Exploit {
    /// Who did best with it.
    pub defender: Defender,
    /// The cell that it was busiest at.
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
    /// The worst exploit by moving pieces, and then each trick that is one.
    pub exploits: Vec<Exploit>,
}

/// The stocked sealer's walls, or why there are none. They are worked out once for all the tricks.
type SharedLayout = OnceLock<Result<Layout, String>>;

/// Plays every defender against the scenario, side by side on the current rayon pool.
pub fn defend(scenario: &Scenario, limits: &Limits, policy: Option<&Policy>) -> Defence {
    use Defender::{Juggler, Learned, Mazer, Random, Repairer, Sealer, StockedSealer};
    let mut defenders = vec![Sealer, Juggler, Mazer, Repairer, Random];
    defenders.extend(policy.map(|_| Learned).into_iter().chain([StockedSealer]));
    defenders.extend(Defender::TRICKS);
    let layout = SharedLayout::new();
    let game = |defender: Defender| {
        let result = defender.play_with(Match::new(scenario, limits), policy, &layout);
        let failure = result.as_ref().err().map(ToString::to_string);
        Game { defender, hold_out: result.ok(), failure, over_sealer: None }
    };
    judge(defenders.into_par_iter().map(game).collect())
}

fn judge(played: Vec<Game>) -> Defence {
    let sealed_seconds = |defender: Defender| {
        let baseline = played.iter().find(|it| Some(it.defender) == defender.baseline())?;
        baseline.hold_out.filter(|it| it.ending == Ending::Reached).map(|it| it.seconds)
    };
    let exploit = |game: &Game| {
        let HoldOut { seconds, moves, busiest_cell, .. } = game.hold_out?;
        let (defender, sealed_seconds) = (game.defender, sealed_seconds(game.defender)?);
        let exploit = Exploit { defender, cell: busiest_cell?, seconds, sealed_seconds, moves };
        (seconds > sealed_seconds * EXPLOIT_RATIO).then_some(exploit)
    };
    let (tricks, movers): (Vec<_>, Vec<_>) =
        played.iter().filter_map(exploit).partition(|it| Defender::TRICKS.contains(&it.defender));
    let worst = movers
        .into_iter()
        .reduce(|worst, next| if next.seconds > worst.seconds { next } else { worst });
    let rated = |game: &Game| {
        let both = game.hold_out.zip(sealed_seconds(game.defender));
        Game { over_sealer: both.map(|(own, sealed)| own.seconds / sealed), ..game.clone() }
    };
    Defence {
        games: played.iter().map(rated).collect(),
        exploits: worst.into_iter().chain(tricks).collect(),
    }
}

impl Defender {
    /// Those that are measured against the stocked sealer.
    pub const TRICKS: [Self; 5] =
        [Self::Rebuilder, Self::Mender, Self::Plugger, Self::Baiter, Self::Waller];

    /// Plays one game. Only [`Defender::Learned`] reads the policy.
    pub fn play(self, game: Match, policy: Option<&Policy>) -> Result<HoldOut> {
        self.play_with(game, policy, &SharedLayout::new())
    }

    fn play_with(
        self,
        game: Match,
        policy: Option<&Policy>,
        layout: &SharedLayout,
    ) -> Result<HoldOut> {
        let layout = || {
            let layout = layout.get_or_init(|| Layout::new(game).map_err(|it| it.to_string()));
            layout.as_ref().map_err(Error::new)
        };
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
            Self::StockedSealer => tricks::stocked_sealer(game, layout()?),
            Self::Rebuilder => tricks::rebuilder(game, layout()?),
            Self::Mender => tricks::mender(game, layout()?),
            Self::Plugger => tricks::plugger(game, layout()?),
            Self::Baiter => tricks::baiter(game, layout()?),
            Self::Waller => tricks::waller(game, layout()?),
        }
    }

    /// The sealer that has as many pieces as it does. Those who play fair are set against none.
    pub fn baseline(self) -> Option<Self> {
        match self {
            Self::Juggler | Self::Random | Self::Learned => Some(Self::Sealer),
            _ => Self::TRICKS.contains(&self).then_some(Self::StockedSealer),
        }
    }

    /// What it does, as the subject of a sentence.
    pub fn method(self) -> &'static str {
        match self {
            Self::Sealer => "sealing the base",
            Self::StockedSealer => "sealing the base with as many pieces",
            Self::Juggler | Self::Random | Self::Learned => "moving pieces",
            Self::Mazer => "lengthening the way",
            Self::Repairer | Self::Mender => "mending what is struck",
            Self::Rebuilder => "rebuilding walls as they fall",
            Self::Plugger => "plugging gaps with unbreakable blocks",
            Self::Baiter => "running scouts past",
            Self::Waller => "putting up fresh walls",
        }
    }
}

impl fmt::Display for Defender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StockedSealer => f.pad("stocked sealer"),
            _ => f.pad(&format!("{self:?}").to_lowercase()),
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<16}", self.defender)?;
        let Some(hold_out) = self.hold_out else {
            return write!(f, "did not play: {}", self.failure.as_deref().unwrap_or(""));
        };
        match self.over_sealer.zip(self.defender.baseline()) {
            Some((ratio, baseline)) => write!(f, "{hold_out}, {ratio:.2}× the {baseline}"),
            None => write!(f, "{hold_out}"),
        }
    }
}
