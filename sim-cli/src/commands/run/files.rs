//! The files that a run of one scenario reads and writes.

use std::path::PathBuf;

use super::watcher::Watcher;
use crate::Result;
use crate::replace::{Replacement, keep_apart};
use crate::replay::{Recording, Views};
use crate::scenario::Scenario;
use crate::siege::Siege;

#[derive(Debug, Default, PartialEq, clap::Args)]
pub(super) struct Files {
    /// Write one line of JSON for each tick to this file
    #[arg(long, value_name = "FILE.jsonl", value_parser = crate::args::output_path)]
    trace: Option<PathBuf>,
    #[command(flatten)]
    views: Views,
    #[command(flatten)]
    saving: super::saving::Saving,
}

impl Files {
    /// The siege to play on from.
    pub(super) fn start<'a>(&self, scenario: &'a Scenario) -> Result<Siege<'a>> {
        let (views, saving) = (&self.views, &self.saving);
        let others = [&self.trace, &views.replay, &views.picture].into_iter().flatten();
        // A run may save over the save that it resumed from.
        keep_apart(scenario.files().chain(&saving.resume), others.clone())?;
        keep_apart(scenario.files().chain(others), &saving.save)?;
        saving.start(scenario)
    }

    /// A watcher for each output. Its file is begun here, so a bad path is refused before the run.
    pub(super) fn watchers<'a>(&self, siege: &Siege<'a>) -> Result<Vec<Box<dyn Watcher + 'a>>> {
        let mut watchers: Vec<Box<dyn Watcher>> = Vec::new();
        if let Some(path) = &self.trace {
            watchers.push(Box::new(Trace(Replacement::begin(path)?)));
        }
        watchers.push(Box::new(self.views.begin(siege)?));
        if let Some(saver) = self.saving.watcher(siege)? {
            watchers.push(saver);
        }
        Ok(watchers)
    }
}

impl Watcher for Recording<'_> {
    fn watch(&mut self, siege: &Siege) -> Result<()> {
        Recording::watch(self, siege)
    }

    fn finish(self: Box<Self>, siege: &Siege) -> Result<()> {
        self.write(siege)
    }
}

struct Trace(Replacement);

impl Watcher for Trace {
    fn watch(&mut self, siege: &Siege) -> Result<()> {
        siege.write_trace(&mut self.0).map_err(|cause| self.0.error(cause))
    }

    fn finish(self: Box<Self>, _: &Siege) -> Result<()> {
        self.0.commit()
    }
}
