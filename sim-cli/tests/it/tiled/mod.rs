mod geometry;
pub(crate) mod json;
mod names;

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use sim_cli::Result;
use sim_cli::scenario::Scenario;

use crate::desk::{Desk, refused, structures};

pub(crate) const TILESET: &str = r#"<tileset name="t" tilewidth="16" tileheight="16" tilecount="4" columns="2">
 <image source="missing.png" width="32" height="32"/>
 <tile id="1" type="Spawn"/>
 <tile id="2" class="Core"/>
 <tile id="3" type="Iron"><properties>
  <property name="Health" type="int" value="7"/><property name="material" value="Iron"/>
  <property name="tint" type="color" value=""/>
 </properties></tile>
</tileset>"#;

const NAMES: &str = "[map.symbols]\n'walls & gates' = 'W'\nspawn = 'S'\ncore = 'C'\n";
pub(crate) const ENDS: &str = "[[map.overlays]]\nat = [0, 0]\nrows = 'SC'\n";
const CSV: &str = r#"<data encoding="csv">2,0,1,3,0,4,1,0</data>"#;

pub(crate) fn map(size: [u32; 2], layers: &str) -> String {
    let [width, height] = size;
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16" infinite="0">
 <tileset firstgid="1" source="sets/t.tsx"/>
 {layers}
</map>"#
    )
}

pub(crate) fn layer(data: &str) -> String {
    format!(r#"<layer name="Walls &amp; Gates" width="4" height="2">{data}</layer>"#)
}

fn desk(map: &str) -> Desk {
    let desk = Desk::new();
    desk.write("sets/t.tsx", TILESET).write("a.tmx", map);
    desk
}

pub(crate) fn packed(compression: &str, tiles: &[u32]) -> String {
    let text = base64(compression, tiles);
    format!("<data encoding=\"base64\" compression=\"{compression}\">\n  {text}\n</data>")
}

fn base64(compression: &str, tiles: &[u32]) -> String {
    let raw: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let mut bytes = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut bytes, Compression::fast()).write_all(&raw).unwrap(),
        "gzip" => GzEncoder::new(&mut bytes, Compression::fast()).write_all(&raw).unwrap(),
        "zstd" => bytes = zstd::encode_all(raw.as_slice(), 1).unwrap(),
        _ => bytes = raw,
    }
    BASE64_STANDARD.encode(bytes)
}

#[test]
fn every_encoding_gives_the_same_map() {
    const FLIPPED: u32 = 0xf000_0000;
    let tiles = [2, 0, 1 | FLIPPED, 3 | FLIPPED, 0, 4, 1, 0];
    let elements = tiles
        .map(|gid| if gid == 0 { "<tile/>".to_owned() } else { format!("<tile gid='{gid}'/>") });
    let plain = [CSV.to_owned(), format!("<data>{}</data>", elements.join("\n"))];
    for data in ["", "zlib", "gzip", "zstd"].map(|it| packed(it, &tiles)).into_iter().chain(plain) {
        let scenario = desk(&map([4, 2], &layer(&data))).level("a.tmx", NAMES).unwrap();
        assert_eq!(scenario.level.rows(), ["S.WC", ".WW."], "{data}");
        assert_eq!(structures(&scenario)[..2], [('W', 1, 100.0, "stone"), ('W', 1, 7.0, "iron")]);
    }
}

#[test]
fn a_group_names_and_moves_its_layers() {
    let layers = format!(
        "<group name='Rocks' offsetx='16'><group name='b' offsety='16'>{}</group></group>",
        layer(CSV)
    );
    let names = "[map.symbols]\nrocks = '#'\nspawn = 'S'\ncore = 'C'";
    assert_eq!(
        desk(&map([5, 3], &layers)).level("a.tmx", names).unwrap().level.rows(),
        [".....", ".S.#C", "..##."]
    );
}

pub(crate) const OBJECTS: &str = r#"<objectgroup name="Walls &amp; Gates">
 <object id="1" x="16" y="0" width="32" height="32"><properties>
  <property name="health" type="float" value="450"/><property name="material" value="wood"/>
 </properties></object>
 <object id="2" x="48" y="0" width="3" height="32"/>
 <object id="3" type="Spawn" x="0" y="0"><point/><properties><property name="health" value="none"/></properties></object>
 <object id="4" gid="3" x="96" y="16" width="16" height="16"/>
 <object id="5" x="96" y="16" width="32" height="16" rotation="90"/>
 <object id="6" x="8" y="56"><polyline points="0,0 32,0"/></object>
 <object id="7" x="64" y="64" width="64" height="64"><ellipse/></object>
 <object id="8" x="0" y="80"><polygon points="0,0 52,0 0,52"/></object>
</objectgroup>"#;

