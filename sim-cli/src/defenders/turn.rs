//! Moving pieces as a game of turns: what is seen, and what can be chosen. Nothing here says which
//! choice is good. Both are relative to the leading attacker, so a policy fits any level.

use std::fmt;

use breachwork_agents::Cell;

use super::limits::NO_PIECE;
use super::threat::{Threat, distance_squared};
use super::{Bot, Player};
use crate::{Error, Result};

/// A piece is chosen by its rank, from the nearest to the attacker to the farthest.
const RANKS: usize = 8;

/// Waiting, then each rank of piece into the gap ahead, then each into the farthest other hole.
pub const CHOICES: usize = 1 + 2 * RANKS;

/// How long a wait lasts.
const WAIT_SECONDS: f64 = 0.5;

/// The upper ends of the bands in which times are seen, in seconds.
const GAP_BANDS: [u8; 5] = [1, 2, 4, 8, 16];
const CORE_BANDS: [u8; 3] = [8, 16, 32];

const DOINGS: [&str; 3] = ["walking", "going to break", "striking"];

/// Which choices can be made now. Waiting always can.
pub type Options = [bool; CHOICES];

/// What the defender sees of the leading attacker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Situation {
    doing: usize,
    gap_band: Option<usize>,
    core_band: usize,
}

impl Situation {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let gaps = || (0..=GAP_BANDS.len()).map(Some).chain([None]);
        let pairs = (0..DOINGS.len()).flat_map(move |doing| gaps().map(move |gap| (doing, gap)));
        pairs.flat_map(|(doing, gap_band)| {
            (0..=CORE_BANDS.len()).map(move |core_band| Self { doing, gap_band, core_band })
        })
    }

    fn of(threat: &Threat, seconds_to_gap: Option<f32>) -> Self {
        let band = |ends: &[u8], seconds| ends.partition_point(|&end| f32::from(end) <= seconds);
        Self {
            doing: if threat.is_striking { 2 } else { usize::from(!threat.plan.is_open()) },
            gap_band: seconds_to_gap.map(|seconds| band(&GAP_BANDS, seconds)),
            core_band: band(&CORE_BANDS, threat.plan.eta),
        }
    }
}

/// This is its key in a policy file.
impl fmt::Display for Situation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let band = |ends: &[u8], band: usize| match ends.get(band) {
            Some(end) => format!("within {end} s"),
            None => "far off".to_owned(),
        };
        let gap = self.gap_band.map_or("none".to_owned(), |it| band(&GAP_BANDS, it));
        write!(f, "{}, gap {gap}, core {}", DOINGS[self.doing], band(&CORE_BANDS, self.core_band))
    }
}

/// Something that takes turns.
pub trait Chooser {
    /// One of the options, at this time into the siege.
    fn choose(&mut self, seconds: f64, situation: Situation, options: &Options) -> usize;
}

/// Any option, each as likely as the next.
impl Chooser for fastrand::Rng {
    fn choose(&mut self, _seconds: f64, _situation: Situation, options: &Options) -> usize {
        let open: Vec<usize> = (0..CHOICES).filter(|&choice| options[choice]).collect();
        open[self.u32(..open.len() as u32) as usize]
    }
}

/// The bot that carries out a [`Chooser`]'s choices.
#[derive(Debug)]
pub struct TurnTaker<'a, C> {
    chooser: &'a mut C,
    next_turn: f64,
}

impl<'a, C> TurnTaker<'a, C> {
    /// A bot for one game.
    pub fn new(chooser: &'a mut C) -> Self {
        Self { chooser, next_turn: 0.0 }
    }
}

impl<C: Chooser> Bot for TurnTaker<'_, C> {
    fn prepare(&mut self, player: &mut Player) -> Result<()> {
        player.pieces().next().map(drop).ok_or_else(|| Error::new(NO_PIECE))
    }

    fn act(&mut self, player: &mut Player) -> Result<()> {
        let now = player.siege().time();
        if !player.is_ready() || now < self.next_turn {
            return Ok(());
        }
        self.next_turn = now + WAIT_SECONDS.min(1.0 / f64::from(player.limits().moves_per_second));
        let Some(threat) = player.threat() else { return Ok(()) };
        let gap = player.gap_ahead(&threat).map(|gap| gap[0]);
        let others = player.holes().filter(|&hole| Some(hole) != gap);
        let other = others.max_by_key(|&hole| distance_squared(hole, threat.cell));
        let targets = [gap, other.filter(|&hole| player.may_build(hole))];
        let pieces = player.pieces_spread_from(threat.cell, RANKS);
        let move_of = |choice: usize| -> Option<(Cell, Cell)> {
            let (target, rank) = (choice.checked_sub(1)? / RANKS, (choice - 1) % RANKS);
            Some((*pieces.get(rank * pieces.len() / RANKS)?, targets[target]?))
        };
        let options = std::array::from_fn(|choice| choice == 0 || move_of(choice).is_some());
        let situation = Situation::of(&threat, gap.map(|gap| player.seconds_to_spare(gap)));
        match move_of(self.chooser.choose(now, situation, &options)) {
            Some((from, to)) => player.shift(from, to).map(drop),
            None => Ok(()),
        }
    }
}
