use crate::desk::{Desk, drawn, load, refused};

#[test]
fn each_bad_value_is_refused_at_its_line() {
    // The fault is on the last line of each.
    for (rest, word) in [
        ("cuont = 1", "did you mean `count`"),
        ("profile = 'gurnt'", "did you mean `grunt`"),
        ("count = 4000000000", "limit is 2000000"),
        ("count = 1.5", "whole number"),
        ("count = '3'", "leave the quotes out"),
        ("count = 0", "no wave has any units"),
        ("count = 2000000\n[[waves]]\ncount = 1", "2000001 units"),
        ("at = [1, 0]", "inside rock"),
        ("at = [3, 0]", "inside a `W`"),
        ("at = [-1, 0]", "off the map"),
        ("at = [1, 2, 3]", "a pair"),
        ("at = 's'", "did you mean `S`"),
        ("goal = [2, 0]", "nearest is [4, 0]"),
        ("time = inf", "finite"),
        ("[profiles.grunt]\nspeed = nan", "finite"),
        ("[profiles.grunt]\nspeed = 0", "more than 0"),
        ("[profiles.grunt]\nhealth = 1e-60", "more than 0"),
        ("[profiles.grunt]\nhealth = -inf", "finite number or inf"),
        ("[profiles.grunt]\ndps = 1e300", "limit"),
        ("[profiles.grunt]\nradius = 8.1", "limit of 8 cells"),
        ("[profiles.unused]\nsight = 65", "limit of 64 cells"),
        ("[profiles.grunt]\nfire = 'indirekt'", "did you mean `indirect`"),
        ("[profiles.grunt]\ndamage = { stnoe = 0 }", "did you mean `stone`"),
        ("[profiles.grunt]\ndamage = { stone = -1 }", "at least 0"),
        ("[profiles.grunt]\nraids = ['C']", "not a structure"),
        ("[profiles.grunt]\nfall_back = 1.1", "limit is 1"),
        ("[legend]\nG = { health = 1, passable_by = ['defender'] }", "did you mean `defenders`"),
        ("[legend]\nGG = { health = 1 }", "one visible character"),
        ("[legend]\nC = { health = 1 }", "built in"),
        ("[legend]\nW = { material = 'iron' }", "give it health"),
        ("[legend]\nT = { health = 1, dps = 3 }", "both"),
        ("[legend]\nT = { health = 1, dps = 3, range = 65 }", "limit of 64 cells"),
        ("[legend]\nm = { terrain = 0 }", "at least 0.05"),
        ("[[events]]\ntime = 1\nbuild = { kind = '#', at = [0, 0] }", "not a structure"),
        ("[[events]]\ntime = 1\nremove = [4, 0]", "core"),
        ("[[events]]\ntime = 1\nremove = [3, 0]\nevery = 0.001", "shorter than a tick"),
        ("[[events]]\ntime = 1\nrepair = { at = [3, 0], health = -1 }", "at least 0"),
        ("[[events]]\ntime = 1\nrepair = { at = [3, 0], health = nan }", "finite number or inf"),
        ("[[events]]\ntime = 1\nrepair = { at = [3, 0] }", "`health` is missing"),
        ("[[events]]\ntime = 1\nrepair = { at = [5, 0], health = 1 }", "off the map"),
        ("[[guards]]\nat = [2, 0]\npatrol = [[2, 0], [1, 0]]", "inside rock"),
        ("[[map.overlays]]\nrows = 'WW'\nat = [4, 0]", "runs off the map"),
        ("[expect]\narrived = { min = 2, max = 1 }", "above max"),
        ("[expect]\neta = {}", "`min`, `max` or both"),
        ("[expect]\nfallen = [[2, 0]]", "no structure"),
        ("[tuning]\nspread = 9", "limit is 8"),
        ("[guards]", "double brackets"),
        ("count = ", "not valid TOML"),
    ] {
        let error = refused(load(&drawn(&["S#.WC"], rest), &[]), &["siege.toml", word]);
        assert_eq!(error.line(), Some(4 + rest.lines().count()), "{rest}");
    }
}

#[test]
fn a_fault_in_the_rows_is_shown_in_its_row() {
    let text = |rows: &str| {
        format!("format = 1\r\n[[waves]]\r\n[map]\r\nrows = \"\"\"\r\n  S.C\r\n  {rows}\r\n\"\"\"")
    };
    refused(load(&text(".w."), &[]), &["siege.toml:6:4", "legend", "did you mean `W`"]);
    refused(load(&text(".."), &[]), &["siege.toml:6:5", "row 1 has 2 cells"]);
}

#[test]
fn a_map_needs_a_core_and_a_wave_needs_a_spawn() {
    refused(load(&drawn(&["S.W"], ""), &[]), &["no core"]);
    refused(load(&drawn(&["..C"], ""), &[]), &["no spawn"]);
}

#[test]
fn a_newer_format_is_reported_before_anything_else() {
    refused(load("format = 2\nlasers = true", &[]), &["newer"]);
    refused(load("format = 2\nlasers := <>", &[]), &["newer"]);
}

#[test]
fn limits_are_kept() {
    let wide = format!("SC{}", ".".repeat(4094));
    assert!(load(&drawn(&[&wide], ""), &["tick_rate=1000"]).is_ok());
    refused(load(&drawn(&[&format!("{wide}.")], ""), &[]), &["limit is 4096 × 4096"]);
    refused(load(&drawn(&["SC"], ""), &["tick_rate=1001"]), &["limit is 1000"]);

    let factions = |count| {
        (0..count).map(|n| format!("[profiles.p{n}]\nfaction = 'f{n}'\n")).collect::<String>()
    };
    assert!(load(&drawn(&["SC"], &factions(30)), &[]).is_ok());
    refused(load(&drawn(&["SC"], &factions(31)), &[]), &["limit of 32 factions"]);
    let materials: String =
        ('a'..='o').map(|c| format!("[legend.{c}]\nhealth = 1\nmaterial = '{c}'\n")).collect();
    refused(load(&drawn(&["SC"], &materials), &[]), &["limit of 16 materials"]);
}

#[test]
fn a_file_that_cannot_be_read_exits_with_2() {
    let desk = Desk::new();
    std::fs::File::create(desk.path("huge.toml")).unwrap().set_len((64 << 20) + 1).unwrap();
    desk.write("latin.toml", b"format = 1\nname = 'caf\xe9'");
    assert!(desk.refusal(&["check", "huge.toml"]).contains("limit of 64 MiB"));
    assert!(
        desk.refusal(&["check", "latin.toml"]).contains("latin.toml, line 2: this is not UTF-8")
    );
    let long = "a very long name ".repeat(12);
    assert!(desk.refusal(&["check", &long, "--json"]).contains(&long));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let desk = Desk::new();
    desk.write("raw.toml", "format = 1 \x1b[2J");
    desk.write("key.toml", drawn(&["SC"], "profile = \"\\u001b[2J\""));
    desk.write("name.toml", format!("name = \"\\u001b[2J\"\n{}", drawn(&["SC"], "")));
    for file in ["raw.toml", "key.toml", "name.toml"] {
        let output = desk.cli(&["check", file]).output().unwrap();
        let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(shown.contains("\\u{1b}[2J") && !shown.contains('\x1b'), "{shown}");
    }
}
