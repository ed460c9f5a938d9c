//! The defenders, and how each plays.

use std::fmt;
use std::sync::OnceLock;

use serde::Serialize;

use super::game::{HoldOut, Idle, Match};
use super::limits::{Limits, NO_PIECE, has_piece};
use super::policy::Policy;
use super::seal::sealing_cells;
use super::tricks::{self, Layout};
use super::turn::TurnTaker;
use super::{juggler, mazer, repairer};
use crate::scenario::Scenario;
use crate::{Error, Result};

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

/// The stocked sealer's walls, or why there are none. They are worked out once for all the tricks.
pub(super) type SharedLayout = OnceLock<Result<Layout, String>>;

impl Defender {
    /// Those that are measured against the stocked sealer.
    pub const TRICKS: [Self; 5] =
        [Self::Rebuilder, Self::Mender, Self::Plugger, Self::Baiter, Self::Waller];

    /// Everyone who plays in a playtest, in the order of its report.
    pub(super) fn all(has_policy: bool) -> Vec<Self> {
        let mut all = vec![Self::Sealer, Self::Juggler, Self::Mazer, Self::Repairer, Self::Random];
        all.extend(has_policy.then_some(Self::Learned));
        all.into_iter().chain([Self::StockedSealer]).chain(Self::TRICKS).collect()
    }

    /// Whether it is one of [`Defender::TRICKS`].
    pub fn is_trick(self) -> bool {
        Self::TRICKS.contains(&self)
    }

    /// What it needs, if the level or the limits do not give it that.
    pub(super) fn lack(self, scenario: &Scenario, limits: &Limits) -> Option<&'static str> {
        Some(match self {
            Self::Juggler | Self::Random | Self::Learned if !has_piece(&scenario.level) => NO_PIECE,
            Self::Mazer | Self::Rebuilder | Self::Waller if limits.pieces == 0 => {
                "it has no spare pieces"
            }
            Self::Mender if limits.repair_per_second == 0.0 => "it has no repair",
            Self::Plugger if limits.blocks.min(limits.pieces) == 0 => {
                "it has no unbreakable blocks"
            }
            Self::Baiter if limits.scouts == 0 => "it has no scouts",
            _ => return None,
        })
    }

    /// Plays one game. Only [`Defender::Learned`] reads the policy.
    pub fn play(self, game: Match, policy: Option<&Policy>) -> Result<HoldOut> {
        self.play_with(game, policy, &SharedLayout::new())
    }

    pub(super) fn play_with(
        self,
        game: Match,
        policy: Option<&Policy>,
        layout: &SharedLayout,
    ) -> Result<HoldOut> {
        if let Some(lack) = self.lack(game.scenario, game.limits) {
            return Err(Error::new(lack));
        }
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
            _ => self.is_trick().then_some(Self::StockedSealer),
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
