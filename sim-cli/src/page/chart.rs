//! Charts as inline SVG.
//!
//! Only what was measured is drawn against the scale. A game that ended without a figure is marked
//! in a lane above it. Places are percentages, so that text and marks keep their size on any screen.

use std::fmt::Display;

use super::markup::text;
use crate::sample::{Sample, Spread};

/// How many series can be told apart, by colour, dashes and marks, where they lie on each other.
pub const MOST_SERIES: usize = 4;

/// The mark of each series. Each is larger than the one before, so that none hides another.
const MARKS: [&str; MOST_SERIES] = [
    "M-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
    "M-4.5-4.5h9v9h-9z",
    "M0-8.5L8.5 0L0 8.5L-8.5 0z",
    "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0",
];
const NEVER_MARK: &str = "M0-5L5 4H-5z";
const CUT_SHORT_MARK: &str = "M-4-4L4 4M4-4L-4 4";

/// A line with more points than this has no marks, and a lane with more no counts.
const MOST_MARKS: usize = 24;
const MOST_COUNTS: usize = 6;

/// The names that fit under the x axis of a phone, and the characters of each.
const MOST_NAMES: usize = 12;
const LONGEST_NAME: usize = 12;

/// The games that were played at one place on the x axis.
pub type Point = (f64, Sample);

/// One line.
#[derive(Clone, Debug)]
pub struct Series {
    /// Its entry in the key. It has none if this is empty.
    name: String,
    /// In rising order of x. No figure is negative.
    points: Vec<Point>,
    is_scatter: bool,
}

impl Series {
    /// A line through the points.
    pub fn line(name: impl Display, points: impl IntoIterator<Item = Point>) -> Self {
        let mut points: Vec<Point> = points.into_iter().collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { name: name.to_string(), points, is_scatter: false }
    }

    /// The points alone.
    pub fn scatter(name: impl Display, points: impl IntoIterator<Item = Point>) -> Self {
        Self { is_scatter: true, ..Self::line(name, points) }
    }

    /// The greatest figure that was measured, or 0.
    pub fn highest(&self) -> f64 {
        self.points.iter().filter_map(|it| Some(it.1.spread?.most)).fold(0.0, f64::max)
    }
}

/// Up to [`MOST_SERIES`] lines over shared axes. The y axis starts at 0.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Chart<'a> {
    pub title: &'a str,
    pub x_label: &'a str,
    pub y_label: &'a str,
    /// If there are any, x is a place in this list.
    pub x_names: &'a [String],
    /// The y axis reaches at least this far. Charts that are compared are given the same.
    pub y_top: f64,
    /// What a game with no figure came to, such as "never fell".
    pub never: &'a str,
    pub series: &'a [Series],
}

/// From values to percentages of one side of the drawing.
struct Scale {
    values: [f64; 2],
    edges: [f64; 2],
}

impl Scale {
    fn place(&self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.values, self.edges);
        let share = if high > low { (value - low) / (high - low) } else { 0.5 };
        ((from + share * (to - from)) * 100.0).round() / 100.0
    }

    fn ticks(&self, step: f64) -> Vec<(f64, String)> {
        let [low, high] = self.values;
        let decimals = (-libm::log10(step).floor()).clamp(0.0, 12.0) as usize;
        let label = |value: f64| match value.abs() < 1e6 {
            true => format!("{:.decimals$}", value + 0.0),
            false => format!("{value:.1e}"),
        };
        let values = (0..10).map(|count| ((low / step).ceil() + f64::from(count)) * step);
        let values = values.take_while(|&it| it <= high + step / 1e6);
        values.map(|it| (self.place(it), label(it))).collect()
    }
}

/// 1, 2 or 5 times a power of ten, so that a span has at most five steps.
fn tick_step(span: f64) -> f64 {
    let rough = if span > 0.0 { span / 5.0 } else { 1.0 };
    let power = libm::pow(10.0, libm::log10(rough).floor());
    [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|&it| it >= rough).unwrap_or(10.0 * power)
}

