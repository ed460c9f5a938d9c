//! The `repair` event.

use breachwork_agents::Horde;
use serde_json::json;
use sim_cli::scenario::Scenario;
use sim_cli::siege::Siege;

use crate::desk::{Desk, drawn, load, refused};

fn repair(time: f64, every: f64, x: i32, health: &str) -> String {
    format!(
        "[[events]]\ntime = {time}\nevery = {every}\nrepair = {{ at = [{x}, 0], health = {health} }}\n"
    )
}

fn health(siege: &Siege, x: i32) -> Option<f32> {
    siege.horde().planner().structure_at(siege.horde().grid(), [x, 0]).map(|it| it.health)
}

fn played(scenario: &Scenario, seconds: f64) -> Siege<'_> {
    let mut siege = Siege::new(scenario).unwrap();
    while siege.time() < seconds {
        siege.tick().unwrap();
    }
    siege
}

#[test]
fn a_wall_falls_at_the_rate_of_blows_less_repairs() {
    let scenario = load(&drawn(&["SW.C"], &repair(0.25, 0.25, 1, "1.25")), &[]).unwrap();
    let fell = Siege::new(&scenario).unwrap().finish().unwrap().destroyed[0].time;
    assert!((19.5..20.5).contains(&fell), "100 health at 10 - 5 a second took {fell} s");
}

#[test]
fn repair_stops_at_full_health_and_builds_nothing() {
    let events = [repair(2.0, 2.0, 1, "inf"), repair(0.0, 1.0, 2, "5"), repair(0.0, 1.0, 3, "5")];
    let scenario = load(&drawn(&["SW.C"], &events.concat()), &[]).unwrap();
    let mut siege = played(&scenario, 2.0);
    assert!(health(&siege, 1) < Some(85.0));
    siege.tick().unwrap();
    assert_eq!(siege.news.events, [0, 1, 2]);
    assert!((99.5..100.0).contains(&health(&siege, 1).unwrap()));
    assert_eq!([health(&siege, 2), health(&siege, 3)], [None, Some(100.0)]);
}

#[test]
fn small_repairs_add_up_on_a_great_health() {
    let rest = format!("[legend]\nW.health = 1e7\n{}", repair(0.0, 0.0167, 1, "0.1"));
    let scenario = load(&drawn(&["SW.C"], &rest), &[]).unwrap();
    let lost = 1e7 - health(&played(&scenario, 10.0), 1).unwrap();
    assert!((37.0..43.0).contains(&lost), "10 s at 10 - 6 a second took {lost}");
}

#[test]
fn an_editors_health_is_full_health_until_the_structure_is_replaced_and_across_a_save() {
    let object = |class: &str, x: i32, inside: &str| {
        format!(
            r#"<object id="{}" type="{class}" x="{x}" y="0" width="1" height="1">{inside}</object>"#,
            x + 1
        )
    };
    let own = r#"<properties><property name="health" type="float" value="500"/></properties>"#;
    let objects = [object("spawn", 0, ""), object("wall", 1, own), object("core", 3, "")].concat();
    let desk = Desk::new();
    desk.write("a.tmx", format!(
        r#"<map version="1.10" orientation="orthogonal" width="4" height="1" tilewidth="1" tileheight="1"><objectgroup id="1" name="things">{objects}</objectgroup></map>"#
    ));
    let rest = format!(
        "symbols = {{ spawn = 'S', wall = 'W', core = 'C' }}\n{}\
         [[events]]\ntime = 3\nremove = [1, 0]\n[[events]]\ntime = 3\nbuild = {{ kind = 'W', at = [1, 0] }}",
        repair(2.0, 2.0, 1, "1000")
    );
    let scenario = desk.level("a.tmx", &rest).unwrap();
    for (seconds, full) in [(2.0, 500.0), (4.0, 100.0)] {
        let save = played(&scenario, seconds).save().unwrap();
        for loaded in [Horde::load(&save), Horde::load_durable(&save)] {
            let mut siege = Siege::resume(&scenario, loaded.unwrap()).unwrap();
            siege.tick().unwrap();
            assert!((full - 0.5..=full).contains(&health(&siege, 1).unwrap()));
        }
    }
}

#[test]
fn a_resumed_run_with_repairs_prints_what_an_unbroken_one_does() {
    let desk = Desk::new();
    desk.write("a.toml", drawn(&["SW.C"], &repair(0.1, 0.1, 1, "0.3")));
    let unbroken = desk.json(&["run", "a.toml", "--save-at=5.05", "--save=a.save"]);
    assert_eq!(desk.json(&["run", "a.toml", "--resume=a.save"]), unbroken);
}

#[test]
fn an_event_has_one_action() {
    let both = format!("{}remove = [1, 0]", repair(1.0, 1.0, 1, "1"));
    refused(load(&drawn(&["SW.C"], &both), &[]), &["exactly one of", "`repair`"]);
}

#[test]
fn explain_names_the_repair_that_a_unit_gave_up_on_in_a_run_and_in_a_save() {
    let mut rows = vec![".###."; 12];
    (rows[0], rows[11]) = ("S.G.C", ".....");
    let desk = Desk::new();
    desk.write(
        "a.toml",
        drawn(&rows, &format!("[legend]\nG.health = 30\n{}", repair(0.2, 0.2, 2, "3"))),
    );
    assert_eq!(desk.json(&["explain", "a.toml", "--time=0"])["setbacks"], json!([]));
    desk.json(&["run", "a.toml", "--save-at=6", "--save=a.save"]);
    for (asked, kind) in
        [(["explain", "a.toml", "--time=6"], "G"), (["explain", "a.save", "--unit=0"], "W")]
    {
        let answer = desk.json(&asked);
        let lesson = &answer["setbacks"][0];
        let expected = [json!("repaired"), json!([2, 0]), json!(kind), json!(10.0)];
        assert_eq!(
            ["cause", "cell", "kind", "dps"].map(|key| lesson[key].clone()),
            expected,
            "{answer}"
        );
        assert!(lesson["regain"].as_f64() > Some(9.0));
        assert!(desk.text(&asked, 0).contains("learnt   the structure at [2, 0] regains"));
    }
    assert!(desk.refusal(&["explain", "a.toml", "--time=500"]).contains("the run ends before"));
    assert!(desk.refusal(&["explain", "a.save", "--time=1"]).contains("as it stands"));
}
