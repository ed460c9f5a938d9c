//! The level as SVG, with the walkers' trails and the findings on it.

use std::collections::BTreeMap;

use breachwork_agents::Cell;

use super::report::Report;
use crate::scenario::{Kind, Level, Role};

/// The classes of ground that the page's key explains, with their names.
pub(super) const KEY: [(&str, &str); 8] = [
    ("rock", "rock"),
    ("wall", "structure"),
    ("core", "core"),
    ("spawn", "spawn"),
    ("rough", "rough ground"),
    ("barred", "ground that only some cross"),
    ("link", "link"),
    ("unseen", "hidden from the AI"),
];

/// A marker's radius is this share of the map's longer side, so that it reads at any size.
const MARKER_SHARE: f32 = 1.0 / 55.0;

/// One unit of the drawing is one cell. No user's text is in it.
pub(super) fn draw(level: &Level, report: &Report) -> String {
    let (width, height) = (level.width(), level.height());
    let radius = (width.max(height) as f32 * MARKER_SHARE).max(0.3);
    let (margin, box_size) = (-radius, [width, height].map(|side| side as f32 + 2.0 * radius));
    let mut svg = format!(
        "<svg viewBox=\"{margin} {margin} {} {}\" role=\"group\" aria-label=\"The level\">\n\
         <rect class=\"floor\" width=\"{width}\" height=\"{height}\"/>\n",
        box_size[0], box_size[1]
    );
    for (class, outline) in ground(level) {
        svg += &format!("<path class=\"ground {class}\" d=\"{outline}\"/>\n");
    }
    for link in &level.links {
        let [[x1, y1], [x2, y2]] = [link.from, link.to].map(Cell::centre);
        svg += &format!("<line class=\"link\" x1=\"{x1}\" y1=\"{y1}\" x2=\"{x2}\" y2=\"{y2}\"/>\n");
    }
    for line in report.walkers.iter().flat_map(|walker| &walker.trail) {
        let points: String = line.iter().map(|[x, y]| format!("{x:.1},{y:.1} ")).collect();
        svg += &format!("<polyline class=\"trail\" points=\"{points}\"/>\n");
    }
    // The gravest are drawn last, on top.
    for (index, fault) in report.findings.iter().enumerate().rev() {
        let ([x, y], number, kind) = (Cell::from(fault.cell).centre(), index + 1, fault.kind);
        svg += &format!(
            "<a href=\"#finding-{number}\" class=\"marker {kind}\"><title>{kind} at {:?}</title>\
             <circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"/>\
             <text transform=\"translate({x} {y}) scale({})\">{number}</text></a>\n",
            fault.cell,
            radius / 10.0
        );
    }
    svg + "</svg>"
}

/// For each class, the outline of its runs of cells along the rows.
fn ground(level: &Level) -> BTreeMap<&'static str, String> {
    let mut outlines = BTreeMap::<_, String>::new();
    for y in 0..level.height() as i32 {
        let row: Vec<_> =
            (0..level.width() as i32).map(|x| class(level, Cell::new(x, y))).collect();
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            if let Some(class) = run[0] {
                *outlines.entry(class).or_default() += &format!("M{x} {y}h{0}v1h-{0}z", run.len());
            }
            x += run.len();
        }
    }
    outlines
}

fn class(level: &Level, cell: Cell) -> Option<&'static str> {
    let entry = level.entry(cell);
    match (level.kind(cell), entry.role) {
        (Kind::CORE, _) => Some("core"),
        (Kind::SPAWN, _) => Some("spawn"),
        (_, Role::Rock) => Some("rock"),
        (_, Role::Hidden) => Some("unseen"),
        (_, Role::Structure(_)) => Some("wall"),
        (_, Role::Floor) if entry.terrain.is_infinite() => Some("barred"),
        (_, Role::Floor) => (entry.terrain > 1.0).then_some("rough"),
    }
}
