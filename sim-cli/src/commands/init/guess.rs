//! Which symbol a name in a level probably stands for.

use std::collections::BTreeMap;

use crate::levels::{Format, Found};

/// The first row that has one of a name's words decides. Decoration comes first: `Wall_shadows`.
const WORDS: [(&str, &[&str]); 6] = [
    (".", &["top", "shadow", "decor", "decoration", "deco", "detail", "overlay"]),
    ("S", &["spawn", "spawner", "spawnpoint", "start", "entrance"]),
    ("C", &["core", "goal", "keep", "nexus", "hq", "exit", "target"]),
    ("W", &["wall", "door", "gate", "fence", "barricade", "building", "tower", "house"]),
    (
        "#",
        &["rock", "cliff", "water", "lava", "solid", "mountain", "tree", "obstacle", "collision"],
    ),
    (".", &["floor", "ground", "background", "bg", "grass", "path", "road", "empty", "0"]),
];

/// A start with one of these words is not the attackers'.
const DEFENDERS: [&str; 6] = ["player", "hero", "ally", "friendly", "defender", "guard"];

/// The symbols to fill in. A name that is left out stays floor, and hides nothing beneath it.
pub(super) fn symbols(format: Format, names: &[Found], map_cells: u64) -> BTreeMap<String, String> {
    let guess = |found: &Found| match format {
        Format::MovingAi => Some(if ".GS".contains(&found.name) { "." } else { "#" }),
        Format::Picture => by_colour(&found.name),
        Format::Text | Format::Spreadsheet => {
            by_symbol(&found.name).or_else(|| by_word(&found.name))
        }
        Format::Tiled | Format::Ldtk => by_word(&found.name),
    };
    let mut guesses: Vec<_> = names.iter().map(|found| (found, guess(found))).collect();
    if !guesses.iter().any(|&(found, guess)| found.cells > 0 && matches!(guess, Some("W" | "#"))) {
        // Whatever covers the most, short of being the ground, is most likely what is in the way.
        let likely = |found: &Found| found.foremost && 2 * found.cells <= map_cells;
        let first = guesses.iter_mut().find(|(found, guess)| guess.is_none() && likely(found));
        first.into_iter().for_each(|(_, guess)| *guess = Some("W"));
    }
    let layered = matches!(format, Format::Tiled | Format::Ldtk);
    let settled = guesses.into_iter().filter_map(|(found, guess)| match guess {
        Some(".") | None if layered => None,
        _ => Some((found.name.clone(), guess.unwrap_or(".").to_owned())),
    });
    settled.collect()
}

fn by_symbol(name: &str) -> Option<&'static str> {
    [".", "#", "S", "C", "W"].into_iter().find(|symbol| symbol.eq_ignore_ascii_case(name))
}

fn by_word(name: &str) -> Option<&'static str> {
    if name == "-1" {
        // An empty cell, in the CSV that Tiled exports.
        return Some(".");
    }
    let mut spaced = String::new();
    let mut after_small = false;
    for c in name.chars() {
        spaced.extend((after_small && !c.is_lowercase()).then_some(' '));
        spaced.extend(c.to_lowercase());
        after_small = c.is_lowercase();
    }
    let words = spaced
        .split(|c: char| !c.is_alphanumeric())
        .map(|word| word.strip_suffix('s').unwrap_or(word));
    let words: Vec<&str> = words.filter(|&word| word != "0" || name == "0").collect();
    let has = |known: &[&str]| known.iter().any(|word| words.contains(word));
    let symbol = WORDS.iter().find(|(_, known)| has(known))?.0;
    Some(if symbol == "S" && has(&DEFENDERS) { "." } else { symbol })
}

/// White is floor, black rock, grey wall, red the core and green a spawn.
fn by_colour(name: &str) -> Option<&'static str> {
    let Ok(colour) = u32::from_str_radix(name.trim_start_matches('#'), 16) else {
        return Some(".");
    };
    let [_, red, green, blue] = colour.to_be_bytes().map(|channel| channel / 64);
    match [red, green, blue] {
        [3, 3, 3] => Some("."),
        [0, 0, 0] => Some("#"),
        [1, 1, 1] | [2, 2, 2] => Some("W"),
        [3, 0, 0] => Some("C"),
        [0 | 1, 2 | 3, 0] | [0, 2 | 3, 1] => Some("S"),
        _ => None,
    }
}
