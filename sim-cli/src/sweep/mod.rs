//! Every combination of settings and seeds, played and reported.
//!
//! Runs are numbered by configuration and then by seed. A journal holds a [`Design`] and a [`Row`]
//! for each finished run; the CSV and the page are made from those alone, so shards can be merged
//! on a machine that never saw the scenario.

mod axis;
mod design;
mod journal;
mod report;
mod row;
mod spreadsheet;
mod summary;

use std::path::Path;

use serde::Serialize;

pub use axis::{Axis, Shard};
pub use design::{Design, Recipe};
pub use journal::{Journal, merge};
pub use row::Row;

use self::summary::Summary;
use crate::phrases::{columns, counted, printable};
use crate::replace::{file_in, replace_file, unclaimed};
use crate::{Exit, Result, terminal};

/// A terminal is shown no more configurations than this.
const MOST_LINES: usize = 40;

/// What a sweep or a merge came to.
#[derive(Debug, Serialize)]
pub struct Results {
    /// What was swept.
    #[serde(flatten)]
    pub design: Design,
    /// How many of the rows were read from journals, and not played now.
    pub resumed: usize,
    /// The files that hold it.
    pub files: Vec<String>,
    /// In the order of their numbers.
    pub runs: Vec<Row>,
    /// A shard has none.
    pub summary: Option<Summary>,
}

impl Results {
    /// Sums the runs up, and writes the CSV and the page into a folder. Every run must be there.
    pub fn publish(&mut self, folder: &Path) -> Result<()> {
        let summary = Summary::new(&self.design, &self.runs);
        let idle = summary::idle_axes(&self.design, &self.runs);
        idle.iter().for_each(|warning| terminal::warn(warning));
        self.design.warnings.extend(idle);
        let csv = spreadsheet::render(&self.design, &self.runs)?;
        let page = report::render(&self.design, &self.runs, &summary);
        let files = [("results.csv", spreadsheet::MARK, csv), ("report.html", report::MARK, page)];
        for (name, mark, text) in files {
            let path = unclaimed(&file_in(folder, name)?, mark);
            replace_file(&path, text)?;
            self.files.push(path.display().to_string());
        }
        self.summary = Some(summary);
        Ok(())
    }

    /// The result, for people.
    pub fn text(&self) -> String {
        let runs = counted(self.runs.len() as u64, "run");
        let mut lines = vec![format!("{}: {runs}, {} from a journal", self.design, self.resumed)];
        if let Some(summary) = &self.summary {
            let table = summary.table(&self.design);
            lines.push(String::new());
            lines.extend(columns(&table[..table.len().min(1 + MOST_LINES)]));
            if let more @ 1.. = summary.configurations.len().saturating_sub(MOST_LINES) {
                lines.push(format!("and {more} more, on the page"));
            }
            lines.extend([String::new(), summary.result.clone()]);
        }
        let failures = self.runs.iter().filter_map(|row| Some((row.run, row.error.as_ref()?)));
        lines.extend(failures.map(|(run, error)| format!("run {run} failed: {error}")));
        lines.extend(self.files.iter().map(|file| format!("wrote {file}")));
        lines.extend(self.summary.iter().map(|it| format!("next: {}", it.next.1)));
        lines.iter().map(|line| printable(line) + "\n").collect()
    }

    /// Failed, if any run did.
    pub fn exit(&self) -> Exit {
        if self.runs.iter().any(|row| row.error.is_some()) { Exit::Failed } else { Exit::Fine }
    }
}
