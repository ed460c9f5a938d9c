//! What `init` makes of an editor's level, and what it says of that.

use serde_json::{Value, json};

use crate::desk::Desk;
use crate::tiled::{bare, properties, row};

const ENDS: &str = "<objectgroup name='markers'><object name='spawn' x='8' y='8'><point/></object>
    <object name='core' x='24' y='8'><point/></object></objectgroup>";

/// A map of 8 by 1 cells, with the spawn and the core on its left.
fn level(inside: &str) -> Desk {
    let desk = Desk::new();
    desk.write("a.tmx", bare([8, 1], &format!("{inside}{ENDS}")));
    desk
}

fn init(inside: &str) -> Value {
    level(inside).json(&["init", "a.tmx"])
}

/// What is said of tiles 1 and 2 of a tileset, which lie once each among tiles 0.
fn one_layer(first: &str, second: &str) -> String {
    let set = format!(
        "<tileset firstgid='1' name='t'><tile id='1'>{first}</tile><tile id='2'>{second}</tile></tileset>"
    );
    set + &row("Tile Layer 1", "1,1,1,2,1,3,1,1")
}

fn warns(said: &Value, words: &str) -> bool {
    said["warnings"].as_array().unwrap().iter().any(|it| it.as_str().unwrap().contains(words))
}

#[test]
fn a_property_or_a_collision_shape_says_what_blocks() {
    let shape = "<objectgroup><object width='16' height='16'/></objectgroup>";
    let mark = "<objectgroup><object x='4' y='4'><point/></object></objectgroup>";
    for (first, second, expected) in [
        (properties("collides=true"), properties("collides=false"), "SC.#...."),
        (properties("walkable=false"), properties("walkable=true"), "SC.#...."),
        (properties("isSolid=1"), properties("blocksLight=true"), "SC.#...."),
        (properties("type=wall"), properties("target=1"), "SC.W...."),
        (shape.to_owned(), mark.to_owned(), "SC.#...."),
        (shape.to_owned(), properties("solid=false") + shape, "SC.#...."),
        (shape.to_owned(), properties("type=coin") + shape, "SC.#...."),
    ] {
        let said = init(&one_layer(&first, &second));
        assert_eq!(
            (&said["rows"][0], &said["warnings"]),
            (&json!(expected), &json!([])),
            "{first} {second}"
        );
    }
}

#[test]
fn a_name_of_which_some_cells_have_a_symbol_says_how_many_have_none() {
    let said = level(&one_layer(&properties("type=wall"), "")).text(&["init", "a.tmx"], 0);
    assert!(said.contains("`Tile Layer 1` (7 of 8)") && said.contains("`t:0` (6)"), "{said}");
}

#[test]
fn with_nothing_to_go_by_it_warns_and_lists_the_tiles_ready_to_be_named() {
    let desk = level(&one_layer("", ""));
    let said = desk.json(&["init", "a.tmx"]);
    assert_eq!(said["rows"][0], "SC......");
    assert!(warns(&said, "nothing blocks"));
    let written = desk.read("a.toml");
    assert!(
        written.contains("# \"t:0\" = \"W\" # cells: 6\n# \"t:1\" = \"W\" # cells: 1\n"),
        "{written}"
    );
    desk.write("a.toml", written.replace("# \"t:2\"", "\"t:2\""));
    assert_eq!(desk.json(&["check", "a.toml"])["rows"][0], "SC...W..");
}

