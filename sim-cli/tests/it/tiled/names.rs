//! Tiles by id, properties, terrains, and the defaults of custom classes.

use serde_json::json;

use super::{ENDS, bare, named, properties, row, rows};
use crate::desk::{Desk, refused, structures};

const CAVE: &str =
    r#"<tileset firstgid="1" name="Cave" tilecount="20"><tile id="6" type="Pit"/></tileset>"#;

fn cave() -> String {
    bare([9, 1], &format!("{CAVE}{}", row("Ground", "1,1,4,5,6,7,8,9,2147483653")))
}

#[test]
fn tiles_are_named_by_id_range_or_list_however_they_are_flipped() {
    for (symbols, expected) in [
        ("'cave:4' = 'W'", "SC.W....W"),
        ("'Cave:4-7' = 'W'", "SC.WWWW.W"),
        ("' cave : 3, 7 - 99 ' = 'W'", "SCW...WW."),
        ("'cave:19' = 'W'", "SC......."),
    ] {
        assert_eq!(rows(&cave(), symbols), [expected], "{symbols}");
    }
}

#[test]
fn the_shortest_range_decides_and_an_id_comes_before_a_class_or_a_layer() {
    let symbols = "'cave:3-7' = 'W'\n'cave:4-5' = '#'\n'cave:5' = '.'\npit = '#'\nground = '#'";
    assert_eq!(rows(&cave(), symbols), ["SCW#.WW##"]);
}

#[test]
fn tiles_that_the_file_lacks_are_refused() {
    let desk = Desk::new();
    desk.write("a.tmx", cave());
    for (symbols, words) in [
        ("'caev:4' = 'W'", ["no tileset `caev`", "did you mean `Cave`"]),
        ("'cave:20' = 'W'", ["no tile 20", "0 to 19"]),
        ("'cave:7-4' = 'W'", ["line 9", "backwards"]),
        ("'cave:3-4' = 'W'\n'cave:4-5' = '#'", ["`cave:3-4` and `cave:4-5`", "tile 4"]),
        ("'solid=true' = 'W'", ["no name `solid=true`", "`Ground`, `Pit`"]),
    ] {
        refused(named(&desk, symbols), &words);
    }
}

#[test]
fn an_id_counts_from_its_own_tileset_and_namesakes_are_told_apart() {
    let set = |first: u32, name: &str, image: &str| {
        format!("<tileset firstgid='{first}' name='{name}'><image source='{image}'/></tileset>")
    };
    let sets = [
        set(1, "t", "a.png"),
        set(5, "t", "b.png"),
        set(9, "t", "a.png"),
        set(13, "", "art/c.png"),
    ];
    let map = bare([6, 1], &(sets.concat() + &row("Ground", "0,0,2,6,10,14")));
    assert_eq!(rows(&map, "'t:1' = 'W'\n't (2):1' = '#'\n'c:1' = 'S'"), ["SCW#WS"]);
}

#[test]
fn a_tileset_needs_no_count_and_may_hold_its_image() {
    let set = r#"<tileset firstgid="1" name="old" tilewidth="16" tileheight="16">
        <image format="png"><data encoding="base64">AAAA</data></image></tileset>"#;
    let map = bare([4, 1], &format!("{set}{}", row("Ground", "1,1,700,1")));
    assert_eq!(rows(&map, "'old:699' = 'W'"), ["SCW."]);
}

#[test]
fn a_property_names_a_tile_an_object_or_a_layer_and_the_nearest_value_holds() {
    let [yes, no] = ["Collides=true", "collides=false"].map(properties);
    let set = format!(
        "<tileset firstgid='1' name='t'><tile id='1'>{yes}</tile><tile id='2'>{no}</tile></tileset>"
    );
    let objects = format!(
        "<objectgroup><object x='80' width='16' height='16'>{yes}</object>
         <object gid='2' x='96' y='16'/><object gid='2' x='112' y='16'>{no}</object></objectgroup>"
    );
    let (ground, grouped) = (row("a", "1,1,2,1,1,1,1,1"), row("b", "0,0,0,1,3,0,0,0"));
    let map = bare([8, 1], &format!("{set}{ground}<group>{yes}{grouped}</group>{objects}"));
    assert_eq!(rows(&map, "'collides = TRUE' = 'W'"), ["SCWW.WW."]);
}

#[test]
fn numbers_members_lists_and_flags_are_properties_too() {
    for (property, name) in [
        ("<property name='cost' type='float' value='2.00'/>", "cost=2"),
        ("<property name='note'>stone</property>", "note=stone"),
        ("<property name='solid' value=''/>", "solid="),
        (
            "<property name='tags' type='list'><item value='a'/><item value='b'/></property>",
            "tags=b",
        ),
        ("<property name='stops' propertytype='Who' value='foot,cart'/>", "stops=cart"),
        (
            &format!("<property name='body' type='class'>{}</property>", properties("hard=1")),
            "body.hard=1",
        ),
    ] {
        let object = format!("<object x='32'><properties>{property}</properties></object>");
        let map = bare([3, 1], &format!("<objectgroup>{object}</objectgroup>"));
        assert_eq!(rows(&map, &format!("'{name}' = 'W'")), ["SCW"], "{name}");
    }
}

