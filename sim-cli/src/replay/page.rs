//! The page: its source files and its data, in one file.

use serde_json::Value;

macro_rules! sources {
    ($($name:literal),*) => { [$(include_str!(concat!("../../web/", $name))),*] };
}

/// A name is cut to this many characters, since names count toward the file's size too.
const LONGEST_NAME: usize = 120;

const MARKUP: &str = include_str!("../../web/replay/page.html");
const GUARD: &str = include_str!("../../web/replay/guard.js");
const STYLES: [&str; 2] = sources!["base.css", "replay/page.css"];

/// They are joined into one module, so their top-level names must differ, and an `import` must
/// take one line. The last one starts the page.
const SCRIPTS: &[&str] = &sources![
    "replay/data/reel.js",
    "replay/data/motion.js",
    "replay/data/ledger.js",
    "replay/data/lives.js",
    "replay/data/notes.js",
    "replay/data/fields.js",
    "replay/data/recording.js",
    "replay/why/plan.js",
    "replay/why/survey.js",
    "replay/why/walks.js",
    "replay/why/openings.js",
    "replay/why/rule.js",
    "replay/minds.js",
    "replay/elements.js",
    "replay/wording.js",
    "replay/theme.js",
    "replay/camera.js",
    "replay/tags.js",
    "replay/map/ground.js",
    "replay/map/structures.js",
    "replay/map/links.js",
    "replay/map/crowd.js",
    "replay/map/fights.js",
    "replay/map/overlays.js",
    "replay/map/rulers.js",
    "replay/ways.js",
    "replay/timeline.js",
    "replay/panels/parts.js",
    "replay/panels/plans.js",
    "replay/panels/unit.js",
    "replay/panels/cell.js",
    "replay/panels/about.js",
    "replay/player.js",
    "replay/pointer.js",
    "replay/controls.js",
    "replay/lookup.js",
    "replay/address.js",
    "replay/main.js"
];

pub(super) fn fill(data: &Value) -> String {
    let lines = SCRIPTS.iter().flat_map(|script| script.lines());
    let script: Vec<&str> = lines
        .filter(|line| !line.starts_with("import "))
        .map(|line| line.strip_prefix("export ").unwrap_or(line))
        .collect();
    // With no `<` in it, no name can end the element. It goes in last, so none is taken for a slot.
    let data = data.to_string().replace('<', "\\u003c");
    MARKUP
        .replacen("/* guard */", GUARD, 1)
        .replacen("/* styles */", &STYLES.concat(), 1)
        .replacen("/* script */", &script.join("\n"), 1)
        .replacen("/* data */", &data, 1)
}

/// A user's name for something, cut to what the page has room for.
pub(super) fn shortened(name: &str) -> String {
    name.chars().take(LONGEST_NAME).collect()
}
