//! The report as a page.

use super::text::span_rows;
use super::{Explained, Fault, Report};
use crate::page::Page;
use crate::page::map::{self, Overlay, Pin};
use crate::page::markup::{card, command, described, list, paragraph, prose, table, text};
use crate::phrases::counted;
use crate::scenario::Scenario;

const TERMS: [(&str, &str); 10] = [
    (
        "Check",
        "One mission of one walker, or one way of playing the base. It is passed, failed, or not judged: then nothing is known of it.",
    ),
    (
        "Walker",
        "A lone attacker that a bot steers. To attack, it marches on the core; on a tour, it visits every part of the map that it can walk to.",
    ),
    ("Defender", "A bot that plays the base against the waves, within a player's limits."),
    ("Held", "The time from the first wave until an attacker that walls can stop strikes a core."),
    (
        "Sealer",
        "The defender that others are measured against: it closes every open way, and does no more. The stocked sealer also builds the spare pieces.",
    ),
    (
        "Ways to play",
        "The juggler and the random defender move pieces; the rebuilder replaces them; the mender repairs a bait; the plugger fills gaps with unbreakable blocks; the baiter runs scouts past; the waller puts up fresh walls. The mazer and the repairer play fair, and are no checks.",
    ),
    ("Exploit", "A way to play that holds more than 2.5 times as long as its sealer."),
    ("Unreachable", "A walker did not get to its goal."),
    ("Stuck", "A walker was held, and had to take another way or be moved."),
    ("Avoidable", "A walker was held, and got past by stepping aside."),
];

impl Report {
    /// The whole page. It links to the replays by these addresses, in the order of the findings.
    pub fn page(
        &self,
        scenario: &Scenario,
        settings: Vec<(&str, String)>,
        links: &[String],
    ) -> String {
        let pin = |(index, it): (usize, &Explained)| Pin {
            cell: it.fault.cell.into(),
            kind: it.fault.kind.to_string(),
            target: format!("finding-{}", index + 1),
        };
        let overlay = Overlay {
            trails: self.walkers.iter().flat_map(|it| &it.trail).map(Vec::as_slice).collect(),
            pins: self.findings.iter().enumerate().map(pin).collect(),
            ..Overlay::default()
        };
        let mut cards = vec![map::card("The level", scenario, &overlay)];
        cards.extend(
            self.findings
                .iter()
                .enumerate()
                .map(|(index, it)| finding(index + 1, it, links.get(index))),
        );
        for section in self.sections() {
            let rows =
                section.rows.into_iter().map(|[verdict, name, reason]| match verdict.as_str() {
                    "" => (name, prose(reason)),
                    _ => {
                        let class = verdict.to_lowercase().replace(' ', "-");
                        (name, format!("<b class=\"{class}\">{verdict}:</b> {}", prose(reason)))
                    }
                });
            let notes: String = section.notes.iter().map(paragraph).collect();
            cards.push(card(section.title, &(notes + &described(rows))));
        }
        if let Some(timing) = &self.timing {
            cards.push(card(
                "Timing",
                &(paragraph(format!("Measured {timing}.")) + &table(&span_rows(&timing.spans))),
            ));
        }
        if let Some(ledger) = &self.ledger {
            cards.push(card(&ledger.title(), &list(&ledger.findings)));
        }
        let page = Page {
            title: &format!("Playtest of {}", self.name),
            result: &format!("Verdict: {}", self.headline),
            warnings: &self.warnings,
            cards,
            next: std::slice::from_ref(&self.next),
            settings,
            terms: &TERMS,
        };
        page.html()
    }
}

fn finding(number: usize, found: &Explained, link: Option<&String>) -> String {
    let Fault { kind, cell, count, detail, reproduce } = &found.fault;
    let replay = match link {
        Some(link) => format!(
            "<p><a class=\"replay\" href=\"{}\">Watch it happen, at {:.1} s</a></p>\n",
            text(link),
            found.time
        ),
        None => paragraph("To record its replay:") + &command(&found.watch),
    };
    format!(
        "<section class=\"card finding {kind}\" id=\"finding-{number}\">\n\
         <h2><b>{number}</b> {kind} at {cell:?} <span class=\"faint\">seen {}</span></h2>\n{}{replay}{}{}</section>\n",
        counted(*count, "time"),
        described([("Cause", prose(detail)), ("Remedy", prose(&found.remedy))]),
        paragraph("To check it again:"),
        command(reproduce),
    )
}
