use std::process::Command;

use serde_json::json;
use sim_cli::sweep::Axis;

use crate::desk::{Desk, drawn};

/// Thirty configurations, with two seeds each.
const SWEEP: &str =
    "sweep siege.toml --vary waves.0.count=1..6 --vary legend.W.health=10..50:10 --seeds 2";

fn desk() -> Desk {
    let desk = Desk::new();
    let rows = ["...W...", "S..W..C", "...W..."];
    desk.write("siege.toml", format!("tick_rate = 20\n{}", drawn(&rows, "")));
    desk
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn sweep(desk: &Desk, rest: &str) -> serde_json::Value {
    desk.json(&words(&format!("{SWEEP} {rest}")))
}

fn without_timings(desk: &Desk, folder: &str) -> Vec<String> {
    let csv = desk.read(&format!("{folder}/results.csv"));
    csv.lines().map(|line| line.rsplitn(4, ',').last().unwrap().to_owned()).collect()
}

#[test]
fn a_sweep_gives_the_same_twice_and_each_run_is_what_run_gives() {
    let desk = desk();
    let results = sweep(&desk, "--out a --threads 1");
    sweep(&desk, "--out b --threads 2");
    assert_eq!(without_timings(&desk, "a"), without_timings(&desk, "b"));
    assert_eq!(without_timings(&desk, "a").len(), 61);
    assert!(without_timings(&desk, "a")[24].starts_with("23,3,20,1,core_fell,"));
    let alone = "run siege.toml --set waves.0.count=3 --set legend.W.health=20 --set seed=1";
    let hash = |run: usize| &results["runs"][run]["result"]["hash"];
    assert_eq!(hash(23), &desk.json(&words(alone))["hash"]);
    assert_ne!(hash(22), hash(23), "seeds must differ");
}

#[test]
fn a_sweep_that_was_killed_at_any_byte_goes_on() {
    let desk = desk();
    sweep(&desk, "--out whole --threads 1");
    let journal = desk.read("whole/journal.jsonl");
    let ends: Vec<usize> = journal.match_indices('\n').map(|(at, _)| at + 1).collect();
    for (length, kept) in [(0, 0), (30, 0), (ends[50], 50), (ends[50] + 9, 50), (ends[60] - 1, 59)]
    {
        desk.write("cut/journal.jsonl", &journal[..length]);
        assert_eq!(sweep(&desk, "--out cut --threads 1")["resumed"], kept);
        assert_eq!(without_timings(&desk, "cut"), without_timings(&desk, "whole"));
        assert_eq!(sweep(&desk, "--out cut")["resumed"], 60);
    }
}

#[test]
fn another_sweeps_journal_is_refused_and_left_alone() {
    let desk = Desk::new();
    desk.write("siege.toml", "format = 1\n[[waves]]\n[map]\nfile = 'a.txt'").write("a.txt", "S.C");
    desk.json(&["sweep", "siege.toml"]);
    let journal = desk.read("sweep/journal.jsonl");
    assert!(desk.refusal(&words("sweep siege.toml --seeds 2")).contains("other seeds"));
    assert!(desk.refusal(&words("sweep siege.toml --vary core.health=1")).contains("other keys"));
    desk.write("a.txt", "SWC");
    assert!(desk.refusal(&words("sweep siege.toml")).contains("level or --set differs"));
    assert_eq!(desk.read("sweep/journal.jsonl"), journal);
    assert_eq!(desk.json(&words("sweep siege.toml --restart"))["resumed"], 0);
    desk.write("sweep/journal.jsonl", "my notes");
    assert!(desk.refusal(&words("sweep siege.toml")).contains("not a journal"));
}

#[test]
fn merged_shards_equal_the_single_run() {
    let desk = desk();
    sweep(&desk, "--out single");
    sweep(&desk, "--out parts --shard 1/3");
    sweep(&desk, "--out parts --shard 3/3");
    assert!(desk.refusal(&["merge", "parts"]).contains("20 of 60 runs are missing"));
    sweep(&desk, "--out elsewhere --shard 2/3");
    desk.json(&words("merge parts elsewhere/shard-2-of-3.jsonl --out merged"));
    assert_eq!(without_timings(&desk, "merged"), without_timings(&desk, "single"));
    desk.json(&words("sweep siege.toml --out other"));
    assert!(desk.refusal(&words("merge parts other")).contains("another sweep's journal"));
}

#[test]
fn gnu_parallel_drives_the_shards() {
    if Command::new("parallel").arg("--version").output().is_err() {
        return println!("skipped: GNU parallel is not installed");
    }
    let desk = desk();
    let mut parallel = Command::new("parallel");
    parallel.current_dir(desk.path("")).arg(env!("CARGO_BIN_EXE_sim-cli")).args(words(SWEEP));
    let done = parallel.args(words("--threads 1 --shard {}/4 --out parts ::: 1 2 3 4")).output();
    assert!(done.unwrap().status.success());
    desk.json(&words("merge parts --out merged"));
    sweep(&desk, "--out single");
    assert_eq!(without_timings(&desk, "merged"), without_timings(&desk, "single"));
}

#[test]
fn a_users_text_stays_text() {
    let desk = desk();
    desk.json(&["sweep", "siege.toml", "--vary", "name=<script>é,=1+1,@x"]);
    let (csv, page) = (desk.read("sweep/results.csv"), desk.read("sweep/report.html"));
    assert!(csv.starts_with('\u{feff}') && csv.contains(",'=1+1,") && csv.contains(",'@x,"));
    assert!(page.contains("&lt;script&gt;é") && !page.contains("<script"));
}

#[test]
fn a_bad_sweep_is_refused_before_anything_is_written() {
    let desk = desk();
    for (rest, cause) in [
        ("--vary waves.0.count=1,many", "--vary waves.0.count=many"),
        ("--vary waves.0.count=1,1", "twice"),
        ("--vary waves.0.count=1 --vary waves.0.count=2", "varied twice"),
        ("--vary waves.0.count=9..1", "must rise"),
        ("--vary waves.0.count=1..200 --vary core.health=1..200", "up to 10000"),
        ("--vary seed=1,2", "--seeds"),
        ("--shard 0/2", "from 1 to N"),
    ] {
        assert!(
            desk.refusal(&words(&format!("sweep siege.toml {rest}"))).contains(cause),
            "{rest}"
        );
    }
    assert!(!desk.path("sweep").exists());
}

#[test]
fn values_are_split_at_commas_outside_brackets_and_quotes() {
    let values = |typed: &str| json!(typed.parse::<Axis>().unwrap().values);
    assert_eq!(values("at=[1, 2], [3,4]"), json!(["[1, 2]", "[3,4]"]));
    assert_eq!(values("name='a,b',../c.map"), json!(["'a,b'", "../c.map"]));
    assert_eq!(values("x=0..0.3:0.1,5"), json!(["0", "0.1", "0.2", "0.3", "5"]));
}
