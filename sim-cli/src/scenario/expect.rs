//! The `[expect]` table: what a run should come to.

use std::collections::BTreeSet;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Event, Level};
use crate::error::Under;
use crate::{Error, Result, suggest};

/// What a run should come to. Whatever is left out is not judged.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Expect {
    /// How the run ends.
    pub outcome: Option<Outcome>,
    /// The seconds that `explain` gives, or "unreachable".
    pub eta: Option<Eta>,
    /// When the first attacker strikes a core, in seconds.
    pub first_arrival: Option<Span>,
    /// When half of the attackers have done so.
    pub half_arrived: Option<Span>,
    /// When all of them have.
    pub all_arrived: Option<Span>,
    /// How many attackers arrive.
    pub arrived: Option<Span>,
    /// How many structures are broken, cores aside.
    pub destroyed: Option<Span>,
    /// How many guards live at the end.
    pub guards_alive: Option<Span>,
    /// How many attackers are on the map in the last tick.
    pub attackers_alive: Option<Span>,
    /// Cells whose structure is broken.
    pub fallen: Vec<[i32; 2]>,
    /// Cells whose structure stands at the end.
    pub standing: Vec<[i32; 2]>,
    /// Where named groups should be at given times.
    pub gathered: Vec<Gathering>,
}

/// Where a group should be: it has a living unit, and every one is near a cell.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Gathering {
    /// The name of a wave or of guards.
    pub group: String,
    /// The cell.
    pub at: [i32; 2],
    /// How far from its centre they may be, in cells.
    #[schemars(range(min = 0))]
    pub within: f64,
    /// When, in seconds. A run that ends sooner is judged at its end.
    #[schemars(range(min = 0, max = super::MAX_SECONDS))]
    pub time: f64,
}

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Every core has fallen.
    CoreFell,
    /// No attacker is left, or still to come.
    NoAttackers,
    /// The time ran out.
    TimeLimit,
}

/// What `explain` should say.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Eta {
    /// There is no way to the core.
    Unreachable,
    /// The seconds lie in this range.
    #[serde(untagged)]
    Within(Span),
}

/// A range with a least value, a greatest or both.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Span {
    /// The least value that passes.
    #[schemars(range(min = 0))]
    pub min: Option<f64>,
    /// The greatest value that passes.
    #[schemars(range(min = 0), extend("x-inf" = true))]
    pub max: Option<f64>,
}

impl Span {
    /// Whether the value passes.
    pub fn contains(self, value: f64) -> bool {
        self.min.is_none_or(|min| min <= value) && self.max.is_none_or(|max| value <= max)
    }

    fn check(self) -> Result<()> {
        match (self.min, self.max) {
            (None, None) => Err(Error::new("a range needs `min`, `max` or both")),
            (Some(min), Some(max)) if min > max => {
                Err(Error::new(format!("min {min} is above max {max}")))
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.min, self.max) {
            (Some(min), Some(max)) if min == max => write!(f, "{min}"),
            (Some(min), Some(max)) => write!(f, "{min} to {max}"),
            (Some(min), None) => write!(f, "at least {min}"),
            (None, Some(max)) => write!(f, "at most {max}"),
            (None, None) => f.write_str("anything"),
        }
    }
}

impl Expect {
    pub(super) fn check(
        &self,
        level: &Level,
        events: &[Event],
        groups: &BTreeSet<&str>,
    ) -> Result<()> {
        let eta = if let Some(Eta::Within(span)) = self.eta { Some(span) } else { None };
        let spans = [
            ("eta", eta),
            ("first_arrival", self.first_arrival),
            ("half_arrived", self.half_arrived),
            ("all_arrived", self.all_arrived),
            ("arrived", self.arrived),
            ("destroyed", self.destroyed),
            ("guards_alive", self.guards_alive),
            ("attackers_alive", self.attackers_alive),
        ];
        for (key, span) in spans {
            span.map_or(Ok(()), Span::check).under(key)?;
        }
        let built = super::built_cells(events);
        let holds_structure = |&cell: &[i32; 2]| match level.on_map(cell)? {
            cell if level.legend.build(level.kind(cell)).is_some() || built.contains(&cell) => {
                Ok(())
            }
            cell => Err(Error::new(format!("no structure ever stands at {cell}"))),
        };
        super::each(&self.fallen, holds_structure).under("fallen")?;
        super::each(&self.standing, holds_structure).under("standing")?;
        let is_sound = |it: &Gathering| {
            if !groups.contains(it.group.as_str()) {
                let unknown = suggest::unknown("group", &it.group, groups.iter().copied());
                return Err(unknown.under("group"));
            }
            level.on_map(it.at).under("at")
        };
        super::each(&self.gathered, is_sound).under("gathered")?;
        Ok(())
    }
}
