//! All that a playtest has to say. It is the JSON, and the text and the page are made from it.

mod checks;
mod page;
mod text;

use breachwork_agents::bot::{Failure, FindingKind, Ledger, Span, Timings};
use serde::{Serialize, Serializer};

pub(crate) use self::checks::Check;
pub use self::checks::Verdict;
use super::findings::Finding;
use super::timed::Timed;
use super::walker::{Walk, Walker};
use crate::defenders::Game;
use crate::scenario::Scenario;
use crate::{Error, Result};

/// What a playtest came to.
#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub(crate) name: String,
    pub(crate) verdict: Verdict,
    pub(crate) headline: String,
    pub(crate) checks: Vec<Check>,
    /// What was not tried at all.
    pub(crate) skipped: Vec<String>,
    /// The gravest kind first.
    pub(crate) findings: Vec<Explained>,
    pub(crate) walkers: Vec<WalkerLine>,
    pub(crate) coverage: Option<Coverage>,
    pub(crate) defenders: Vec<Game>,
    pub(crate) timing: Option<Timing>,
    pub(crate) ledger: Option<LedgerLine>,
    /// Parts that could not be played.
    pub(crate) failures: Vec<String>,
    pub(crate) warnings: Vec<String>,
    /// What to do next, and its command.
    #[serde(skip)]
    pub(crate) next: (String, String),
}

/// A finding of this run.
#[derive(Debug, Serialize)]
pub(crate) struct Explained {
    #[serde(flatten)]
    pub(crate) fault: Fault,
    pub(crate) profiles: Vec<String>,
    pub(crate) cause: String,
    pub(crate) remedy: String,
    pub(crate) time: f64,
    /// The address of its replay, if one was written.
    pub(crate) replay: Option<String>,
    /// The command that writes one.
    pub(crate) watch: String,
}

#[derive(Debug, Serialize)]
pub(crate) struct Fault {
    #[serde(serialize_with = "name")]
    pub(crate) kind: FindingKind,
    pub(crate) cell: [i32; 2],
    pub(crate) count: u64,
    pub(crate) detail: String,
    pub(crate) reproduce: String,
}

#[derive(Debug, Serialize)]
pub(crate) struct LedgerLine {
    pub(crate) runs: u32,
    pub(crate) findings: Vec<LedgerFault>,
}

#[derive(Debug, Serialize)]
pub(crate) struct LedgerFault {
    #[serde(flatten)]
    pub(crate) fault: Fault,
    pub(crate) runs: u32,
    pub(crate) last_run: u32,
}

#[derive(Debug, Serialize)]
pub(crate) struct WalkerLine {
    pub(crate) profile: String,
    pub(crate) from: [i32; 2],
    pub(crate) missions: Vec<MissionLine>,
    /// Why it could not be sent.
    pub(crate) failure: Option<String>,
    #[serde(skip)]
    pub(crate) trail: Vec<Vec<[f32; 2]>>,
}

#[derive(Debug, Serialize)]
pub(crate) struct MissionLine {
    pub(crate) mission: String,
    pub(crate) seconds: f64,
    pub(crate) teleports: u32,
    pub(crate) failure: Option<String>,
}

/// The bounds that the walkers were kept within.
#[derive(Debug, Serialize)]
pub(crate) struct Coverage {
    pub(crate) spawns: usize,
    pub(crate) spawns_tried: usize,
    pub(crate) tour_stops: u32,
    /// How many times as hard as its profile a walker strikes.
    pub(crate) power: u16,
}

#[derive(Debug, Serialize)]
pub(crate) struct Timing {
    pub(crate) seconds: f64,
    pub(crate) finished: bool,
    pub(crate) units: f64,
    pub(crate) tick_ms: f64,
    pub(crate) bot_ms: f64,
    pub(crate) bot_share: f64,
    pub(crate) spans: Vec<SpanLine>,
}