impl Chart<'_> {
    /// A card with the title, the drawing and its key.
    pub fn html(&self) -> String {
        let across = |pick: fn(f64, f64) -> f64| self.points().map(|it| it.0).reduce(pick);
        let values = [across(f64::min), across(f64::max)].map(Option::unwrap_or_default);
        let x = Scale { values, edges: [5.0, 95.0] };
        let highest = self.series.iter().map(Series::highest).fold(self.y_top, f64::max);
        let step = tick_step(highest);
        let top = (highest / step).ceil().max(1.0) * step;
        let y = Scale { values: [0.0, top], edges: [100.0, 0.0] };
        let series = || self.series.iter().enumerate();
        let lanes: String = series().map(|(hue, it)| self.lane(hue, it, &x)).collect();
        let lanes = self
            .lanes_title()
            .map(|it| format!("<p>{}</p>\n{lanes}", text(it)))
            .unwrap_or_default();
        let lines: String = series().map(|(hue, it)| draw(hue, it, &x, &y)).collect();
        let [title, x_label, y_label] = [self.title, self.x_label, self.y_label].map(text);
        let (axes, key) = (self.axes(&x, &y, step), self.key());
        let named = if self.x_names.is_empty() { "" } else { " named" };
        format!(
            "<figure class=\"card chart{named}\"><h2>{title}</h2>\n{lanes}\
             <p class=\"y-label\">{y_label}</p>\n\
             <svg class=\"plot\" role=\"img\" aria-label=\"{title}\">\n{axes}{lines}</svg>\n\
             <p class=\"x-label\">{x_label}</p>\n<ul class=\"key\">{key}</ul></figure>\n"
        )
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }

    fn axes(&self, x: &Scale, y: &Scale, y_step: f64) -> String {
        let mut svg = String::new();
        for (at, label) in y.ticks(y_step) {
            svg += &format!(
                "<line class=\"grid\" x2=\"100%\" y1=\"{at}%\" y2=\"{at}%\"/>\
                 <text class=\"y\" x=\"-6\" y=\"{at}%\">{label}</text>\n"
            );
        }
        for (at, label) in self.x_ticks(x) {
            let tick = format!(
                "<path class=\"axis\" d=\"M0 0v5\"/><text class=\"x\">{}</text>",
                text(label)
            );
            svg += &pinned(at, 100.0, &tick);
        }
        svg + "<line class=\"axis\" x2=\"100%\" y1=\"100%\" y2=\"100%\"/>\n"
    }

    fn x_ticks(&self, x: &Scale) -> Vec<(f64, String)> {
        if self.x_names.is_empty() {
            let least = if self.points().all(|it| it.0.fract() == 0.0) { 1.0 } else { 0.0 };
            return match x.values {
                [only, high] if only == high => vec![(x.place(only), only.to_string())],
                [low, high] => x.ticks(tick_step(high - low).max(least)),
            };
        }
        let shortened = |name: &String| match name.chars().count().saturating_sub(LONGEST_NAME) {
            0 => name.clone(),
            over => format!("…{}", name.chars().skip(over + 1).collect::<String>()),
        };
        let names =
            self.x_names.iter().enumerate().step_by(self.x_names.len().div_ceil(MOST_NAMES));
        names.map(|(place, name)| (x.place(place as f64), shortened(name))).collect()
    }

    fn lanes_title(&self) -> Option<String> {
        let has = |test: fn(&Sample) -> bool| self.points().any(|it| test(&it.1));
        let all = [(has(|it| it.never > 0), self.never), (has(|it| it.cut_short > 0), "cut short")];
        let names: Vec<&str> = all.iter().filter(|it| it.0).map(|it| it.1).collect();
        (!names.is_empty()).then(|| names.join(", or "))
    }

    /// The games of one series that have no figure, if it has any.
    fn lane(&self, hue: usize, series: &Series, x: &Scale) -> String {
        let mut marks = String::new();
        for &(at, sample) in series.points.iter().filter(|it| it.1.measured < it.1.games()) {
            let (class, shape, count, what) = match sample.cut_short {
                0 if sample.measured == 0 => ("never", NEVER_MARK, sample.never, self.never),
                0 => ("some", NEVER_MARK, sample.never, self.never),
                count => ("cut", CUT_SHORT_MARK, count, "cut short"),
            };
            let (games, what) = (sample.games(), text(what));
            let mut mark = format!(
                "<path class=\"{class}\" d=\"{shape}\"><title>{what} in {count} of {games}</title></path>"
            );
            if games > 1 && series.points.len() <= MOST_COUNTS {
                let side = if x.place(at) > 90.0 && games > 9 { "before" } else { "after" };
                mark += &format!("<text class=\"{side}\">{count}/{games}</text>");
            }
            marks += &pinned(x.place(at), 50.0, &mark);
        }
        if marks.is_empty() {
            marks
        } else {
            format!("<svg class=\"lane hue{hue}\">{marks}</svg>\n")
        }
    }

    fn key(&self) -> String {
        let mut key = String::new();
        let mut entry = |class: &str, sign: String, words: String| {
            key += &format!(
                "<li class=\"{class}\"><svg viewBox=\"-20 -10 40 20\">{sign}</svg>{}</li>",
                text(words)
            );
        };
        for (hue, series) in self.series.iter().enumerate().filter(|(_, it)| !it.name.is_empty()) {
            let twin = self.series[..hue].iter().find(|it| it.points == series.points);
            let twin = twin.map(|it| format!(" (the same as {})", it.name)).unwrap_or_default();
            let line = if series.is_scatter { "" } else { "<polyline points=\"-20,0 20,0\"/>" };
            let sign = format!("{line}<path class=\"mark\" d=\"{}\"/>", MARKS[hue]);
            entry(&format!("hue{hue}"), sign, format!("{}{twin}", series.name));
        }
        let has = |test: fn(&Sample) -> bool| self.points().any(|it| test(&it.1));
        let never = self.never;
        let lanes = [
            (has(|it| it.never > 0 && it.measured == 0), "never", NEVER_MARK, never.to_owned()),
            (
                has(|it| it.never > 0 && it.measured > 0),
                "some",
                NEVER_MARK,
                format!("{never} in some; the line is the mean of the rest"),
            ),
            (has(|it| it.cut_short > 0), "cut", CUT_SHORT_MARK, "cut short by --effort".to_owned()),
        ];
        for (_, class, shape, words) in lanes.into_iter().filter(|it| it.0) {
            entry("apart", format!("<path class=\"{class}\" d=\"{shape}\"/>"), words);
        }
        key
    }
}

