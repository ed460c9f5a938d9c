//! One bot against the waves, until an attacker reaches a core.

use std::fmt;

use breachwork_agents::{Cell, Event};
use serde::Serialize;

use super::{Limits, Player};
use crate::sample::Reading;
use crate::scenario::{Outcome, Scenario};
use crate::siege::Siege;
use crate::{Error, Result};

/// The work of a tick with no unit in it, in unit-ticks.
const TICK_WORK: u64 = 20;

/// A game with overtime is lengthened at most this often: a wave that is still out by then has
/// broken every promise of its plans.
const MOST_EXTENSIONS: u32 = 8;

/// Each extension is twice what the foremost attacker's plan promises, and this much.
const GRACE_SECONDS: f64 = 10.0;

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
    /// None had when its time was up, or none was left.
    Held,
    /// The game used up its effort, so the base holds for at least this long.
    CutShort,
}

/// How long a defender kept every attacker from the cores.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct HoldOut {
    /// From the first wave's time. A base that outlives its attackers holds until time is up.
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
    /// The siege's time at the first move, or 0.
    #[serde(skip)]
    pub first_move: f64,
    /// Which of its styles the defender played.
    #[serde(skip)]
    pub style: usize,
}

impl Ending {
    /// What a game that ended so, after these seconds, says of when a core is reached.
    pub fn reading(self, seconds: f64) -> Reading {
        match self {
            Self::Reached => Reading::Measured(seconds),
            Self::Held => Reading::Never,
            Self::CutShort => Reading::CutShort,
        }
    }
}

impl HoldOut {
    /// When an attacker reached a core.
    pub fn reading(&self) -> Reading {
        self.ending.reading(self.seconds)
    }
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

/// Is shown the siege before its first tick, and after each.
#[derive(Clone, Copy)]
pub struct Spectator<'a>(pub &'a dyn Fn(&Siege) -> Result<()>);

impl fmt::Debug for Spectator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Spectator")
    }
}

/// The terms of a game.
#[derive(Clone, Copy, Debug)]
pub struct Match<'a> {
    /// What is played.
    pub scenario: &'a Scenario,
    /// What the defender may do.
    pub limits: &'a Limits,
    /// Holding out for this long wins, whatever the scenario's time limit.
    pub seconds: f64,
    /// Whether it goes on after that, while an attacker has a way in.
    pub has_overtime: bool,
    /// The unit-ticks after which it is cut short.
    pub work: u64,
    /// To see one game again: the only style to play, and who watches it.
    pub rerun: Option<(usize, Spectator<'a>)>,
}

impl<'a> Match<'a> {
    /// A game to the scenario's time limit.
    pub fn new(scenario: &'a Scenario, limits: &'a Limits) -> Self {
        let work = (f64::from(limits.effort) * 1e6) as u64;
        let seconds = scenario.time_limit - start(scenario);
        Self { scenario, limits, seconds, has_overtime: false, work, rerun: None }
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
        let (mut best, only) = (None::<HoldOut>, self.rerun.map(|it| it.0));
        let styles = styles.into_iter().enumerate();
        for (place, style) in styles.filter(|it| only.is_none_or(|only| only == it.0)) {
            let last = HoldOut { style: place, ..play(self, style)? };
            self.work = self.work.saturating_sub(last.work);
            let leader = best.filter(|best| best.seconds >= last.seconds).unwrap_or(last);
            // A style that was cut short might have beaten them all.
            best = Some(HoldOut { ending: last.ending, ..leader });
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
        let show = |siege: &Siege| self.rerun.map_or(Ok(()), |(_, spectator)| spectator.0(siege));
        show(player.siege())?;
        let (start, mut extensions) = (start(self.scenario), 0);
        let (mut until, mut first_move) = (start + self.seconds, None);
        let (ending, end) = loop {
            bot.act(&mut player)?;
            first_move = first_move.or((player.moves() > 0).then(|| player.siege().time()));
            player.tick()?;
            show(player.siege())?;
            let tick_work = TICK_WORK + player.siege().horde().units().len() as u64;
            player.charge(tick_work);
            let (siege, now) = (player.siege(), player.siege().time());
            let arrives = |it: &Event| matches!(it, Event::Arrived { target: Some(_), .. });
            match siege.outcome() {
                _ if siege.report.events().iter().any(arrives) => break (Ending::Reached, now),
                Some(Outcome::CoreFell) => break (Ending::Reached, now),
                Some(Outcome::NoAttackers) => break (Ending::Held, until),
                _ if siege.is_due(until) => {
                    let may_go_on = self.has_overtime && extensions < MOST_EXTENSIONS;
                    let Some(threat) = may_go_on.then(|| player.threat()).flatten() else {
                        break (Ending::Held, until);
                    };
                    let eta = f64::from(threat.plan.eta);
                    // Rather than spend all the effort to no end. A crowd may beat a plan, but not tenfold.
                    let least_ticks = eta * f64::from(self.scenario.tick_rate) / 10.0;
                    if least_ticks * tick_work as f64 > self.work as f64 {
                        break (Ending::CutShort, now);
                    }
                    (until, extensions) = (now + 2.0 * eta + GRACE_SECONDS, extensions + 1);
                }
                _ if player.work() >= self.work => break (Ending::CutShort, now),
                _ => {}
            }
        };
        Ok(HoldOut {
            seconds: (end - start).max(0.0),
            ending,
            moves: player.moves(),
            busiest_cell: player.busiest_cell().map(Into::into),
            work: player.work(),
            first_move: first_move.unwrap_or(0.0),
            style: 0,
        })
    }
}

/// When the first wave comes.
fn start(scenario: &Scenario) -> f64 {
    scenario.waves.iter().map(|wave| wave.time).fold(scenario.time_limit, f64::min)
}
