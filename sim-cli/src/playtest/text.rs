//! The report in words, for the terminal and for the page.

use std::fmt;

use super::report::{Coverage, LedgerFault, MissionLine, Report, SpanLine, Timing, WalkerLine};
use crate::phrases::{counted, printable};

/// The report for a terminal. `spans` adds the times by mission and by place.
pub fn render(report: &Report, spans: bool) -> String {
    let mut lines = vec![format!("{}: {}", report.name, report.verdict())];
    for (index, fault) in report.findings.iter().enumerate() {
        let (number, seen) = (index + 1, counted(fault.count, "time"));
        lines.push(String::new());
        lines.push(format!(
            "{number}. {} at {:?}, seen {seen}: {}",
            fault.kind, fault.cell, fault.detail
        ));
        lines.push(format!("   {}", fault.reproduce));
    }
    let mut section = |title: String, body: Vec<String>| {
        lines.extend([String::new(), title]);
        lines.extend(body.into_iter().map(|line| format!("  {line}")));
    };
    if let Some(coverage) = &report.coverage {
        section(format!("Walkers: {coverage}"), each(&report.walkers));
    }
    if !report.defenders.is_empty() {
        section("Defenders".to_owned(), each(&report.defenders));
    }
    if let Some(timing) = &report.timing {
        section(format!("Timing: {timing}"), if spans { table(&timing.spans) } else { Vec::new() });
    }
    if let Some(ledger) = &report.ledger {
        let title = format!("Ledger: {} of this level", counted(ledger.runs.into(), "run"));
        section(title, each(&ledger.findings));
    }
    if !report.failures.is_empty() {
        section("Failed".to_owned(), report.failures.clone());
    }
    lines.iter().map(|line| printable(line) + "\n").collect()
}

fn each(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

fn table(spans: &[SpanLine]) -> Vec<String> {
    let rows = span_rows(spans);
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let figures =
            row.iter().zip(&widths).skip(1).map(|(cell, width)| format!("  {cell:>width$}"));
        format!("{:1$}", row[0], widths[0]) + &figures.collect::<String>()
    };
    rows.iter().map(line).collect()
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

impl Report {
    pub(super) fn verdict(&self) -> String {
        match self.findings.len() {
            0 if self.is_clean() => "no findings".to_owned(),
            0 => "no findings, but not everything could be played".to_owned(),
            count => counted(count as u64, "finding"),
        }
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { spawns, spawns_tried, tour_stops } = *self;
        let more = if spawns_tried < spawns { " (raise --spawns for more)" } else { "" };
        let (spawns, stops) = (counted(spawns as u64, "spawn"), counted(tour_stops.into(), "stop"));
        write!(f, "from {spawns_tried} of {spawns}{more}; a tour makes at most {stops}")
    }
}

impl fmt::Display for WalkerLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from {:?}: ", self.profile, self.from)?;
        match &self.failure {
            Some(why) => write!(f, "could not be sent: {why}"),
            None => write!(f, "{}", each(&self.missions).join("; ")),
        }
    }
}

impl fmt::Display for MissionLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.failure {
            Some(why) => write!(f, "{} FAILED ({why})", self.mission)?,
            None => write!(f, "{} in {:.1} s", self.mission, self.seconds)?,
        }
        match self.teleports {
            0 => Ok(()),
            count => write!(f, " with {}", counted(count.into(), "teleport")),
        }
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
