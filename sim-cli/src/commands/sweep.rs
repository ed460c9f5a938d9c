//! `sim-cli sweep`.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use clap::{ValueHint, value_parser};
use rayon::prelude::*;

use crate::args::{Output, ScenarioArgs, Threads};
use crate::progress::Count;
use crate::sweep::{Axis, Journal, Recipe, Results, Row, Shard};
use crate::{Exit, Result};

/// Play every combination of settings and seeds, and write a CSV file and a page of plots
#[derive(Debug, clap::Args)]
pub(super) struct Sweep {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// A key and its values, such as waves.0.count=10,20,40 or 10..100:10; may be repeated
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<Axis>,
    /// How many seeds to play each configuration with, counting up from the scenario's
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    seeds: u32,
    /// The folder for the journal, results.csv and report.html; a stopped sweep goes on from there
    #[arg(long, value_name = "FOLDER", default_value = "sweep", value_hint = ValueHint::DirPath)]
    out: PathBuf,
    /// Play only part I of N, and write only its journal, for `sim-cli merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Discard the journal, and play every run again
    #[arg(long)]
    restart: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

impl Sweep {
    pub(super) fn run(self) -> Result<Exit> {
        let mut results = self.threads.pool()?.install(|| self.play())?;
        if self.shard.is_none() {
            results.publish(&self.out)?;
        }
        self.output.print(&results, || results.text())?;
        Ok(results.exit())
    }

    fn play(&self) -> Result<Results> {
        let ScenarioArgs { path, overrides } = &self.scenario;
        let recipe = Recipe::new(path, &overrides.set, self.vary.clone(), self.seeds)?;
        let journal = Journal::open(&self.out, self.shard, &recipe.design, self.restart)?;
        let mut left: Vec<usize> = (0..recipe.design.runs()).collect();
        left.retain(|run| {
            self.shard.is_none_or(|it| it.has(*run)) && !journal.rows.contains_key(run)
        });
        let (resumed, count) = (journal.rows.len(), Count::new(left.len(), "runs"));
        let journal = Mutex::new(journal);
        // Threads take one run at a time, since runs may differ a thousandfold in length.
        left.into_iter().par_bridge().try_for_each(|run| {
            let row = Row::play(&recipe, run);
            count.step();
            journal.lock().unwrap_or_else(PoisonError::into_inner).add(row)
        })?;
        let journal = journal.into_inner().unwrap_or_else(PoisonError::into_inner);
        let files = vec![journal.path.display().to_string()];
        Ok(Results {
            design: recipe.design,
            resumed,
            files,
            runs: journal.rows.into_values().collect(),
            summary: None,
        })
    }
}
