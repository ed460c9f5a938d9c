//! A plan and its rivals on the map, each with its seconds.

use std::collections::BTreeSet;
use std::path::Path;

use breachwork_agents::{Action, Explanation, Horde, Plan};
use tiny_skia::Rect;

use super::Format;
use super::canvas::Canvas;
use super::footfall::STILL_PIXELS;
use super::palette::{self, Colour};
use crate::replace::replace_file;
use crate::scenario::Level;
use crate::{Error, Result};

const RIVALS: [Colour; 4] = [palette::VERMILION, palette::PURPLE, palette::GREEN, palette::GREY];

/// Writes a PNG of an explanation, for a body that is `width` cells wide.
pub fn write_plans(
    path: &Path,
    level: &Level,
    horde: &Horde,
    explanation: &Explanation,
    width: u32,
) -> Result<()> {
    if Format::of(path)? != Format::Png {
        return Err(Error::new("a plan is a still picture").help("end the name with .png"));
    }
    let mut canvas = Canvas::new(level, STILL_PIXELS)?;
    canvas.structures(horde, level);
    let chosen = explanation.plan.iter().map(|plan| (plan, palette::BLUE));
    let plans: Vec<_> = chosen.chain(explanation.rivals.iter().zip(RIVALS)).collect();
    let middle = width as f32 / 2.0;
    for (rank, &(plan, colour)) in plans.iter().enumerate().rev() {
        draw(&mut canvas, plan, middle, colour, rank > 0);
    }
    let mut labels = Vec::new();
    for rank in 0..plans.len() {
        let text = format!("{:.1} s", plans[rank].0.eta);
        if let Some(area) = place_label(&canvas, &text, &plans, rank, middle, &labels) {
            canvas.label(&text, area, plans[rank].1);
            labels.push(area);
        }
    }
    replace_file(path, canvas.png()?)
}

fn draw(canvas: &mut Canvas, plan: &Plan, middle: f32, colour: Colour, is_rival: bool) {
    let points: Vec<_> =
        plan.cells.iter().map(|it| [it.x as f32 + middle, it.y as f32 + middle]).collect();
    let width = (canvas.scale / 6.0).clamp(2.5, 5.0);
    canvas.line(&points, if is_rival { width * 0.7 } else { width }, colour, is_rival);
    let radius = (5.0 / canvas.scale).max(0.3);
    for leg in plan.legs.iter().filter(|leg| matches!(leg.action, Action::Break { .. })) {
        canvas.disc(leg.cell.centre(), radius, colour);
        canvas.disc(leg.cell.centre(), radius * 0.55, palette::PAPER);
    }
    canvas.disc(points[0], radius * 1.2, colour);
}

/// Where no other plan runs, if there is such a place, and clear of the breaks and other labels.
fn place_label(
    canvas: &Canvas,
    text: &str,
    plans: &[(&Plan, Colour)],
    rank: usize,
    middle: f32,
    labels: &[Rect],
) -> Option<Rect> {
    let others = plans.iter().enumerate().filter(|it| it.0 != rank).flat_map(|it| &it.1.0.cells);
    let shared: BTreeSet<[i32; 2]> = others.map(|&cell| cell.into()).collect();
    let mut cells = plans[rank].0.cells.clone();
    if cells.iter().any(|&cell| !shared.contains(&<[i32; 2]>::from(cell))) {
        cells.retain(|&cell| !shared.contains(&<[i32; 2]>::from(cell)));
    }
    let halfway = cells.len() / 2;
    cells.rotate_left(halfway);
    let legs = || {
        plans
            .iter()
            .flat_map(|it| &it.0.legs)
            .filter(|leg| matches!(leg.action, Action::Break { .. }))
    };
    let hides_a_break = |area: &Rect| {
        legs().map(|leg| leg.cell.centre().map(|it| it * canvas.scale)).any(|[x, y]| {
            Rect::from_xywh(x - 8.0, y - 8.0, 16.0, 16.0)
                .is_some_and(|it| it.intersect(area).is_some())
        })
    };
    let mut areas = cells
        .iter()
        .filter_map(|it| canvas.label_box(text, [it.x as f32 + middle, it.y as f32 + middle]));
    let first = areas.clone().next();
    areas
        .find(|area| !hides_a_break(area) && labels.iter().all(|it| it.intersect(area).is_none()))
        .or(first)
}
