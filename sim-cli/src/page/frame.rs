//! What every page says, so that it can be read by someone who did not run the command.

use super::markup::{card, command, definitions, list, paragraph, text};
use crate::args::ScenarioArgs;
use crate::scenario::Scenario;

const STYLES: [&str; 4] = [
    include_str!("../../web/base.css"),
    include_str!("../../web/report/page.css"),
    include_str!("../../web/report/chart.css"),
    include_str!("../../web/report/map.css"),
];

/// A page. All but `cards` is plain text.
#[derive(Debug)]
pub struct Page<'a> {
    /// What it is a report of.
    pub title: &'a str,
    /// What came of it, in a sentence or two.
    pub result: &'a str,
    /// What may make that mislead.
    pub warnings: &'a [String],
    /// The markup of its charts, maps and tables.
    pub cards: Vec<String>,
    /// What to do next, each with its command.
    pub next: &'a [(String, String)],
    /// What it was played with.
    pub settings: Vec<(&'a str, String)>,
    /// The words that it uses in a sense of its own.
    pub terms: &'a [(&'a str, &'a str)],
}

/// The settings that every page of one scenario states.
pub fn settings_of(args: &ScenarioArgs, scenario: &Scenario) -> Vec<(&'static str, String)> {
    let mut settings = vec![("Scenario", args.path.display().to_string())];
    settings.extend(args.overrides.settings().map(|it| ("--set", it.to_owned())));
    settings.push(("Time limit", format!("{} s", scenario.time_limit)));
    settings.push(("Tick rate", format!("{} a second", scenario.tick_rate)));
    settings.push(("Scenario's seed", scenario.seed.to_string()));
    settings
}

/// How a page with this title begins, by which a command knows one of its own.
pub fn title_tag(title: &str) -> String {
    format!("<title>{}", text(title.chars().take(200).collect::<String>()))
}

impl Page<'_> {
    /// The whole file.
    pub fn html(&self) -> String {
        let (title, result, style) = (text(self.title), text(self.result), STYLES.concat());
        let warnings = match self.warnings {
            [] => "<p class=\"faint\">No warnings.</p>\n".to_owned(),
            some => format!("<div class=\"warnings\">{}</div>\n", card("Warnings", &list(some))),
        };
        let next: String =
            self.next.iter().map(|(what, line)| paragraph(what) + &command(line)).collect();
        let closing = [
            card("Next", &next),
            card("Settings", &definitions(&self.settings)),
            card("Terms", &definitions(self.terms)),
        ];
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n{style}</style>\n<main>\n<h1>{title}</h1>\n\
             <p class=\"result\">{result}</p>\n{warnings}{}{}</main>\n</html>\n",
            self.cards.concat(),
            closing.concat()
        )
    }
}
