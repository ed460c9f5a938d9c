//! Line plots as inline SVG, and the page that holds them. All text is escaped here.

use std::fmt::Display;

use crate::phrases::printable;

const STYLE: &str = concat!(include_str!("../web/base.css"), include_str!("../web/plot.css"));

/// The drawing's size, and the edges of the area inside its axes.
const SIZE: [f64; 2] = [720.0, 300.0];
const LEFT: f64 = 64.0;
const RIGHT: f64 = 690.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 254.0;

/// How many series can be told apart by colour.
pub const HUES: usize = 6;

/// A line with more points than this has no dots.
const MOST_DOTS: usize = 60;

/// The characters that fit side by side under the x axis.
const AXIS_CHARACTERS: usize = 84;

/// A value, and the range of which it is the mean.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub low: f64,
    pub high: f64,
}

impl Point {
    /// One value.
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y, low: y, high: y }
    }

    /// The mean and range of some values, unless there are none.
    pub fn mean_of(x: f64, values: &[f64]) -> Option<Self> {
        let fold = |pick: fn(f64, f64) -> f64| values.iter().copied().reduce(pick);
        let y = values.iter().sum::<f64>() / values.len() as f64;
        Some(Self { x, y, low: fold(f64::min)?, high: fold(f64::max)? })
    }
}

/// One line.
#[derive(Clone, Debug)]
pub struct Series {
    /// Its entry in the key. It has none if this is empty.
    pub name: String,
    /// In rising order of x. No value is negative.
    pub points: Vec<Point>,
    /// Whether the points stand alone, without a line.
    pub is_scatter: bool,
}

impl Series {
    /// A line through the points.
    pub fn line(name: impl Display, points: impl IntoIterator<Item = Point>) -> Self {
        Self { name: name.to_string(), points: points.into_iter().collect(), is_scatter: false }
    }

    /// The points alone.
    pub fn scatter(name: impl Display, points: impl IntoIterator<Item = Point>) -> Self {
        Self { is_scatter: true, ..Self::line(name, points) }
    }
}

/// Lines over shared axes. The y axis starts at 0.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Plot<'a> {
    pub title: &'a str,
    pub x_label: &'a str,
    pub y_label: &'a str,
    /// If there are any, x is a place in this list.
    pub x_names: &'a [String],
    pub series: Vec<Series>,
}

/// From values to one axis of the drawing.
struct Scale {
    values: [f64; 2],
    edges: [f64; 2],
}

impl Scale {
    fn place(&self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.values, self.edges);
        let share = if high > low { (value - low) / (high - low) } else { 0.5 };
        ((from + share * (to - from)) * 10.0).round() / 10.0
    }
}

/// 1, 2 or 5 times a power of ten, so that a span has about six ticks.
fn tick_step(span: f64) -> f64 {
    let rough = if span > 0.0 { span / 7.0 } else { 1.0 };
    let power = libm::pow(10.0, libm::log10(rough).floor());
    [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|&it| it >= rough).unwrap_or(10.0 * power)
}

fn ticks([low, high]: [f64; 2], step: f64) -> Vec<(f64, String)> {
    let decimals = (-libm::log10(step).floor()).clamp(0.0, 12.0) as usize;
    let label = |value: f64| match value.abs() < 1e7 {
        true => format!("{:.decimals$}", value + 0.0),
        false => format!("{value:.1e}"),
    };
    let values = (0..10).map(|count| ((low / step).ceil() + f64::from(count)) * step);
    values.take_while(|&it| it <= high + step / 1e6).map(|it| (it, label(it))).collect()
}

