//! The lengths that were found, set against those of the file.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::question::Question;

/// Published lengths are rounded, and some were summed with a short √2.
const TOLERANCE_CELLS: f64 = 0.01;
const TOLERANCE_SHARE: f64 = 0.000_02;

/// The wrong answers that are spelled out. A wrong map would make thousands.
const FAULTS_SHOWN: usize = 10;

/// The result of a [`Script`](super::Script).
#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    queries: usize,
    wrong: usize,
    mean_us: f64,
    lengths: Vec<Option<f64>>,
    #[serde(skip)]
    faults: Vec<(Question, Option<f64>)>,
}

impl Outcome {
    pub(super) fn new(answers: &[(Question, Option<f64>)], time: Duration) -> Self {
        let wrong = answers.iter().filter(|(question, found)| !agree(question.length, *found));
        Self {
            queries: answers.len(),
            wrong: wrong.clone().count(),
            mean_us: time.as_secs_f64() * 1e6 / answers.len() as f64,
            lengths: answers.iter().map(|&(_, found)| found).collect(),
            faults: wrong.take(FAULTS_SHOWN).copied().collect(),
        }
    }

    /// Whether every length agrees with the file.
    pub fn is_right(&self) -> bool {
        self.wrong == 0
    }

    /// A line for each of the first few that do not.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        let shown =
            |length: Option<f64>| length.map_or("no route".to_owned(), |it| format!("{it:.3}"));
        let lines =
            self.faults.iter().map(move |&(Question { line, start, goal, length }, found)| {
                format!(
                    "line {line}: from {start} to {goal}, expected {} and found {}",
                    shown(length),
                    shown(found)
                )
            });
        let hidden = self.wrong - self.faults.len();
        lines.chain((hidden > 0).then(|| format!("and {hidden} more")))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { queries, wrong, mean_us, .. } = self;
        let noun = if *queries == 1 { "query" } else { "queries" };
        write!(f, "{queries} {noun}, {wrong} wrong, {mean_us:.1} µs a query")
    }
}

fn agree(expected: Option<f64>, found: Option<f64>) -> bool {
    match (expected, found) {
        (Some(expected), Some(found)) => {
            (expected - found).abs() <= TOLERANCE_CELLS + TOLERANCE_SHARE * expected
        }
        _ => expected == found,
    }
}
