use serde_json::{Value, json};

use crate::desk::{Desk, drawn};

pub(crate) const SNAG: [&str; 5] =
    ["......#......", ".S....X....C.", "......#......", "......#......", "............."];
pub(crate) const HIDDEN: &str = "[legend]\nX = { hidden = true }";
const SEALED: [&str; 3] = ["S.....C", "#######", "S......"];
const LEDGER_V1: &str = include_str!("../fixtures/ledger-v1.json");

pub(crate) fn desk(rows: &[&str], rest: &str) -> Desk {
    let desk = Desk::new();
    desk.write("level.toml", drawn(rows, rest));
    desk
}

pub(crate) fn play(desk: &Desk, args: &[&str], exit: i32) -> Value {
    let done = desk.cli(args).args(["--json", "--threads", "1"]).assert().code(exit);
    serde_json::from_slice(&done.get_output().stdout).unwrap()
}

pub(crate) fn walk(desk: &Desk, args: &[&str], exit: i32) -> Value {
    play(desk, &[&["playtest", "level.toml", "--only", "walkers"], args].concat(), exit)
}

pub(crate) fn found(report: &Value) -> Vec<(&str, Value)> {
    let findings = report["findings"].as_array().unwrap().iter();
    findings.map(|it| (it["kind"].as_str().unwrap(), it["cell"].clone())).collect()
}

#[track_caller]
fn assert_reproduced(desk: &Desk, report: &Value) {
    let mut played = std::collections::BTreeMap::new();
    for (finding, place) in report["findings"].as_array().unwrap().iter().zip(found(report)) {
        let words = shlex::split(finding["reproduce"].as_str().unwrap()).unwrap();
        let again = played.entry(words).or_insert_with_key(|words| {
            play(desk, &words[1..].iter().map(String::as_str).collect::<Vec<_>>(), 1)
        });
        assert!(found(again).contains(&place), "{finding}");
    }
}

#[test]
fn a_sound_level_has_no_findings_and_the_bots_cost_is_given() {
    let desk = desk(&["S..W..C", "...W..."], "count = 3\n[core]\nabsorbs = true");
    let report = play(&desk, &["playtest", "level.toml"], 0);
    assert_eq!(found(&report), []);
    assert!(report["timing"]["bot_ms"].as_f64() < report["timing"]["tick_ms"].as_f64());
    assert_eq!(report["defenders"][0]["defender"], "sealer");
}

#[test]
fn a_blocked_door_is_one_stuck_finding() {
    let desk = desk(&SNAG, HIDDEN);
    let report = walk(&desk, &[], 1);
    assert_eq!(found(&report), [("stuck", json!([5, 1]))]);
    assert_reproduced(&desk, &report);
}

#[test]
fn a_sealed_spawn_is_unreachable_even_among_more_spawns_than_are_tried() {
    let desk = desk(&["SSSSSSSSSSSS.C", "##############", ".S############"], "");
    let report = walk(&desk, &["--spawns", "2"], 1);
    assert_eq!(found(&report), [("unreachable", json!([1, 2]))]);
    assert_eq!(
        (&report["coverage"]["spawns"], &report["coverage"]["spawns_tried"]),
        (&json!(13), &json!(2))
    );
    assert_reproduced(&desk, &report);
}

#[test]
fn each_attacking_profile_is_sent_and_no_guard() {
    let rest = "[profiles.ogre]\nradius = 0.9\n[profiles.watch]\n[[guards]]\nprofile = 'watch'\nat = [4, 0]";
    let report = walk(&desk(&["S..#...", "......C", "...#..."], rest), &[], 1);
    let sent: Vec<_> =
        report["walkers"].as_array().unwrap().iter().map(|it| &it["profile"]).collect();
    assert_eq!(sent, ["grunt", "ogre"]);
    assert_eq!(found(&report), [("unreachable", json!([1, 1]))]);
}

#[test]
fn neither_a_thick_wall_nor_a_tower_nor_a_late_opening_is_a_dead_end() {
    let legend = "[legend]\nH = { health = 1e5 }\nT = { health = 1e5, range = 9, dps = 1e4 }\nI = { health = inf }";
    let rest = format!("{legend}\n[[events]]\ntime = 40\nremove = [5, 0]");
    assert_eq!(found(&walk(&desk(&["S.H.TI.C"], &rest), &[], 0)), []);
}

#[test]
fn an_exploit_is_a_finding_whose_command_keeps_the_limits() {
    let open = ".........................";
    let wall = ".WWWWWWWWWWWWWWWWWWWWWWWW";
    let rows = [open, "............C............", open, wall, "............S............", open];
    let desk =
        desk(&rows, "[legend]\nW = { health = 450 }\n[profiles.grunt]\nspeed = 1\nradius = 0.3");
    let args = ["playtest", "level.toml", "--set", "tick_rate=20", "--moves-per-second", "0.9"];
    let report = play(&desk, &[&args[..], &["--set", "tuning.teamwork=false"]].concat(), 1);
    assert_eq!(found(&report)[0].0, "exploit");
    assert!(
        report["findings"][0]["reproduce"].as_str().unwrap().contains("--moves-per-second 0.9")
    );
    assert_reproduced(&desk, &report);
    assert_eq!(found(&play(&desk, &args, 0)), []);
}

