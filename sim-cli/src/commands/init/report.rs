//! What `init` says of its guesses.

use serde_json::{Value, json};

use super::draft::Draft;
use crate::levels::{Found, Sort};
use crate::phrases::{counted, printable};

/// The scenario lists the rest.
const MOST_SHOWN: usize = 12;

const NAMES: &[Sort] = &[Sort::Own, Sort::Layer, Sort::Collision];
const ALL: &[Sort] = &[Sort::Own, Sort::Layer, Sort::Collision, Sort::Property, Sort::Tile];

pub(super) fn guesses_json(draft: &Draft) -> Vec<Value> {
    let guesses = draft.guessed().map(|(found, guess)| {
        json!({ "name": found.name, "symbol": guess.symbol, "cells": found.cells, "reason": guess.reason })
    });
    guesses.collect()
}

pub(super) fn unsure_json(draft: &Draft) -> Vec<Value> {
    draft.unsure(ALL).map(|found| json!({ "name": found.name, "cells": found.unnamed })).collect()
}

pub(super) fn for_people(draft: &Draft) -> String {
    let guesses = draft.guessed().map(|(found, guess)| {
        let cells = counted(found.cells, "cell");
        format!("  {}  `{}` ({cells}): {}", guess.symbol, found.name, guess.reason)
    });
    let mut lines = cut_short(guesses.collect(), "  ");
    lines.insert(0, if lines.is_empty() { "Nothing was guessed." } else { "Guessed:" }.to_owned());
    for (sorts, what) in
        [(NAMES, "Names"), (&[Sort::Property], "Properties"), (&[Sort::Tile], "Tiles")]
    {
        let entry = |found: &Found| match found {
            Found { name, unnamed, cells, .. } if unnamed == cells => format!("`{name}` ({cells})"),
            Found { name, unnamed, cells, .. } => format!("`{name}` ({unnamed} of {cells})"),
        };
        let entries = cut_short(draft.unsure(sorts).map(entry).collect(), "");
        lines.extend(
            (!entries.is_empty()).then(|| format!("{what} with no symbol: {}", entries.join(", "))),
        );
    }
    lines.extend(draft.choice().map(|(level, count)| {
        format!("This is `{level}`, one of {count} levels. --level picks another.")
    }));
    lines.iter().map(|line| printable(line) + "\n").collect()
}

fn cut_short(mut items: Vec<String>, indent: &str) -> Vec<String> {
    if let more @ 2.. = items.len().saturating_sub(MOST_SHOWN) {
        items.truncate(MOST_SHOWN);
        items.push(format!("{indent}and {more} more"));
    }
    items
}
