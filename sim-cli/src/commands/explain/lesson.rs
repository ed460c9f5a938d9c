//! What the horde has learnt of a place, as JSON and in words.

use breachwork_agents::StructureId;
use breachwork_planner::{Cause, Setback};
use serde::Serialize;

/// A setback, with its structure named by its symbol.
#[derive(Debug, Default, Serialize)]
pub(super) struct Lesson {
    cause: &'static str,
    cell: [i32; 2],
    kind: Option<char>,
    /// JSON has `null` for an infinite number.
    seconds: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    regain: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dps: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    times: Option<u32>,
    pub(super) text: String,
}

impl Lesson {
    pub(super) fn new(setback: &Setback, symbol: impl Fn(StructureId) -> char) -> Self {
        let named = |cause| Self {
            cause,
            cell: setback.place.min.into(),
            kind: setback.structure.map(symbol),
            seconds: setback.seconds,
            text: setback.to_string(),
            ..Self::default()
        };
        match setback.cause {
            Cause::Repaired { regain, dps, .. } => {
                Self { regain: Some(regain), dps: Some(dps), ..named("repaired") }
            }
            Cause::Rebuilt { times, .. } => Self { times: Some(times), ..named("rebuilt") },
            Cause::Shut { times, .. } => Self { times: Some(times), ..named("shut") },
            Cause::Neighbours => named("neighbours"),
            Cause::Juggled => named("juggled"),
            Cause::Eluded => named("eluded"),
            _ => named("other"),
        }
    }
}
