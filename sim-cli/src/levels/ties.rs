//! The things in an editor's file that a scenario calls links.

use std::collections::BTreeMap;

use breachwork_nav::Cell;

/// A line, or a thing that refers to another, whose name is one under `[map.links]`.
#[derive(Clone, Debug)]
pub(crate) struct Tie {
    /// That name, as the scenario spells it.
    pub name: String,
    /// How to find it in the editor.
    pub place: String,
    pub ends: [Cell; 2],
    /// Those of its own that a link can have, as text.
    pub properties: BTreeMap<&'static str, String>,
}

impl Tie {
    /// The properties that a link can have.
    pub(super) const KEYS: [&str; 5] = ["seconds", "one_way", "kind", "width", "interval"];

    pub(super) fn new(
        name: &str,
        place: String,
        ends: [Cell; 2],
        property: impl Fn(&str) -> Option<String>,
    ) -> Self {
        let given =
            |key| Some((key, property(key)?.trim().to_owned())).filter(|it| !it.1.is_empty());
        let properties = Self::KEYS.into_iter().filter_map(given);
        Self { name: name.to_owned(), place, ends, properties: properties.collect() }
    }
}
