use crate::desk::{Desk, refused};

const NUMBERS: &str = "[map.symbols]\n1 = 'W'\n2 = 'S'\n' Core ' = 'C'";

pub(crate) fn png(size: [u32; 2], colour: png::ColorType, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(colour);
    if colour == png::ColorType::Indexed {
        encoder.set_palette(&[0, 255, 0, 0, 0, 0, 255, 0, 0][..]);
    }
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    for sheet in [
        "2,1,0\n,,\n0,1,core\n",
        "\u{feff}2;1;0\r\n;;\r\n0;1;CORE\r\n\r\n",
        "2\t1\t\n\t\t\n\t1\tcore",
        "sep=;\n2,0;1,0;0\n;;\n0;1,0;core",
        "\n\"2\",\"1.0\",\"a;b\"\n,,\n0, 1 , core \n",
        "2E+00,1,0\r,,\r0,1.00,core",
        "2,1,0,\n,,,\n0,1,core",
        "2,1,0,\n0,0,0,\n0,1,core,",
        "２,１,0\n,,\n0,1,ｃｏｒｅ",
        "2,-2147483647,-1\n-1,-1,-1\n-1,1610612737,core",
    ] {
        let scenario = Desk::new().write("a.csv", sheet).level("a.csv", NUMBERS).unwrap();
        assert_eq!(scenario.level.rows(), ["SW.", "...", ".WC"], "{sheet}");
    }
}

#[test]
fn a_flipped_id_that_is_named_as_it_stands_keeps_its_own_symbol() {
    let names = format!("{NUMBERS}\n-2147483647 = '#'");
    let scenario = Desk::new().write("a.csv", "2,1,-2147483647,core").level("a.csv", &names);
    assert_eq!(scenario.unwrap().level.rows(), ["SW#C"]);
}

#[test]
fn a_flipped_id_that_a_program_has_restyled_is_read_or_warned_of() {
    let read = |id: &str| {
        Desk::new().write("a.csv", format!("2;1;{id};{id};core")).level("a.csv", NUMBERS).unwrap()
    };
    assert_eq!(read("-2147483647.0").level.rows(), ["SWWWC"]);
    for id in ["-2.14748E+09", "1,07E+09", "-2,147,483,647", "1 073 741 825", "−2147483647"] {
        assert!(read(id).warnings[0].contains(id), "{id}");
    }
    for floor in ["4278190335", "00e900", "1,000"] {
        assert_eq!(read(floor).warnings, [""; 0]);
    }
}

#[test]
fn digits_of_another_script_are_warned_of() {
    let scenario = Desk::new().write("a.csv", "2,1,١,١,core").level("a.csv", NUMBERS);
    assert!(scenario.unwrap().warnings[0].ends_with("slip: `١`"));
}

#[test]
fn a_sheet_of_symbols_needs_no_names() {
    assert_eq!(
        Desk::new().write("a.csv", "S,,W,C").level("a.csv", "").unwrap().level.rows(),
        ["S.WC"]
    );
}

#[test]
fn a_title_that_fills_a_row_is_warned_of() {
    let scenario =
        Desk::new().write("a.csv", "My level,,\n2,1,core\ngrass,grass,0").level("a.csv", NUMBERS);
    let warnings = scenario.unwrap().warnings;
    assert!(warnings.len() == 1 && warnings[0].ends_with("slip: `My level`"), "{warnings:?}");
}

#[test]
fn a_ragged_sheet_is_refused_at_its_row() {
    let desk = Desk::new();
    refused(
        desk.write("a.csv", "2,1,core\r\n\r\n0,1\r\n").level("a.csv", NUMBERS),
        &["a.csv, line 3", "2 cells"],
    );
    refused(
        desk.write("a.csv", "My level\n2,1,core").level("a.csv", NUMBERS),
        &["line 2", "no title"],
    );
}

#[test]
fn a_name_that_matches_nothing_lists_those_that_the_file_has() {
    let result =
        Desk::new().write("a.csv", "wall,keep").level("a.csv", "[map.symbols]\nwalls = 'W'");
    refused(result, &["siege.toml, line 6", "did you mean `wall`", "`keep`, `wall`"]);
}

#[test]
fn a_picture_is_read_by_colour_in_any_colour_type() {
    let names = "[map.symbols]\n'#00FF00' = 'S'\n'#000' = '#'\nff0000 = 'C'";
    for (colour, pixels, rows) in [
        (png::ColorType::Rgb, &[0, 255, 0, 0, 0, 0, 9, 9, 9, 255, 0, 0][..], ["S#", ".C"]),
        (
            png::ColorType::Rgba,
            &[0, 255, 0, 255, 0, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0, 99],
            ["S#", ".C"],
        ),
        (png::ColorType::Indexed, &[0, 1, 1, 2], ["S#", "#C"]),
    ] {
        let desk = Desk::new();
        let scenario =
            desk.write("a.PNG", png([2, 2], colour, pixels)).level("a.PNG", names).unwrap();
        assert_eq!(scenario.level.rows(), rows);
    }
}

#[test]
fn a_picture_past_the_limit_is_refused_from_its_header() {
    let header = &png([5000, 1], png::ColorType::Grayscale, &[0; 5000])[..33];
    refused(Desk::new().write("a.png", header).level("a.png", ""), &["5000 × 1", "limit"]);
}

#[test]
fn text_is_in_the_legend_s_symbols_unless_they_are_named() {
    let desk = Desk::new();
    desk.write("a.txt", "@wW~\r\n..#C\r\n");
    let scenario = desk.level("a.txt", "[map.symbols]\n'@' = 'S'\nw = '#'").unwrap();
    assert_eq!(scenario.level.rows(), ["S#W.", "..#C"]);
    refused(desk.level("a.txt", ""), &["a.txt:1:1", "`@` is not in the legend"]);
}

#[test]
fn a_moving_ai_map_is_floor_and_rock_unless_its_letters_are_named() {
    let desk = Desk::new();
    let ends = "[[map.overlays]]\nat = [0, 0]\nrows = 'SC'\n";
    desk.write("a.map", "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n..GS\r\n@OTW\r\n");
    assert_eq!(desk.level("a.map", ends).unwrap().level.rows(), ["SC..", "####"]);
    let trees = desk.level("a.map", &format!("{ends}[map.symbols]\nT = 'W'"));
    assert_eq!(trees.unwrap().level.rows(), ["SC..", "##W#"]);

    for (body, words) in [
        ("height 99999\nwidth 99999\nmap\n..", ["line 3", "limit"]),
        ("height 2\nwidth 2\nmap\n..", ["line 5", "1 of its 2 rows"]),
        ("height 1\nwidth 2\nmap\n...", ["line 5", "3 cells"]),
        ("height 1\nwidth 2\nmap\n.?", ["line 5", "`?`"]),
    ] {
        refused(desk.write("a.map", format!("type octile\n{body}")).level("a.map", ends), &words);
    }
}