/// Markup in pixels, round a place in percentages.
pub(super) fn pinned(x: f64, y: f64, markup: &str) -> String {
    format!("<svg x=\"{x}%\" y=\"{y}%\">{markup}</svg>\n")
}

fn draw(hue: usize, series: &Series, x: &Scale, y: &Scale) -> String {
    let pair = |across, up| format!("{},{} ", x.place(across), y.place(up));
    let (mut lines, mut marks) = (String::new(), String::new());
    // A line is broken where nothing was measured.
    for stretch in series.points.split(|it| it.1.spread.is_none()) {
        let points: Vec<(f64, Spread)> =
            stretch.iter().filter_map(|&(at, it)| Some((at, it.spread?))).collect();
        if !series.is_scatter && points.len() > 1 {
            if points.iter().any(|it| it.1.least < it.1.most) {
                let highs = points.iter().map(|(at, it)| pair(*at, it.most));
                let lows = points.iter().rev().map(|(at, it)| pair(*at, it.least));
                lines +=
                    &format!("<polygon points=\"{}\"/>", highs.chain(lows).collect::<String>());
            }
            let line: String = points.iter().map(|(at, it)| pair(*at, it.mean)).collect();
            lines += &format!("<polyline points=\"{line}\"/>");
        }
        if series.is_scatter || points.len() == 1 || series.points.len() <= MOST_MARKS {
            for (at, Spread { mean, .. }) in points {
                let mark = format!(
                    "<path class=\"mark\" d=\"{}\"><title>{mean:.3}</title></path>",
                    MARKS[hue]
                );
                marks += &pinned(x.place(at), y.place(mean), &mark);
            }
        }
    }
    format!(
        "<g class=\"series hue{hue}\"><svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\">{lines}</svg>\n{marks}</g>\n"
    )
}
