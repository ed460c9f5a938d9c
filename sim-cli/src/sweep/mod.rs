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

use std::path::{Path, PathBuf};

use serde::Serialize;

pub use axis::{Axis, Shard};
pub use design::{Design, Recipe};
pub use journal::{Journal, merge};
pub use row::Row;

use crate::phrases::{counted, printable};
use crate::replace::replace_file;
use crate::{Error, Exit, Result};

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
}

impl Results {
    /// Writes the CSV and the page into a folder. Every run must be there.
    pub fn publish(&mut self, folder: &Path) -> Result<()> {
        let csv = spreadsheet::render(&self.design, &self.runs)?;
        let page = report::render(&self.design, &self.runs);
        for (name, text) in [("results.csv", csv), ("report.html", page)] {
            let path = file_in(folder, name)?;
            replace_file(&path, text)?;
            self.files.push(path.display().to_string());
        }
        Ok(())
    }

    /// A few lines for people.
    pub fn text(&self) -> String {
        let runs = counted(self.runs.len() as u64, "run");
        let mut lines = vec![format!("{}: {runs}, {} from a journal", self.design, self.resumed)];
        let failures = self.runs.iter().filter_map(|row| Some((row.run, row.error.as_ref()?)));
        lines.extend(failures.map(|(run, error)| format!("run {run} failed: {error}")));
        lines.extend(self.files.iter().map(|file| format!("wrote {file}")));
        lines.iter().map(|line| printable(line) + "\n").collect()
    }

    /// Failed, if any run did.
    pub fn exit(&self) -> Exit {
        if self.runs.iter().any(|row| row.error.is_some()) { Exit::Failed } else { Exit::Fine }
    }
}

/// The path of a file in a folder, which is made if need be.
fn file_in(folder: &Path, name: &str) -> Result<PathBuf> {
    let unmade =
        |cause| Error::new(format!("cannot make the folder {}: {cause}", folder.display()));
    std::fs::create_dir_all(folder).map(|()| folder.join(name)).map_err(unmade)
}
