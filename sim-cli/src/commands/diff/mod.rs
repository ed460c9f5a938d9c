//! `sim-cli diff`.

mod breaches;
mod parting;
mod report;

use std::path::{Path, PathBuf};

use clap::ValueHint;
use serde::Serialize;

use crate::args::{Output, Overrides, Threads};
use crate::progress::Progress;
use crate::scenario::{Override, Scenario};
use crate::siege::{Siege, Summary};
use crate::{Error, Exit, Result};
use breaches::Breaches;
use parting::Parting;

/// Compare two scenarios, or one under two settings, and find where their runs part
#[derive(Debug, clap::Args)]
#[command(after_help = "--set changes both runs. But with one scenario and neither --set-a nor \
                        --set-b,\nA is the file as it is and B has the changes.")]
pub(super) struct Diff {
    /// The first scenario's TOML file
    #[arg(value_hint = ValueHint::FilePath)]
    a: PathBuf,
    /// The second [default: the first again]
    #[arg(value_hint = ValueHint::FilePath)]
    b: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    /// Change a key in A alone; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set_a: Vec<Override>,
    /// Change a key in B alone; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set_b: Vec<Override>,
    /// Exit with 1 if the runs part
    #[arg(long)]
    exit_code: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Comparison<'a> {
    same: bool,
    parted: Option<Parting>,
    a: Side<'a>,
    b: Side<'a>,
    breaches: Breaches<'a>,
}

#[derive(Serialize)]
struct Side<'a> {
    label: String,
    #[serde(flatten)]
    summary: &'a Summary,
}

impl Diff {
    pub(super) fn run(self) -> Result<Exit> {
        let [(path_a, set_a), (path_b, set_b)] = self.sides()?;
        let (a, b) = (Scenario::load(path_a, &set_a)?, Scenario::load(path_b, &set_b)?);
        let (parted, [of_a, of_b]) = self.threads.pool()?.install(|| self.play(&a, &b))?;
        let comparison = Comparison {
            same: parted.is_none(),
            parted,
            a: Side { label: label(path_a, &set_a), summary: &of_a },
            b: Side { label: label(path_b, &set_b), summary: &of_b },
            breaches: Breaches::new(&of_a.destroyed, &of_b.destroyed),
        };
        self.output.print(&comparison, || report::for_people(&a, &comparison))?;
        Ok(if self.exit_code && !comparison.same { Exit::Failed } else { Exit::Fine })
    }

    /// The file and the changes of each run.
    fn sides(&self) -> Result<[(&Path, Vec<Override>); 2]> {
        let (a, shared) = (self.a.as_path(), &self.overrides.set[..]);
        if self.b.is_some() || !self.set_a.is_empty() || !self.set_b.is_empty() {
            let b = self.b.as_deref().unwrap_or(a);
            return Ok([(a, [shared, &self.set_a].concat()), (b, [shared, &self.set_b].concat())]);
        }
        if shared.is_empty() {
            return Err(Error::new("there is nothing to compare the scenario with")
                .help("name a second one, or change a key, such as --set tuning.teamwork=false"));
        }
        Ok([(a, Vec::new()), (a, shared.to_vec())])
    }

    fn play(&self, a: &Scenario, b: &Scenario) -> Result<(Option<Parting>, [Summary; 2])> {
        let mut sieges = [Siege::new(a)?, Siege::new(b)?];
        sieges.iter_mut().for_each(|siege| siege.stage.horde.set_threads(self.threads.count()));
        let parted = parting::find(&mut sieges)?;
        for siege in &mut sieges {
            let mut progress = Progress::new();
            while siege.outcome().is_none() {
                siege.tick()?;
                progress.show(siege);
            }
        }
        Ok((parted, sieges.map(|siege| siege.summary())))
    }
}

fn label(path: &Path, set: &[Override]) -> String {
    set.iter().fold(path.display().to_string(), |label, change| format!("{label} {change}"))
}