#[derive(Debug, Serialize)]
pub(crate) struct SpanLine {
    pub(crate) scope: String,
    pub(crate) ticks: u64,
    #[serde(flatten)]
    pub(crate) times: Times,
    /// In the run that this one is compared with.
    pub(crate) before: Option<Times>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Times {
    pub(crate) mean_ms: f64,
    pub(crate) p95_ms: f64,
}

fn name<S: Serializer>(kind: &FindingKind, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(kind)
}

impl Explained {
    pub(crate) fn new(finding: &Finding) -> Self {
        let first = finding.first();
        let (kind, cell, reproduce) = (first.kind, first.cell.into(), first.reproduce.to_string());
        Self {
            fault: Fault {
                kind,
                cell,
                count: finding.count(),
                detail: finding.detail(),
                reproduce,
            },
            profiles: finding.profiles(),
            cause: finding.cause(),
            remedy: finding.remedy(),
            time: (first.time * 100.0).round() / 100.0,
            replay: None,
            watch: first.reproduce.clone().flag("replays", "replays").to_string(),
        }
    }
}

impl Report {
    /// Gives the verdict, once every check has ended.
    pub fn conclude(&mut self) {
        (self.verdict, self.headline) =
            checks::headline(&self.checks, self.findings.len(), self.skipped.len());
    }

    /// Whether nothing was found, and nothing failed.
    pub fn is_clean(&self) -> bool {
        self.findings.is_empty()
            && self.failures.is_empty()
            && !self.walkers.iter().any(WalkerLine::has_failed)
    }
}

impl LedgerLine {
    pub(crate) fn new(ledger: &Ledger, level: &str) -> Self {
        let lines = ledger.entries(level).iter().map(|entry| {
            let found = entry.finding.clone();
            let (kind, cell, count) = (found.kind, found.cell.into(), entry.count);
            let fault =
                Fault { kind, cell, count, detail: found.detail, reproduce: found.reproduce };
            LedgerFault { fault, runs: entry.runs, last_run: entry.last_run }
        });
        let mut findings: Vec<_> = lines.collect();
        findings.sort_by_key(|line| line.fault.kind);
        Self { runs: ledger.runs(level), findings }
    }
}

impl WalkerLine {
    pub(crate) fn new(scenario: &Scenario, walker: &Walker, walk: Result<Walk>) -> Self {
        let failure = walk.as_ref().err().map(Error::to_string);
        let (outcomes, trail) = walk.map(|it| (it.outcomes, it.trail)).unwrap_or_default();
        let missions = walker.missions.iter().zip(outcomes).map(|(mission, outcome)| MissionLine {
            mission: mission.to_string(),
            seconds: (outcome.seconds * 1000.0).round() / 1000.0,
            teleports: outcome.teleports,
            failure: outcome.failure.as_ref().map(Failure::to_string),
        });
        let profile = scenario.profiles[walker.profile].name.clone();
        Self { profile, from: walker.from.into(), missions: missions.collect(), failure, trail }
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.failure.is_some() || self.missions.iter().any(|it| it.failure.is_some())
    }
}

impl Timing {
    pub(crate) fn new(timed: &Timed, earlier: Option<&Timings>) -> Self {
        let changes = earlier.and_then(|it| timed.timings.compare(it).ok()).unwrap_or_default();
        let times = |span: &Span| Times { mean_ms: span.mean_ms, p95_ms: span.p95_ms };
        let spans = timed.timings.spans().iter().filter(|span| span.frames > 0).map(|span| {
            let change = changes.iter().find(|it| it.after.scope == span.scope);
            let (scope, before) = (span.scope.to_string(), change.map(|it| times(it.before)));
            SpanLine { scope, ticks: span.frames, times: times(span), before }
        });
        let &Timed { seconds, finished, units, ref timings } = timed;
        let (tick_ms, bot_ms) = (timings.spans()[0].mean_ms, timings.spans()[0].own_ms);
        let bot_share = if tick_ms > 0.0 { bot_ms / tick_ms } else { 0.0 };
        Self { seconds, finished, units, tick_ms, bot_ms, bot_share, spans: spans.collect() }
    }
}
