//! `sweep`, `evolve` and `learn` never give a limit as a measurement.

use serde_json::{Value, json};

use crate::defenders::TWO_DOORS;
use crate::desk::{Desk, drawn};

const YARD: &str = include_str!("../../scenarios/yard.toml");

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn corridor() -> Desk {
    let desk = Desk::new();
    desk.write("a.toml", format!("tick_rate = 10\ntime_limit = 90\n{}", drawn(&["S.W.C"], "")));
    desk
}

/// The markup of the chart with this title.
fn chart<'a>(page: &'a str, title: &str) -> &'a str {
    page.split("<figure").find(|it| it.contains(&format!("<h2>{title}</h2>"))).unwrap()
}

/// The figures that a chart's marks stand for.
fn marked(chart: &str) -> Vec<f64> {
    let titles = chart.split("<title>").filter_map(|it| it.split_once("</title>"));
    titles.filter_map(|(title, _)| title.parse().ok()).collect()
}

#[test]
fn a_base_that_never_fell_is_counted_and_never_plotted_or_averaged() {
    let (desk, line) = (corridor(), "sweep a.toml --vary legend.W.health=100,200,5000 --seeds 2");
    let shown = desk.text(&words(line), 0);
    assert!(shown.contains("The base fell in 4 of 6 runs."), "{shown}");
    assert!(shown.contains("strongest with legend.W.health=5000 (fell in 0 of 2)"), "{shown}");
    let page = desk.read("sweep/report.html");
    let falls = chart(&page, "When the base falls");
    assert_eq!(marked(falls).iter().map(|it| it.round()).collect::<Vec<_>>(), [21.0, 31.0]);
    assert!(falls.contains("never fell in 2 of 2") && !page.contains("90.0"));
    let never = json!({ "measured": 0, "never": 2, "cut_short": 0, "spread": null });
    assert_eq!(desk.json(&words(line))["summary"]["configurations"][2]["fell"], never);
}

#[test]
fn the_mean_of_some_falls_and_some_wins_is_that_of_the_falls() {
    let desk = corridor();
    desk.json(&words("sweep a.toml --seeds 6"));
    let journal = desk.read("sweep/journal.jsonl");
    let edited = journal.lines().map(|line| {
        let mut row: Value = line.parse().unwrap();
        if let Some(run) = row["run"].as_u64() {
            let (outcome, time) = if run < 4 { ("core_fell", 28.0) } else { ("no_attackers", 3.0) };
            (row["result"]["outcome"], row["result"]["time"]) = (outcome.into(), time.into());
        }
        format!("{row}\n")
    });
    let shown =
        desk.write("six.jsonl", edited.collect::<String>()).text(&["merge", "six.jsonl"], 0);
    assert!(shown.contains("The base fell in 4 of 6, after 28.00 s on average."), "{shown}");
}

#[test]
fn the_next_command_plays_the_run_that_it_speaks_of() {
    let (desk, line) =
        (corridor(), "sweep a.toml --set core.health=30 --vary legend.W.health=50,20");
    let shown = desk.text(&words(line), 0);
    let next = shown.lines().last().unwrap().strip_prefix("next: sim-cli ").unwrap();
    assert_eq!(
        desk.json(&words(next))["hash"],
        desk.json(&words(line))["runs"][1]["result"]["hash"]
    );
}

#[test]
fn a_key_that_nothing_uses_is_warned_of() {
    let desk = corridor();
    let warnings = |line: &str| desk.json(&words(line))["warnings"].clone();
    let unused = "legend.w: no cell of the map is `w`, and no event builds one; did you mean `W`?";
    let idle = "varying legend.w.health changed no figure of any run";
    let line = "sweep a.toml --vary core.health=10,20 --vary legend.w.health=1,500";
    assert_eq!(warnings(line), json!([unused, idle]));
    assert_eq!(warnings("merge sweep --out merged"), json!([unused, idle]));
    let shown = "legend.w: no cell of the map is <code>w</code>, and no event builds one; did you mean <code>W</code>?";
    assert!(desk.read("sweep/report.html").contains(shown));
    assert_eq!(warnings("check a.toml --set legend.w.health=1"), json!([unused]));
    assert_eq!(warnings("check a.toml --set legend.W.health=1"), json!([]));
    let ogre = json!(["profiles.ogre: no wave or guard uses it"]);
    assert_eq!(warnings("check a.toml --set profiles.ogre.speed=1"), ogre);
    desk.write("b.toml", drawn(&["S.W.C"], "[legend]\nw.health = 1"));
    assert_eq!(warnings("check b.toml"), json!([unused]));
}

#[test]
fn charts_of_seconds_share_a_scale() {
    let desk = corridor();
    desk.json(&words("sweep a.toml --vary core.health=10,300 --vary legend.W.health=10..250:60"));
    let page = desk.read("sweep/report.html");
    assert!(page.contains("<h2>When the base falls, 2 of 2</h2>"));
    let in_seconds = page.split("<figure").filter(|it| it.contains("after (s)"));
    let top =
        |chart: &str| chart.rsplit("class=\"y\"").next()?.split(['>', '<']).nth(1)?.parse().ok();
    assert_eq!(in_seconds.map(top).collect::<Vec<_>>(), [Some(60); 4]);
}

#[test]
fn a_low_effort_does_not_shorten_the_scores_and_its_episodes_are_marked() {
    let desk = Desk::new();
    let line = "learn a.toml --episodes 2 --set tick_rate=10 --set legend.W.health=100";
    let full = desk.write("a.toml", TWO_DOORS).json(&words(line));
    let cut = desk.json(&words(&format!("{line} --effort 0.001")));
    assert_eq!(
        (&cut["juggler"], &cut["samples"]["juggler"]["measured"]),
        (&full["juggler"], &json!(10))
    );
    assert_eq!(cut["warnings"][0], "2 episodes cut short; raise --effort");
    let page = desk.read("policy.html");
    assert!(page.contains("--only defenders --policy policy.json"), "its games are played out");
    let curve = chart(&page, "Learning curve");
    assert_eq!(
        marked(curve).len(),
        4,
        "the ends of the juggler's line, and of the random defender's"
    );
    assert!(curve.contains("cut short by --effort"));
}

#[test]
fn a_flyer_leaves_evolve_as_much_to_improve() {
    let (desk, line) = (Desk::new(), "evolve a.toml --population 4 --generations 3");
    let alone = desk.write("a.toml", YARD).json(&words(line));
    let bat = format!("{YARD}[[waves]]\nprofile = 'bat'\n[profiles.bat]\nflying = true\nspeed = 9");
    let found = desk.write("a.toml", bat).json(&words(line));
    assert!(found["seconds"].as_f64() > found["bare_seconds"].as_f64());
    assert_eq!(found["seconds"], alone["seconds"]);
    assert!(found["warnings"][0].as_str().unwrap().contains("(`bat`) flies over walls"));
    assert!(desk.read("evolved.toml").contains("profile = \"bat\""));
}

#[test]
fn a_layout_that_is_never_reached_has_no_time() {
    let desk = corridor();
    let line = "evolve a.toml --pieces 1 --population 2 --generations 2 --set time_limit=15";
    let shown = desk.text(&words(line), 0);
    assert!(shown.contains("1 piece is never reached within the time limit."), "{shown}");
    let page = desk.read("evolved.html");
    assert!(marked(chart(&page, "Progress")).is_empty() && page.contains("raise time_limit"));
}
