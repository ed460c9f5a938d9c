mod guesses;

use serde_json::{Value, json};

use crate::desk::Desk;
use crate::{ldtk, plain_levels, tiled};

/// The rows of the scenario that `init` writes, which must draw no warning.
fn rows_after_init(desk: &Desk, args: &[&str]) -> Value {
    let written = desk.json(&[&["init"], args].concat());
    let checked = desk.json(&["check", written["path"].as_str().unwrap()]);
    assert_eq!(checked["warnings"], json!([]), "{args:?}");
    checked["rows"].clone()
}

#[test]
fn with_no_level_it_writes_an_example_and_overwrites_nothing() {
    let desk = Desk::new();
    assert!(rows_after_init(&desk, &[]).to_string().contains("CC"));
    desk.write("scenario.toml", "mine");
    assert!(desk.refusal(&["init"]).contains("exists already"));
    assert_eq!(desk.read("scenario.toml"), "mine");
}

#[test]
fn names_are_filled_in_for_every_kind_of_level() {
    let desk = Desk::new();
    let layer = tiled::layer(r#"<data encoding="csv">2,0,1,3,0,1,1,0</data>"#);
    desk.write("sets/t.tsx", tiled::TILESET).write("a.tmx", tiled::map([4, 2], &layer));
    desk.write("b.ldtk", ldtk::project(&[ldtk::level("One"), ldtk::level("Two")]));
    desk.write("c.csv", "start;0;1;goal\n0;0;\"a \"\"b\"\"\";0");
    desk.write("d.png", plain_levels::png([4, 1], png::ColorType::Indexed, &[0, 2, 1, 1]));
    desk.write("e.txt", "S.xC\n~.x#");
    for (file, rows) in [
        ("a.tmx", json!(["S.WC", ".WW."])),
        ("b.ldtk", json!(["S.WC", "##W."])),
        ("c.csv", json!(["S.WC", "...."])),
        ("d.png", json!(["SC##"])),
        ("e.txt", json!(["S..C", "...#"])),
    ] {
        assert_eq!(rows_after_init(&desk, &[file]), rows, "{file}");
    }
}

#[test]
fn a_core_and_a_spawn_are_put_where_one_can_be_reached_from_the_other() {
    let desk = Desk::new();
    desk.write("levels/bare.txt", "..#.....")
        .write("levels/cut off.txt", "S#..C")
        .write("out/.keep", "");
    assert_eq!(
        rows_after_init(&desk, &["levels/bare.txt", "-o", "out/a.toml"]),
        json!(["..#S.C.."])
    );
    assert!(desk.read("out/a.toml").contains("file = \"../levels/bare.txt\""));
    assert_eq!(rows_after_init(&desk, &["levels/cut off.txt"]), json!(["S#S.C"]));
}

#[test]
fn a_level_that_is_refused_leaves_no_file() {
    let desk = Desk::new();
    assert!(desk.write("a.txt", "#.#").refusal(&["init", "a.txt"]).contains("no two open cells"));
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn a_players_start_is_no_spawn() {
    let desk = Desk::new();
    desk.write("a.csv", "Enemy Spawn,wall,Player Start,core");
    assert_eq!(rows_after_init(&desk, &["a.csv"]), json!(["SW.C"]));
}