#[test]
fn it_shows_the_map_and_says_what_it_guessed() {
    let said = level(&one_layer(&properties("collides=true"), "")).text(&["init", "a.tmx"], 0);
    for words in ["SC.#....\n", "#  `collides=true` (1 cell)", "S  `spawn` (1 cell)", "`t:0` (6)"] {
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_line_is_a_wall_only_if_it_is_called_one_and_never_a_spawn_or_a_core() {
    for (layer, name, expected) in [
        ("Objects", "waypoints", "SC......"),
        ("path", "left", "SC......"),
        ("Objects", "path_to_exit", "SC......"),
        ("Objects", "start route", "SC......"),
        ("Objects", "exit", "SC......"),
        ("Routes", "north gate", "SC......"),
        ("Objects", "fence", "SC.WWW.."),
        ("Collisions", "", "SC.###.."),
    ] {
        let line =
            format!("<object name='{name}' x='56' y='8'><polyline points='0,0 32,0'/></object>");
        let said = init(&format!("<objectgroup name='{layer}'>{line}</objectgroup>"));
        assert_eq!(said["rows"][0], expected, "{layer} {name}");
        assert_eq!(warns(&said, "nothing blocks"), expected == "SC......");
    }
}

#[test]
fn the_last_known_word_says_what_an_object_is() {
    for (class, name, symbol) in [
        ("", "path_start", 'S'),
        ("", "EnemySpawn2", 'S'),
        ("", "player base", 'C'),
        ("", "door to keep", 'W'),
        ("", "keep wall", 'W'),
        ("", "tower spot", '.'),
        ("", "wall shadow", '.'),
        ("", "coin spawn", '.'),
        ("", "camera target", '.'),
        ("", "no collision", '.'),
        ("start", "player", '.'),
    ] {
        let said = init(&format!(
            "<objectgroup><object type='{class}' name='{name}' x='64'/></objectgroup>"
        ));
        assert_eq!(said["rows"][0], format!("SC..{symbol}..."), "{name}");
    }
}

#[test]
fn a_name_that_unlike_things_share_is_left_with_a_warning() {
    let said = init(
        "<objectgroup name='Walls'><object x='48'/><object name='north' x='64'/>
         <object name='patrol' x='88'><polyline points='0,0 32,0'/></object></objectgroup>",
    );
    assert_eq!(said["rows"][0], "SC..W...");
    assert!(warns(&said, "`Walls` may be W"));
}

#[test]
fn spawns_of_one_class_are_told_apart_by_their_names() {
    let desk = Desk::new();
    let objects = "<object type='Spawn' name='player'/><object type='spawn' name='orcs' x='16'/><object type='goal' x='48'/>";
    desk.write("a.tmx", bare([4, 1], &format!("<objectgroup>{objects}</objectgroup>")));
    assert_eq!(desk.json(&["init", "a.tmx"])["rows"][0], ".S.C");
}

#[test]
fn a_layer_that_fills_the_map_blocks_only_where_no_ground_is_drawn_over_it() {
    let sea = row("Water", "1,1,1,1,1,1,1,1");
    let alone = init(&sea);
    assert!(alone["rows"][0] == "SC......" && warns(&alone, "covers too much"));
    assert_eq!(init(&(sea + &row("Ground", "1,1,1,0,0,1,1,0")))["rows"][0], "SC.##..#");
}

#[test]
fn a_project_above_the_map_is_found() {
    let desk = Desk::new();
    let hut =
        json!({ "name": "Hut", "members": [{ "name": "solid", "type": "bool", "value": true }] });
    desk.write("game.tiled-project", json!({ "propertyTypes": [hut] }).to_string());
    desk.write(
        "maps/a.tmx",
        bare([4, 1], &format!("{ENDS}<objectgroup><object type='Hut' x='48'/></objectgroup>")),
    );
    assert_eq!(desk.json(&["init", "maps/a.tmx"])["rows"][0], "SC.#");
    assert!(desk.read("a.toml").contains("project = \"game.tiled-project\""));
}

#[test]
fn an_unknown_value_is_no_wall_unless_it_is_the_1_among_0() {
    for (sheet, expected) in [("S,C,0,1", "SC.W"), ("S,C,2,1", "SC.."), ("S,C,0,7", "SC..")] {
        assert_eq!(Desk::new().write("a.csv", sheet).json(&["init", "a.csv"])["rows"][0], expected);
    }
}

#[test]
fn a_missing_spawn_or_core_is_drawn_at_an_end_of_the_path() {
    // It comes from off the map, as paths in tower defence mostly do.
    let path = "<object name='path' x='-40' y='8'><polyline points='0,0 140,0'/></object>";
    for (more, expected) in [
        ("", "S.....C."),
        ("<object name='spawn' x='112'/>", "C......S"),
        ("<object name='core' x='16'/>", ".C....S."),
    ] {
        let map = bare([8, 1], &format!("<objectgroup>{path}{more}</objectgroup>"));
        let said = Desk::new().write("a.tmx", map).json(&["init", "a.tmx"]);
        assert_eq!(said["rows"][0], expected);
        assert!(warns(&said, "an end of the line"));
    }
}

#[test]
fn an_end_of_the_path_that_lies_in_rock_is_not_used() {
    let objects = "<object name='path' x='8' y='8'><polyline points='0,0 48,0'/></object>
        <object name='rock' x='48'/>";
    let map = bare([4, 1], &format!("<objectgroup>{objects}</objectgroup>"));
    assert_eq!(Desk::new().write("a.tmx", map).json(&["init", "a.tmx"])["rows"][0], "SC.#");
}