#[test]
fn an_object_is_one_structure_with_its_own_properties() {
    let scenario = desk(&map([8, 8], OBJECTS)).level("a.tmx", NAMES).unwrap();
    let rows = [
        "SWWW..C.", ".WWW.W..", ".....W..", "WWW.....", ".....WW.", "WWW.WWWW", "WW..WWWW",
        "W....WW.",
    ];
    assert_eq!(scenario.level.rows(), rows);
    let found = structures(&scenario);
    assert_eq!(found[0], ('W', 4, 450.0, "wood"));
    assert_eq!(found.iter().map(|it| it.1).collect::<Vec<_>>(), [4, 2, 2, 1, 1, 1, 12, 6]);
    let broken = map([8, 8], &OBJECTS.replace("450", "-1"));
    refused(desk(&broken).level("a.tmx", NAMES), &["a.tmx", "object 1", "above 0"]);
}

fn infinite(second_chunk_at: i32) -> String {
    let chunks = format!(
        r#"<data encoding="csv"><chunk x="-2" y="-2" width="2" height="2">0,0,0,2</chunk>
        <chunk x="{second_chunk_at}" y="0" width="2" height="2">1,3,0,0</chunk></data>"#
    );
    map([4, 2], &layer(&chunks)).replace("infinite=\"0\"", "infinite=\"1\"")
}

#[test]
fn an_infinite_map_is_cut_down_to_what_is_on_it() {
    assert_eq!(desk(&infinite(0)).level("a.tmx", NAMES).unwrap().level.rows(), ["S..", ".WC"]);
}

#[test]
fn what_cannot_be_read_is_refused_with_its_line() {
    let good = map([4, 2], &layer(CSV));
    for (text, words) in [
        (good.replace("orthogonal", "hexagonal"), ["line 2", "hexagonal"]),
        (good.replace("orthogonal", "staggered"), ["line 2", "staggered"]),
        (map([100_000, 2], ""), ["line 2", "limit"]),
        (infinite(1_000_000), ["line 5", "limit"]),
        (good.replace(",4,1,0", ""), ["line 4", "5 of its 8 tiles"]),
        (
            map([4, 2], &layer(&packed("zstd", &vec![0; 1 << 20]))),
            ["line 4", "more than its 8 tiles"],
        ),
        (map([4, 2], &"<group>".repeat(100)), ["line 4", "nested"]),
        (good.replace("</map>", ""), ["a.tmx", "ends too soon"]),
        (good.replace("t.tsx", "gone.tsx"), ["cannot read", "gone.tsx"]),
    ] {
        refused(desk(&text).level("a.tmx", NAMES), &words);
    }
    let endless = TILESET.replace("tilecount=\"4\"", "tilecount=\"4000000000\"");
    refused(
        desk(&good).write("sets/t.tsx", endless).level("a.tmx", NAMES),
        &["t.tsx, line 1", "limit"],
    );
}

#[test]
fn an_object_inherits_from_its_template() {
    let objects = r#"<objectgroup name="Walls &amp; Gates"><object template="sets/keep.tx" x="32" y="32"/></objectgroup>"#;
    let desk = desk(&map([4, 2], &(layer(CSV) + objects)));
    let template = r#"<template><tileset firstgid="1" source="t.tsx"/><object gid="3" width="32" height="16"/></template>"#;
    assert_eq!(
        desk.write("sets/keep.tx", template).level("a.tmx", NAMES).unwrap().level.rows(),
        ["S.WC", ".WCC"]
    );
    let circular = r#"<template><object template="keep.tx"/></template>"#;
    refused(desk.write("sets/keep.tx", circular).level("a.tmx", NAMES), &["keep.tx", "template"]);
}

/// A map of 16-pixel cells, with its tilesets and layers in `inside`.
pub(crate) fn bare([width, height]: [u32; 2], inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">{inside}</map>"#
    )
}

/// A tile layer of one row.
pub(crate) fn row(name: &str, gids: &str) -> String {
    let width = gids.split(',').count();
    format!(
        r#"<layer name="{name}" width="{width}" height="1"><data encoding="csv">{gids}</data></layer>"#
    )
}

/// From `key=value` pairs with spaces between them.
pub(crate) fn properties(pairs: &str) -> String {
    let pairs = pairs.split(' ').filter_map(|pair| pair.split_once('='));
    let all: String =
        pairs.map(|(key, value)| format!("<property name='{key}' value='{value}'/>")).collect();
    format!("<properties>{all}</properties>")
}

/// A scenario on `a.tmx`, whose top left cells are the spawn and the core.
fn named(desk: &Desk, symbols: &str) -> Result<Scenario> {
    desk.level("a.tmx", &format!("{ENDS}[map.symbols]\n{symbols}"))
}

/// The rows of a map that is read without a warning.
#[track_caller]
fn rows(map: &str, symbols: &str) -> Vec<String> {
    let scenario = named(Desk::new().write("a.tmx", map), symbols).unwrap();
    assert_eq!(scenario.warnings, [""; 0]);
    scenario.level.rows()
}
