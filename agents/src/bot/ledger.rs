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
        let radius_cells = self.radius_cells;
        let page = self.next_run(level);
        for finding in findings {
            let place = page.place_of(&finding, radius_cells, |_| true);
            page.count(place, finding, 1);
        }
    }

    /// The same, for a host that has told its faults apart already, and counted the sightings of
    /// each. However near two of them are, they never share an entry.
    pub fn record_apart(&mut self, level: &str, faults: impl IntoIterator<Item = (Finding, u64)>) {
        let radius_cells = self.radius_cells;
        let page = self.next_run(level);
        let run = page.runs;
        let is_free = |entry: &Entry| entry.last_run != run;
        // Those that have not moved go first, so that no neighbour takes their entries.
        let mut rest = Vec::new();
        for (finding, sightings) in faults {
            match page.place_of(&finding, 0, is_free) {
                None => rest.push((finding, sightings)),
                place => page.count(place, finding, sightings),
            }
        }
        for (finding, sightings) in rest {
            page.count(page.place_of(&finding, radius_cells, is_free), finding, sightings);
        }
    }

    fn next_run(&mut self, level: &str) -> &mut Page {
        let page = self.levels.entry(level.to_owned()).or_default();
        page.runs = page.runs.saturating_add(1);
        page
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
    /// The nearest of the `allowed` entries that the finding is another sighting of.
    fn place_of(
        &self,
        finding: &Finding,
        radius_cells: u32,
        allowed: impl Fn(&Entry) -> bool,
    ) -> Option<usize> {
        let square = |cells: u32| u128::from(cells).pow(2);
        let entries = self.entries.iter().enumerate();
        let alike = entries.filter(|(_, it)| it.finding.kind == finding.kind && allowed(it));
        let gaps = alike.map(|(place, it)| {
            let (a, b) = (it.finding.cell, finding.cell);
            (square(a.x.abs_diff(b.x)) + square(a.y.abs_diff(b.y)), place)
        });
        gaps.min().filter(|&(gap, _)| gap <= square(radius_cells)).map(|(_, place)| place)
    }

    /// Counts sightings in the entry at `place`, or else in a new one. There is at least one.
    fn count(&mut self, place: Option<usize>, finding: Finding, sightings: u64) {
        let count = sightings.max(1);
        let Some(place) = place else {
            return self.entries.push(Entry { finding, count, runs: 1, last_run: self.runs });
        };
        let entry = &mut self.entries[place];
        entry.count = entry.count.saturating_add(count);
        if std::mem::replace(&mut entry.last_run, self.runs) != self.runs {
            entry.runs = entry.runs.saturating_add(1);
            entry.finding = Finding { cell: entry.finding.cell, ..finding };
        }
    }
}
