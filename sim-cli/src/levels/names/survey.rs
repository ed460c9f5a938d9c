//! What a level's file turned out to hold.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use breachwork_nav::Cell;

use super::name::{Form, Name, Sort};

/// A name that a level file has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// As the file spells it. This is a user's text.
    pub name: String,
    /// Where it comes from. If from several places, the first of them in the order of [`Sort`].
    pub sort: Sort,
    /// How many cells it was drawn on.
    pub cells: u64,
    /// How many of those were given no symbol.
    pub unnamed: u64,
    /// Whether it is what a person would call something: a class, say, and not its layer or its id.
    pub foremost: bool,
}

/// All the things that have the same names, and are drawn in the same way.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// The most particular first.
    pub names: Vec<Name>,
    pub form: Form,
    pub cells: u64,
    pub has_symbol: bool,
    /// If they are lines, the cells nearest to where the first of them starts and ends.
    pub ends: Option<[Cell; 2]>,
}

#[derive(Debug, Default)]
pub(crate) struct Survey {
    /// Plain names, then properties, then tiles; of each, the most used first.
    pub names: Vec<Found>,
    /// From the bottom layer up.
    pub groups: Vec<Group>,
}

impl Survey {
    pub(super) fn of(groups: Vec<Group>) -> Self {
        let mut found: BTreeMap<&str, Found> = BTreeMap::new();
        for group in &groups {
            let foremost = group.names.iter().find(|name| name.sort <= Sort::Layer);
            let mut seen = BTreeSet::new();
            for name in group.names.iter().filter(|name| seen.insert(&name.text)) {
                let entry = found.entry(&name.text).or_insert_with(|| Found {
                    name: name.text.to_string(),
                    sort: name.sort,
                    cells: 0,
                    unnamed: 0,
                    foremost: false,
                });
                entry.sort = entry.sort.min(name.sort);
                entry.cells += group.cells;
                entry.unnamed += if group.has_symbol { 0 } else { group.cells };
                entry.foremost |= group.cells > 0 && foremost == Some(name);
            }
        }
        let mut names: Vec<Found> = found.into_values().collect();
        names.sort_by_key(|found| (found.sort.max(Sort::Layer), Reverse(found.cells)));
        Self { names, groups }
    }
}
