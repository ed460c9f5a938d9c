use serde_json::{Value, json};

use crate::desk::{Desk, refused, structures};
use crate::tiled::ENDS;

pub(crate) const NAMES: &str = "[map.symbols]\nROCK = '#'\n2 = 'S'\ngate = 'W'\nkeep = 'C'";

pub(crate) fn level(name: &str) -> Value {
    let fields = json!([{ "__identifier": "Health", "__value": 250 }, { "__identifier": "material", "__value": null }]);
    json!({ "identifier": name, "pxWid": 32, "pxHei": 16, "layerInstances": [
        { "__identifier": "Things", "__type": "Entities", "__cWid": 2, "__cHei": 1, "__gridSize": 16, "entityInstances": [
            { "__identifier": "Gate", "__pivot": [0.5, 1], "px": [20, 16], "width": 8, "height": 16, "fieldInstances": fields },
            { "__identifier": "Keep", "__pivot": [0, 0], "px": [24, 0], "width": 8, "height": 8 },
        ]},
        { "__identifier": "Ground", "__type": "IntGrid", "__cWid": 4, "__cHei": 2, "__gridSize": 8,
          "intGridCsv": [2, 0, 1, 0, 1, 1, 1, 0] },
    ]})
}

pub(crate) fn project(levels: &[Value]) -> String {
    let values = json!([{ "value": 1, "identifier": "rock" }, { "value": 2, "identifier": null }]);
    let layers = json!([{ "identifier": "Ground", "intGridValues": values }]);
    format!("{:#}", json!({ "defs": { "layers": layers }, "levels": levels }))
}

#[test]
fn entities_are_drawn_over_the_int_grid() {
    let scenario =
        Desk::new().write("a.ldtk", project(&[level("One")])).level("a.ldtk", NAMES).unwrap();
    assert_eq!(scenario.level.rows(), ["S.WC", "##W."]);
    assert_eq!(structures(&scenario), [('W', 2, 250.0, "stone")]);
}

#[test]
fn one_of_several_levels_is_chosen_by_name_and_may_have_its_own_file() {
    let apart = json!({ "identifier": "Two", "pxWid": 32, "pxHei": 16, "layerInstances": null, "externalRelPath": "a/Two.ldtkl" });
    let desk = Desk::new();
    desk.write("a.ldtk", project(&[level("One"), apart]));
    desk.write("a/Two.ldtkl", level("Two").to_string().replace("1,1,1,0]", "0,1,1,1]"));
    let chosen = desk.level("a.ldtk", &format!("level = ' two'\n{NAMES}")).unwrap();
    assert_eq!(chosen.level.rows(), ["S.WC", ".#W#"]);
    refused(desk.level("a.ldtk", NAMES), &["2 levels", "`One`, `Two`"]);
    refused(desk.level("a.ldtk", "level = 'Three'"), &["line 5", "`One`, `Two`"]);
}

#[test]
fn a_damaged_or_oversized_project_is_refused() {
    let good = project(&[level("One")]);
    for (text, word) in [
        (good.replace("\"pxWid\": 32", "\"pxWid\": 4000000"), "limit"),
        (good.replace("\"__cWid\": 4", "\"__cWid\": 5"), "8 values for 5 × 2"),
        (good.replace("\"__gridSize\": 8", "\"__gridSize\": 0"), ", line "),
    ] {
        refused(Desk::new().write("a.ldtk", text).level("a.ldtk", NAMES), &["a.ldtk", word]);
    }
}

/// A level of 6 by 1 cells with these layers, the top one first.
fn strip(definitions: Value, layers: &[Value]) -> Desk {
    let layers = layers.iter().cloned().map(|mut layer| {
        (layer["__cWid"], layer["__cHei"], layer["__gridSize"]) = (json!(6), json!(1), json!(8));
        layer
    });
    let level = json!({ "identifier": "One", "pxWid": 48, "pxHei": 8, "layerInstances": layers.collect::<Vec<_>>() });
    let desk = Desk::new();
    desk.write("a.json", json!({ "defs": definitions, "levels": [level] }).to_string());
    desk
}

#[track_caller]
fn row(desk: &Desk, symbols: &str) -> String {
    desk.level("a.json", &format!("{ENDS}[map.symbols]\n{symbols}")).unwrap().level.rows().remove(0)
}

#[test]
fn a_tile_is_named_by_its_id_its_enum_tag_or_its_custom_data() {
    let tileset = json!({ "identifier": "Cave", "uid": 5, "__cWid": 4, "__cHei": 4, "tagsSourceEnumUid": 6,
        "enumTags": [{ "enumValueId": "Solid", "tileIds": [3, 5] }, { "enumValueId": "Ice", "tileIds": [] }],
        "customData": [{ "tileId": 2, "data": "wet\ncost: 2" }, { "tileId": 4, "data": "{\"cost\": 2}" }] });
    let definitions = json!({ "layers": [], "tilesets": [tileset], "enums": [{ "uid": 6, "identifier": "Tags" }] });
    let tiles: Vec<Value> = (2..6).map(|id| json!({ "px": [8 * id, 0], "t": id })).collect();
    for (sort, key) in
        [("Tiles", "gridTiles"), ("AutoLayer", "autoLayerTiles"), ("IntGrid", "autoLayerTiles")]
    {
        let layer = json!({ "__identifier": "Art", "__type": sort, "__tilesetDefUid": 5, key: tiles, "intGridCsv": [0, 0, 1, 0, 0, 0] });
        let desk = strip(definitions.clone(), &[layer]);
        assert_eq!(row(&desk, "'cave:3-4' = 'W'"), "SC.WW.");
        assert_eq!(row(&desk, "solid = 'W'\nice = '#'"), "SC.W.W");
        assert_eq!(row(&desk, "'tags=solid' = 'W'\nwet = '#'\n'cost=2' = 'S'"), "SC#WSW");
        assert_eq!(row(&desk, "art = 'W'"), if sort == "IntGrid" { "SCW..." } else { "SCWWWW" });
        assert_eq!(desk.json(&["init", "a.json"])["guesses"][0]["name"], "Solid");
    }
}

