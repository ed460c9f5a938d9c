//! What a run came to, and whether that is what its scenario expects.

use breachwork_agents::Scratch;
use serde::{Deserialize, Serialize};

use super::{Siege, Stage};
use crate::scenario::{Eta, Kind, Outcome, Span};
use crate::{Error, Result};

/// What a run came to. It holds no wall-clock figure, so two runs give the same.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// How it ended. `None` if it has not.
    pub outcome: Option<Outcome>,
    /// The seconds played.
    pub time: f64,
    /// The attackers that appeared.
    pub spawned: u32,
    /// Those still on the map.
    pub alive: u32,
    /// The guards that are left.
    pub guards_alive: u32,
    /// When attackers first struck a core.
    pub arrivals: Arrivals,
    /// The structures that were broken, cores aside, in order.
    pub destroyed: Vec<Fall>,
    /// The cores that were.
    pub cores_destroyed: Vec<Fall>,
    /// The horde's state hash, in hexadecimal.
    pub hash: String,
}

/// When attackers first struck a core, in seconds. Shares are of all that the waves bring.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Arrivals {
    /// How many did.
    pub count: u32,
    /// The first of them.
    pub first: Option<f64>,
    /// The one that made half.
    pub half: Option<f64>,
    /// The last, if all did.
    pub all: Option<f64>,
}

/// A structure that was broken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fall {
    /// Its symbol.
    pub kind: char,
    /// Its first cell in reading order.
    pub cell: [i32; 2],
    /// When it fell.
    pub time: f64,
    /// All of its cells.
    pub cells: Vec<[i32; 2]>,
}

impl Siege<'_> {
    /// What the run has come to so far.
    pub fn summary(&self) -> Summary {
        let progress = &self.progress;
        let total = self.scenario.attackers() as usize;
        let when = |count: usize| {
            progress.arrivals.get(count.checked_sub(1)?).map(|&tick| self.seconds(tick.into()))
        };
        let core = self.scenario.level.legend[Kind::CORE].symbol;
        let (cores_destroyed, destroyed) =
            progress.falls.iter().cloned().partition(|fall| fall.kind == core);
        Summary {
            outcome: self.outcome(),
            time: self.time(),
            spawned: progress.spawned,
            alive: progress.attackers,
            guards_alive: progress.guards,
            arrivals: Arrivals {
                count: progress.arrivals.len() as u32,
                first: when(1),
                half: when(total.div_ceil(2)),
                all: when(total),
            },
            destroyed,
            cores_destroyed,
            hash: format!("{:016x}", self.horde().state_hash()),
        }
    }

    /// A line for each thing that the scenario expects of a finished run, and whether it holds.
    pub fn verdicts(&self, summary: &Summary) -> Result<Vec<(bool, String)>> {
        let expect = &self.scenario.expect;
        let mut verdicts = Vec::new();
        if let Some(outcome) = expect.outcome {
            let name = |it: Option<Outcome>| {
                serde_json::json!(it).as_str().unwrap_or("unfinished").to_owned()
            };
            let line =
                format!("outcome is {}, expected {}", name(summary.outcome), name(Some(outcome)));
            verdicts.push((summary.outcome == Some(outcome), line));
        }
        if let Some(expected) = expect.eta {
            verdicts.push(match (self.first_eta()?, expected) {
                (eta, Eta::Within(span)) => judge("eta", eta, "unreachable", span),
                (None, Eta::Unreachable) => (true, "eta is unreachable, as expected".to_owned()),
                (Some(eta), Eta::Unreachable) => {
                    (false, format!("eta is {eta:.2}, expected unreachable"))
                }
            });
        }
        let figures = [
            ("first_arrival", summary.arrivals.first, expect.first_arrival),
            ("half_arrived", summary.arrivals.half, expect.half_arrived),
            ("all_arrived", summary.arrivals.all, expect.all_arrived),
            ("arrived", Some(summary.arrivals.count.into()), expect.arrived),
            ("destroyed", Some(summary.destroyed.len() as f64), expect.destroyed),
            ("guards_alive", Some(summary.guards_alive.into()), expect.guards_alive),
            (
                "attackers_alive",
                Some(self.horde().units().filter(|&it| !super::is_guard(it)).count() as f64),
                expect.attackers_alive,
            ),
        ];
        verdicts.extend(
            figures
                .into_iter()
                .filter_map(|(name, value, span)| Some(judge(name, value, "never", span?))),
        );
        for cell in &expect.fallen {
            let fell = summary.destroyed.iter().any(|fall| fall.cells.contains(cell));
            verdicts.push((
                fell,
                format!("{cell:?} {}, expected fallen", if fell { "fell" } else { "did not fall" }),
            ));
        }
        for &cell in &expect.standing {
            let stands = self.horde().planner().structure_at(self.horde().grid(), cell).is_some();
            verdicts.push((
                stands,
                format!(
                    "{cell:?} {}, expected standing",
                    if stands { "stands" } else { "is gone" }
                ),
            ));
        }
        verdicts.extend(self.gathering_verdicts());
        Ok(verdicts)
    }

    fn first_eta(&self) -> Result<Option<f64>> {
        let stage = Stage::new(self.scenario)?;
        let (horde, question) = (&stage.horde, stage.first_question(self.scenario));
        let plan = horde.planner().plan(horde.grid(), &question, &mut Scratch::default());
        Ok(plan.map_err(Error::new)?.map(|plan| plan.eta.into()))
    }
}

/// What never happened is later than any time.
fn judge(name: &str, value: Option<f64>, never: &str, span: Span) -> (bool, String) {
    let shown =
        value.map_or(never.to_owned(), |value| ((value * 100.0).round() / 100.0).to_string());
    (span.contains(value.unwrap_or(f64::INFINITY)), format!("{name} is {shown}, expected {span}"))
}

/// How and when a run ended.
pub fn ending(summary: &Summary) -> String {
    let how = match summary.outcome {
        Some(Outcome::CoreFell) if summary.cores_destroyed.len() > 1 => "every core fell by",
        Some(Outcome::CoreFell) => "the core fell at",
        Some(Outcome::NoAttackers) => "no attacker was left at",
        Some(Outcome::TimeLimit) => "time ran out at",
        None => "stopped at",
    };
    format!("{how} {}", crate::phrases::seconds(summary.time))
}
