//! A sweep as a page: difficulty along the first axis, and tick times for each configuration.

use super::design::Design;
use super::row::Row;
use super::summary::{Configuration, Summary, sample};
use crate::page::Page;
use crate::page::chart::{Chart, MOST_SERIES, Series};
use crate::page::markup::{card, table};
use crate::sample::Sample;

/// How every such page begins.
pub(super) const MARK: &str = "<title>Sweep of ";

/// Curves past this many are left to the table.
const MOST_CURVES: usize = 6 * MOST_SERIES;

const TERMS: [(&str, &str); 7] = [
    ("Configuration", "One value for each key that is varied. It has a run for each seed."),
    ("Seed", "Shifts where each unit appears a little, so that runs are samples of one siege."),
    ("Fell", "Every core was destroyed within the time limit."),
    ("Reached", "An attacker struck a core."),
    ("Arrived", "The share of the attackers who had struck a core when the run ended."),
    ("Line and band", "The mean of the runs in which it happened, and their least and greatest."),
    (
        "Marks above a chart",
        "Runs in which it never happened: 2/6 is two runs of six. They have no time, so they are in no line or mean.",
    ),
];

pub(super) fn render(design: &Design, rows: &[Row], summary: &Summary) -> String {
    let mut warnings = design.warnings.clone();
    let failures = rows.iter().filter_map(|row| Some((row.run, row.error.as_ref()?)));
    warnings
        .extend(failures.map(|(run, error)| format!("run {run} failed, and is left out: {error}")));
    if curve_count(design) > MOST_CURVES {
        warnings.push(format!("only the first {MOST_CURVES} curves are drawn; the table has all"));
    }
    let mut cards = difficulty(design, summary);
    cards
        .extend([card("Configurations", &table(&summary.table(design))), tick_times(design, rows)]);
    let page = Page {
        title: &format!("Sweep of {}", design.name),
        result: &summary.result,
        warnings: &warnings,
        cards,
        next: std::slice::from_ref(&summary.next),
        settings: settings(design, rows),
        terms: &TERMS,
    };
    page.html()
}

fn settings(design: &Design, rows: &[Row]) -> Vec<(&'static str, String)> {
    let mut settings = Vec::from_iter(design.scenario.clone().map(|it| ("Scenario", it)));
    settings.extend(design.set.iter().map(|it| ("--set", it.clone())));
    settings.extend(
        design.axes.iter().map(|it| ("--vary", format!("{}={}", it.key, it.values.join(",")))),
    );
    settings.push(("--seeds", format!("{}, from {}", design.seeds, design.first_seed)));
    let limits =
        sample(rows, |_, it| Some(it.time_limit)).spread.map(|it| match it.least < it.most {
            true => format!("{} to {} s", it.least, it.most),
            false => format!("{} s", it.least),
        });
    settings.extend(limits.map(|it| ("Time limit", it)));
    settings
}

fn curve_count(design: &Design) -> usize {
    design.axes.first().map_or(0, |axis| design.configurations() / axis.values.len())
}

/// A curve along the first axis for each combination of the others. Every chart of seconds has the
/// same scale.
fn difficulty(design: &Design, summary: &Summary) -> Vec<String> {
    let Some(axis) = design.axes.first() else { return Vec::new() };
    let number = |value: &String| value.parse().ok().filter(|it: &f64| it.is_finite());
    let numbers: Option<Vec<f64>> = axis.values.iter().map(number).collect();
    let count = curve_count(design);
    let curves = |of: fn(&Configuration) -> Sample| {
        let curve = |curve: usize| {
            let point = |step: usize| {
                let x = numbers.as_ref().map_or(step as f64, |numbers| numbers[step]);
                (x, of(&summary.configurations[step * count + curve]))
            };
            Series::line(design.settings(curve)[1..].join(", "), (0..axis.values.len()).map(point))
        };
        (0..count.min(MOST_CURVES)).map(curve).collect::<Vec<_>>()
    };
    let (falls, firsts) = (curves(|it| it.fell), curves(|it| it.first_arrival));
    let longest = falls.iter().chain(&firsts).map(Series::highest).fold(0.0, f64::max);
    let shares = curves(|it| it.arrived_percent);
    let measures = [
        ("When the base falls", "fell after (s)", "never fell", longest, &falls),
        ("When a core is first reached", "reached after (s)", "never reached", longest, &firsts),
        ("How many attackers reach a core", "arrived (%)", "", 100.0, &shares),
    ];
    let x_names = if numbers.is_some() { &[][..] } else { &axis.values };
    let charts = measures.into_iter().flat_map(|(title, y_label, never, y_top, all)| {
        let parts = all.len().div_ceil(MOST_SERIES);
        all.chunks(MOST_SERIES).zip(1..).map(move |(series, part)| {
            let title =
                &if parts > 1 { format!("{title}, {part} of {parts}") } else { title.to_owned() };
            Chart { title, x_label: &axis.key, y_label, x_names, y_top, never, series }.html()
        })
    });
    charts.collect()
}

fn tick_times(design: &Design, rows: &[Row]) -> String {
    let series = [(0, "mean"), (1, "99th percentile")].map(|(which, name)| {
        let configurations = rows.chunks(design.seeds as usize);
        let times = configurations.map(|runs| sample(runs, |row, _| Some(row.tick_ms?[which])));
        Series::scatter(name, (1..=u32::MAX).map(f64::from).zip(times))
    });
    let chart = Chart {
        title: "Tick times, each run on one thread",
        x_label: "configuration, as numbered in the table",
        y_label: "tick (ms)",
        series: &series,
        ..Chart::default()
    };
    chart.html()
}
