use serde_json::Value;

use crate::desk::{Desk, load};

const SCENARIOS: &str = include_str!("../../../docs/scenarios.md");
const LEVELS: &str = include_str!("../../../docs/levels.md");

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    let blocks: Vec<_> = fenced.filter_map(|block| block.strip_prefix(language)).collect();
    assert!(!blocks.is_empty());
    blocks
}

pub(crate) fn full_scenario() -> &'static str {
    blocks(SCENARIOS, "toml").into_iter().max_by_key(|block| block.len()).unwrap()
}

#[test]
fn every_scenario_in_the_manual_loads() {
    for block in blocks(SCENARIOS, "toml") {
        assert_eq!(load(block, &[]).unwrap().warnings, [""; 0]);
    }
}

#[test]
fn the_level_in_the_manual_reads_as_shown() {
    let desk = Desk::new();
    desk.write("fort.tmx", blocks(LEVELS, "xml")[0]).write("fort.toml", blocks(LEVELS, "toml")[0]);
    let rows: Vec<&str> = blocks(LEVELS, "text")[0].split_whitespace().collect();
    assert_eq!(desk.json(&["check", "fort.toml"])["rows"], serde_json::json!(rows));
}

#[test]
fn the_manual_has_every_key() {
    fn visit(rule: &Value) {
        for key in rule["properties"].as_object().into_iter().flat_map(|keys| keys.keys()) {
            let forms = [format!("`{key}`"), format!("[{key}"), format!(".{key}]")];
            assert!(
                forms.iter().any(|form| SCENARIOS.contains(form)),
                "docs/scenarios.md lacks `{key}`"
            );
        }
        rule.as_object().into_iter().flat_map(|it| it.values()).for_each(visit);
        rule.as_array().into_iter().flatten().for_each(visit);
    }
    visit(sim_cli::scenario::schema());
}
