//! The top level of a scenario file, and the schema of the whole.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Deserialize;
use serde_json::Value;

use super::event::EventTable;
use super::group::{GuardTable, WaveTable};
use super::link::LinkTable;
use super::map::MapTable;
use super::{Expect, MAX_SECONDS, Stats, Tuning};
use crate::legend::EntryTable;

/// The newest format that this release reads.
pub const FORMAT: i64 = 1;

/// A siege: a map, who attacks it and who defends it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "breachwork scenario")]
pub(super) struct ScenarioFile {
    /// The version of this file's format.
    #[schemars(range(min = 1, max = FORMAT))]
    #[expect(dead_code, reason = "it is checked before the rest is read")]
    pub format: i64,
    /// A title. The default is the file's name.
    pub name: Option<String>,
    /// The seed of everything random.
    #[serde(default)]
    pub seed: u64,
    /// Ticks a second.
    #[serde(default = "default_tick_rate")]
    #[schemars(range(min = 1, max = 1000))]
    pub tick_rate: u32,
    /// Seconds after which the run ends.
    #[serde(default = "default_time_limit")]
    #[schemars(range(max = MAX_SECONDS), extend("exclusiveMinimum" = 0))]
    pub time_limit: f64,
    pub map: MapTable,
    /// What each symbol of the map stands for, besides the built-in . # S C W.
    #[serde(default)]
    pub legend: BTreeMap<String, EntryTable>,
    /// Ladders, stairs, jumps, drops, tunnels and portals.
    #[serde(default)]
    pub links: Vec<LinkTable>,
    #[serde(default)]
    pub core: CoreTable,
    /// The kinds of unit, by name.
    #[serde(default)]
    pub profiles: BTreeMap<String, Stats>,
    /// The attackers.
    #[schemars(length(min = 1))]
    pub waves: Vec<WaveTable>,
    /// The mobile defenders.
    #[serde(default)]
    pub guards: Vec<GuardTable>,
    /// Edits to the map, noises and orders during the run.
    #[serde(default)]
    pub events: Vec<EventTable>,
    #[serde(default)]
    pub tuning: Tuning,
    #[serde(default)]
    pub expect: Expect,
}

fn default_tick_rate() -> u32 {
    60
}

fn default_time_limit() -> f64 {
    600.0
}

/// What the attackers have come for. C cells that share an edge are one core.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct CoreTable {
    /// The health of each core; inf never falls.
    #[schemars(extend("exclusiveMinimum" = 0, "x-inf" = true))]
    pub health: f32,
    /// Whether a unit leaves the map when it arrives, so that the core never falls.
    pub absorbs: bool,
}

impl Default for CoreTable {
    fn default() -> Self {
        Self { health: super::Legend::DEFAULT_HEALTH, absorbs: false }
    }
}

/// The JSON Schema of a scenario. A number marked `x-inf` may be `inf`, which JSON cannot say.
pub fn schema() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
        let settings = SchemaSettings::draft07().with(|it| it.inline_subschemas = true);
        let mut schema =
            settings.into_generator().into_root_schema_for::<ScenarioFile>().to_value();
        polish(&mut schema);
        schema
    });
    &SCHEMA
}

/// Drops defaults of null, which TOML cannot write, and writes 0.05 for an `f32`'s 0.05000000074.
fn polish(schema: &mut Value) {
    match schema {
        Value::Object(keys) => {
            keys.retain(|_, value| !value.is_null());
            keys.values_mut().for_each(polish);
        }
        Value::Array(items) => items.iter_mut().for_each(polish),
        Value::Number(number) if number.is_f64() => {
            let shortest =
                number.as_f64().and_then(|it| (it as f32).to_string().parse::<f64>().ok());
            *schema = shortest.into();
        }
        _ => {}
    }
}
