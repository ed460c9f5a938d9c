//! The report as one HTML file, with no script.

use super::map;
use super::report::{Fault, Report};
use super::text::span_rows;
use crate::phrases::{counted, printable};
use crate::scenario::Level;

const STYLE: &str =
    concat!(include_str!("../../web/base.css"), include_str!("../../web/playtest.css"));

/// The whole page.
pub fn render(level: &Level, report: &Report) -> String {
    let (name, verdict, map) = (text(&report.name), report.verdict(), map::draw(level, report));
    let key = map::KEY.iter().chain(&[("trail", "walked")]);
    let key: String =
        key.map(|(class, name)| format!("<li><i class=\"{class}\"></i>{name}</li>")).collect();
    let findings: String = report.findings.iter().enumerate().map(finding).collect();
    let sections = sections(report);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>Playtest of {name}</title>\n<style>\n{STYLE}</style>\n<main>\n\
         <h1>Playtest of {name} <span class=\"faint\">{verdict}</span></h1>\n\
         <figure class=\"card\">\n{map}\n<figcaption><ul class=\"key\">{key}</ul></figcaption>\n</figure>\n\
         {findings}{sections}</main>\n</html>\n"
    )
}

/// Anything that a user may have had a hand in goes through here.
fn text(words: impl ToString) -> String {
    quick_xml::escape::escape(&printable(&words.to_string())).into_owned()
}

fn finding((index, fault): (usize, &Fault)) -> String {
    let (Fault { kind, cell, .. }, number) = (fault, index + 1);
    format!(
        "<section class=\"card finding {kind}\" id=\"finding-{number}\">\n\
         <h2><b>{number}</b> {kind} at {cell:?} <span class=\"faint\">seen {}</span></h2>\n\
         <p>{}</p>\n<pre><code>{}</code></pre>\n</section>\n",
        counted(fault.count, "time"),
        text(&fault.detail),
        text(&fault.reproduce),
    )
}

fn sections(report: &Report) -> String {
    let mut html = String::new();
    let mut section = |title: &str, note: String, body: String| {
        html += &format!(
            "<section class=\"card\">\n<h2>{title} <span class=\"faint\">{note}</span></h2>\n{body}</section>\n"
        );
    };
    if !report.failures.is_empty() {
        section("Failed", String::new(), list(&report.failures));
    }
    if let Some(coverage) = &report.coverage {
        section("Walkers", text(coverage), list(&report.walkers));
    }
    if !report.defenders.is_empty() {
        section("Defenders", String::new(), list(&report.defenders));
    }
    if let Some(timing) = &report.timing {
        section("Timing", text(timing), table(&span_rows(&timing.spans)));
    }
    if let Some(ledger) = &report.ledger {
        section("Ledger", counted(ledger.runs.into(), "run"), list(&ledger.findings));
    }
    html
}

fn list(items: &[impl std::fmt::Display]) -> String {
    let items: String = items.iter().map(|item| format!("<li>{}</li>\n", text(item))).collect();
    format!("<ul>\n{items}</ul>\n")
}

fn table(rows: &[Vec<String>]) -> String {
    let row = |(index, cells): (usize, &Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        let cells: String = cells.iter().map(|it| format!("<{tag}>{}</{tag}>", text(it))).collect();
        format!("<tr>{cells}</tr>\n")
    };
    format!("<table>\n{}</table>\n", rows.iter().enumerate().map(row).collect::<String>())
}
