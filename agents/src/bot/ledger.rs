//! Findings merged by place, and counted across runs.

use std::collections::BTreeMap;

use super::Finding;

/// Findings merged by kind and place, and counted across runs, for any number of levels.
///
/// With the `serde` feature it is stored in a versioned form, which every later release opens.
#[derive(Clone, Debug, PartialEq)]
pub struct Ledger {
    pub(super) radius_cells: u32,
    pub(super) levels: BTreeMap<String, Page>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Page {
    pub(super) runs: u32,
    pub(super) entries: Vec<Entry>,
}

/// One fault, however often it has been seen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// Its first sighting in the last run that saw it, but with the cell of the first ever, so that
    /// an entry never drifts.
    pub finding: Finding,
    /// How often it has been seen.
    pub count: u64,
    /// In how many runs.
    pub runs: u32,
    /// The last of them, counting the level's runs from 1.
    pub last_run: u32,
}

impl Default for Ledger {
    /// A radius of 3 cells, which takes in both sides of a blocked door.
    fn default() -> Self {
        Self::new(3)
    }
}

impl Ledger {
    /// An empty ledger, in which findings of one kind within this distance are one fault.
    pub fn new(radius_cells: u32) -> Self {
        Self { radius_cells, levels: BTreeMap::new() }
    }

    /// Adds one run of a level. A run that found nothing counts too.
    pub fn record(&mut self, level: &str, findings: impl IntoIterator<Item = Finding>) {
        let page = self.levels.entry(level.to_owned()).or_default();
        page.runs = page.runs.saturating_add(1);
        for finding in findings {
            let Some(place) = page.place_of(&finding, self.radius_cells) else {
                page.entries.push(Entry { finding, count: 1, runs: 1, last_run: page.runs });
                continue;
            };
            let entry = &mut page.entries[place];
            entry.count = entry.count.saturating_add(1);
            if std::mem::replace(&mut entry.last_run, page.runs) != page.runs {
                entry.runs = entry.runs.saturating_add(1);
                entry.finding = Finding { cell: entry.finding.cell, ..finding };
            }
        }
    }

    /// The levels that have been run, by name.
    pub fn levels(&self) -> impl Iterator<Item = &str> {
        self.levels.keys().map(String::as_str)
    }

    /// How many runs of a level there have been.
    pub fn runs(&self, level: &str) -> u32 {
        self.levels.get(level).map_or(0, |page| page.runs)
    }

    /// A level's faults, in the order in which they were first seen.
    pub fn entries(&self, level: &str) -> &[Entry] {
        self.levels.get(level).map_or(&[], |page| &page.entries)
    }
}

impl Page {
    /// The nearest entry that the finding is another sighting of.
    fn place_of(&self, finding: &Finding, radius_cells: u32) -> Option<usize> {
        let square = |cells: u32| u128::from(cells).pow(2);
        let alike = self.entries.iter().map(|it| &it.finding).enumerate();
        let gaps = alike.filter(|(_, it)| it.kind == finding.kind).map(|(place, it)| {
            let (a, b) = (it.cell, finding.cell);
            (square(a.x.abs_diff(b.x)) + square(a.y.abs_diff(b.y)), place)
        });
        gaps.min().filter(|&(gap, _)| gap <= square(radius_cells)).map(|(_, place)| place)
    }
}
