use serde_json::{Value, json};

use crate::desk::{Desk, refused, structures};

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
