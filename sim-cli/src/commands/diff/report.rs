//! Two runs side by side, for people.

use breachwork_nav::Cell;

use super::Comparison;
use crate::map_view::{Ink, MapView};
use crate::phrases::{figure, printable, seconds};
use crate::scenario::Scenario;
use crate::siege::{Fall, Summary, ending};

/// The map shows the rest.
const MOST_LISTED: usize = 3;

pub(super) fn for_people(scenario: &Scenario, it: &Comparison) -> String {
    let (a, b) = (it.a.summary, it.b.summary);
    let mut lines = vec![map(scenario, it)];
    for (name, side) in [("A", &it.a), ("B", &it.b)] {
        lines.push(format!("{name}  {}: {}", printable(&side.label), ending(side.summary)));
    }
    lines.push(format!("\n  {:<18}{:>10}{:>10}{:>10}", "", "A", "B", "change"));
    lines.extend(table(a, b));
    lines.push(String::new());
    lines.extend(only("A", &it.breaches.only_a));
    lines.extend(only("B", &it.breaches.only_b));
    lines.push(match &it.parted {
        None => "The runs never part: every unit and structure does the same.".to_owned(),
        Some(at) => format!(
            "The runs part in tick {}, at {}:\n  A  {}\n  B  {}",
            at.tick,
            seconds(at.time),
            at.difference.a,
            at.difference.b
        ),
    });
    lines.join("\n")
}

/// The map of A, with the breaches of both.
fn map(scenario: &Scenario, it: &Comparison) -> String {
    let mut view = MapView::for_stdout(&scenario.level);
    let both: Vec<&Fall> = it.breaches.both.iter().map(|shared| shared.fall).collect();
    let layers = [
        (&both, "x×%", Ink::Red, "broken in both"),
        (&it.breaches.only_a, "<-(", Ink::Green, "only in A"),
        (&it.breaches.only_b, ">+)", Ink::Magenta, "only in B"),
    ];
    let mut action: Vec<Cell> = scenario.level.cores().flat_map(|it| it.cells).copied().collect();
    let mut keys = Vec::new();
    for (falls, symbols, ink, meaning) in layers.into_iter().filter(|it| !it.0.is_empty()) {
        let symbol = view.spare_symbol(symbols);
        for &cell in falls.iter().flat_map(|fall| &fall.cells) {
            view.mark(cell.into(), symbol, ink);
            action.push(cell.into());
        }
        keys.push(format!("{symbol} {meaning}"));
    }
    view.focus(action);
    view.render_with_key(keys)
}

fn table(a: &Summary, b: &Summary) -> Vec<String> {
    let row = |name: &str, [a, b, change]: [String; 3]| {
        format!("  {name:<18}{a:>10}{b:>10}{change:>10}").trim_end().to_owned()
    };
    let time = |name, of: fn(&Summary) -> Option<f64>| {
        let [one, other] = [a, b].map(|it| of(it).map_or("never".to_owned(), figure));
        let change =
            of(a).zip(of(b)).filter(|(a, b)| a != b).map(|(a, b)| format!("{:+.2}", b - a));
        row(name, [one, other, change.unwrap_or_default()])
    };
    let count = |name, of: fn(&Summary) -> u32| {
        let change = i64::from(of(b)) - i64::from(of(a));
        let change = if change == 0 { String::new() } else { format!("{change:+}") };
        row(name, [of(a).to_string(), of(b).to_string(), change])
    };
    let mut rows = vec![
        time("end, s", |it| Some(it.time)),
        time("first arrival, s", |it| it.arrivals.first),
        time("half arrived, s", |it| it.arrivals.half),
        time("all arrived, s", |it| it.arrivals.all),
        count("appeared", |it| it.spawned),
        count("arrived", |it| it.arrivals.count),
        count("on the map", |it| it.alive),
        count("broken", |it| it.destroyed.len() as u32),
    ];
    if a.guards_alive + b.guards_alive > 0 {
        rows.push(count("guards left", |it| it.guards_alive));
    }
    rows
}

fn only(side: &str, falls: &[&Fall]) -> Option<String> {
    let listed = falls
        .iter()
        .take(MOST_LISTED)
        .map(|fall| format!("{} at {} ({})", fall.kind, Cell::from(fall.cell), seconds(fall.time)));
    let more = (falls.len() > MOST_LISTED).then(|| format!("{} more", falls.len() - MOST_LISTED));
    let list = listed.chain(more).collect::<Vec<_>>().join(", ");
    (!falls.is_empty()).then(|| format!("Broken only in {side}: {list}"))
}
