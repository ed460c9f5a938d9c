//! A sweep as a page: difficulty along the first axis, and tick times for each configuration.

use super::row::Figures;
use super::{Design, Row};
use crate::plot::{self, HUES, Plot, Point, Series};
use crate::scenario::Outcome;

/// Curves past this many are left to the table.
const MOST_CURVES: usize = 4 * HUES;

struct Measure {
    title: &'static str,
    label: &'static str,
    of: fn(&Figures) -> f64,
    /// Whether the time limit stands in for what never happened.
    is_cut_short: fn(&Figures) -> bool,
}

const MEASURES: [Measure; 3] = [
    Measure {
        title: "Difficulty: how long the base lasts",
        label: "base lasts (s)",
        of: lasts,
        is_cut_short: |run| run.outcome != Some(Outcome::CoreFell),
    },
    Measure {
        title: "When the first attacker reaches a core",
        label: "first arrival (s)",
        of: |run| run.first_arrival.unwrap_or(run.time_limit),
        is_cut_short: |run| run.first_arrival.is_none(),
    },
    Measure {
        title: "How many attackers reach a core",
        label: "arrived (%)",
        of: |run| 100.0 * f64::from(run.arrived) / f64::from(run.attackers.max(1)),
        is_cut_short: |_| false,
    },
];

fn lasts(run: &Figures) -> f64 {
    if run.outcome == Some(Outcome::CoreFell) { run.time } else { run.time_limit }
}

pub(super) fn render(design: &Design, rows: &[Row]) -> String {
    let configurations: Vec<&[Row]> = rows.chunks(design.seeds as usize).collect();
    let mut cards: Vec<String> =
        MEASURES.iter().flat_map(|measure| curves(design, &configurations, measure)).collect();
    cards.extend([tick_times(&configurations), table(design, &configurations)]);
    let mut introduction = format!(
        "{design}. A line is the mean over the seeds, and its band runs from the least to the \
         greatest. What never happened counts as the time limit."
    );
    if configurations.len() > MOST_CURVES * design.axes.first().map_or(1, |it| it.values.len()) {
        introduction += &format!(" Only the first {MOST_CURVES} curves are drawn.");
    }
    plot::page(&format!("Sweep of {}", design.name), &introduction, &cards)
}

fn over_seeds(x: f64, runs: &[Row], of: impl Fn(&Row) -> Option<f64>) -> Option<Point> {
    Point::mean_of(x, &runs.iter().filter_map(of).collect::<Vec<_>>())
}

impl Measure {
    fn point(&self, x: f64, runs: &[Row]) -> Option<Point> {
        over_seeds(x, runs, |row| row.result.as_ref().map(self.of))
    }
}

/// A curve along the first axis for each combination of the others.
fn curves(design: &Design, configurations: &[&[Row]], measure: &Measure) -> Vec<String> {
    let Some(axis) = design.axes.first() else { return Vec::new() };
    let number = |value: &String| value.parse().ok().filter(|it: &f64| it.is_finite());
    let numbers: Option<Vec<f64>> = axis.values.iter().map(number).collect();
    let count = configurations.len() / axis.values.len();
    let curve = |curve: usize| {
        let point = |step: usize| {
            let x = numbers.as_ref().map_or(step as f64, |numbers| numbers[step]);
            measure.point(x, configurations[step * count + curve])
        };
        let mut points: Vec<Point> = (0..axis.values.len()).filter_map(point).collect();
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        Series::line(design.settings(curve)[1..].join(", "), points)
    };
    let all: Vec<Series> = (0..count.min(MOST_CURVES)).map(curve).collect();
    let plots = all.chunks(HUES).map(|series| Plot {
        title: measure.title,
        x_label: &axis.key,
        y_label: measure.label,
        x_names: if numbers.is_some() { &[] } else { &axis.values },
        series: series.to_vec(),
    });
    plots.map(|plot| plot.html()).collect()
}

fn tick_ms(x: f64, runs: &[Row], which: usize) -> Option<Point> {
    over_seeds(x, runs, |row| Some(row.tick_ms?[which]))
}

fn tick_times(configurations: &[&[Row]]) -> String {
    let series = ["mean", "99th percentile"].iter().enumerate().map(|(which, name)| {
        let points = (1..).zip(configurations).map(|(x, runs)| tick_ms(f64::from(x), runs, which));
        Series::line(name, points.flatten())
    });
    let plot = Plot {
        title: "Tick times, each run on one thread",
        x_label: "configuration, as numbered in the table",
        y_label: "tick (ms)",
        series: series.collect(),
        ..Plot::default()
    };
    plot.html()
}

fn table(design: &Design, configurations: &[&[Row]]) -> String {
    let keys = design.axes.iter().map(|axis| axis.key.as_str());
    let heading = (["#"].into_iter().chain(keys).chain(MEASURES.map(|it| it.label))).chain([
        "tick (ms)",
        "p99 (ms)",
        "failed",
    ]);
    let mut rows = vec![heading.map(String::from).collect()];
    for (index, runs) in configurations.iter().enumerate() {
        let shown = |point: Option<Point>, decimals: usize| {
            point.map_or(String::new(), |it| format!("{:.decimals$}", it.y))
        };
        let mut row = [vec![(index + 1).to_string()], design.values(index)].concat();
        row.extend(MEASURES.map(|measure| {
            let is_cut_short = runs.iter().flat_map(|row| &row.result).any(measure.is_cut_short);
            let figure = shown(measure.point(0.0, runs), 1);
            if is_cut_short { format!("over {figure}") } else { figure }
        }));
        row.extend([0, 1].map(|which| shown(tick_ms(0.0, runs, which), 3)));
        row.push(runs.iter().filter(|run| run.error.is_some()).count().to_string());
        rows.push(row);
    }
    plot::table("Configurations", &rows)
}
