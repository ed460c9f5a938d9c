//! Results as a table, as JSON, and on the performance page.

use anyhow::Context;
use serde_json::{Value, json};

use crate::row::{Measure, Row, Target};

/// A row, and the name of its group.
pub type Entry = (&'static str, Row);

/// A Markdown table, lined up for a terminal, with the notes under it.
pub fn table(entries: &[Entry]) -> String {
    let header = ["Group", "Work", "Peer", "Ours", "Theirs", "Result", "Target"].map(String::from);
    let mut lines: Vec<_> = std::iter::once(header).chain(entries.iter().map(columns)).collect();
    let widths: [usize; 7] = std::array::from_fn(|column| {
        lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0)
    });
    lines.insert(1, widths.map(|width| "-".repeat(width)));
    let mut text = String::new();
    for line in lines {
        text.extend(line.iter().zip(widths).map(|(cell, width)| format!("| {cell:width$} ")));
        text += "|\n";
    }
    let noted = entries.iter().filter(|(_, row)| !row.note.is_empty());
    let notes: String =
        noted.map(|(group, row)| format!("- {group}, {}: {}\n", row.work, row.note)).collect();
    if notes.is_empty() { text } else { format!("{text}\n{notes}") }
}

fn columns((group, row): &Entry) -> [String; 7] {
    let ([peer, ours, theirs], unit) = match &row.measure {
        Measure::Ratio { peer, times } => {
            ([peer.clone(), duration(times.ours), duration(times.peer)], "×".to_owned())
        }
        Measure::Figure { unit, .. } if ["×", "%"].contains(&unit.as_str()) => {
            (Default::default(), unit.clone())
        }
        Measure::Figure { unit, .. } => (Default::default(), format!(" {unit}")),
    };
    let verdict = if row.met() == Some(true) { "met" } else { "MISSED" };
    let target = match row.target {
        Some(Target::AtLeast(least)) => format!("≥ {least}: {verdict}"),
        Some(Target::AtMost(most)) => format!("≤ {most}: {verdict}"),
        None => String::new(),
    };
    let result = three_digits(row.value()) + &unit;
    [(*group).to_owned(), row.work.clone(), peer, ours, theirs, result, target]
}

fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, name) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    format!("{} {name}", three_digits(seconds / size))
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value.abs() < 100.0) + usize::from(value.abs() < 10.0);
    format!("{value:.decimals$}")
}

/// The comparisons with a peer. Plain figures have no ratio, and appear only in the table.
pub fn json(entries: &[Entry]) -> Value {
    let comparison = |(group, row): &Entry| match &row.measure {
        Measure::Figure { .. } => None,
        Measure::Ratio { peer, times } => Some(json!({
            "group": group,
            "work": row.work,
            "peer": peer,
            "ratio": times.ratio(),
            "our_seconds": times.ours,
            "peer_seconds": times.peer,
            "target": row.target.map(|target| match target {
                Target::AtLeast(least) => json!({ "at_least": least }),
                Target::AtMost(most) => json!({ "at_most": most }),
            }),
            "met": row.met(),
            "note": row.note,
        })),
    };
    entries.iter().filter_map(comparison).collect()
}

/// The page with `figures` in place of whatever lay between this group's markers.
pub fn with_figures(page: &str, group: &str, figures: &str) -> anyhow::Result<String> {
    let [begin, end] = ["begin", "end"].map(|edge| format!("<!-- bench {group}: {edge} -->"));
    let (before, rest) = page.split_once(&begin).with_context(|| format!("no `{begin}` line"))?;
    let (_, after) = rest.split_once(&end).with_context(|| format!("no `{end}` line"))?;
    Ok(format!("{before}{begin}\n{figures}{end}{after}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::race::Times;

    fn entries() -> [Entry; 2] {
        let times = Times { ours: 0.002, peer: 0.01 };
        let race = Row::ratio("build", "other", times).at_least(12.0);
        [("fields", race), ("fields", Row::figure("memory", 11.0, "bytes").at_most(16.0))]
    }

    #[test]
    fn the_table_says_which_targets_were_missed() {
        let table = table(&entries());
        let lines: Vec<_> = table.lines().collect();
        assert!(lines[2].contains("5.00×") && lines[2].contains("≥ 12: MISSED"), "{table}");
        assert!(lines[3].contains("11.0 bytes") && lines[3].contains("≤ 16: met"), "{table}");
    }

    #[test]
    fn every_json_row_has_a_ratio() {
        let rows = json(&entries());
        assert_eq!((rows.as_array().unwrap().len(), &rows[0]["ratio"]), (1, &json!(5.0)));
    }

    #[test]
    fn only_the_figures_of_one_group_are_rewritten() {
        let part = |group, figures| {
            format!("a\n<!-- bench {group}: begin -->\n{figures}<!-- bench {group}: end -->\n")
        };
        let page = |figures| part("paths", "kept\n") + &part("crowd", figures);
        assert_eq!(with_figures(&page("old\n"), "crowd", "new\n").unwrap(), page("new\n"));
        assert!(with_figures(&page("old\n"), "scale", "new\n").is_err());
    }

    #[test]
    fn the_page_has_a_place_for_every_group() {
        let page = include_str!("../../../docs/performance.md");
        for (group, _) in crate::GROUPS {
            with_figures(page, group, "").unwrap();
        }
    }
}
