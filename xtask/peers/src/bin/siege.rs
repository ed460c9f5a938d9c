//! `siege FILE RUNS THREADS`: what `sim-cli bench --json` measures, in a process that has done
//! nothing else, so that the peak of its memory is the scenario's.

use anyhow::{Result, anyhow, bail};
use sim_cli::measure::{Trial, measure};
use sim_cli::scenario::Scenario;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [file, runs, threads] = &arguments[..] else { bail!("usage: siege FILE RUNS THREADS") };
    let trial = Trial { ticks: None, runs: runs.parse()?, threads: threads.parse()? };
    let measured = Scenario::load(file.as_ref(), &[]).and_then(|it| measure(&it, trial));
    println!("{}", serde_json::json!(measured.map_err(|error| anyhow!("{error}"))?));
    Ok(())
}
