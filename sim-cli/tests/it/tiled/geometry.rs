//! Things lie where the editor draws them, and none is lost between cells.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{bare, named, row, rows};
use crate::desk::Desk;

const WALLS: &str = "walls = 'W'";

fn objects(objects: &str) -> String {
    format!("<objectgroup name='walls'>{objects}</objectgroup>")
}

fn tileset(attributes: &str, inside: &str) -> String {
    format!("<tileset firstgid='1' name='t' {attributes}>{inside}</tileset>")
}

/// A map of 5 by 4 cells.
#[track_caller]
fn flat(inside: &str) -> Vec<String> {
    rows(&bare([5, 4], inside), WALLS)
}

/// The same, in diamonds of 32 by 16 pixels.
#[track_caller]
fn slanted(inside: &str) -> Vec<String> {
    let map = bare([5, 4], inside).replace("orthogonal", "isometric");
    rows(&map.replace(r#"tilewidth="16""#, r#"tilewidth="32""#), WALLS)
}

/// The cells of the walls.
fn walls(rows: &[String]) -> Vec<[usize; 2]> {
    let cells = rows
        .iter()
        .enumerate()
        .flat_map(|(y, row)| row.match_indices('W').map(move |(x, _)| [x, y]));
    cells.collect()
}

#[test]
fn the_lower_object_is_on_top_unless_the_layer_is_in_the_files_order() {
    let two = objects(
        "<object x='32' y='16' width='32' height='16'/><object type='rock' x='48' width='32' height='32'/>",
    );
    let read = |layer: &str| rows(&bare([5, 2], layer), "walls = 'W'\nrock = '#'");
    assert_eq!(read(&two), ["SC.##", "..WW#"]);
    assert_eq!(read(&two.replace("name=", "draworder='index' name=")), ["SC.##", "..W##"]);
}

#[test]
fn a_tile_object_has_its_tiles_size_and_its_tilesets_offset() {
    let (large, hut) =
        ("tilewidth='32' tileheight='32'", objects("<object gid='1' x='32' y='48'/>"));
    assert_eq!(flat(&(tileset(large, "") + &hut)), ["SC...", "..WW.", "..WW.", "....."]);
    let own = "<tile id='0'><image width='48' height='16'/></tile>";
    assert_eq!(flat(&(tileset(large, own) + &hut)), ["SC...", ".....", "..WWW", "....."]);
    let moved = tileset(large, "<tileoffset x='-32' y='16'/>");
    assert_eq!(flat(&(moved.clone() + &hut)), ["SC...", ".....", "WW...", "WW..."]);
    let halved = objects("<object gid='1' x='32' y='40' width='16' height='16'/>");
    assert_eq!(walls(&flat(&(moved + &halved))), [[1, 2]]);
}

#[test]
fn a_tilesets_offset_moves_a_tile_in_a_layer_only_if_its_picture_leaves_the_cell() {
    for (side, offset, cell) in
        [(16, [16, 16], [3, 1]), (16, [8, 8], [2, 0]), (48, [-16, 16], [2, 0])]
    {
        let size = format!("tilewidth='{side}' tileheight='{side}'");
        let set = tileset(&size, &format!("<tileoffset x='{}' y='{}'/>", offset[0], offset[1]));
        assert_eq!(walls(&flat(&(set + &row("walls", "0,0,1")))), [cell], "{offset:?}");
    }
}

#[test]
fn a_large_tile_that_is_named_for_its_collision_shapes_covers_those() {
    let trunk = "<tile id='0'><objectgroup><object x='32' y='16' width='16' height='32'/></objectgroup></tile>";
    let tree = tileset("tilewidth='48' tileheight='48'", trunk);
    let read = |inside: &str| {
        walls(&rows(&bare([5, 4], &(tree.clone() + inside)), "'has collision shapes' = 'W'"))
    };
    assert_eq!(read(&objects("<object gid='1' x='16' y='64'/>")), [[3, 2], [3, 3]]);
    assert_eq!(read(&objects("<object gid='2147483649' x='16' y='64'/>")), [[1, 2], [1, 3]]);
    assert_eq!(read(&row("a", "0,1").replace("name=", "offsety='48' name=")), [[3, 2], [3, 3]]);
}

#[test]
fn an_isometric_offset_is_measured_on_the_screen() {
    let moved = |layer: String| layer.replace("name=", "offsetx='-16' offsety='24' name=");
    assert_eq!(walls(&slanted(&moved(row("walls", "0,0,1")))), [[3, 2]]);
    assert_eq!(
        walls(&slanted(&moved(objects("<object x='32' width='16' height='16'/>")))),
        [[3, 2]]
    );
}

#[test]
fn an_isometric_tile_object_covers_the_cell_that_its_picture_stands_on() {
    for (attributes, inside, cell) in [
        ("tileheight='16'", "", [2, 1]),
        ("tileheight='64'", "", [2, 1]),
        ("tileheight='32'", "<tileoffset y='8'/>", [2, 1]),
        ("tileheight='16'", "<tileoffset x='16' y='8'/>", [3, 1]),
        ("tileheight='16' objectalignment='top'", "", [3, 2]),
        ("tileheight='16' objectalignment='left'", "", [3, 1]),
        ("tileheight='32' objectalignment='center'", "", [3, 2]),
    ] {
        let set = tileset(&format!("tilewidth='32' {attributes}"), inside);
        let found = walls(&slanted(&(set + &objects("<object gid='1' x='48' y='32'/>"))));
        assert_eq!(found, [cell], "{attributes} {inside}");
    }
}

#[test]
fn an_isometric_shape_is_turned_on_the_screen() {
    let shape = |turn: u32| {
        slanted(&objects(&format!(
            "<object x='48' y='16' width='32' height='24' rotation='{turn}'/>"
        )))
    };
    assert_eq!(shape(0), ["SC...", "...WW", "...WW", "....."]);
    assert_eq!(shape(90), ["SC...", "..W..", "...W.", "....."]);
}

#[test]
fn a_thin_polygon_covers_what_such_a_rectangle_does() {
    for x in [33, 38, 45, 78] {
        let polygon = flat(&objects(&format!(
            "<object x='{x}' y='16'><polygon points='0,0 5,0 5,48 0,48'/></object>"
        )));
        assert_eq!(
            polygon,
            flat(&objects(&format!("<object x='{x}' y='16' width='5' height='48'/>")))
        );
        assert_eq!(walls(&polygon), [1, 2, 3].map(|y| [((2 * x + 5) / 32).min(4), y]));
    }
}

#[test]
fn the_thin_arms_of_a_polygon_are_kept() {
    let polygon = |points: &str| {
        flat(&objects(&format!("<object y='16'><polygon points='{points}'/></object>")))
    };
    assert_eq!(polygon("17,1 64,1 64,4 20,4 20,48 17,48"), ["SC...", ".WWW.", ".W...", ".W..."]);
    assert_eq!(
        polygon("0,0 32,0 32,18 80,18 80,21 32,21 32,48 0,48"),
        ["SC...", "WW...", "WWWWW", "WW..."]
    );
}

#[test]
fn the_tip_of_a_polygon_is_no_arm() {
    let notched = "<object><polygon points='46,6 60,64 46,60 32,64'/></object>";
    assert_eq!(flat(&objects(notched)), ["SC...", ".....", "..W..", "..WW."]);
}

#[test]
fn what_lies_on_an_edge_belongs_to_the_cell_that_it_touches() {
    let points = "<object x='80' y='64'><point/></object><object x='0' y='64'><point/></object>";
    assert_eq!(walls(&flat(&objects(points))), [[0, 3], [4, 3]]);
    let line = "<object x='80' y='20'><polyline points='0,0 0,44 -20,44'/></object>";
    assert_eq!(flat(&objects(line)), ["SC...", "....W", "....W", "...WW"]);
    let thin = "<object x='-6' y='16' width='8' height='32'/>";
    assert_eq!(walls(&flat(&objects(thin))), [[0, 1], [0, 2]]);
}

#[test]
fn what_has_a_symbol_and_covers_nothing_is_warned_of() {
    let outside = "<object id='7' x='80' width='4' height='64'/><object id='8' x='77' y='8' width='40' height='40'/>";
    let notes = "<objectgroup name='notes'><object x='-99'/></objectgroup>";
    let desk = Desk::new();
    let scenario =
        named(desk.write("a.tmx", bare([5, 4], &(objects(outside) + notes))), WALLS).unwrap();
    assert!(walls(&scenario.level.rows()).is_empty());
    assert_eq!(scenario.warnings.len(), 1);
    assert!(
        scenario.warnings[0].starts_with("map.file: object 7 in `walls` and 1 more cover no cell")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(23), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_shape_on_the_map_covers_a_cell_and_none_far_from_it(
        [x, y] in prop::array::uniform2(112.0..144.0_f64),
        [width, height] in prop::array::uniform2(0.0..40.0_f64),
        turn in 0..360_i32,
        figure in 0..4_usize,
    ) {
        let figures = [
            String::new(),
            "<ellipse/>".to_owned(),
            format!("<polygon points='0,0 {width},0 0,{height}'/>"),
            format!("<polygon points='0,0 {width},0 1,1 0,{height}'/>"),
        ];
        let object = format!("<object x='{x}' y='{y}' width='{width}' height='{height}' rotation='{turn}'>{}</object>", figures[figure]);
        let found = walls(&rows(&bare([16, 16], &objects(&object)), WALLS));
        prop_assert!(!found.is_empty());
        for cell in found {
            let [across, down] = cell.map(|it| 16.0 * it as f64 + 8.0);
            prop_assert!(libm::hypot(across - x, down - y) <= libm::hypot(width, height) + 16.0);
        }
    }

    #[test]
    fn a_small_shape_covers_the_cell_of_its_middle_however_it_is_turned(
        [x, y] in prop::array::uniform2(51..61_i32),
        turn in 0..360_i32,
    ) {
        let post = format!("<object x='{x}' y='{}' width='3' height='2' rotation='{turn}'/>", y - 16);
        prop_assert_eq!(walls(&flat(&objects(&post))), [[3, 2]]);
    }
}
