//! One bot against the waves, until an attacker reaches a core.

use std::fmt;

use breachwork_agents::{Cell, Event};
use serde::Serialize;

use super::{Limits, Player};
use crate::scenario::{Outcome, Scenario};
use crate::{Error, Result};

/// The work of a tick with no unit in it, in unit-ticks.
const TICK_WORK: u64 = 20;

/// Something that plays the base.
pub trait Bot {
    /// Called before the first tick. An error says why it cannot play this level.
    fn prepare(&mut self, _player: &mut Player) -> Result<()> {
        Ok(())
    }

    /// Called before every tick.
    fn act(&mut self, player: &mut Player) -> Result<()>;
}

/// Does nothing.
#[derive(Clone, Copy, Debug)]
pub struct Idle;

impl Bot for Idle {
    fn act(&mut self, _player: &mut Player) -> Result<()> {
        Ok(())
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// An attacker struck a core.
    Reached,
    /// None had by the time limit, or none was left.
    Held,
    /// The game used up its effort, so the base holds for at least this long.
    CutShort,
}

/// How long a defender kept every attacker from the cores.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct HoldOut {
    /// From the first wave's time. A base that outlives its attackers holds to the time limit.
    pub seconds: f64,
    /// Why the game ended.
    pub ending: Ending,
    /// Pieces placed, lifted or moved, and orders given.
    pub moves: u32,
    /// The cell that was built on most often, or else mended or sent to.
    pub busiest_cell: Option<[i32; 2]>,
    /// The work done, in unit-ticks.
    #[serde(skip)]
    pub work: u64,
}

impl fmt::Display for HoldOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let note = match self.ending {
            Ending::Reached => "",
            Ending::Held => " (to the end)",
            Ending::CutShort => " or more (cut short; raise --effort)",
        };
        let plural = if self.moves == 1 { "" } else { "s" };
        write!(f, "held {:.1} s{note} with {} move{plural}", self.seconds, self.moves)
    }
}

/// The terms of a game.
#[derive(Clone, Copy, Debug)]
pub struct Match<'a> {
    /// What is played.
    pub scenario: &'a Scenario,
    /// What the defender may do.
    pub limits: &'a Limits,
    /// Holding out for this many seconds wins, even before the time limit.
    pub enough_seconds: f64,
    /// The unit-ticks after which it is cut short.
    pub work: u64,
}

impl<'a> Match<'a> {
    /// A game to the scenario's time limit.
    pub fn new(scenario: &'a Scenario, limits: &'a Limits) -> Self {
        let work = (f64::from(limits.effort) * 1e6) as u64;
        Self { scenario, limits, enough_seconds: f64::INFINITY, work }
    }

    /// Plays it.
    pub fn play(self, bot: &mut impl Bot) -> Result<HoldOut> {
        self.play_behind(&[], bot)
    }

    /// The best of several styles, which share the work. It stops at one that is never reached.
    pub(super) fn best_of<S>(
        mut self,
        styles: impl IntoIterator<Item = S>,
        mut play: impl FnMut(Self, S) -> Result<HoldOut>,
    ) -> Result<HoldOut> {
        let mut best: Option<HoldOut> = None;
        for style in styles {
            let last = play(self, style)?;
            self.work = self.work.saturating_sub(last.work);
            best = best.filter(|best| best.seconds >= last.seconds).or(Some(last));
            if last.ending != Ending::Reached {
                break;
            }
        }
        best.ok_or_else(|| Error::new("it has no style to play"))
    }

    /// Plays it with the level's usual piece built on these cells beforehand, at no cost.
    pub fn play_behind(self, walls: &[Cell], bot: &mut impl Bot) -> Result<HoldOut> {
        let mut player = Player::new(self.scenario, self.limits, walls)?;
        bot.prepare(&mut player)?;
        let limit = self.scenario.time_limit;
        let start = self.scenario.waves.iter().map(|wave| wave.time).fold(limit, f64::min);
        let (ending, end) = loop {
            bot.act(&mut player)?;
            player.tick()?;
            let units = player.siege().horde().units().len();
            player.charge(TICK_WORK + units as u64);
            let (siege, now) = (player.siege(), player.siege().time());
            let arrives = |it: &Event| matches!(it, Event::Arrived { target: Some(_), .. });
            match siege.outcome() {
                _ if siege.report.events().iter().any(arrives) => break (Ending::Reached, now),
                Some(Outcome::CoreFell) => break (Ending::Reached, now),
                Some(_) => break (Ending::Held, limit.min(start + self.enough_seconds)),
                None if now - start >= self.enough_seconds => break (Ending::Held, now),
                None if player.work() >= self.work => break (Ending::CutShort, now),
                None => {}
            }
        };
        Ok(HoldOut {
            seconds: (end - start).max(0.0),
            ending,
            moves: player.moves(),
            busiest_cell: player.busiest_cell().map(Into::into),
            work: player.work(),
        })
    }
}