#[test]
fn a_tile_has_the_terrain_of_most_of_its_corners() {
    let new = r#"<wangsets><wangset><wangcolor name="Grass"/><wangcolor name="Water"/>
        <wangtile tileid="0" wangid="0,2,0,2,0,2,0,1"/><wangtile tileid="1" wangid="0,2,0,2,0,1,0,1"/>
        </wangset></wangsets>"#;
    let old = r#"<terraintypes><terrain name="Water"/><terrain name="Grass"/></terraintypes>
        <tile id="0" terrain="0,0,0,"/><tile id="1" terrain="0,0,1,1"/>"#;
    for marks in [new, old] {
        let map =
            format!("<tileset firstgid='1' name='t'>{marks}</tileset>{}", row("a", "0,0,1,2"));
        assert_eq!(rows(&bare([4, 1], &map), "'terrain=water' = '#'"), ["SC#."]);
    }
}

#[test]
fn a_class_from_tiled_1_9_replaces_that_of_the_template() {
    let objects = r#"<objectgroup><object template="hut.tx" x="32"/><object template="hut.tx" class="ruin" x="64"/></objectgroup>"#;
    let desk = Desk::new();
    desk.write("hut.tx", r#"<template><object class="hut" width="32" height="16"/></template>"#);
    let scenario = named(desk.write("a.tmx", bare([6, 1], objects)), "hut = 'W'\nruin = '#'");
    assert_eq!(scenario.unwrap().level.rows(), ["SCWW##"]);
}

#[test]
fn a_project_gives_the_defaults_of_classes() {
    let member =
        |name: &str, sort: &str, value| json!({ "name": name, "type": sort, "value": value });
    let body =
        json!({ "name": "body", "type": "class", "propertyType": "Body", "value": { "mass": 9 } });
    let types = json!([
        { "name": "Hut", "type": "class", "members": [member("health", "int", json!(40)), body] },
        { "name": "Body", "type": "class", "members": [member("solid", "bool", json!(true)), member("mass", "int", json!(1))] },
        { "name": "Soil", "type": "enum", "storageType": "int", "values": ["Dry", "Bog"] },
    ]);
    let ghost = format!(
        "<property name='body' type='class' propertytype='Body'>{}</property>",
        properties("solid=false")
    );
    let inside = format!(
        "<tileset firstgid='1' name='t'><tile id='0' type='Hut'/></tileset>{}<objectgroup>
         <object type='Hut' x='48'>{}</object><object type='Hut' x='64'><properties>{ghost}</properties></object>
         <object x='80'><properties><property name='soil' type='int' propertytype='Soil' value='1'/></properties></object>
         </objectgroup>",
        row("a", "0,0,1,0,0,0"),
        properties("health=7"),
    );
    let desk = Desk::new();
    desk.write("a.tmx", bare([6, 1], &inside));
    let rest = format!(
        "project = 'p.json'\n{ENDS}[map.symbols]\n'body.solid=true' = 'W'\n'soil=bog' = '#'"
    );
    for project in [json!({ "propertyTypes": types }), types] {
        let scenario = desk.write("p.json", project.to_string()).level("a.tmx", &rest).unwrap();
        assert_eq!(scenario.level.rows(), ["SCWW.#"]);
        assert_eq!(structures(&scenario), [('W', 1, 40.0, "stone"), ('W', 1, 7.0, "stone")]);
    }
    let ring = json!([{ "name": "Body", "members": [body] }]);
    refused(desk.write("p.json", ring.to_string()).level("a.tmx", &rest), &["p.json", "itself"]);
    refused(desk.level("a.tmx", "project = 'gone'"), &["map.project", "cannot read"]);
    refused(desk.write("a.csv", "S,C").level("a.csv", "project = 'p.json'"), &["only a Tiled map"]);
}

#[test]
fn an_older_project_has_its_defaults_in_a_file_of_object_types() {
    let desk = Desk::new();
    desk.write("game.tiled-project", r#"{ "objectTypesFile": "types.xml" }"#);
    desk.write(
        "types.xml",
        r#"<objecttypes><objecttype name="Hut"><property name="solid" type="bool" default="true"/></objecttype></objecttypes>"#,
    );
    desk.write("a.tmx", bare([3, 1], "<objectgroup><object type='Hut' x='32'/></objectgroup>"));
    let rest = format!("project = 'game.tiled-project'\n{ENDS}[map.symbols]\n'solid=true' = 'W'");
    assert_eq!(desk.level("a.tmx", &rest).unwrap().level.rows(), ["SCW"]);
}
