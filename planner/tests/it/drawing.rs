//! A decision as text: `*` where the unit walks, and `x` where it breaks.

use breachwork_planner::{Action, Explanation, Leg, Plan, Prize, StructureId};

use crate::siege::Siege;

pub(crate) fn explanation(siege: &Siege, answer: &Explanation) -> String {
    let mut lines = map(siege, answer.plan.as_ref());
    lines.extend(answer.plan.iter().map(|plan| format!("plan  {}", sum(siege, plan))));
    lines.extend(answer.rivals.iter().map(|plan| format!("rival {}", sum(siege, plan))));
    lines.push(format!("rule  {:?}", answer.rule));
    lines.join("\n")
}

/// The map as it was drawn, beside the map with the plan on it.
fn map(siege: &Siege, plan: Option<&Plan>) -> Vec<String> {
    let mut marked = siege.rows.clone();
    for cell in siege.grid.bounds().cells() {
        let id = siege.planner.structure_at(&siege.grid, cell).map(|standing| standing.id);
        let mark = match plan {
            Some(plan) if plan.breaks().any(|broken| Some(broken) == id) => "x",
            Some(plan) if plan.cells[1..].contains(&cell) => "*",
            _ => continue,
        };
        marked[cell.y as usize].replace_range(cell.x as usize..=cell.x as usize, mark);
    }
    siege.rows.iter().zip(marked).map(|(plain, marked)| format!("{plain}   {marked}")).collect()
}

fn sum(siege: &Siege, plan: &Plan) -> String {
    let legs: Vec<String> = plan.legs.iter().map(|it| leg(siege, it)).collect();
    let prize = match plan.prize {
        Prize::Structure(id) => name(siege, id).to_string(),
        _ => "the quarry".into(),
    };
    let toll = plan.toll_seconds;
    let toll = if toll > 0.0 { format!(", toll {toll:.1}") } else { String::new() };
    format!("{} s to {prize} = {}{toll}", seconds(plan.eta), legs.join(" + "))
}

fn leg(siege: &Siege, leg: &Leg) -> String {
    let time = seconds(leg.seconds);
    match leg.action {
        Action::Break { structure, crew, capacity, .. } => {
            format!("break {}{} {time} ({crew} of {capacity})", name(siege, structure), leg.cell)
        }
        _ => format!("walk {time}"),
    }
}

fn name(siege: &Siege, id: StructureId) -> char {
    char::from(siege.planner.structure(id).unwrap().tag as u8)
}

fn seconds(seconds: f32) -> String {
    if seconds < 1e6 { format!("{seconds:.2}") } else { format!("{seconds:.1e}") }
}
