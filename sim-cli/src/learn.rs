//! Q-learning: a defender finds out by playing when to move which piece.
//!
//! Its only reward is the time that passes before an attacker reaches a core.

use fastrand::Rng;
use rayon::prelude::*;
use serde::Serialize;

use crate::Result;
use crate::defenders::{
    Chooser, Defender, Ending, HoldOut, Limits, Match, Options, Policy, Situation, TurnTaker,
};
use crate::progress::Count;
use crate::sample::Sample;
use crate::scenario::Scenario;

/// A second that lies this far ahead counts for about a third. Holding for ever is worth this much,
/// and every choice starts at that worth, so each is tried until it disappoints.
const HORIZON_SECONDS: f32 = 40.0;

/// The share of the way that a value moves toward each new estimate.
const LEARNING_RATE: f32 = 0.2;

/// The chance of a random choice in the first episode. It falls to none by the last.
const EXPLORATION: f32 = 0.1;

/// An episode ends when it has held this many times as long as the sealed base: well past an exploit.
const ENOUGH_TIMES_SEALED: f64 = 4.0;

/// The policy is tested this many times, on this many seeds, and the best is kept.
const TESTS: u32 = 20;
const TEST_SEEDS: u64 = 3;

/// Final figures are means over this many seeds, from the scenario's own upward.
pub const SCORE_SEEDS: u64 = 10;

/// What training came to. Times are seconds held.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Training {
    /// The policy that tested best.
    #[serde(skip)]
    pub policy: Policy,
    /// Each episode, in which it explored.
    pub episodes: Vec<f64>,
    /// After so many episodes, its mean to the time limit without exploring.
    pub tests: Vec<(u32, f64)>,
    /// How each episode ended. Only the seconds of one that was reached are a measurement.
    pub episode_endings: Vec<Ending>,
    /// Each test, with the games that were never reached or were cut short counted apart.
    pub test_samples: Vec<Sample>,
}

/// How a defender did over several seeds.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    /// The mean of the seconds played, which ranks defenders. It may hold limits, so it is not shown.
    pub played_seconds: f64,
    /// When it was reached.
    pub sample: Sample,
}

/// Trains a defender from nothing. Episodes and tests are played on seeds drawn from `seed`.
pub fn train(scenario: &Scenario, limits: &Limits, episodes: u32, seed: u64) -> Result<Training> {
    let sealed = Defender::Sealer.play(Match::new(scenario, limits), None);
    let sealed = sealed.ok().filter(|it| it.ending == Ending::Reached);
    let enough_seconds = sealed.map_or(f64::INFINITY, |it| it.seconds * ENOUGH_TIMES_SEALED);
    let (policy, turns, dice) = (Policy::default(), Vec::new(), Rng::with_seed(seed));
    let mut pupil = Pupil { policy, turns, dice, exploration: 0.0 };
    let [mut practice, mut exam] = [scenario.clone(), scenario.clone()];
    exam.seed = pupil.dice.u32(..).into();
    let (mut training, count) = (Training::default(), Count::new(episodes as usize, "episodes"));
    for episode in 1..=episodes {
        practice.seed = pupil.dice.u32(..).into();
        pupil.exploration = EXPLORATION * (episodes - episode) as f32 / episodes as f32;
        let mut game = Match::new(&practice, limits);
        game.seconds = game.seconds.min(enough_seconds);
        let held = game.play(&mut TurnTaker::new(&mut pupil))?;
        pupil.review(held.ending == Ending::Reached);
        training.episodes.push(held.seconds);
        training.episode_endings.push(held.ending);
        if episode % episodes.div_ceil(TESTS) == 0 || episode == episodes {
            let Score { played_seconds, sample } =
                score(Defender::Learned, &exam, limits, &pupil.policy, TEST_SEEDS)?;
            if training.tests.iter().all(|&(_, earlier)| played_seconds >= earlier) {
                training.policy = pupil.policy.clone();
            }
            training.tests.push((episode, played_seconds));
            training.test_samples.push(sample);
        }
        count.step();
    }
    Ok(training)
}

/// How long a defender holds out, over so many seeds from the scenario's own upward.
pub fn score(
    defender: Defender,
    scenario: &Scenario,
    limits: &Limits,
    policy: &Policy,
    seeds: u64,
) -> Result<Score> {
    let play = |offset: u64| {
        let seeded = Scenario { seed: scenario.seed.wrapping_add(offset), ..scenario.clone() };
        defender.play(Match::new(&seeded, limits), Some(policy))
    };
    let games = (0..seeds).into_par_iter().map(play).collect::<Result<Vec<HoldOut>>>()?;
    let played_seconds = games.iter().map(|it| it.seconds).sum::<f64>() / seeds as f64;
    Ok(Score { played_seconds, sample: games.iter().map(HoldOut::reading).collect() })
}

#[derive(Clone, Copy)]
struct Turn {
    seconds: f64,
    situation: Situation,
    options: Options,
    choice: usize,
}

struct Pupil {
    policy: Policy,
    turns: Vec<Turn>,
    dice: Rng,
    exploration: f32,
}

impl Chooser for Pupil {
    fn choose(&mut self, seconds: f64, situation: Situation, options: &Options) -> usize {
        self.policy.values_mut(situation, HORIZON_SECONDS);
        let choice = match self.dice.f32() < self.exploration {
            true => self.dice.choose(seconds, situation, options),
            false => self.policy.choose(seconds, situation, options),
        };
        self.turns.push(Turn { seconds, situation, options: *options, choice });
        choice
    }
}

impl Pupil {
    /// Learns from an episode, last turn first, so that a loss reaches its cause in one pass.
    fn review(&mut self, is_lost: bool) {
        let mut later = self.turns.pop();
        if let Some(last) = later.filter(|_| is_lost) {
            self.update(last, 0.0);
        }
        while let Some((turn, next)) = self.turns.pop().zip(later) {
            let best = self.policy.best(next.situation, &next.options).map_or(0.0, |it| it.1);
            let discount = libm::expf((turn.seconds - next.seconds) as f32 / HORIZON_SECONDS);
            self.update(turn, HORIZON_SECONDS * (1.0 - discount) + discount * best);
            later = Some(turn);
        }
    }

    fn update(&mut self, turn: Turn, estimate: f32) {
        let value = &mut self.policy.values_mut(turn.situation, HORIZON_SECONDS)[turn.choice];
        *value += LEARNING_RATE * (estimate - *value);
    }
}
