//! Settings that can change nothing, because nothing in the scenario uses what they set.

use std::collections::BTreeSet;

use super::event::{Edit, Event};
use super::level::Level;
use super::overrides::Override;
use super::profile::Profile;
use crate::legend::{Entry, Legend};

/// A legend may be shared by many levels, so a symbol that this one lacks is worth a warning only
/// if a flag sets it, or if the map has it in the other case.
pub(super) fn symbols(level: &Level, events: &[Event], overrides: &[Override]) -> Vec<String> {
    let mut is_used = [false; 256];
    level.cells().for_each(|(_, kind)| is_used[usize::from(kind.0)] = true);
    for event in events {
        if let Edit::Build { kind, .. } = event.edit {
            is_used[usize::from(kind.0)] = true;
        }
    }
    let (used, unused): (Vec<_>, Vec<_>) =
        level.legend.entries().partition(|(kind, _)| is_used[usize::from(kind.0)]);
    let built_in = Legend::default();
    let warning = |entry: &Entry| {
        let symbol = entry.symbol;
        let is_set = overrides.iter().any(|it| it.entry_of("legend") == Some(&symbol.to_string()));
        let is_written = built_in.find(symbol).is_none();
        let mut others = used.iter().map(|(_, it)| it.symbol);
        let twin = others.find(|it| it.to_lowercase().eq(symbol.to_lowercase()));
        let guess = twin.map(|it| format!("; did you mean `{it}`?")).unwrap_or_default();
        (is_set || is_written && twin.is_some()).then(|| {
            format!(
                "legend.{symbol}: no cell of the map is `{symbol}`, and no event builds one{guess}"
            )
        })
    };
    unused.into_iter().filter_map(|(_, entry)| warning(entry)).collect()
}

/// Warns of each profile that a flag sets and no unit has, unless it is warned of already.
pub(super) fn profiles<'a>(
    used: impl Iterator<Item = &'a Profile>,
    overrides: &[Override],
    warnings: &mut Vec<String>,
) {
    let used: BTreeSet<&str> = used.map(|it| it.name.as_str()).collect();
    for name in overrides.iter().filter_map(|it| it.entry_of("profiles")) {
        let warning = format!("profiles.{name}: no wave or guard uses it");
        if !used.contains(name) && !warnings.iter().any(|it| it.starts_with(&warning)) {
            warnings.push(warning);
        }
    }
}
