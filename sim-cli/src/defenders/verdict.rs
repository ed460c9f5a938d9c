//! Playing the defenders against their baselines, for as long as it takes to rule on each.

use std::fmt;

use rayon::prelude::*;
use serde::Serialize;

use super::cast::{Defender, SharedLayout};
use super::game::{Ending, HoldOut, Match};
use super::limits::Limits;
use super::policy::Policy;
use super::stoppable::Stoppable;
use crate::progress::Count;
use crate::scenario::Scenario;

/// A way to play is an exploit when it holds a wave off more than this many times as long as
/// sealing the base does.
pub const EXPLOIT_RATIO: f64 = 2.5;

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
    /// Whether its way of playing is an exploit, if it has a baseline.
    #[serde(skip)]
    pub ruling: Option<Ruling>,
}

/// Whether a way to play is an exploit.
#[derive(Clone, Debug, PartialEq)]
pub enum Ruling {
    /// It is not.
    Fair,
    /// It is.
    Exploit(Exploit),
    /// No player has the means for it.
    Moot(&'static str),
    /// The games do not say, for this reason.
    Unjudged(String),
}

/// A way to play that holds a wave off far longer than sealing the base does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exploit {
    /// Who played it.
    pub defender: Defender,
    /// The cell that it was busiest at.
    pub cell: [i32; 2],
    /// Its game.
    pub hold_out: HoldOut,
    /// How long the sealed base held.
    pub sealed_seconds: f64,
}

/// How every defender did on one scenario.
#[derive(Clone, Debug, PartialEq)]
pub struct Defence {
    /// One for each defender, the sealer first.
    pub games: Vec<Game>,
    /// The worst exploit by moving pieces, and then each trick that is one.
    pub exploits: Vec<Exploit>,
    /// The waves that they played against.
    pub waves: Stoppable,
}

/// Plays every defender against the scenario, side by side on the current rayon pool.
pub fn defend(scenario: &Scenario, limits: &Limits, policy: Option<&Policy>) -> Defence {
    let waves = Stoppable::of(scenario);
    let court = Court::new(waves.only(scenario), limits, policy, waves.are_any);
    let cast = Defender::all(policy.is_some());
    let games =
        Court { count: Some(Count::new(cast.len(), "defenders")), ..court }.hear(&cast, false);
    let found = games.iter().filter_map(|game| match game.ruling {
        Some(Ruling::Exploit(exploit)) => Some(exploit),
        _ => None,
    });
    let (tricks, movers): (Vec<_>, Vec<_>) = found.partition(|it| it.defender.is_trick());
    let worst =
        movers.into_iter().rev().max_by(|a, b| a.hold_out.seconds.total_cmp(&b.hold_out.seconds));
    Defence { exploits: worst.into_iter().chain(tricks).collect(), games, waves }
}

/// Whether this defender's way of playing is shown to be no exploit, by anyone who plays so.
pub fn is_cleared(
    defender: Defender,
    scenario: &Scenario,
    limits: &Limits,
    policy: Option<&Policy>,
) -> bool {
    let mut cast = Defender::all(policy.is_some());
    cast.retain(|&it| {
        let is_alike = !it.is_trick() && it.baseline() == defender.baseline();
        it == defender || is_alike || Some(it) == defender.baseline()
    });
    let waves = Stoppable::of(scenario);
    let games = Court::new(waves.only(scenario), limits, policy, waves.are_any).hear(&cast, true);
    games.iter().flat_map(|it| &it.ruling).all(|it| matches!(it, Ruling::Fair | Ruling::Moot(_)))
}

/// How long a defender must hold for its game to show an exploit.
pub fn telling_seconds(sealed_seconds: f64) -> f64 {
    sealed_seconds * EXPLOIT_RATIO + 1.0
}

struct Court<'a> {
    scenario: Scenario,
    limits: &'a Limits,
    policy: Option<&'a Policy>,
    walls_stop_any: bool,
    layout: SharedLayout,
    count: Option<Count>,
}

impl<'a> Court<'a> {
    fn new(
        scenario: Scenario,
        limits: &'a Limits,
        policy: Option<&'a Policy>,
        walls_stop_any: bool,
    ) -> Self {
        Self { scenario, limits, policy, walls_stop_any, layout: SharedLayout::new(), count: None }
    }