impl Plot<'_> {
    /// A card with the title, the drawing and its key.
    pub fn html(&self) -> String {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let across =
            |pick: fn(f64, f64) -> f64| points().map(|it| it.x).reduce(pick).unwrap_or(0.0);
        let x = Scale { values: [across(f64::min), across(f64::max)], edges: [LEFT + 16.0, RIGHT] };
        let highest = points().map(|it| it.high).fold(0.0, f64::max);
        let step = tick_step(highest);
        let y =
            Scale { values: [0.0, (highest / step).ceil().max(1.0) * step], edges: [BOTTOM, TOP] };
        let lines: String = self.series.iter().enumerate().map(|it| draw(it, &x, &y)).collect();
        let named = self.series.iter().enumerate().filter(|(_, it)| !it.name.is_empty());
        let key: String = named
            .map(|(hue, it)| format!("<li class=\"hue{}\">{}</li>", hue % HUES, text(&it.name)))
            .collect();
        let (title, axes, [width, height]) = (text(self.title), self.axes(&x, &y, step), SIZE);
        format!(
            "<figure class=\"card\"><h2>{title}</h2>\n\
             <svg viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{title}\">\n\
             {axes}{lines}</svg>\n<ul class=\"key\">{key}</ul></figure>\n"
        )
    }

    fn axes(&self, x: &Scale, y: &Scale, y_step: f64) -> String {
        let mut svg = String::new();
        for (value, label) in ticks(y.values, y_step) {
            let (at, end) = (y.place(value), LEFT - 8.0);
            svg += &format!(
                "<path class=\"grid\" d=\"M{LEFT} {at}H{RIGHT}\"/>\
                 <text class=\"y\" x=\"{end}\" y=\"{at}\">{label}</text>\n"
            );
        }
        for (value, label) in self.x_ticks(x) {
            let (at, below, label) = (x.place(value), BOTTOM + 18.0, text(label));
            svg += &format!(
                "<path class=\"axis\" d=\"M{at} {BOTTOM}v5\"/>\
                 <text x=\"{at}\" y=\"{below}\">{label}</text>\n"
            );
        }
        let (across, down, foot) = (LEFT.midpoint(RIGHT), TOP.midpoint(BOTTOM), SIZE[1] - 6.0);
        let (x_label, y_label) = (text(self.x_label), text(self.y_label));
        svg + &format!(
            "<path class=\"axis\" d=\"M{LEFT} {TOP}V{BOTTOM}H{RIGHT}\"/>\n\
             <text class=\"label\" x=\"{across}\" y=\"{foot}\">{x_label}</text>\n\
             <text class=\"label\" transform=\"translate(14 {down}) rotate(-90)\">{y_label}</text>\n"
        )
    }

    fn x_ticks(&self, x: &Scale) -> Vec<(f64, String)> {
        /// A longer name would run off the drawing at either end of the axis.
        const LONGEST: usize = 10;
        if self.x_names.is_empty() {
            let mut points = self.series.iter().flat_map(|series| &series.points);
            let least = if points.all(|it| it.x.fract() == 0.0) { 1.0 } else { 0.0 };
            return ticks(x.values, tick_step(x.values[1] - x.values[0]).max(least));
        }
        let shortened = |name: &String| match name.chars().count().saturating_sub(LONGEST) {
            0 => name.clone(),
            over => format!("…{}", name.chars().skip(over + 1).collect::<String>()),
        };
        let stride = (self.x_names.len() * LONGEST).div_ceil(AXIS_CHARACTERS);
        let names = self.x_names.iter().enumerate().step_by(stride);
        names.map(|(place, name)| (place as f64, shortened(name))).collect()
    }
}

fn draw((hue, series): (usize, &Series), x: &Scale, y: &Scale) -> String {
    let pair = |across, up| format!("{},{} ", x.place(across), y.place(up));
    let points = &series.points;
    let mut svg = format!("<g class=\"hue{}\">", hue % HUES);
    if !series.is_scatter {
        if points.iter().any(|it| it.low < it.high) {
            let highs = points.iter().map(|it| pair(it.x, it.high));
            let band: String =
                highs.chain(points.iter().rev().map(|it| pair(it.x, it.low))).collect();
            svg += &format!("<polygon points=\"{band}\"/>");
        }
        let line: String = points.iter().map(|it| pair(it.x, it.y)).collect();
        svg += &format!("<polyline points=\"{line}\"/>");
    }
    for point in points.iter().filter(|_| series.is_scatter || points.len() <= MOST_DOTS) {
        let (across, up, value) = (x.place(point.x), y.place(point.y), point.y);
        svg += &format!(
            "<circle cx=\"{across}\" cy=\"{up}\" r=\"2.5\"><title>{value:.3}</title></circle>"
        );
    }
    svg + "</g>\n"
}

/// A card with a table. The first row is its heading.
pub fn table(title: &str, rows: &[Vec<String>]) -> String {
    let row = |(place, cells): (usize, &Vec<String>)| {
        let tag = if place == 0 { "th" } else { "td" };
        let cells: String = cells.iter().map(|it| format!("<{tag}>{}</{tag}>", text(it))).collect();
        format!("<tr>{cells}</tr>\n")
    };
    let (title, rows) = (text(title), rows.iter().enumerate().map(row).collect::<String>());
    format!("<section class=\"card\"><h2>{title}</h2>\n<table>\n{rows}</table></section>\n")
}

/// A card with text in fixed columns.
pub fn listing(title: &str, lines: &[String]) -> String {
    let (title, lines) = (text(title), lines.iter().map(|it| text(it) + "\n").collect::<String>());
    format!("<section class=\"card\"><h2>{title}</h2>\n<pre>{lines}</pre></section>\n")
}

/// A whole page of cards, with no script.
pub fn page(title: &str, introduction: &str, cards: &[String]) -> String {
    let (title, introduction, cards) = (text(title), text(introduction), cards.concat());
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n\
         <main>\n<h1>{title}</h1>\n<p class=\"faint\">{introduction}</p>\n{cards}</main>\n</html>\n"
    )
}

fn text(words: impl AsRef<str>) -> String {
    quick_xml::escape::escape(&printable(words.as_ref())).into_owned()
}
