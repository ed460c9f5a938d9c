use crate::desk::Desk;

const YARD: &str = include_str!("../../scenarios/yard.toml");

fn evolve(desk: &Desk, rest: &str) -> serde_json::Value {
    desk.json(&format!("evolve {rest}").split(' ').collect::<Vec<_>>())
}

#[test]
fn evolution_beats_random_search_with_as_many_sieges() {
    let desk = Desk::new();
    desk.write("yard.toml", YARD);
    let wins = (1..=10).filter(|seed| {
        let rest = format!("yard.toml --baseline --population 8 --generations 15 --seed {seed}");
        let found = evolve(&desk, &rest);
        println!("{} against {}", found["seconds"], found["random_seconds"]);
        found["seconds"].as_f64().unwrap() > found["random_seconds"].as_f64().unwrap()
    });
    assert!(wins.count() >= 8);
}

#[test]
fn the_written_scenario_holds_as_long_as_was_said_from_any_folder() {
    let desk = Desk::new();
    let scenario = "format = 1\n[[waves]]\n[map]\nfile = 'a.txt'\n[expect]\neta = { max = 3 }";
    desk.write("in/siege.toml", scenario).write("in/a.txt", "S.....\n.....C").write("out/x", "");
    let rest = "in/siege.toml --set waves.0.count=2 --pieces 3 --generations 4 --out out/best.toml";
    let found = evolve(&desk, &format!("{rest} --threads 1"));
    assert_eq!(found, evolve(&desk, &format!("{rest} --threads 2")));
    let run = desk.json(&["run", "out/best.toml"]);
    assert_eq!((&run["arrivals"]["first"], &run["spawned"]), (&found["seconds"], &2.into()));
    assert!(found["seconds"].as_f64() > found["bare_seconds"].as_f64());
    let rows = desk.json(&["check", "out/best.toml"])["rows"].to_string();
    assert_eq!(rows.matches('W').count(), 3);
    assert!(desk.read("out/best.html").contains("<polyline"));
}

#[test]
fn what_cannot_be_evolved_is_refused() {
    let desk = Desk::new();
    desk.write("yard.toml", YARD);
    let refusal = |flag, value| desk.refusal(&["evolve", "yard.toml", flag, value]);
    assert!(refusal("--pieces", "500").contains("room for only 80"));
    assert!(refusal("--piece", "#").contains("--piece"));
    assert!(refusal("--out", "./yard.toml").contains("already reads or writes"));
    assert_eq!(desk.read("yard.toml"), YARD);
}
