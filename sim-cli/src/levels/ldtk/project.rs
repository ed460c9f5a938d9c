//! The parts of LDtk's JSON that are read. What has a default is missing from older versions.

use std::num::NonZeroU32;

use serde::Deserialize;
use serde_json::Value;

use crate::levels::outline::Point;

#[derive(Deserialize)]
pub(super) struct Project {
    pub defs: Definitions,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
pub(super) struct World {
    #[serde(default)]
    pub identifier: String,
    pub levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub entities: Vec<EntityDefinition>,
    #[serde(default)]
    pub tilesets: Vec<TilesetDefinition>,
    #[serde(default)]
    pub enums: Vec<Named>,
    #[serde(default)]
    pub external_enums: Vec<Named>,
}

/// An enum, or a group of IntGrid values.
#[derive(Deserialize)]
pub(super) struct Named {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub identifier: String,
    #[serde(default)]
    pub int_grid_values: Vec<IntGridValue>,
    #[serde(default)]
    pub int_grid_values_groups: Vec<Named>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct IntGridValue {
    /// Until LDtk 0.8, its place in the list was its value.
    pub value: Option<i32>,
    pub identifier: Option<String>,
    pub group_uid: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub identifier: String,
    pub tags: Vec<String>,
    pub width: f64,
    pub height: f64,
    pub pivot_x: f64,
    pub pivot_y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    pub identifier: String,
    pub uid: i64,
    #[serde(rename = "__cWid")]
    pub columns: Option<u32>,
    #[serde(rename = "__cHei")]
    pub rows: Option<u32>,
    pub tags_source_enum_uid: Option<i64>,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub tile_id: u32,
    pub data: String,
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
    pub grid_size: NonZeroU32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f64,
    #[serde(rename = "__type")]
    pub sort: String,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub int_grid_csv: Option<Vec<i32>>,
    /// What there was in place of that until LDtk 0.8.
    pub int_grid: Option<Vec<OldValue>>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct OldValue {
    /// The cell's place in reading order.
    pub coord_id: u32,
    /// One less than today's value.
    pub v: i32,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub px: Point,
    #[serde(rename = "t")]
    pub id: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    /// Where `px` lies in its box, from 0 to 1 each way.
    #[serde(rename = "__pivot")]
    pub pivot: Option<Point>,
    pub px: Point,
    pub width: Option<f64>,
    pub height: Option<f64>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}

/// What a field of an entity points at.
pub(super) enum Pointer<'a> {
    /// The entity with this `iid`.
    Entity(&'a str),
    /// A cell of the layer's grid.
    Point(Point),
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

    /// The value of a field as text, unless it is absent or unset.
    pub(super) fn field(&self, name: &str) -> Option<String> {
        let field =
            self.field_instances.iter().find(|it| it.identifier.eq_ignore_ascii_case(name))?;
        text_of(&field.value)
    }
}

pub(super) fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    }
}
