//! What a whole sweep says. A run in which something never happened is counted, and never averaged.

use std::path::Path;

use serde::Serialize;

use super::design::Design;
use super::row::{Figures, Row};
use crate::command_line::CommandLine;
use crate::phrases::{counted, seconds};
use crate::sample::{Reading, Sample};
use crate::scenario::Outcome;

/// The runs, summed up.
#[derive(Debug, Serialize)]
pub struct Summary {
    /// In a sentence or two.
    pub result: String,
    /// In the order of their numbers.
    pub configurations: Vec<Configuration>,
    /// What to do next, and its command.
    #[serde(skip)]
    pub next: (String, String),
}

/// The runs of one combination of values. Those that failed are in none of the samples.
#[derive(Debug, Serialize)]
pub struct Configuration {
    /// On each axis.
    pub values: Vec<String>,
    /// When the last core fell.
    pub fell: Sample,
    /// When the first attacker struck one.
    pub first_arrival: Sample,
    /// The share of the attackers who had by the run's end.
    pub arrived_percent: Sample,
}

pub(super) fn sample(runs: &[Row], of: impl Fn(&Row, &Figures) -> Option<f64>) -> Sample {
    let figures = runs.iter().filter_map(|row| Some(of(row, row.result.as_ref()?)));
    figures.map(|it| it.map_or(Reading::Never, Reading::Measured)).collect()
}

fn fall(run: &Figures) -> Option<f64> {
    (run.outcome == Some(Outcome::CoreFell)).then_some(run.time)
}

impl Summary {
    pub(super) fn new(design: &Design, rows: &[Row]) -> Self {
        let configuration = |(index, runs): (usize, &[Row])| Configuration {
            values: design.values(index),
            fell: sample(runs, |_, it| fall(it)),
            first_arrival: sample(runs, |_, it| it.first_arrival),
            arrived_percent: sample(runs, |_, it| {
                Some(100.0 * f64::from(it.arrived) / f64::from(it.attackers.max(1)))
            }),
        };
        let configurations: Vec<_> =
            rows.chunks(design.seeds as usize).enumerate().map(configuration).collect();
        Self {
            result: result(design, rows, &configurations),
            next: next(design, rows),
            configurations,
        }
    }

    /// The headings, and a row for each configuration.
    pub(super) fn table(&self, design: &Design) -> Vec<Vec<String>> {
        let keys = design.axes.iter().map(|axis| axis.key.as_str());
        let figures = ["base", "after", "core", "after", "arrived"];
        let heading = ["#"].into_iter().chain(keys).chain(figures).map(String::from).collect();
        let row = |(index, it): (usize, &Configuration)| {
            let mut row = [vec![(index + 1).to_string()], it.values.clone()].concat();
            for (verb, sample) in [("fell", it.fell), ("reached", it.first_arrival)] {
                row.push(format!("{verb} in {} of {}", sample.measured, sample.games()));
                row.push(sample.mean().map_or("-".to_owned(), seconds));
            }
            row.push(it.arrived_percent.mean().map_or("-".to_owned(), |it| format!("{it:.0}%")));
            row
        };
        std::iter::once(heading).chain(self.configurations.iter().enumerate().map(row)).collect()
    }
}

/// Where no base falls, as when cores absorb, it speaks of the first arrival.
fn result(design: &Design, rows: &[Row], configurations: &[Configuration]) -> String {
    let falls = sample(rows, |_, it| fall(it));
    let (opening, verb, of): (_, _, fn(&Configuration) -> Sample) = if falls.measured > 0 {
        (format!("The base fell in {} of {} runs.", falls.measured, falls.games()), "fell", |it| {
            it.fell
        })
    } else {
        let Sample { measured, .. } = sample(rows, |_, it| it.first_arrival);
        let opening = format!(
            "The base fell in 0 of {} runs, and a core was reached in {measured}.",
            falls.games()
        );
        (opening, "was reached", |it| it.first_arrival)
    };
    let strength = |index: usize| {
        let sample = of(&configurations[index]);
        (f64::from(sample.never) / f64::from(sample.games()), sample.mean().unwrap_or(0.0))
    };
    let mut ranked: Vec<usize> = (0..configurations.len()).collect();
    ranked.retain(|&index| of(&configurations[index]).games() > 0);
    ranked.sort_by(|&a, &b| {
        strength(a).partial_cmp(&strength(b)).unwrap_or(std::cmp::Ordering::Equal)
    });
    let (Some(&weakest), Some(&strongest)) = (ranked.first(), ranked.last()) else {
        return "No run could be played.".to_owned();
    };
    let [weak, strong] = [weakest, strongest].map(|index| {
        let equals = ranked.iter().filter(|&&it| it != index && strength(it) == strength(index));
        let others = match equals.count() {
            0 => String::new(),
            count => format!(" and {} like it", counted(count as u64, "more configuration")),
        };
        (design.settings(index).join(", ") + &others, of(&configurations[index]).in_words(verb))
    });
    match configurations.len() {
        1 if falls.measured > 0 => format!("The base {}.", weak.1),
        _ if strength(weakest).0 == 1.0 => opening,
        1 => format!("{opening} It {}.", weak.1),
        _ if strength(weakest) == strength(strongest) => {
            format!("{opening} In every configuration it {}.", weak.1)
        }
        _ => format!(
            "{opening} It is weakest with {} ({}), and strongest with {} ({}).",
            weak.0, weak.1, strong.0, strong.1
        ),
    }
}

fn next(design: &Design, rows: &[Row]) -> (String, String) {
    let falls = rows.iter().filter_map(|row| Some((fall(row.result.as_ref()?)?, row.run)));
    let (what, run) = match falls.min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, run)) => ("Watch the run in which the base fell soonest:", run),
        None => ("Watch the first run:", 0),
    };
    let (configuration, seed) = design.place(run);
    let scenario = Path::new(design.scenario.as_deref().unwrap_or("SCENARIO"));
    let command =
        CommandLine::new("run", scenario).set(&design.set).set(design.settings(configuration));
    (
        what.to_owned(),
        command.set([format!("seed={seed}")]).flag("replay", format!("run-{run}.html")).to_string(),
    )
}

/// A warning for each axis along which no run differs from another.
pub(super) fn idle_axes(design: &Design, rows: &[Row]) -> Vec<String> {
    let shown = |run: usize| {
        let figures = rows[run].result.clone()?;
        Some(Figures { hash: String::new(), time_limit: 0.0, ..figures })
    };
    let (mut stride, mut warnings) = (design.runs(), Vec::new());
    for axis in &design.axes {
        let steps = axis.values.len();
        stride /= steps;
        let is_as_first = |run: usize| shown(run) == shown(run - run / stride % steps * stride);
        if steps > 1 && (0..rows.len()).all(is_as_first) {
            warnings.push(format!("varying {} changed no figure of any run", axis.key));
        }
    }
    warnings
}
