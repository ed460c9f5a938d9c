use std::io::Write;
use std::process::{Command, Stdio};

use sim_cli::replace::{Replacement, replace_file};

use crate::desk::{Desk, drawn};

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let desk = Desk::new();
    let path = desk.write("out", "old").path("out");
    let mut abandoned = Replacement::begin(&path).unwrap();
    abandoned.write_all(&[b'x'; 100_000]).unwrap();
    drop(abandoned);
    assert!(Replacement::begin(&path).unwrap().commit_new().is_err());
    assert_eq!(desk.read("out"), "old");

    replace_file(&path, "new").unwrap();
    assert_eq!(desk.read("out"), "new");
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let desk = Desk::new();
    std::os::unix::fs::symlink(desk.write("real", "old").path("real"), desk.path("link")).unwrap();
    replace_file(&desk.path("link"), "new").unwrap();
    assert!(desk.path("link").is_symlink());
    assert_eq!(desk.read("real"), "new");
}

#[test]
fn a_file_that_was_not_named_is_replaced_only_if_the_command_wrote_it() {
    let cases = [
        (
            "evolve a.toml --pieces 1 --population 2 --generations 1 --out yard.toml",
            "yard.html",
            "yard-2.html",
        ),
        (
            "evolve a.toml --pieces 1 --population 2 --generations 1",
            "evolved.toml",
            "evolved-2.toml",
        ),
        ("learn a.toml --episodes 1 --out yard.json", "yard.html", "yard-2.html"),
        ("learn a.toml --episodes 1", "policy.json", "policy-2.json"),
        ("sweep a.toml --out .", "report.html", "report-2.html"),
        ("sweep a.toml --out .", "results.csv", "results-2.csv"),
        ("playtest a.toml --only walkers --replays .", "finding-1.html", "finding-1-2.html"),
    ];
    for (line, usual, spare) in cases {
        let desk = Desk::new();
        let level = drawn(&["S.W.C", "#####", "S...."], "[legend]\nW.health = 1");
        desk.write("a.toml", format!("tick_rate = 10\ntime_limit = 5\n{level}"))
            .write(usual, "mine");
        let run = || desk.cli(&line.split(' ').collect::<Vec<_>>()).output().unwrap();
        let warning = String::from_utf8(run().stderr).unwrap();
        assert!(
            warning.contains("is left as it is") && warning.contains(spare),
            "{line}: {warning}"
        );
        let files = || std::fs::read_dir(desk.path("")).unwrap().count();
        let after_one = files();
        run();
        assert_eq!((desk.read(usual).as_str(), files()), ("mine", after_one), "{line}");
        assert!(desk.read(spare).len() > 20, "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_command_that_is_stopped_leaves_nothing_behind() {
    use std::io::BufRead;

    let desk = Desk::new();
    desk.write("a.toml", format!("time_limit = 1e6\n{}", drawn(&["S#C"], "")))
        .write("a.html", "old");
    let fifo = Command::new("mkfifo").arg(desk.path("trace")).status();
    assert!(fifo.unwrap().success());
    let mut command = Command::new(env!("CARGO_BIN_EXE_sim-cli"));
    let line =
        "run a.toml --trace trace --replay a.html --picture a.png --save-at 9e5 --save a.save";
    let mut running = command.current_dir(desk.path("")).args(line.split(' ')).spawn().unwrap();
    // Every output has been begun by the time that a tick is traced.
    let mut trace = std::io::BufReader::new(std::fs::File::open(desk.path("trace")).unwrap());
    assert!(trace.read_line(&mut String::new()).unwrap() > 0);
    // No signal leaves less chance to tidy up than this one.
    running.kill().unwrap();
    running.wait().unwrap();
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 3);
    assert_eq!(desk.read("a.html"), "old");
}

#[test]
fn no_command_lets_a_name_steer_the_terminal() {
    const NAME: &str = "a\u{202e}b\u{9b}c";
    let (desk, file) = (Desk::new(), format!("{NAME}.toml"));
    let rest = format!(
        "name = \"{NAME}\"\nprofile = \"{NAME}\"\n[profiles.\"{NAME}\"]\ndamage.\"{NAME}\" = 1"
    );
    let expect = format!(
        "[expect]\ngathered = [{{ group = \"{NAME}\", at = [0, 0], within = 1, time = 3 }}]"
    );
    let level = drawn(&["S.W.C", "#####", "S...."], &format!("{rest}\n{expect}"));
    desk.write(&file, format!("tick_rate = 10\ntime_limit = 15\n{level}"));
    let lines = [
        "check @",
        "run @",
        "run @ @",
        "explain @",
        "explain @ --time 1",
        "preview @ --kind W --at 1,0",
        "bench @",
        "diff @ @",
        "playtest @ --pieces 1",
        "sweep @ --vary name=@,b",
        "merge sweep",
        "evolve @ --pieces 1 --population 2 --generations 1",
        "learn @ --episodes 1",
        "run @ --threads @",
        "run @ --@",
        "@",
        "paths @",
        "init @",
    ];
    let mut escaped = 0;
    for line in lines.iter().flat_map(|it| [(*it).to_owned(), format!("{it} --json")]) {
        let done =
            desk.cli(&line.replace('@', &file).split(' ').collect::<Vec<_>>()).output().unwrap();
        let shown = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
        assert!(!shown.contains(['\u{202e}', '\u{9b}']), "{line}: {shown:?}");
        escaped += usize::from(shown.contains("202e"));
    }
    assert!(escaped > lines.len());
    assert_eq!(desk.json(&["check", &file])["name"], NAME, "a program still reads the very name");
}

#[test]
fn a_reader_that_has_left_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_sim-cli"));
    let output = command.arg("schema").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_schema_has_ranges_defaults_and_help() {
    let schema = Desk::new().json(&["schema"]);
    let tick_rate = &schema["properties"]["tick_rate"];
    assert_eq!(
        (tick_rate["maximum"].as_u64(), tick_rate["default"].as_u64()),
        (Some(1000), Some(60))
    );
    assert_eq!(tick_rate["description"], "Ticks a second.");
    let terrain = &schema["properties"]["legend"]["additionalProperties"]["properties"]["terrain"];
    assert_eq!((terrain["minimum"].as_f64(), terrain.get("default")), (Some(0.05), None));
    assert_eq!(schema["required"], serde_json::json!(["format", "map", "waves"]));
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Desk::new().json(&["completions", shell])["script"].to_string();
        assert!(script.contains("check") && script.contains("json"), "{shell}");
    }
}
