//! A level as SVG, with what a command has to show on it.

use std::collections::{BTreeMap, BTreeSet};

use breachwork_agents::Cell;
use breachwork_nav::Doors;

use super::chart::pinned;
use super::markup::text;
use crate::scenario::{Kind, Level, Role, Scenario};

/// Every class that may be drawn, with its name in the key.
const KEY: [(&str, &str); 13] = [
    ("rock", "rock"),
    ("wall", "wall"),
    ("door", "door or gate"),
    ("tower", "tower"),
    ("added", "added piece"),
    ("core", "core"),
    ("spawn", "spawn"),
    ("post", "guards' post"),
    ("rough", "rough ground"),
    ("barred", "ground that only some cross"),
    ("unseen", "hidden from the AI"),
    ("link", "link"),
    ("trail", "walked"),
];

/// The ways that a pin may lean, in pixels, so that it does not hide its cell.
const LEANS: [[i32; 2]; 4] = [[14, -14], [-14, -14], [14, 14], [-14, 14]];

/// Pins lean so as to be this many pixels apart, if they can, on a map as wide as a phone's.
const PIN_GAP: f32 = 24.0;
const PHONE_PIXELS: f32 = 300.0;

/// A numbered mark that leads to a part of the page.
#[derive(Debug)]
pub struct Pin {
    /// What it points at.
    pub cell: Cell,
    /// The class that gives it its colour.
    pub kind: String,
    /// The id of what it leads to.
    pub target: String,
}

/// What is drawn over the level.
#[derive(Debug, Default)]
pub struct Overlay<'a> {
    /// Pieces that the level does not have.
    pub added: Vec<Cell>,
    /// Ways that were walked, in cells.
    pub trails: Vec<&'a [[f32; 2]]>,
    /// They are numbered from 1.
    pub pins: Vec<Pin>,
}

/// A card with the map and its key.
pub fn card(title: &str, scenario: &Scenario, overlay: &Overlay) -> String {
    let level = &scenario.level;
    let (width, height) = (level.width(), level.height());
    let mut shapes = ground(level, &overlay.added);
    let ends = level.links.iter().map(|it| [it.from, it.to].map(Cell::centre));
    shapes.extend(outline("link", ends.map(|it| line(&it))));
    shapes.extend(outline("trail", overlay.trails.iter().map(|it| line(it))));
    let dots = dots(scenario);
    let drawn: BTreeSet<&str> = shapes.iter().chain(&dots).map(|it| it.0).collect();
    let key = KEY.iter().filter(|it| drawn.contains(it.0));
    let key: String =
        key.map(|(class, name)| format!("<li><i class=\"{class}\"></i>{name}</li>")).collect();
    let path = |style: &str, (class, outline): &(&str, String)| {
        format!("<path class=\"{style} {class}\" d=\"{outline}\"/>\n")
    };
    let shapes = shapes.iter().map(|it| path("shape", it));
    let dots = dots.iter().flat_map(|it| [path("rim", it), path("dot", it)]);
    let drawing: String = shapes.chain(dots).collect();
    // The first are drawn last, on top.
    let pins = overlay.pins.iter().zip(leans(level, &overlay.pins)).enumerate().rev();
    let pins: String = pins.map(|(index, (it, lean))| pin(level, index + 1, it, lean)).collect();
    let (title, last) = (text(title), level.bounds().max);
    format!(
        "<figure class=\"card map\"><h2>{title}</h2>\n\
         <svg class=\"level\" style=\"--shape: calc({width} / {height})\" role=\"group\" aria-label=\"{title}\">\n\
         <svg viewBox=\"0 0 {width} {height}\" preserveAspectRatio=\"none\">\n\
         <rect class=\"floor\" width=\"{width}\" height=\"{height}\"/>\n{drawing}</svg>\n{pins}</svg>\n\
         <ul class=\"key\">{key}<li>[0, 0] is top left, and {last} bottom right</li></ul></figure>\n"
    )
}

fn outline(class: &str, parts: impl Iterator<Item = String>) -> Option<(&str, String)> {
    Some((class, parts.collect::<String>())).filter(|it| !it.1.is_empty())
}

fn line(points: &[[f32; 2]]) -> String {
    let steps = points.iter().map(|[x, y]| format!(" {x:.1} {y:.1}"));
    format!("M{}", steps.collect::<String>())
}

