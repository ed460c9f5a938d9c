//! Judging whether named groups are where the scenario expects them.

use std::collections::BTreeMap;

use super::Siege;
use crate::phrases::{printable, seconds};
use crate::scenario::Gathering;

/// For each gathering whose time has come in this run, how many cells off its farthest unit was.
#[derive(Clone, Debug, Default)]
pub(super) struct Gatherings(BTreeMap<usize, Option<f64>>);

impl Siege<'_> {
    /// Measures the gatherings that fall in the tick that has just been played.
    pub(super) fn call_rolls(&mut self) {
        for (index, gathering) in self.scenario.expect.gathered.iter().enumerate() {
            if self.tick_of(gathering) == self.ticks() {
                self.gatherings.0.insert(index, self.farthest(gathering));
            }
        }
    }

    /// A line for each gathering, and whether it holds.
    pub(super) fn gathering_verdicts(&self) -> impl Iterator<Item = (bool, String)> {
        self.scenario.expect.gathered.iter().enumerate().map(|(index, it)| {
            let Gathering { at, within, .. } = it;
            let (group, time) = (printable(&it.group), seconds(it.time.min(self.time())));
            let is_ahead = self.tick_of(it) > self.ticks();
            match self.gatherings.0.get(&index).copied().or(is_ahead.then(|| self.farthest(it))) {
                Some(Some(cells)) => (
                    cells <= *within,
                    format!("`{group}` is within {cells:.1} cells of {at:?} at {time}, expected {within}"),
                ),
                Some(None) => (false, format!("`{group}` has no unit at {time}, expected at {at:?}")),
                None => (true, format!("`{group}` at {time} is not judged, as the save is later")),
            }
        })
    }

    fn tick_of(&self, gathering: &Gathering) -> u64 {
        ((gathering.time * f64::from(self.scenario.tick_rate)).round() as u64).max(1)
    }

    fn farthest(&self, gathering: &Gathering) -> Option<f64> {
        let members = self.horde().units().filter(|&it| self.group(it) == Some(&gathering.group));
        let gaps = members.map(|unit| {
            let [x, y] =
                [0, 1].map(|it| f64::from(unit.point()[it]) - f64::from(gathering.at[it]) - 0.5);
            (x * x + y * y).sqrt()
        });
        gaps.reduce(f64::max)
    }
}
