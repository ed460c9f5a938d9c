//! `sim-cli run`.

use std::path::PathBuf;

use crate::args::{Output, ScenarioArgs, Threads};
use crate::replace::Replacement;
use crate::siege::Siege;
use crate::{Exit, Result, terminal};

/// Play a scenario to its end, and hold it to its [expect] table
#[derive(Debug, clap::Args)]
pub(super) struct Run {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Write one line of JSON for each tick to this file
    #[arg(long, value_name = "FILE.jsonl")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

impl Run {
    pub(super) fn run(self) -> Result<Exit> {
        let scenario = self.scenario.load()?;
        let mut siege = Siege::new(&scenario)?;
        siege.stage.horde.set_threads(self.threads.count());
        let mut trace = self.trace.as_deref().map(Replacement::begin).transpose()?;
        self.threads.pool()?.install(|| {
            while siege.outcome().is_none() {
                siege.tick()?;
                if let Some(trace) = &mut trace {
                    siege.write_trace(trace).map_err(|cause| trace.error(cause))?;
                }
            }
            Result::<()>::Ok(())
        })?;
        trace.map(Replacement::commit).transpose()?;
        let summary = siege.summary();
        self.output.print(&summary, || format!("{summary:#?}"))?;
        let verdicts = siege.verdicts(&summary)?;
        verdicts.iter().filter(|(holds, _)| !holds).for_each(|(_, line)| terminal::note(line));
        Ok(if verdicts.iter().all(|&(holds, _)| holds) { Exit::Fine } else { Exit::Failed })
    }
}
