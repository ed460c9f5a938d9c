//! JSON, of today and of old, alone and mixed with XML.

use serde_json::{Value, json};

use super::{ENDS, NAMES, OBJECTS, TILESET, bare, base64, desk, layer, map};
use crate::desk::{Desk, refused, structures};

const GIDS: [u32; 8] = [2, 0, 0x8000_0001, 3, 0, 4, 1, 0];

pub(crate) fn tileset() -> Value {
    let properties = json!([{ "name": "Health", "type": "int", "value": 7 }, { "name": "material", "value": "Iron" }]);
    json!({ "name": "t", "tilewidth": 16, "tileheight": 16, "tilecount": 4, "tiles": [
        { "id": 1, "type": "Spawn" }, { "id": 2, "class": "Core" }, { "id": 3, "properties": properties },
    ]})
}

/// A map with that tileset in it.
pub(crate) fn json_map([width, height]: [u32; 2], layers: Value) -> Value {
    let tilesets = [with(tileset(), json!({ "firstgid": 1 }))];
    json!({ "width": width, "height": height, "tilewidth": 16, "tileheight": 16, "orientation": "orthogonal",
            "infinite": false, "tilesets": tilesets, "layers": layers })
}

fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

pub(crate) fn tiles() -> Value {
    json!({ "type": "tilelayer", "name": "Walls & Gates", "width": 4, "height": 2, "x": 0, "y": 0, "data": GIDS })
}

/// The same as [`OBJECTS`].
pub(crate) fn objects() -> Value {
    let points =
        |all: &[[i32; 2]]| all.iter().map(|[x, y]| json!({ "x": x, "y": y })).collect::<Vec<_>>();
    let properties = json!([{ "name": "health", "type": "float", "value": 450 }, { "name": "material", "value": "wood" }]);
    json!({ "type": "objectgroup", "name": "Walls & Gates", "objects": [
        { "id": 1, "x": 16, "y": 0, "width": 32, "height": 32, "properties": properties, "ellipse": false },
        { "id": 2, "x": 48, "y": 0, "width": 3, "height": 32, "type": "" },
        { "id": 3, "type": "Spawn", "x": 0, "y": 0, "point": true },
        { "id": 4, "gid": 3, "x": 96, "y": 16, "width": 16, "height": 16 },
        { "id": 5, "x": 96, "y": 16, "width": 32, "height": 16, "rotation": 90 },
        { "id": 6, "x": 8, "y": 56, "polyline": points(&[[0, 0], [32, 0]]) },
        { "id": 7, "x": 64, "y": 64, "width": 64, "height": 64, "ellipse": true },
        { "id": 8, "x": 0, "y": 80, "polygon": points(&[[0, 0], [52, 0], [0, 52]]) },
        { "id": 9, "x": 112, "y": 16, "width": 16, "height": 16, "text": { "text": "A note" } },
    ]})
}

#[track_caller]
fn assert_reads(desk: &Desk, file: &str) {
    let scenario = desk.level(file, NAMES).unwrap();
    assert_eq!(scenario.level.rows(), ["S.WC", ".WW."], "{}", desk.read(file));
    assert_eq!(structures(&scenario)[1], ('W', 1, 7.0, "iron"));
}

#[test]
fn every_encoding_gives_the_same_map() {
    let packed =
        |how| json!({ "encoding": "base64", "compression": how, "data": base64(how, &GIDS) });
    let plain = [
        json!({}),
        json!({ "width": null, "height": null }),
        json!({ "data": GIDS.map(u32::cast_signed) }),
        json!({ "data": GIDS.map(f64::from), "width": 4.0 }),
    ];
    for data in ["", "zlib", "gzip", "zstd"].map(packed).into_iter().chain(plain) {
        let group = json!({ "type": "group", "layers": [with(tiles(), data), { "type": "imagelayer", "x": 0.5 }] });
        for file in ["a.tmj", "a.JSON"] {
            assert_reads(
                Desk::new().write(file, format!("\u{feff}{:#}", json_map([4, 2], json!([group])))),
                file,
            );
        }
    }
}

#[test]
fn an_infinite_map_has_chunks() {
    let chunk = |x: i32, gids: [u32; 4]| json!({ "x": x, "y": -2, "width": 2, "height": 2, "data": base64("zlib", &gids) });
    let chunks = [chunk(-2, [2, 0, 0, 4]), chunk(0, [1, 3, 1, 0])];
    let layer = with(
        tiles(),
        json!({ "data": null, "chunks": chunks, "encoding": "base64", "compression": "zlib" }),
    );
    let map = with(json_map([30, 30], json!([layer])), json!({ "infinite": true }));
    assert_reads(Desk::new().write("a.tmj", map.to_string()), "a.tmj");
}

#[test]
fn before_tiled_1_2_tiles_and_properties_were_tables() {
    let tileset = json!({ "firstgid": 1, "name": "t", "tiles": { "1": { "type": "Spawn" }, "2": { "type": "Core" } },
        "tileproperties": { "3": { "health": "7" } }, "tilepropertytypes": { "3": { "health": "string" } } });
    let layer = with(tiles(), json!({ "properties": { "material": "iron" } }));
    let map =
        with(json_map([4, 2], json!([layer])), json!({ "tilesets": [tileset], "properties": {} }));
    assert_reads(Desk::new().write("a.json", map.to_string()), "a.json");
}

