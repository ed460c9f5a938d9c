//! Ground and air, as a file names them.

use breachwork_agents::Layers;
use schemars::JsonSchema;
use serde::Deserialize;

/// Where a unit is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    /// It does not fly.
    Ground,
    /// It flies.
    Air,
}

impl Layer {
    /// What a `targets` key stands for. Left out, it is both.
    pub(crate) fn all_of(list: Option<&[Self]>) -> Layers {
        match [Self::Ground, Self::Air].map(|layer| list.is_none_or(|it| it.contains(&layer))) {
            [true, true] => Layers::Both,
            [true, false] => Layers::Ground,
            [false, true] => Layers::Air,
            [false, false] => Layers::Neither,
        }
    }
}
