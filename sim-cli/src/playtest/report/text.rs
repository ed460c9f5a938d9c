//! The report in words, for the terminal and for the page.

use std::fmt;

use super::{Check, Coverage, Fault, LedgerFault, LedgerLine, Report, SpanLine, Timing};
use crate::defenders::EXPLOIT_RATIO;
use crate::phrases::{columns, counted, printable};

/// A part of the report.
pub(super) struct Section {
    pub(super) title: &'static str,
    pub(super) notes: Vec<String>,
    /// A verdict if it is a check, a name, and what happened.
    pub(super) rows: Vec<[String; 3]>,
}

impl Report {
    /// The report for a terminal. `spans` adds the times by mission and by place.
    pub fn text(&self, spans: bool) -> String {
        let mut lines = vec![format!("{}: {}", self.name, self.headline)];
        for (index, found) in self.findings.iter().enumerate() {
            let Fault { kind, cell, count, detail, reproduce } = &found.fault;
            lines.extend([
                String::new(),
                format!(
                    "{}. {kind} at {cell:?}, seen {}: {detail}",
                    index + 1,
                    counted(*count, "time")
                ),
                format!("   remedy: {}", found.remedy),
                format!("   replay: {}", found.replay.as_ref().unwrap_or(&found.watch)),
                format!("   again:  {reproduce}"),
            ]);
        }
        let mut section = |title: String, body: Vec<String>| {
            lines.extend([String::new(), title]);
            lines.extend(body.into_iter().map(|line| format!("  {line}")));
        };
        for Section { title, notes, rows } in self.sections() {
            let rows: Vec<Vec<String>> = rows.into_iter().map(Vec::from).collect();
            section(title.to_owned(), [notes, columns(&rows)].concat());
        }
        if let Some(timing) = &self.timing {
            let table = if spans { columns(&span_rows(&timing.spans)) } else { Vec::new() };
            section(format!("Timing: {timing}"), table);
        }
        if let Some(ledger) = &self.ledger {
            section(ledger.title(), each(&ledger.findings));
        }
        section(self.next.0.clone(), vec![self.next.1.clone()]);
        lines.iter().map(|line| printable(line) + "\n").collect()
    }

    pub(super) fn sections(&self) -> Vec<Section> {
        let row = |it: &Check| [it.verdict.to_string(), it.name.clone(), it.reason.clone()];
        let checks = |part| self.checks.iter().filter(move |it| it.part == part).map(row);
        let unjudged = self.defenders.iter().filter(|game| game.ruling.is_none());
        let unjudged =
            unjudged.map(|game| [String::new(), game.defender.to_string(), game.to_string()]);
        let rule = format!(
            "An exploit holds the waves off more than {EXPLOIT_RATIO} times as long as its sealer does."
        );
        let all = [
            (
                "Walkers",
                Vec::from_iter(self.coverage.iter().flat_map(Coverage::notes)),
                checks("walkers").collect(),
            ),
            (
                "Defenders",
                Vec::from_iter(self.defenders.first().map(|_| rule)),
                unjudged.chain(checks("defenders")).collect(),
            ),
            ("Not timed", Vec::new(), checks("timing").collect()),
            ("Skipped", self.skipped.clone(), Vec::new()),
        ];
        let all = all.into_iter().map(|(title, notes, rows)| Section { title, notes, rows });
        all.filter(|it| !(it.notes.is_empty() && it.rows.is_empty())).collect()
    }
}

fn each(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

/// The headings, and a row for each span.
pub(super) fn span_rows(spans: &[SpanLine]) -> Vec<Vec<String>> {
    let headings =
        ["", "ticks", "mean ms", "p95 ms", "mean before", "change", "p95 before", "change"];
    let columns = if spans.iter().any(|it| it.before.is_some()) { headings.len() } else { 4 };
    let ms = |ms: f64| format!("{ms:.3}");
    let change = |now: f64, then: f64| {
        if then > 0.0 { format!("{:+.0}%", (now / then - 1.0) * 100.0) } else { "-".to_owned() }
    };
    let rows = spans.iter().map(|SpanLine { scope, ticks, times, before }| {
        let mut row = vec![scope.clone(), ticks.to_string(), ms(times.mean_ms), ms(times.p95_ms)];
        if let Some(before) = before {
            row.extend([ms(before.mean_ms), change(times.mean_ms, before.mean_ms)]);
            row.extend([ms(before.p95_ms), change(times.p95_ms, before.p95_ms)]);
        }
        row.resize(columns, "-".to_owned());
        row
    });
    std::iter::once(each(&headings[..columns])).chain(rows).collect()
}

impl Coverage {
    fn notes(&self) -> [String; 2] {
        let Self { spawns, spawns_tried, tour_stops, power } = *self;
        let (spawns, stops) = (counted(spawns as u64, "spawn"), counted(tour_stops.into(), "stop"));
        let times = if power < 1000 {
            power.to_string()
        } else {
            format!("{},{:03}", power / 1000, power % 1000)
        };
        [
            format!(
                "Sent from {spawns_tried} of {spawns}. A tour makes at most {stops}, and sees only what lies between them."
            ),
            format!(
                "A walker is alone, cannot die, and strikes {times} times as hard as its profile, so its times are not a wave's."
            ),
        ]
    }
}

impl LedgerLine {
    pub(super) fn title(&self) -> String {
        format!("Ledger: {} of this level", counted(self.runs.into(), "run"))
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seconds, tick_ms, bot_ms, .. } = self;
        let units = counted(self.units.round() as u64, "unit");
        let part = if self.finished { "" } else { "the first " };
        write!(f, "over {part}{seconds:.0} s with {units}, a tick took {tick_ms:.4} ms, ")?;
        write!(f, "and the bot {bot_ms:.4} ms of that ({:.2}%)", self.bot_share * 100.0)
    }
}

impl fmt::Display for LedgerFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { fault, runs, last_run } = self;
        let (seen, runs) = (counted(fault.count, "time"), counted((*runs).into(), "run"));
        write!(
            f,
            "{} at {:?}: seen {seen} in {runs}, last in run {last_run}",
            fault.kind, fault.cell
        )
    }
}