    /// The baselines go first, since they say how long the others must play. A game that `is_brief`
    /// stops then, even before the time limit.
    fn hear(&self, cast: &[Defender], is_brief: bool) -> Vec<Game> {
        let is_baseline = |defender| cast.iter().any(|it| it.baseline() == Some(defender));
        let usual = || Match::new(&self.scenario, self.limits);
        let baselines = cast.par_iter().filter(|&&it| is_baseline(it));
        let baselines: Vec<Game> =
            baselines.map(|&it| self.play(it, Match { has_overtime: true, ..usual() })).collect();
        let game_of = |defender| baselines.iter().find(|it| Some(it.defender) == defender);
        let game = |&defender: &Defender| {
            let Some(baseline) = game_of(defender.baseline()) else {
                return game_of(Some(defender))
                    .cloned()
                    .unwrap_or_else(|| self.play(defender, usual()));
            };
            let (sealed, mut terms) = (sealed_seconds(baseline, &self.scenario), usual());
            if let Ok(&sealed) = sealed.as_ref() {
                let telling = telling_seconds(sealed);
                terms.seconds = if is_brief { telling } else { terms.seconds.max(telling) };
            }
            let game = self.play(defender, terms);
            let both = game.hold_out.zip(sealed.clone().ok());
            let over_sealer = both.map(|(own, sealed)| own.seconds / sealed);
            Game { over_sealer, ruling: Some(self.rule(&game, sealed)), ..game }
        };
        cast.par_iter().map(game).collect()
    }

    fn play(&self, defender: Defender, terms: Match) -> Game {
        let result = defender.play_with(terms, self.policy, &self.layout);
        self.count.iter().for_each(Count::step);
        let failure = result.as_ref().err().map(ToString::to_string);
        Game { defender, hold_out: result.ok(), failure, over_sealer: None, ruling: None }
    }

    fn rule(&self, game: &Game, sealed: Result<f64, String>) -> Ruling {
        let defender = game.defender;
        if let Some(lack) = defender.lack(&self.scenario, self.limits) {
            return Ruling::Moot(lack);
        }
        let (sealed_seconds, hold_out) = match (sealed, game.hold_out) {
            (Err(why), _) => return Ruling::Unjudged(why),
            (_, None) => return Ruling::Unjudged(did_not_play(game)),
            (Ok(sealed), Some(hold_out)) => (sealed, hold_out),
        };
        let is_too_long = hold_out.seconds > sealed_seconds * EXPLOIT_RATIO;
        Ruling::Unjudged(match hold_out.busiest_cell {
            Some(cell) if is_too_long => {
                return Ruling::Exploit(Exploit { defender, cell, hold_out, sealed_seconds });
            }
            None if is_too_long => format!("the base holds with no move by the {defender}"),
            _ if hold_out.ending == Ending::CutShort => cut_short(defender),
            _ if !self.walls_stop_any => "sealing the base stops none of the waves".to_owned(),
            _ => return Ruling::Fair,
        })
    }
}

/// The time that others are measured against, or why there is none.
fn sealed_seconds(baseline: &Game, scenario: &Scenario) -> Result<f64, String> {
    let (defender, hold_out) =
        (baseline.defender, baseline.hold_out.ok_or_else(|| did_not_play(baseline))?);
    match hold_out.ending {
        Ending::Reached => Ok(hold_out.seconds),
        Ending::CutShort => Err(cut_short(defender)),
        Ending::Held if scenario.waves.iter().all(|it| it.waits.is_some()) => {
            Err("no wave is bound for a core, so there is no time to compare with".to_owned())
        }
        Ending::Held => Err(format!(
            "no attacker ever gets past the {defender}, so there is no time to compare with"
        )),
    }
}

fn did_not_play(game: &Game) -> String {
    format!("the {} did not play: {}", game.defender, game.failure.as_deref().unwrap_or(""))
}

fn cut_short(defender: Defender) -> String {
    format!("the {defender}'s game was cut short; raise --effort")
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(hold_out) = self.hold_out else {
            return write!(f, "did not play: {}", self.failure.as_deref().unwrap_or(""));
        };
        let bound = if hold_out.ending == Ending::Reached { "" } else { "at least " };
        match self.over_sealer.zip(self.defender.baseline()) {
            Some((ratio, baseline)) => write!(f, "{hold_out}: {bound}{ratio:.2}× the {baseline}"),
            None => write!(f, "{hold_out}"),
        }
    }
}
