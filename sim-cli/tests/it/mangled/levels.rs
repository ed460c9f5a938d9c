//! Scenarios and levels. Each must load as a sound scenario, or be refused with a place.

use proptest::prelude::*;
use serde_json::json;
use sim_cli::scenario::Scenario;
use sim_cli::{Result, terminal};

use super::{damage, mangle, mangle_text, seeded};
use crate::desk::{Desk, load};
use crate::{docs, ldtk, plain_levels, tiled};

pub(super) fn assert_sound(result: Result<Scenario>) {
    match result {
        Ok(scenario) => {
            let mut grid = scenario.level.grid().unwrap();
            for structure in scenario.level.standing() {
                assert!(structure.build.health > 0.0);
                grid.add_obstacle(structure.cells.iter().copied(), structure.build.doors).unwrap();
            }
            assert!(scenario.level.cores().count() > 0);
            for wave in &scenario.waves {
                assert!(scenario.profiles[wave.profile].stats.speed.is_normal());
                assert!(grid.bounds().contains(wave.at.cells(&scenario.level)[0]));
            }
        }
        Err(error) => {
            let shown = terminal::render(&error, false);
            assert!(
                ["siege.toml", "level.", "t.tsx", "part.", "--set"]
                    .iter()
                    .any(|file| shown.contains(file)),
                "{shown}"
            );
            assert!(!shown.chars().any(|c| c.is_control() && c != '\n'), "{shown:?}");
        }
    }
}

fn levels() -> Vec<(&'static str, Vec<u8>, &'static str)> {
    let tiles = tiled::layer(r#"<data encoding="csv">2,0,1,3,0,4,1,0</data>"#);
    let chunks = tiled::layer(
        r#"<data encoding="csv"><chunk x="-2" y="0" width="2" height="2">2,1,4,3</chunk></data>"#,
    );
    let infinite =
        tiled::map([8, 8], &(chunks + tiled::OBJECTS)).replace("infinite=\"0", "infinite=\"1");
    let names = "[map.symbols]\n'walls & gates' = 'W'\nspawn = 'S'\ncore = 'C'";
    let picture = plain_levels::png([3, 1], png::ColorType::Indexed, &[0, 1, 2]);
    let json = tiled::json::json_map([8, 8], [tiled::json::tiles(), tiled::json::objects()].into());
    let packed =
        |how| tiled::map([8, 8], &tiled::layer(&tiled::packed(how, &[2, 0, 1, 3, 0, 4, 1, 0])));
    vec![
        ("level.tmj", format!("{json:#}").into(), names),
        ("level.tmx", tiled::map([8, 8], &(tiles + tiled::OBJECTS)).into(), names),
        ("level.tmx", infinite.into(), names),
        ("level.tmx", packed("").into(), names),
        ("level.tmx", packed("zlib").into(), names),
        ("level.tmx", packed("zstd").into(), names),
        ("level.ldtk", ldtk::project(&[ldtk::level("One")]).into(), ldtk::NAMES),
        ("level.csv", b"S,0,W\n\"W\",1,C\n".into(), ""),
        ("level.txt", b"S.W\nW#C\n".into(), ""),
        (
            "level.map",
            b"type octile\nheight 2\nwidth 2\nmap\nS.\nTG\n".into(),
            "[map.symbols]\nS = 'S'\nG = 'C'",
        ),
        ("level.png", picture, "[map.symbols]\n'#0f0' = 'S'\n'#f00' = 'C'"),
    ]
}

/// The files that a level refers to: each with its text, the level's name and text, and the
/// scenario's lines.
fn parts() -> Vec<[String; 5]> {
    let names = "[map.symbols]\n'walls & gates' = 'W'\nspawn = 'S'\ncore = 'C'";
    let tiles = tiled::map([4, 2], &tiled::layer(r#"<data encoding="csv">2,0,1,3,0,4,1,0</data>"#));
    let placing = |template| {
        let object = format!(
            "<objectgroup name='Walls &amp; Gates'><object template='{template}' x='16' y='16'/></objectgroup></map>"
        );
        tiles.replace("</map>", &object)
    };
    let in_xml = "<template><tileset firstgid='9' source='sets/t.tsx'/>\n<object gid='12' width='16' height='16'/></template>";
    let in_json = json!({ "tileset": { "firstgid": 9, "source": "sets/t.tsx" }, "object": { "gid": 12, "width": 16, "height": 16 } });
    let members = json!([{ "name": "health", "type": "int", "value": 40 }]);
    let project =
        json!({ "propertyTypes": [{ "type": "class", "name": "Iron", "members": members }] });
    let apart = json!({ "identifier": "One", "pxWid": 32, "pxHei": 16, "layerInstances": null, "externalRelPath": "part.ldtkl" });
    [
        [
            "part.tsj",
            &format!("{:#}", tiled::json::tileset()),
            "level.tmx",
            &tiles.replace("sets/t.tsx", "part.tsj"),
            names,
        ],
        ["part.tx", in_xml, "level.tmx", &placing("part.tx"), names],
        ["part.tj", &format!("{in_json:#}"), "level.tmx", &placing("part.tj"), names],
        [
            "part.tiled-project",
            &format!("{project:#}"),
            "level.tmx",
            &tiles,
            &format!("project = 'part.tiled-project'\n{names}"),
        ],
        [
            "part.ldtkl",
            &format!("{:#}", ldtk::level("One")),
            "level.ldtk",
            &ldtk::project(&[apart]),
            ldtk::NAMES,
        ],
    ]
    .map(|part: [&str; 5]| part.map(str::to_owned))
    .into()
}

#[test]
fn all_that_is_mangled_loads_when_it_is_whole() {
    let desk = Desk::new();
    desk.write("sets/t.tsx", tiled::TILESET);
    for (file, good, names) in levels() {
        desk.write(file, good).level(file, names).unwrap();
    }
    for [part, good, file, level, names] in parts() {
        desk.write(&part, good).write(&file, level).level(&file, &names).unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_mangled_scenario_loads_or_is_refused(damage in damage()) {
        assert_sound(load(&mangle_text(docs::full_scenario(), &damage), &[]));
    }

    #[test]
    fn a_mangled_level_loads_or_is_refused(damage in damage()) {
        let desk = Desk::new();
        desk.write("sets/t.tsx", tiled::TILESET);
        for (file, good, names) in levels() {
            assert_sound(desk.write(file, mangle(&good, &damage)).level(file, names));
        }
    }

    #[test]
    fn a_mangled_tileset_loads_or_is_refused(damage in damage()) {
        let (file, map, names) = levels().remove(1);
        let desk = Desk::new();
        desk.write("sets/t.tsx", mangle(tiled::TILESET.as_bytes(), &damage));
        assert_sound(desk.write(file, map).level(file, names));
    }

    #[test]
    fn a_level_with_a_mangled_part_loads_or_is_refused(damage in damage()) {
        let desk = Desk::new();
        desk.write("sets/t.tsx", tiled::TILESET);
        for [part, good, file, level, names] in parts() {
            desk.write(&part, mangle(good.as_bytes(), &damage));
            assert_sound(desk.write(&file, level).level(&file, &names));
        }
    }
}
