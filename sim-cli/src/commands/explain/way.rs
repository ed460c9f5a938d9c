//! A plan in the scenario's terms: as JSON, in words and on the map.

use breachwork_agents::{Action, Cell, Leg, Plan, StructureId};
use serde::Serialize;

use crate::map_view::{Ink, MapView};
use crate::phrases::{figure, seconds};

/// A sum with more breaks than this is too long to read. The map and the JSON have them all.
const MOST_BREAKS: usize = 5;

/// A sum is wrapped to fit the narrowest usual terminal.
const COLUMNS: usize = 80;

/// A plan, with its structures named by their symbols.
#[derive(Debug, PartialEq, Serialize)]
pub(in crate::commands) struct Way {
    pub(in crate::commands) eta: f32,
    pub(in crate::commands) legs: Vec<Step>,
    #[serde(skip)]
    pub(in crate::commands) cells: Vec<Cell>,
}

#[derive(Debug, PartialEq, Serialize)]
pub(in crate::commands) struct Step {
    action: &'static str,
    cell: [i32; 2],
    seconds: f32,
    #[serde(flatten)]
    breach: Option<Breach>,
    /// The link's index.
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Breach {
    kind: char,
    crew: u32,
    capacity: u32,
}

impl Way {
    pub(in crate::commands) fn new(plan: &Plan, symbol: impl Fn(StructureId) -> char) -> Self {
        let step = |leg: &Leg| {
            let breach = match leg.action {
                Action::Break { structure, crew, capacity, .. } => {
                    Some(Breach { kind: symbol(structure), crew, capacity })
                }
                _ => None,
            };
            let action = match leg.action {
                Action::Break { .. } => "break",
                Action::Wait => "wait",
                Action::Link(_) => "link",
                _ => "walk",
            };
            let link = if let Action::Link(id) = leg.action { Some(id.number()) } else { None };
            Step { action, cell: leg.cell.into(), seconds: leg.seconds, breach, link }
        };
        Self {
            eta: plan.eta,
            legs: plan.legs.iter().map(step).collect(),
            cells: plan.cells.clone(),
        }
    }

    /// The cells that it strikes.
    pub(in crate::commands) fn struck(&self) -> impl Iterator<Item = Cell> {
        self.legs.iter().filter(|leg| leg.breach.is_some()).map(|leg| leg.cell.into())
    }

    /// Both ends of each link that it takes.
    pub(in crate::commands) fn link_ends(&self) -> impl Iterator<Item = Cell> {
        let exits =
            self.legs.iter().filter(|leg| leg.link.is_some()).map(|leg| Cell::from(leg.cell));
        exits
            .filter_map(|exit| self.cells.windows(2).find(|pair| pair[1] == exit))
            .flatten()
            .copied()
    }

    /// The sum of its legs, and under that a line for each link and break, all indented by `margin`.
    pub(in crate::commands) fn in_words(&self, margin: usize) -> String {
        let count = self.struck().count();
        let terms = self.legs.iter().map(|leg| format!("{} {}", leg.action, figure(leg.seconds)));
        let sum = match &self.legs[..] {
            [] => ", already in reach".to_owned(),
            [Step { action: "walk", .. }] => " by the open way".to_owned(),
            _ if count > MOST_BREAKS => {
                let [walks, breaks] = [false, true].map(|breaks| {
                    let legs = self.legs.iter().filter(|leg| leg.breach.is_some() == breaks);
                    figure(legs.map(|leg| leg.seconds).sum::<f32>())
                });
                format!(" = walks {walks} + {count} breaks {breaks}")
            }
            _ => wrapped(terms, margin + seconds(self.eta).len(), margin),
        };
        let breaks = self.legs.iter().filter_map(|leg| {
            let (Breach { kind, crew, capacity }, cell) = (leg.breach?, Cell::from(leg.cell));
            let time = seconds(leg.seconds);
            Some(format!(
                "\n{:margin$}{kind} at {cell} in {time}: crew {crew}, room for {capacity}",
                ""
            ))
        });
        let links = self.legs.iter().filter_map(|leg| {
            let (index, cell, time) = (leg.link?, Cell::from(leg.cell), seconds(leg.seconds));
            Some(format!("\n{:margin$}link {index} to {cell} in {time}", ""))
        });
        let more = (count > MOST_BREAKS)
            .then(|| format!("\n{:margin$}and {} more", "", count - MOST_BREAKS));
        let breaks: String =
            links.take(MOST_BREAKS).chain(breaks.take(MOST_BREAKS)).chain(more).collect();
        format!("{}{sum}{breaks}", seconds(self.eta))
    }

    /// Marks the cells that it walks, between its ends, and those that it strikes.
    pub(in crate::commands) fn draw(&self, view: &mut MapView, walk: char, strike: char, ink: Ink) {
        self.cells.iter().skip(1).for_each(|&cell| view.mark(cell, walk, ink));
        self.struck().for_each(|cell| view.mark(cell, strike, ink));
    }
}

/// " = a + b", starting at `column`, and going on at `margin` of a new line when one is full.
fn wrapped(terms: impl Iterator<Item = String>, mut column: usize, margin: usize) -> String {
    let mut sum = String::new();
    for term in terms {
        let term = format!(" {} {term}", if sum.is_empty() { '=' } else { '+' });
        if column + term.len() > COLUMNS {
            sum += &format!("\n{:margin$}", "");
            column = margin;
        }
        column += term.len();
        sum += &term;
    }
    sum
}
