//! `sim-cli bench`.

use crate::args::{Output, ScenarioArgs, Threads};
use crate::measure::{Measurement, Spread, Trial, measure};
use crate::phrases::{counted, printable};
use crate::terminal;
use crate::{Exit, Result};

/// Time a scenario, tick by tick and phase by phase
#[derive(Debug, clap::Args)]
pub(super) struct Bench {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Stop after this many ticks, of which the first counts as set-up [default: the whole run]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    ticks: Option<u32>,
    /// Play this many times, and take each tick's least time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1000))]
    runs: u32,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

impl Bench {
    pub(super) fn run(self) -> Result<Exit> {
        let scenario = self.scenario.load()?;
        if cfg!(debug_assertions) {
            terminal::warn("this is a debug build; build with --release for true figures");
        }
        let (ticks, threads) = (self.ticks.map(u64::from), self.threads.count());
        let measured = measure(&scenario, Trial { ticks, runs: self.runs, threads })?;
        self.output.print(&measured, || for_people(&scenario.name, &measured))?;
        Ok(Exit::Fine)
    }
}

fn for_people(name: &str, measured: &Measurement) -> String {
    let Measurement { ticks, units, runs, setup_ms, .. } = *measured;
    let Spread { mean, p50, p99, max } = measured.tick_ms;
    let threads = counted(measured.threads as u64, "thread");
    let least = if runs > 1 { format!(", least of {runs} runs") } else { String::new() };
    let mut lines = vec![
        format!(
            "{}: {ticks} ticks, {} on average, {threads}{least}",
            printable(name),
            counted(units.round() as u64, "unit")
        ),
        format!("  tick    mean {mean:.3} ms, p50 {p50:.3}, p99 {p99:.3}, max {max:.3}"),
        format!("  set-up  {setup_ms:.1} ms, with the first tick"),
    ];
    lines.extend(measured.peak_memory_mb.map(|peak| format!("  memory  {peak:.0} MB at most")));
    lines.push(format!("  hash    {}", measured.hash));
    lines.push(format!("\n  {:<8}{:>10}{:>12}{:>7}", "phase", "ms a tick", "ns a unit", "share"));
    let phases = measured.phases.iter().map(|&(name, cost)| (name, cost.ms, cost.ns_per_unit));
    lines.extend(phases.chain([("all", mean, measured.ns_per_unit)]).map(|(name, ms, ns)| {
        format!("  {name:<8}{ms:>10.3}{ns:>12.1}{:>6.0}%", 100.0 * ms / mean)
    }));
    lines.push(format!("\n  {:<22}{:>15}", "counter", "in all"));
    let counters = serde_json::json!(measured.counters);
    let counters = counters.as_object().into_iter().flatten();
    lines.extend(counters.map(|(name, count)| format!("  {name:<22}{:>15}", count.to_string())));
    lines.join("\n")
}