#[test]
fn an_entity_is_named_by_its_fields_or_its_tags() {
    let entity = |x: u32, tags: Value, value: Value| {
        let fields = json!([{ "__identifier": "lock", "__value": value }]);
        json!({ "__identifier": "Door", "px": [8 * x, 0], "width": 8, "height": 8, "__tags": tags, "fieldInstances": fields })
    };
    let entities = [
        entity(2, json!([]), json!(true)),
        entity(3, json!([]), json!(["Red", "Blue"])),
        entity(4, json!(["Heavy"]), json!(null)),
        entity(5, json!([]), json!(false)),
    ];
    let layer =
        json!({ "__identifier": "Things", "__type": "Entities", "entityInstances": entities });
    let desk = strip(json!({ "layers": [] }), &[layer]);
    assert_eq!(row(&desk, "'lock=true' = 'W'\n'lock=blue' = '#'\nheavy = 'W'"), "SCW#W.");
}

#[test]
fn a_value_is_named_by_its_layer_and_number_or_by_its_group() {
    let grid = |name: &str, values: [u32; 6]| json!({ "__identifier": name, "__type": "IntGrid", "intGridCsv": values });
    let defined = json!({ "identifier": "Low", "intGridValues": [{ "value": 2, "groupUid": 1 }],
        "intGridValuesGroups": [{ "uid": 1, "identifier": "Hard" }] });
    let desk = strip(
        json!({ "layers": [defined] }),
        &[grid("High", [0, 0, 1, 0, 0, 0]), grid("Low", [0, 0, 0, 1, 2, 0])],
    );
    assert_eq!(row(&desk, "'low:1' = 'W'\nhard = '#'"), "SC.W#.");
}

#[test]
fn a_project_from_before_ldtk_0_8_is_read() {
    let definitions = json!({
        "layers": [{ "identifier": "Grid", "intGridValues": [{ "identifier": "rock" }, { "identifier": "mud" }] }],
        "entities": [{ "identifier": "Hut", "width": 16, "height": 8, "pivotX": 0.5, "pivotY": 1 }],
    });
    let things = json!({ "__identifier": "Things", "__type": "Entities", "entityInstances": [{ "__identifier": "Hut", "px": [40, 8] }] });
    let grid = json!({ "__identifier": "Grid", "__type": "IntGrid", "intGrid": [{ "coordId": 2, "v": 0 }, { "coordId": 3, "v": 1 }] });
    assert_eq!(row(&strip(definitions, &[things, grid]), "rock = '#'\nhut = 'W'"), "SC#.WW");
}

#[test]
fn levels_of_one_name_are_told_apart_by_their_worlds() {
    let mut other = level("One");
    other["layerInstances"][1]["intGridCsv"] = json!([2, 1, 0, 0, 0, 0, 0, 1]);
    let worlds = json!([{ "identifier": "Day", "levels": [level("One")] }, { "identifier": "Night", "levels": [other] }]);
    let mut project: Value = serde_json::from_str(&project(&[])).unwrap();
    project["worlds"] = worlds;
    let desk = Desk::new();
    refused(
        desk.write("a.ldtk", project.to_string()).level("a.ldtk", NAMES),
        &["`One`, `Night/One`"],
    );
    for (name, top) in [("One", "S.WC"), ("Day/One", "S.WC"), ("night/one", "S#WC")] {
        assert_eq!(
            desk.level("a.ldtk", &format!("level = '{name}'\n{NAMES}")).unwrap().level.rows()[0],
            top
        );
    }
}

#[test]
fn init_asks_about_a_value_that_it_leaves_as_floor() {
    for (layer, name, doubted) in [
        ("Collisions", json!("dirt"), Some("`dirt` may be #")),
        ("Grid", json!(null), Some("`Grid:2` may be #")),
        ("Collisions", json!("ladder"), None),
        ("Grid", json!("grass"), None),
    ] {
        let values =
            json!([{ "value": 1, "identifier": "rock" }, { "value": 2, "identifier": name }]);
        let desk = strip(
            json!({ "layers": [{ "identifier": layer, "intGridValues": values }] }),
            &[
                json!({ "__identifier": layer, "__type": "IntGrid", "intGridCsv": [0, 0, 0, 0, 1, 2] }),
            ],
        );
        let said = desk.json(&["init", "a.json"]);
        assert!(said["rows"][0].as_str().unwrap().ends_with("#."), "{said}");
        let warnings = said["warnings"].as_array().unwrap().iter().filter_map(Value::as_str);
        let doubts = warnings.filter_map(|it| Some(it.split_once(", but is left")?.0));
        assert_eq!(doubts.collect::<Vec<_>>(), Vec::from_iter(doubted), "{layer} {name}");
    }
}
