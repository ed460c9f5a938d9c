//! Good files, damaged at random. Each must load as a sound scenario, or be refused with a place.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use sim_cli::scenario::Scenario;
use sim_cli::{Result, terminal};

use crate::desk::{Desk, load};
use crate::{docs, ldtk, plain_levels, tiled};

const NUMBERS: &[&str] = &[
    "0",
    "-1",
    "1",
    "7",
    "0.5",
    "1e-40",
    "1e39",
    "nan",
    "inf",
    "-inf",
    "4097",
    "2147483647",
    "-2147483648",
    "4294967295",
    "9223372036854775807",
];
const SCRAPS: &[&str] = &[
    "", "\"", "'", "[", "]", "{", "<", "/>", ",", ".", "=", "\n", "\r", "\t", "é", "\u{1b}", "&",
    "#",
];

#[derive(Clone, Debug)]
enum Damage {
    Number(Index, &'static str),
    Splice(Index, usize, &'static str),
    DropLine(Index),
    CopyLine(Index, Index),
}

fn damage() -> impl Strategy<Value = Vec<Damage>> {
    let place = any::<Index>;
    let one = prop_oneof![
        4 => (place(), select(NUMBERS)).prop_map(|(at, new)| Damage::Number(at, new)),
        2 => (place(), 0..4_usize, select(SCRAPS)).prop_map(|(at, cut, new)| Damage::Splice(at, cut, new)),
        1 => place().prop_map(Damage::DropLine),
        1 => (place(), place()).prop_map(|(from, to)| Damage::CopyLine(from, to)),
    ];
    prop::collection::vec(one, 1..4)
}

fn mangle(good: &[u8], damage: &[Damage]) -> Vec<u8> {
    damage.iter().fold(good.to_vec(), |mut bytes, damage| {
        let mut lines: Vec<&[u8]> = bytes.split(|&byte| byte == b'\n').collect();
        let (range, new) = match damage {
            Damage::Number(at, new) => {
                let starts = (1..bytes.len())
                    .filter(|&at| bytes[at].is_ascii_digit() && !bytes[at - 1].is_ascii_digit());
                let start = *at.get(&starts.chain([0]).collect::<Vec<_>>());
                (
                    start
                        ..start
                            + bytes[start..].iter().take_while(|it| it.is_ascii_digit()).count(),
                    new,
                )
            }
            Damage::Splice(at, cut, new) => {
                let start = at.index(bytes.len() + 1);
                (start..bytes.len().min(start + cut), new)
            }
            Damage::DropLine(at) => {
                lines.remove(at.index(lines.len()));
                return lines.join(&b'\n');
            }
            Damage::CopyLine(from, to) => {
                lines.insert(to.index(lines.len()), *from.get(&lines));
                return lines.join(&b'\n');
            }
        };
        bytes.splice(range, new.bytes());
        bytes
    })
}

fn assert_sound(result: Result<Scenario>) {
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
                ["siege.toml", "level.", "t.tsx"].iter().any(|file| shown.contains(file)),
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
    vec![
        ("level.tmj", format!("{json:#}").into(), names),
        ("level.tmx", tiled::map([8, 8], &(tiles + tiled::OBJECTS)).into(), names),
        ("level.tmx", infinite.into(), names),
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

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_mangled_scenario_loads_or_is_refused(damage in damage()) {
        let bytes = mangle(docs::full_scenario().as_bytes(), &damage);
        assert_sound(load(&String::from_utf8_lossy(&bytes), &[]));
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
}
