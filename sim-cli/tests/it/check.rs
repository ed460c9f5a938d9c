use breachwork_nav::{Bounds, Cell};
use sim_cli::map_view::{Ink, MapView};

use crate::desk::{Desk, drawn, load};

fn warnings(rows: &[&str], rest: &str) -> String {
    let checked = Desk::new().write("a.toml", drawn(rows, rest)).json(&["check", "a.toml"]);
    assert_eq!(checked["rows"], serde_json::json!(rows));
    let warnings = checked["warnings"].as_array().unwrap().iter();
    warnings.map(|warning| warning.as_str().unwrap()).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_spawn_has_a_way_in_through_whatever_its_units_can_break_or_open() {
    assert_eq!(warnings(&["S.W.C"], ""), "");
    assert_eq!(
        warnings(&["S.W.C"], "[legend]\nW = { health = inf, passable_by = ['attackers'] }"),
        ""
    );
    assert_eq!(
        warnings(&["S.W.C"], "[legend]\nW.health = inf\n[[events]]\ntime = 1\nremove = [2, 0]"),
        ""
    );
    assert_eq!(warnings(&["S.#.C"], "[profiles.grunt]\nflying = true"), "");
    assert_eq!(warnings(&["S.#.C"], "[profiles.grunt]\nrange = 3\nfire = 'indirect'"), "");
}

#[test]
fn a_spawn_with_no_way_in_is_warned_of() {
    for (rows, rest) in [
        (&["S.#.C"][..], ""),
        (&["S#", "#C"], ""),
        (&["S.#.C"], "[profiles.grunt]\nrange = 3"),
        (&["S.W.C"], "[legend]\nW.health = inf"),
        (&["S.W.C"], "[profiles.grunt]\ndamage.stone = 0"),
        (&["S.W.C"], "[profiles.grunt]\nreluctance = inf"),
        (&["SC#C"], "goal = [3, 0]"),
        (&["S#S.C"], ""),
    ] {
        assert!(
            warnings(rows, rest).contains("no way in from the spawn at [0, 0],"),
            "{rows:?} {rest}"
        );
    }
}

#[test]
fn a_unit_too_wide_for_every_gap_is_warned_of() {
    let wide = "[profiles.grunt]\nradius = 0.9";
    assert!(
        warnings(&["S..#..C", "......."], wide)
            .contains("too wide for every gap, and has no way in")
    );
    assert!(
        warnings(&["S..W..C", "......."], wide).contains("too wide for every gap, and must break")
    );
    assert_eq!(warnings(&["S..#..C", ".......", "......."], wide), "");
}

#[test]
fn what_can_have_no_effect_is_warned_of() {
    assert!(warnings(&["S.C"], "time = 600").contains("the run ends at 600 s"));
    assert!(warnings(&["S.C"], "[profiles.grunt]\ndps = 0").contains("no damage to a core"));
    assert!(warnings(&["S.C#"], "[[events]]\ntime = 1\nremove = [3, 0]").contains("is rock"));
    let repair = "[[events]]\ntime = 1\nrepair = { at = [1, 0], health = 1 }";
    assert!(warnings(&["S.C"], repair).contains("no structure ever stands at [1, 0]"));
    let build = "[[events]]\ntime = 0\nbuild = { kind = 'W', at = [1, 0] }";
    assert_eq!(warnings(&["S.C"], &format!("{repair}\n{build}")), "");
}

#[test]
fn a_pipe_gets_the_map_without_colour() {
    let desk = Desk::new();
    let done = desk
        .write("a.toml", drawn(&["S.W", "#.C"], ""))
        .cli(&["check", "a.toml"])
        .assert()
        .success();
    assert!(done.get_output().stdout.starts_with(b"S.W\n#.C\n\n"));
}

#[test]
fn a_view_can_be_marked_cropped_and_scaled() {
    let rows = ["S.....##", "......##", "...W..##", ".......C"];
    let level = load(&drawn(&rows, ""), &[]).unwrap().level;
    assert_eq!(
        MapView::new(&level, 4).render(),
        "SW.C\n(cells [0, 0] to [7, 3], 2 × 4 to a character)\n"
    );

    let mut view = MapView::new(&level, 80);
    view.mark(Cell::new(4, 2), '*', Ink::Red);
    view.mark(Cell::new(0, 0), '*', Ink::Red);
    view.crop(Bounds::new([3, 2], [20, 20]));
    assert_eq!(view.render(), "W*.##\n....C\n(cells [3, 2] to [7, 3])\n");
}

/// The width of a PNG, and its pixels.
fn pixels(desk: &Desk, file: &str) -> (usize, Vec<[u8; 4]>) {
    let bytes = std::io::Cursor::new(std::fs::read(desk.path(file)).unwrap());
    let mut reader = png::Decoder::new(bytes).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width;
    (width as usize, pixels.as_chunks().0.to_vec())
}

#[test]
fn a_picture_shows_every_cell_of_a_map_too_wide_for_a_screen() {
    let desk = Desk::new();
    let row = format!("S{0}#.W{0}C", ".".repeat(1000));
    desk.write("a.toml", drawn(&[&row], "")).json(&["check", "a.toml", "--picture", "a.png"]);
    let (width, pixels) = pixels(&desk, "a.png");
    assert_eq!(width, row.len());
    let colours = [0, 1000, 1001, 1003, 2004].map(|x| pixels[x]);
    assert_eq!(std::collections::BTreeSet::from(colours).len(), 5);
    assert_eq!(pixels[1002], pixels[1000]);
}

#[test]
fn a_picture_is_a_png_and_never_replaces_the_level() {
    let desk = Desk::new();
    let level = crate::plain_levels::png([2, 1], png::ColorType::Indexed, &[0, 2]);
    desk.write("a.png", &level).json(&["init", "a.png"]);
    assert!(desk.refusal(&["check", "a.toml", "--picture", "a.png"]).contains("already reads"));
    assert!(desk.refusal(&["check", "a.toml", "--picture", "b.gif"]).contains(".png"));
    assert_eq!(std::fs::read(desk.path("a.png")).unwrap(), level);
}
