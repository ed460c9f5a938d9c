//! The parts of LDtk's JSON that are read.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result, input};

#[derive(Deserialize)]
pub(super) struct Project {
    pub defs: Definitions,
    #[serde(default)]
    levels: Vec<Level>,
    #[serde(default)]
    worlds: Vec<World>,
}

#[derive(Deserialize)]
struct World {
    levels: Vec<Level>,
}

#[derive(Deserialize)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub entities: Vec<EntityDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub identifier: String,
    #[serde(default)]
    pub int_grid_values: Vec<IntGridValue>,
}

#[derive(Deserialize)]
pub(super) struct IntGridValue {
    pub value: i32,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct EntityDefinition {
    pub identifier: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: String,
    pub px_wid: u32,
    pub px_hei: u32,
    /// The top layer first. `None` if the level has a file of its own.
    pub layer_instances: Option<Vec<Layer>>,
    pub external_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: std::num::NonZeroU32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f64,
    #[serde(rename = "__type")]
    pub sort: String,
    #[serde(default)]
    pub int_grid_csv: Vec<i32>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub px: [f64; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    /// Where `px` lies in its box, from 0 to 1 each way.
    #[serde(rename = "__pivot", default)]
    pub pivot: [f64; 2],
    pub px: [f64; 2],
    pub width: f64,
    pub height: f64,
    #[serde(default)]
    field_instances: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    identifier: String,
    #[serde(rename = "__value", default)]
    value: serde_json::Value,
}

impl Project {
    /// The levels of every world.
    pub(super) fn levels(&self) -> impl Iterator<Item = &Level> {
        self.levels.iter().chain(self.worlds.iter().flat_map(|world| &world.levels))
    }
}

/// What a field of an entity points at.
pub(super) enum Pointer<'a> {
    /// The entity with this `iid`.
    Entity(&'a str),
    /// A cell of the layer's grid.
    Point([f64; 2]),
}

impl Entity {
    /// What its field `to`, or else its first that points at anything, points at. Of a list, the last.
    pub(super) fn pointer(&self) -> Option<Pointer<'_>> {
        let named =
            self.field_instances.iter().filter(|it| it.identifier.eq_ignore_ascii_case("to"));
        named.chain(&self.field_instances).find_map(|field| {
            let value = field.value.as_array().and_then(|it| it.last()).unwrap_or(&field.value);
            let point = || Some(Pointer::Point([value["cx"].as_f64()?, value["cy"].as_f64()?]));
            value["entityIid"].as_str().map(Pointer::Entity).or_else(point)
        })
    }

    /// The top left of its box, in pixels.
    pub(super) fn corner(&self) -> [f64; 2] {
        [self.px[0] - self.pivot[0] * self.width, self.px[1] - self.pivot[1] * self.height]
    }

    /// The value of a field as text, unless it is absent or unset.
    pub(super) fn field(&self, name: &str) -> Option<String> {
        let field =
            self.field_instances.iter().find(|it| it.identifier.eq_ignore_ascii_case(name))?;
        match &field.value {
            serde_json::Value::Null => None,
            serde_json::Value::String(text) => Some(text.clone()),
            other => Some(other.to_string()),
        }
    }
}

/// Reads a project or a level.
pub(super) fn load<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let text = input::read_text(path)?;
    serde_json::from_str(&text).map_err(|cause| {
        Error::new(format!("this cannot be read as an LDtk file: {cause}"))
            .at(cause.line().saturating_sub(1), cause.column().saturating_sub(1))
            .in_text(path, &text)
    })
}
