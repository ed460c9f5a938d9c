//! One run of a sweep.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::Recipe;
use crate::Result;
use crate::measure::Spread;
use crate::scenario::Outcome;
use crate::siege::Siege;

/// What a run came to: figures, or else an error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// Its number, from 0.
    pub run: usize,
    /// What is the same every time that it is played.
    pub result: Option<Figures>,
    /// What is not: the mean, 99th percentile and longest of its ticks, in milliseconds.
    pub tick_ms: Option<[f64; 3]>,
    /// Why it could not be played to its end.
    pub error: Option<String>,
}

/// As in a run's summary. Times are in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub outcome: Option<Outcome>,
    pub time: f64,
    pub time_limit: f64,
    pub attackers: u32,
    pub arrived: u32,
    pub first_arrival: Option<f64>,
    pub half_arrived: Option<f64>,
    pub all_arrived: Option<f64>,
    pub destroyed: usize,
    pub guards_alive: u32,
    pub hash: String,
}

impl Row {
    /// Plays a run on this thread.
    pub fn play(recipe: &Recipe, run: usize) -> Self {
        match timed(recipe, run) {
            Ok((figures, ms)) => {
                Self { run, result: Some(figures), tick_ms: Some(ms), error: None }
            }
            Err(error) => Self { run, result: None, tick_ms: None, error: Some(error.to_string()) },
        }
    }
}

fn timed(recipe: &Recipe, run: usize) -> Result<(Figures, [f64; 3])> {
    let scenario = recipe.scenario(run)?;
    let (mut siege, mut ticks) = (Siege::new(&scenario)?, Vec::new());
    while ticks.is_empty() || siege.outcome().is_none() {
        let start = Instant::now();
        siege.tick()?;
        ticks.push(start.elapsed().as_secs_f64() * 1e3);
    }
    // The first tick is set-up, unless it is all that there is.
    let Spread { mean, p99, max, .. } = Spread::of(ticks.split_off(usize::from(ticks.len() > 1)));
    let summary = siege.summary();
    let figures = Figures {
        outcome: summary.outcome,
        time: rounded(summary.time),
        time_limit: rounded(scenario.time_limit),
        attackers: scenario.attackers(),
        arrived: summary.arrivals.count,
        first_arrival: summary.arrivals.first.map(rounded),
        half_arrived: summary.arrivals.half.map(rounded),
        all_arrived: summary.arrivals.all.map(rounded),
        destroyed: summary.destroyed.len(),
        guards_alive: summary.guards_alive,
        hash: summary.hash,
    };
    Ok((figures, [mean, p99, max].map(rounded)))
}

/// Four decimals tell any two ticks apart, and come back from a journal exactly.
fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}