#[test]
fn objects_are_as_in_xml() {
    let desk = desk(&map([8, 8], OBJECTS));
    desk.write("a.tmj", json_map([8, 8], json!([objects()])).to_string());
    let [xml, json] = ["a.tmx", "a.tmj"].map(|file| desk.level(file, NAMES).unwrap());
    assert_eq!(json.level.rows(), xml.level.rows());
    assert_eq!(structures(&json), structures(&xml));
}

#[test]
fn maps_tilesets_and_templates_mix_both_syntaxes() {
    let desk = Desk::new();
    desk.write("sets/t.tsx", TILESET).write("sets/t.tsj", tileset().to_string());
    for (set, template) in
        [("t.tsx", "k.tx"), ("t.tsx", "k.tj"), ("t.tsj", "k.tx"), ("t.tsj", "k.tj")]
    {
        let xml = format!(
            "<template><tileset firstgid='9' source='{set}'/><object gid='11'/></template>"
        );
        let json = json!({ "tileset": { "firstgid": 9, "source": set }, "object": { "gid": 11 } });
        desk.write("sets/k.tx", xml).write("sets/k.tj", json.to_string());

        let data = layer("<data encoding='csv'>2,0,1,0,0,4,1,0</data>");
        let inside = format!(
            "<tileset firstgid='1' source='sets\\{set}'/>{data}
             <objectgroup><object template='sets/{template}' x='48' y='16'/></objectgroup>"
        );
        assert_reads(desk.write("a.tmx", bare([4, 2], &inside)), "a.tmx");

        let object = json!({ "template": format!("sets/{template}"), "x": 48, "y": 16 });
        let data = with(tiles(), json!({ "data": [2, 0, 1, 0, 0, 4, 1, 0] }));
        let map = json_map([4, 2], json!([data, { "type": "objectgroup", "objects": [object] }]));
        let map =
            with(map, json!({ "tilesets": [{ "firstgid": 1, "source": format!("sets/{set}") }] }));
        assert_reads(desk.write("a.tmj", map.to_string()), "a.tmj");
    }
}

#[test]
fn ground_and_links_are_named_as_in_xml() {
    let own = json!([{ "name": "to", "type": "object", "value": 3 }, { "name": "one_way", "type": "bool", "value": true },
        { "name": "seconds", "type": "float", "value": 0.5 }]);
    let objects = json!({ "type": "objectgroup", "objects": [
        { "id": 1, "type": "Ladder", "x": 8, "y": 24, "polyline": [{ "x": 0, "y": 0 }, { "x": 56, "y": 8 }] },
        { "id": 2, "class": "Ladder", "x": 24, "y": 8, "point": true, "properties": own },
        { "id": 3, "x": 64, "y": 0, "point": true },
    ]});
    let map = json_map(
        [4, 2],
        json!([with(tiles(), json!({ "data": [0, 0, 1, 0, 0, 0, 1, 0] })), objects]),
    );
    let rest = format!(
        "{ENDS}[map.symbols]\n't:0' = 'w'\n[map.links.ladder]\nseconds = 2\n[legend]\nw = {{ ground = 'water', terrain = inf }}"
    );
    let level = Desk::new().write("a.tmj", map.to_string()).level("a.tmj", &rest).unwrap().level;
    assert_eq!(level.rows(), ["SCw.", "..w."]);
    let links =
        level.links.iter().map(|it| (format!("{} {}", it.from, it.to), it.seconds, it.one_way));
    let expected =
        [("[0, 1] [3, 1]".to_owned(), 2.0, false), ("[1, 0] [3, 0]".to_owned(), 0.5, true)];
    assert_eq!(links.collect::<Vec<_>>(), expected);
}

#[test]
fn what_cannot_be_read_is_refused_with_its_line() {
    let of = |layers: Value| json_map([4, 2], layers);
    let good = || of(json!([tiles()]));
    let large = with(tiles(), json!({ "width": 4096, "height": 4096 }));
    let bomb = json!({ "encoding": "base64", "compression": "zstd", "data": base64("zstd", &vec![0; 1 << 20]) });
    let nested = (0..62).fold(objects(), |inner, _| json!({ "type": "group", "layers": [inner] }));
    for (map, word) in [
        (with(good(), json!({ "width": 100_000 })), "limit"),
        (with(good(), json!({ "orientation": "hexagonal" })), "hexagonal"),
        (with(good(), json!({ "tilewidth": 0 })), "`tilewidth`"),
        (with(good(), json!({ "tilesets": [{ "firstgid": 1, "tilecount": 4_000_000 }] })), "limit"),
        (
            with(good(), json!({ "tilesets": [{ "firstgid": 1, "source": "gone.tsj" }] })),
            "gone.tsj",
        ),
        (of(json!(vec![large; 5])), "cells in all"),
        (of(json!([with(tiles(), bomb)])), "more than its 8 tiles"),
        (of(json!([with(tiles(), json!({ "data": [1, 2] }))])), "2 of its 8 tiles"),
        (of(json!([with(tiles(), json!({ "data": [1, "a"] }))])), "tile 2"),
        (of(json!([7])), "must be an object"),
        (of(json!([nested])), "nested"),
    ] {
        let desk = Desk::new();
        refused(
            desk.write("a.tmj", format!("{map:#}")).level("a.tmj", NAMES),
            &["a.tmj, line ", word],
        );
    }
    let desk = Desk::new();
    refused(desk.write("a.json", "{\n\"layers\": [").level("a.json", ""), &["a.json, line 2"]);
    refused(desk.write("a.json", "{}").level("a.json", ""), &["a map from Tiled"]);
    let tileset = tileset().to_string();
    refused(desk.write("a.json", tileset).level("a.json", ""), &["the maps that it goes with"]);
}