#[cfg(unix)]
#[test]
fn a_command_survives_a_shell_whatever_the_names() {
    let (desk, file, profile) = (Desk::new(), "./-it's $HOME `a`.toml", "-a; b\\\" $(c)");
    desk.write(file, drawn(&SEALED, &format!("profile = '{profile}'\n[profiles.'{profile}']")));
    let report = play(&desk, &["playtest", "--set", "name=a b", file, "--only", "walkers"], 1);
    let command =
        report["findings"][0]["reproduce"].as_str().unwrap().strip_prefix("sim-cli").unwrap();
    let mut shell = assert_cmd::Command::new("sh");
    shell.current_dir(desk.path("")).args([
        "-c",
        &format!("\"$0\"{command} --json"),
        env!("CARGO_BIN_EXE_sim-cli"),
    ]);
    let again: Value = serde_json::from_slice(&shell.assert().code(1).get_output().stdout).unwrap();
    assert_eq!((&again["findings"], &again["name"]), (&report["findings"], &json!("a b")));
}

#[test]
fn typed_missions_go_on_after_one_fails() {
    let desk = desk(&SEALED, "");
    desk.write(
        "route.txt",
        "\u{feff}# The top row\r\ngoto 3,0 # half way\r\n\r\ngo to 50,0; wait 1\r\n",
    );
    let report =
        walk(&desk, &["--from", "0,0", "--missions", "route.txt", "--mission", "attack"], 1);
    let missions = report["walkers"][0]["missions"].as_array().unwrap();
    let failures: Vec<_> = missions.iter().map(|it| it["failure"].as_str()).collect();
    assert_eq!(failures, [None, Some("[50, 0] is off the map"), None, None]);
    assert_eq!(report["warnings"], json!(["route.txt:2: mission `goto` is taken as `go to`"]));
}

#[test]
fn bad_input_is_refused_before_anything_is_played() {
    let desk = desk(&SEALED, "");
    desk.write("route.txt", "tour\n  dance 1,1\n").write("none.txt", "# nothing\n");
    let cases = [
        (["--missions", "route.txt"], "route.txt:2:3"),
        (["--missions", "none.txt"], "there is no mission"),
        (["--mission", "wait"], "wait 2.5"),
        (["--from", "9,9"], "off the map"),
        (["--profile", "grnt"], "did you mean `grunt`"),
        (["--html", "level.toml"], "is a TOML file"),
        (["--html", "no/such.html"], "cannot write"),
        (["--only=walkers", "--timed=5"], "leaves out `timing`"),
    ];
    for (args, words) in cases {
        let message = desk.refusal(&[&["playtest", "level.toml"], &args[..]].concat());
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_ledger_of_format_1_is_opened_and_counted_on() {
    let desk = desk(&SEALED, "");
    desk.write("ledger.json", LEDGER_V1);
    let ledger = &walk(&desk, &["--ledger", "ledger.json"], 1)["ledger"];
    let counts = |index: usize| {
        ["count", "runs", "last_run"].map(|key| ledger["findings"][index][key].clone())
    };
    assert_eq!(found(ledger), [("unreachable", json!([1, 2])), ("stuck", json!([4, 0]))]);
    assert_eq!(
        (&ledger["runs"], counts(0), counts(1)),
        (&json!(3), [3, 3, 3].map(Value::from), [5, 1, 1].map(Value::from))
    );
    let [old, new] = [LEDGER_V1, &desk.read("ledger.json")].map(|it| it.parse::<Value>().unwrap());
    assert_eq!(new["levels"]["moat"], old["levels"]["moat"]);
}

#[test]
fn a_ledger_that_cannot_be_read_is_left_as_it_is() {
    let desk = desk(&SEALED, "");
    let cases = [
        (LEDGER_V1[..200].to_owned(), "cut short"),
        (String::new(), "cut short"),
        (r#"{"format": 2, "pages": []}"#.to_owned(), "newer release"),
        (LEDGER_V1.replace("\"stuck\"", "\"stuk\""), "stuk"),
        (LEDGER_V1.replace("\"count\": 5", "\"count\": 0"), "do not add up"),
    ];
    for (text, words) in cases {
        desk.write("ledger.json", &text);
        let message = desk.refusal(&["playtest", "level.toml", "--ledger", "ledger.json"]);
        assert!(message.contains(words) && message.contains("ledger.json"), "{message}");
        assert_eq!(desk.read("ledger.json"), text);
    }
}

#[test]
fn two_runs_along_one_route_are_compared() {
    let desk = desk(&["S......C"], "");
    let timing = ["playtest", "level.toml", "--only", "timing", "--mission", "patrol 1,0 4,0"];
    let first = play(&desk, &[&timing[..], &["--save-timings", "a.json"]].concat(), 0);
    let second = play(&desk, &[&timing[..], &["--compare", "a.json"]].concat(), 0);
    let (before, after) = (&first["timing"]["spans"][1], &second["timing"]["spans"][1]);
    assert_eq!(
        (&after["scope"], &after["ticks"]),
        (&json!("1. patrol 1,0 4,0 x1"), &before["ticks"])
    );
    let ms = |span: &Value| span["mean_ms"].as_f64().unwrap();
    assert!((ms(&after["before"]) - ms(before)).abs() < 1e-9);
    assert!(
        desk.refusal(&["playtest", "level.toml", "--compare", "a.json"])
            .contains("different missions")
    );
}

#[test]
fn the_page_marks_each_finding_and_keeps_names_as_text() {
    let desk = desk(&SEALED, "profile = '<b>'\n[profiles.'<b>']");
    walk(&desk, &["--html", "map.html", "--set", "name=</title><script>"], 1);
    let page = desk.read("map.html");
    assert!(page.contains("<svg x=\"7.14%\" y=\"83.33%\"><a href=\"#finding-1\""));
    assert!(page.contains("&lt;b&gt; from [0, 2]"));
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
}