/// What must be seen on a map of any size, as dots that do not shrink with it.
fn dots(scenario: &Scenario) -> Vec<(&'static str, String)> {
    let level = &scenario.level;
    let dot = |cell: &Cell| line(&[cell.centre()]) + "h0";
    let places: BTreeSet<_> = scenario.waves.iter().map(|it| &it.at).collect();
    let spawns = places.into_iter().flat_map(|at| at.cells(level)).chain(level.spawns());
    let posts = scenario.guards.iter().flat_map(|it| it.at.cells(level));
    let middle = |cells: &[Cell]| {
        let [first, last] = [cells[0], cells[cells.len() - 1]].map(Cell::centre);
        let middle = [0, 1].map(|axis| first[axis].midpoint(last[axis]));
        if cells.contains(&Cell::containing(middle)) {
            line(&[middle]) + "h0"
        } else {
            dot(&cells[0])
        }
    };
    let towers = level.structures().filter(|it| it.build.tower.is_some());
    let all = [
        outline("tower", towers.map(|it| middle(it.cells))),
        outline("core", level.cores().map(|it| middle(it.cells))),
        outline("post", posts.map(dot)),
        outline("spawn", spawns.collect::<BTreeSet<_>>().into_iter().map(dot)),
    ];
    all.into_iter().flatten().collect()
}

fn leans(level: &Level, pins: &[Pin]) -> Vec<[i32; 2]> {
    let (scale, mut heads) = (PHONE_PIXELS / level.width().max(level.height()) as f32, Vec::new());
    let choose = |pin: &Pin| {
        let head =
            |lean: [i32; 2]| [0, 1].map(|axis| pin.cell.centre()[axis] * scale + lean[axis] as f32);
        let is_near =
            |[x, y]: [f32; 2], [u, v]: [f32; 2]| (x - u).abs().max((y - v).abs()) < PIN_GAP;
        let hidden = |&lean: &[i32; 2]| heads.iter().filter(|&&it| is_near(it, head(lean))).count();
        let lean = LEANS.into_iter().min_by_key(hidden).unwrap_or_default();
        heads.push(head(lean));
        lean
    };
    pins.iter().map(choose).collect()
}

fn pin(level: &Level, number: usize, Pin { cell, kind, target }: &Pin, lean: [i32; 2]) -> String {
    let ([x, y], [across, down]) = (cell.centre(), lean);
    let share = |at: f32, side: u32| (f64::from(at) / f64::from(side) * 1e4).round() / 100.0;
    let markup = format!(
        "<a href=\"#{target}\" class=\"pin {kind}\"><title>{kind} at {cell}</title>\
         <path d=\"M0 0L{across} {down}\"/><circle cx=\"{across}\" cy=\"{down}\" r=\"11\"/>\
         <text x=\"{across}\" y=\"{down}\">{number}</text></a>"
    );
    pinned(share(x, level.width()), share(y, level.height()), &markup)
}

/// For each class, the outline of its runs of cells along the rows.
fn ground(level: &Level, added: &[Cell]) -> Vec<(&'static str, String)> {
    let added: BTreeSet<&Cell> = added.iter().collect();
    let class = |cell| if added.contains(&cell) { Some("added") } else { class(level, cell) };
    let mut outlines = BTreeMap::<_, String>::new();
    for y in 0..level.height() as i32 {
        let row: Vec<_> = (0..level.width() as i32).map(|x| class(Cell::new(x, y))).collect();
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            if let Some(class) = run[0] {
                *outlines.entry(class).or_default() += &format!("M{x} {y}h{0}v1h-{0}z", run.len());
            }
            x += run.len();
        }
    }
    outlines.into_iter().collect()
}

fn class(level: &Level, cell: Cell) -> Option<&'static str> {
    let entry = level.entry(cell);
    match entry.role {
        _ if level.kind(cell) == Kind::CORE => Some("core"),
        Role::Rock => Some("rock"),
        Role::Hidden => Some("unseen"),
        Role::Structure(build) if build.tower.is_some() => Some("tower"),
        Role::Structure(build) if build.doors != Doors::NONE => Some("door"),
        Role::Structure(_) => Some("wall"),
        Role::Floor if entry.terrain.is_infinite() => Some("barred"),
        Role::Floor => (entry.terrain > 1.0).then_some("rough"),
    }
}
