//! The names of LDtk's IntGrid values, tiles and entities, the most particular first.

use std::collections::BTreeMap;

use serde_json::Value;

use super::project::{Definitions, Entity, LayerDefinition, Named, TilesetDefinition, text_of};
use crate::levels::names::{Name, Sort};

fn own(text: &str) -> Name {
    Name::new(Sort::Own, text)
}

fn name_among<'a>(mut all: impl Iterator<Item = &'a Named>, uid: Option<i64>) -> Option<&'a str> {
    all.find(|it| Some(it.uid) == uid)?.identifier.as_deref()
}

/// Those of the values that a layer defines.
pub(super) fn of_values(layer: &LayerDefinition) -> impl Iterator<Item = (i32, Vec<Name>)> {
    layer.int_grid_values.iter().zip(1..).map(|(it, place)| {
        let value = it.value.unwrap_or(place);
        let group = name_among(layer.int_grid_values_groups.iter(), it.group_uid);
        (value, of_value(&layer.identifier, value, [it.identifier.as_deref(), group]))
    })
}

pub(super) fn of_value(layer: &str, value: i32, [name, group]: [Option<&str>; 2]) -> Vec<Name> {
    let numbers = u32::try_from(value).ok().map(|value| Name::tile(layer, value));
    let numbers = numbers.into_iter().chain([own(&value.to_string())]);
    let names = name.map(own).into_iter().chain(numbers).chain(group.map(own));
    names.chain([Name::new(Sort::Layer, layer)]).collect()
}

/// By id, the names that a tileset gives its tiles: their enum tags and their custom data.
pub(super) fn of_tiles(
    tileset: &TilesetDefinition,
    definitions: &Definitions,
) -> BTreeMap<u32, Vec<Name>> {
    let mut names: BTreeMap<u32, Vec<Name>> = BTreeMap::new();
    for (tag, tagged) in of_tags(tileset, definitions).zip(&tileset.enum_tags) {
        tagged.tile_ids.iter().for_each(|&id| names.entry(id).or_default().extend(tag.clone()));
    }
    for custom in &tileset.custom_data {
        names.entry(custom.tile_id).or_default().extend(of_data(&custom.data));
    }
    names
}

/// Each enum tag goes by its value, and by `Enum=value`.
pub(super) fn of_tags(
    tileset: &TilesetDefinition,
    definitions: &Definitions,
) -> impl Iterator<Item = Vec<Name>> {
    let enums = definitions.enums.iter().chain(&definitions.external_enums);
    let source = name_among(enums, tileset.tags_source_enum_uid);
    tileset.enum_tags.iter().map(move |tag| {
        let full = source.map(|source| Name::property(source, &tag.enum_value_id));
        [own(&tag.enum_value_id)].into_iter().chain(full).collect()
    })
}

/// Custom data is free text. Games fill it with a JSON object, or with a word or a setting to a line.
fn of_data(data: &str) -> Vec<Name> {
    if let Ok(Value::Object(fields)) = serde_json::from_str(data) {
        return fields.iter().flat_map(|(key, value)| of_field(key, value)).collect();
    }
    let name = |line: &str| match line.split_once(['=', ':']) {
        Some((key, value)) => Name::property(key, value),
        None => own(line),
    };
    data.lines().map(name).collect()
}

/// A list has a name for each item. A point, a tile or a reference has none.
fn of_field(key: &str, value: &Value) -> impl Iterator<Item = Name> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let items = items.iter().filter(|item| !item.is_object()).filter_map(text_of);
    items.map(move |text| Name::property(key, &text))
}

pub(super) fn of_entity(entity: &Entity, layer: &str) -> Vec<Name> {
    let fields = entity.field_instances.iter().flat_map(|it| of_field(&it.identifier, &it.value));
    let names = [own(&entity.identifier)].into_iter().chain(fields);
    names
        .chain(entity.tags.iter().map(|tag| own(tag)))
        .chain([Name::new(Sort::Layer, layer)])
        .collect()
}
