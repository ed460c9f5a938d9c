//! The stored forms of a ledger and of timings. They are fixed: a change needs a new format number.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::ledger::Page;
use super::{Entry, Finding, FindingKind, Ledger, Scope, Span, Timings};
use crate::Bounds;

const FORMAT: u32 = 1;

/// The format comes first, so a newer file is known as one before its fields can confuse.
fn known_format<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        FORMAT => Ok(FORMAT),
        0 => Err(D::Error::custom("there is no format 0")),
        newer => Err(D::Error::custom(format_args!(
            "format {newer} is from a newer release; this one reads up to format {FORMAT}"
        ))),
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a ledger")]
struct LedgerV1 {
    #[serde(deserialize_with = "known_format")]
    format: u32,
    radius_cells: u32,
    levels: BTreeMap<String, LevelV1>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a level's runs and findings")]
struct LevelV1 {
    runs: u32,
    findings: Vec<EntryV1>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a finding")]
struct EntryV1 {
    kind: KindV1,
    cell: [i32; 2],
    count: u64,
    runs: u32,
    last_run: u32,
    detail: String,
    reproduce: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum KindV1 {
    Exploit,
    Unreachable,
    Stuck,
    Avoidable,
}

impl From<&Entry> for EntryV1 {
    fn from(&Entry { ref finding, count, runs, last_run }: &Entry) -> Self {
        let Finding { kind, cell, detail, reproduce } = finding.clone();
        let kind = match kind {
            FindingKind::Exploit => KindV1::Exploit,
            FindingKind::Unreachable => KindV1::Unreachable,
            FindingKind::Stuck => KindV1::Stuck,
            FindingKind::Avoidable => KindV1::Avoidable,
        };
        Self { kind, cell: cell.into(), count, runs, last_run, detail, reproduce }
    }
}

impl EntryV1 {
    fn into_entry(self) -> Entry {
        let Self { kind, cell, count, runs, last_run, detail, reproduce } = self;
        let kind = match kind {
            KindV1::Exploit => FindingKind::Exploit,
            KindV1::Unreachable => FindingKind::Unreachable,
            KindV1::Stuck => FindingKind::Stuck,
            KindV1::Avoidable => FindingKind::Avoidable,
        };
        Entry {
            finding: Finding { kind, cell: cell.into(), detail, reproduce },
            count,
            runs,
            last_run,
        }
    }
}

impl Serialize for Ledger {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let levels = self.levels.iter().map(|(name, page)| {
            let findings = page.entries.iter().map(EntryV1::from).collect();
            (name.clone(), LevelV1 { runs: page.runs, findings })
        });
        LedgerV1 { format: FORMAT, radius_cells: self.radius_cells, levels: levels.collect() }
            .serialize(to)
    }
}

impl<'de> Deserialize<'de> for Ledger {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let stored = LedgerV1::deserialize(from)?;
        let mut ledger = Self::new(stored.radius_cells);
        for (name, LevelV1 { runs, findings }) in stored.levels {
            let adds_up = |it: &EntryV1| {
                (1..=it.last_run).contains(&it.runs)
                    && it.last_run <= runs
                    && it.count >= it.runs.into()
            };
            if let Some(EntryV1 { cell, .. }) = findings.iter().find(|it| !adds_up(it)) {
                let cause =
                    format!("the counts of the finding at {cell:?} in {name:?} do not add up");
                return Err(D::Error::custom(cause));
            }
            let entries = findings.into_iter().map(EntryV1::into_entry).collect();
            ledger.levels.insert(name, Page { runs, entries });
        }
        Ok(ledger)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "timings")]
struct TimingsV1 {
    #[serde(deserialize_with = "known_format")]
    format: u32,
    spans: Vec<SpanV1>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "the times of a span")]
struct SpanV1 {
    scope: ScopeV1,
    frames: u64,
    mean_ms: f64,
    p95_ms: f64,
    own_ms: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ScopeV1 {
    Run,
    Mission(u32, String),
    Place([i32; 2], [i32; 2]),
}

impl Serialize for Timings {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let spans =
            self.spans.iter().map(|&Span { ref scope, frames, mean_ms, p95_ms, own_ms }| {
                let scope = match scope {
                    Scope::Run => ScopeV1::Run,
                    Scope::Mission(index, text) => ScopeV1::Mission(*index as u32, text.clone()),
                    Scope::Place(bounds) => ScopeV1::Place(bounds.min.into(), bounds.max.into()),
                };
                SpanV1 { scope, frames, mean_ms, p95_ms, own_ms }
            });
        TimingsV1 { format: FORMAT, spans: spans.collect() }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Timings {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let stored = TimingsV1::deserialize(from)?.spans;
        if !matches!(stored.first(), Some(SpanV1 { scope: ScopeV1::Run, .. })) {
            return Err(D::Error::custom("the first span is not of the whole run"));
        }
        let spans = stored.into_iter().map(|SpanV1 { scope, frames, mean_ms, p95_ms, own_ms }| {
            let scope = match scope {
                ScopeV1::Run => Scope::Run,
                ScopeV1::Mission(index, text) => Scope::Mission(index as usize, text),
                ScopeV1::Place(min, max) => Scope::Place(Bounds::new(min, max)),
            };
            Span { scope, frames, mean_ms, p95_ms, own_ms }
        });
        Ok(Self { spans: spans.collect() })
    }
}
