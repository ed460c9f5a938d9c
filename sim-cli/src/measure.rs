//! Timing a scenario, tick by tick and phase by phase.

use std::time::Instant;

use breachwork_agents::{Counters, Phase};
use serde::{Serialize, Serializer};

use crate::progress::Progress;
use crate::scenario::Scenario;
use crate::siege::Siege;
use crate::{Error, Result};

/// The horde's phases, and last the game's own work: waves, events and damage.
const PHASES: [(Option<Phase>, &str); 8] = [
    (Some(Phase::Edits), "edits"),
    (Some(Phase::Fields), "fields"),
    (Some(Phase::Sense), "sense"),
    (Some(Phase::Think), "think"),
    (Some(Phase::Execute), "execute"),
    (Some(Phase::Move), "move"),
    (Some(Phase::Report), "report"),
    (None, "game"),
];

const NS_PER_MS: f64 = 1e6;

/// How to measure.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// The most ticks to play. The run's end comes first.
    pub ticks: Option<u64>,
    /// How often to play. Each tick counts with its least time, which leaves out other programs.
    pub runs: u32,
    /// The threads to simulate on.
    pub threads: usize,
}

/// What a scenario cost. Figures for a tick are over every tick after the first.
#[derive(Clone, Debug, Serialize)]
pub struct Measurement {
    /// The ticks played in one run.
    pub ticks: u64,
    /// How often it was played.
    pub runs: u32,
    /// The threads that it was played on.
    pub threads: usize,
    /// The mean number of units alive, guards included.
    pub units: f64,
    /// The time of a whole tick.
    pub tick_ms: Spread,
    /// The mean tick over the mean units.
    pub ns_per_unit: f64,
    /// Building the base, and the first tick, in which units appear and fields are built.
    pub setup_ms: f64,
    /// Where a tick goes, in the order of the work.
    #[serde(serialize_with = "by_name")]
    pub phases: Vec<(&'static str, PhaseCost)>,
    /// The work done, which is the same on every machine.
    pub counters: Counters,
    /// The most memory that this process has held, where the system says.
    pub peak_memory_mb: Option<f64>,
    /// The state after the last tick.
    pub hash: String,
}

/// Milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Spread {
    pub mean: f64,
    pub p50: f64,
    pub p99: f64,
    pub max: f64,
}

/// The mean cost of a phase.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct PhaseCost {
    /// For one tick.
    pub ms: f64,
    /// For one unit and tick.
    pub ns_per_unit: f64,
}

/// The milliseconds of each phase of one tick.
type Split = [f64; PHASES.len()];

struct Timed {
    setup_ms: f64,
    ticks: Vec<Split>,
    unit_ticks: u64,
    counters: Counters,
    hash: u64,
}

/// Plays the scenario against the clock.
pub fn measure(scenario: &Scenario, trial: Trial) -> Result<Measurement> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(trial.threads).build();
    let pool = pool.map_err(|cause| Error::new(format!("cannot start threads: {cause}")))?;
    let mut best = pool.install(|| time(scenario, trial))?;
    for _ in 1..trial.runs {
        let next = pool.install(|| time(scenario, trial))?;
        best.setup_ms = best.setup_ms.min(next.setup_ms);
        for (kept, tick) in best.ticks.iter_mut().zip(next.ticks) {
            if total(&tick) < total(kept) {
                *kept = tick;
            }
        }
    }
    if best.ticks.is_empty() {
        let cause = "the run ends in its first tick, which leaves none to time";
        return Err(Error::new(cause).in_file(&scenario.path));
    }
    Ok(best.summed_up(trial))
}

fn time(scenario: &Scenario, trial: Trial) -> Result<Timed> {
    let mut progress = Progress::new();
    let mut lap = Instant::now();
    let mut siege = Siege::new(scenario)?;
    siege.stage.horde.set_threads(trial.threads);
    siege.tick()?;
    let (setup_ms, mut ticks, mut unit_ticks) = (lap_ms(&mut lap), Vec::new(), 0);
    while siege.outcome().is_none() && trial.ticks.is_none_or(|most| siege.ticks() < most) {
        let mut split = Split::default();
        lap = Instant::now();
        siege.tick_in_phases(|phase| {
            let place = PHASES.iter().position(|&(known, _)| known == phase);
            split[place.unwrap_or(PHASES.len() - 1)] += lap_ms(&mut lap);
        })?;
        ticks.push(split);
        unit_ticks += siege.horde().units().len() as u64;
        progress.show(&siege);
    }
    let (counters, hash) = (siege.horde().counters(), siege.horde().state_hash());
    Ok(Timed { setup_ms, ticks, unit_ticks, counters, hash })
}

fn lap_ms(since: &mut Instant) -> f64 {
    let start = std::mem::replace(since, Instant::now());
    (*since - start).as_nanos() as f64 / NS_PER_MS
}

fn total(split: &Split) -> f64 {
    split.iter().sum()
}

impl Timed {
    fn summed_up(self, trial: Trial) -> Measurement {
        let count = self.ticks.len() as f64;
        let units = self.unit_ticks as f64 / count;
        let per_unit = |ms: f64| if units > 0.0 { ms * NS_PER_MS / units } else { 0.0 };
        let phases = PHASES.iter().enumerate().map(|(place, &(_, name))| {
            let ms = self.ticks.iter().map(|split| split[place]).sum::<f64>() / count;
            (name, PhaseCost { ms, ns_per_unit: per_unit(ms) })
        });
        let tick_ms = Spread::of(self.ticks.iter().map(total).collect());
        Measurement {
            ticks: self.ticks.len() as u64 + 1,
            runs: trial.runs,
            threads: trial.threads,
            units,
            tick_ms,
            ns_per_unit: per_unit(tick_ms.mean),
            setup_ms: self.setup_ms,
            phases: phases.collect(),
            counters: self.counters,
            peak_memory_mb: peak_memory_mb(),
            hash: format!("{:016x}", self.hash),
        }
    }
}

impl Spread {
    /// Percentiles are by nearest rank, so each is a time that was really taken.
    pub(crate) fn of(mut times: Vec<f64>) -> Self {
        times.sort_unstable_by(f64::total_cmp);
        let rank = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1];
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        Self { mean, p50: rank(50), p99: rank(99), max: rank(100) }
    }
}

fn peak_memory_mb() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: f64 = line.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}

fn by_name<S: Serializer>(phases: &[(&str, PhaseCost)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(phases.iter().copied())
}

#[cfg(test)]
mod tests {
    use super::Spread;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let spread = Spread::of((1..=200).rev().map(f64::from).collect());
        assert_eq!(spread, Spread { mean: 100.5, p50: 100.0, p99: 198.0, max: 200.0 });
        assert_eq!(Spread::of(vec![3.0]), Spread { mean: 3.0, p50: 3.0, p99: 3.0, max: 3.0 });
    }
}
