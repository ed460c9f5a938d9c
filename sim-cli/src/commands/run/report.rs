//! A finished run, for people.

use std::collections::{BTreeMap, BTreeSet};

use breachwork_nav::Cell;

use super::Played;
use crate::map_view::{Ink, MapView};
use crate::phrases::{counted, printable, seconds};
use crate::scenario::{Outcome, Scenario};
use crate::siege::{Arrivals, Siege, Summary, ending, is_guard};

pub(super) fn for_people(siege: &Siege, played: &Played) -> String {
    let (scenario, summary) = (siege.scenario, &played.summary);
    let mut lines = vec![
        map(siege, summary),
        format!("{}: {}", printable(&scenario.name), ending(summary)),
        format!("  attackers  {}", attackers(scenario, summary)),
        format!("  arrived    {}", arrivals(summary.arrivals)),
        format!("  broken     {}", broken(summary)),
    ];
    let guards: u32 = scenario.guards.iter().map(|guard| guard.count).sum();
    if guards > 0 {
        lines.push(format!("  guards     {} of {guards} left", summary.guards_alive));
    }
    lines.push(format!("  hash       {}", summary.hash));
    if summary.outcome == Some(Outcome::TimeLimit) && summary.arrivals.count == 0 {
        lines.push("`sim-cli check` warns of a spawn with no way in, and of a late wave.".into());
    }
    lines.extend((!played.expect.is_empty()).then(String::new));
    lines.extend(played.expect.iter().map(|verdict| {
        let word = if verdict.holds { Ink::Green.paint("ok  ") } else { Ink::Red.paint("FAIL") };
        format!("{word}  {}", verdict.text)
    }));
    lines.join("\n")
}

/// The map as the run left it.
fn map(siege: &Siege, summary: &Summary) -> String {
    let (level, horde) = (&siege.scenario.level, siege.horde());
    let mut view = MapView::for_stdout(level);
    let stands = |cell: Cell| horde.planner().structure_at(horde.grid(), cell).is_some();
    for &cell in level.standing().flat_map(|it| it.cells).filter(|&&cell| !stands(cell)) {
        view.mark(cell, '.', Ink::Faint);
    }
    let falls = summary.destroyed.iter().chain(&summary.cores_destroyed);
    let fallen: BTreeSet<Cell> = falls.flat_map(|fall| &fall.cells).map(|&it| it.into()).collect();
    let (breach, ruin) = (view.spare_symbol("x×%"), view.spare_symbol("@&$"));
    for (falls, symbol) in [(&summary.destroyed, breach), (&summary.cores_destroyed, ruin)] {
        let cells = falls.iter().flat_map(|fall| &fall.cells);
        cells.for_each(|&cell| view.mark(cell.into(), symbol, Ink::Red));
    }
    for standing in horde.planner().structures() {
        let (cell, kind) = (standing.bounds.min, siege.stage.kind(standing.id));
        let is_new = standing.bounds == cell.into()
            && (kind != Some(level.kind(cell)) || fallen.contains(&cell));
        if let Some(kind) = kind.filter(|_| is_new) {
            view.mark(cell, level.legend[kind].symbol, Ink::Yellow);
        }
    }
    // When time runs out, the question is where they were held up.
    let is_cut_short = summary.outcome == Some(Outcome::TimeLimit);
    let held = horde.units().filter(|&unit| is_cut_short && !is_guard(unit));
    let held: Vec<Cell> = held.map(|unit| Cell::containing(unit.point())).collect();
    let body = view.spare_symbol("o*•");
    held.iter().for_each(|&cell| view.mark(cell, body, Ink::Green));
    view.focus(level.cores().flat_map(|core| core.cells).chain(&fallen).chain(&held).copied());
    let keys = [
        (!summary.destroyed.is_empty()).then(|| format!("{breach} broken")),
        (!summary.cores_destroyed.is_empty()).then(|| format!("{ruin} fallen core")),
        (!held.is_empty()).then(|| format!("{body} attackers")),
    ];
    view.render_with_key(keys.into_iter().flatten())
}

fn attackers(scenario: &Scenario, summary: &Summary) -> String {
    let absorbed = if scenario.absorbs { summary.arrivals.count } else { 0 };
    let died = summary.spawned.saturating_sub(summary.alive + absorbed);
    let text = format!("{} appeared, {died} died, {} on the map", summary.spawned, summary.alive);
    match scenario.attackers() - summary.spawned {
        0 => text,
        waiting => format!("{text}, {waiting} still to come"),
    }
}

fn arrivals(Arrivals { count, first, half, all }: Arrivals) -> String {
    let times = [("the first at", first), ("half by", half), ("all by", all)];
    let times = times.iter().filter_map(|&(who, time)| Some(format!("{who} {}", seconds(time?))));
    match count {
        0 => "none".to_owned(),
        1 => format!("1, at {}", seconds(first.unwrap_or_default())),
        _ => format!("{count}, {}", times.collect::<Vec<_>>().join(", ")),
    }
}

fn broken(summary: &Summary) -> String {
    let Some(first) = summary.destroyed.first() else { return "nothing".to_owned() };
    let when =
        format!("{} at {} after {}", first.kind, Cell::from(first.cell), seconds(first.time));
    if summary.destroyed.len() == 1 {
        return when;
    }
    let mut kinds = BTreeMap::new();
    summary.destroyed.iter().for_each(|fall| *kinds.entry(fall.kind).or_insert(0) += 1);
    let kinds: Vec<_> = kinds.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
    let all = counted(summary.destroyed.len() as u64, "structure");
    format!("{all} ({}); first {when}", kinds.join(", "))
}
