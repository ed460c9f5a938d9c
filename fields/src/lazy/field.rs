//! The field that readers see, and its successor.

use breachwork_nav::{Bounds, Cell, Grid};

use super::country::Country;
use super::search::{Pass, Search};
use super::wants::Demand;
use crate::solver::layer::Layer;
use crate::solver::mend::{Mend, Premises, Progress};
use crate::solver::meter::Meter;
use crate::solver::over_links::with_other_ends;
use crate::solver::rebuild::note;
use crate::{FieldCounters, StepCost};

/// Readers who have no field wait for this many cells of the proof that their ways are the best. After
/// that they are given those ways, while the search goes on.
const PATIENCE_CELLS: u64 = 60_000;

/// The stages run in this order and none is repeated, so edits cannot put off the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Stage {
    Search,
    /// Catching up with what changed during the search.
    Mend,
    /// Searching what that has left, or all again if it was too much for a mend.
    LastSearch,
}

/// A [`CostField`](crate::CostField) that covers only what is wanted, and grows when more is.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LazyField {
    live: Search,
    /// Changes that came too late for the last rebuild. The next repair takes them on.
    leftover: Vec<Bounds>,
    repair_failed: bool,
    next: Search,
    stage: Option<Stage>,
    /// What has changed in the next layer since its stage began.
    changed: Vec<Bounds>,
    catching_up: Mend,
    /// The cells that had been settled when the rebuild was last short of a way for some want.
    settled_before: u64,
    counters: FieldCounters,
    #[cfg_attr(feature = "serde", serde(skip))]
    scratch: Mend,
}

impl LazyField {
    /// A field that holds nothing, and has no memory, until it is first rebuilt.
    pub fn new(grid: &Grid) -> Self {
        let search = || Search::new(Layer::new(grid));
        Self { live: search(), next: search(), ..Self::default() }
    }

    /// What its readers see. Away from the wants, a way there may not be the best.
    #[inline]
    pub fn layer(&self) -> &Layer {
        &self.live.layer
    }

    /// A copy of what its readers see, which can be extended without changing this.
    pub fn copy_of_live(&self) -> Self {
        let (leftover, repair_failed) = (self.leftover.clone(), self.repair_failed);
        Self { live: self.live.clone(), leftover, repair_failed, ..Self::default() }
    }

    /// Whether the way from this cell has been proved as good as it was asked to be.
    #[inline]
    pub fn proves(&self, cell: Cell) -> bool {
        self.live.is_exhausted || self.live.proves(cell, 0)
    }

    /// Whether it has once met all its wants. Until then its ways may be far from the best.
    #[inline]
    pub fn is_proved(&self) -> bool {
        self.live.is_proved
    }

    /// Whether a way of this cost is no first find: it has once met all its wants, or a dearer one.
    #[inline]
    pub fn vouches_for(&self, cost: u32) -> bool {
        self.live.is_proved || cost <= self.live.proved_cost
    }

    /// Whether a cell that has no cost is known to have no way.
    #[inline]
    pub fn rules_out(&self, cell: Cell) -> bool {
        self.live.is_exhausted || self.live.pockets.hold(cell)
    }

    /// Whether it meets all its wants, as they last were.
    pub fn is_covered(&self) -> bool {
        self.live.pass == Pass::Done
    }

    /// Whether it holds every cell that has a way.
    #[inline]
    pub fn is_whole(&self) -> bool {
        self.live.is_exhausted
    }

    /// As [`CostField::is_exact`](crate::CostField::is_exact).
    #[inline]
    pub fn is_exact(&self) -> bool {
        !self.repair_failed && self.leftover.is_empty()
    }

    /// Whether a rebuild is under way.
    pub fn is_rebuilding(&self) -> bool {
        self.stage.is_some()
    }

    /// The work done so far.
    pub fn counters(&self) -> FieldCounters {
        self.counters
    }

    /// Says that the wants have changed.
    pub fn recheck(&mut self) {
        self.live.recheck();
        self.next.recheck();
    }

    /// Has every way proved again, as one may have become quicker where the search has not been.
    pub fn doubt(&mut self) {
        self.live.doubt();
        self.next.doubt();
    }

    /// Works on what readers see until it meets the demand. False if the budget ran out first.
    pub fn extend(&mut self, country: &mut impl Country, demand: Demand, budget: &mut u32) -> bool {
        let mut meter = Meter { budget, counters: &mut self.counters };
        let is_done = self.live.work(country, demand, Pass::Prove, &mut meter);
        self.live.catch_up();
        is_done
    }

    /// Starts a rebuild for [`LazyField::advance`] to carry out, in place of any under way.
    pub fn begin_rebuild(&mut self) {
        self.next.restart();
        self.changed.clear();
        (self.stage, self.settled_before) = (Some(Stage::Search), self.counters.settled);
    }

    /// Works on the rebuild. True when the new layer has just been swapped in. If it `is_awaited`,
    /// and is slow to prove, that is as soon as it has a way for every want.
    pub fn advance(
        &mut self,
        country: &mut impl Country,
        demand: Demand,
        is_awaited: bool,
        budget: &mut u32,
    ) -> bool {
        let is_done = self.build(country, demand, budget);
        if self.next.pass < Pass::Prove {
            self.settled_before = self.counters.settled;
        }
        let is_slow = self.counters.settled - self.settled_before > PATIENCE_CELLS;
        let will_do = self.stage.is_some_and(|stage| stage != Stage::Mend);
        if !(is_done || is_awaited && is_slow && will_do) {
            return false;
        }
        std::mem::swap(&mut self.live, &mut self.next);
        std::mem::swap(&mut self.leftover, &mut self.changed);
        (self.stage, self.repair_failed) = (None, false);
        self.counters.rebuilds += 1;
        self.live.catch_up();
        if !self.leftover.is_empty() && self.mend(&country.costs(), &[], budget) {
            self.leftover.clear();
        }
        true
    }

    fn build(&mut self, country: &mut impl Country, demand: Demand, budget: &mut u32) -> bool {
        let (next, meter) = (&mut self.next, &mut Meter { budget, counters: &mut self.counters });
        while let Some(stage) = self.stage {
            if stage == Stage::Mend {
                match self.catching_up.run(&mut next.layer, &country.costs(), meter) {
                    Progress::OutOfBudget => return false,
                    Progress::Done => next.doubt(),
                    Progress::TooLarge => {
                        next.restart();
                        self.changed.clear();
                    }
                }
                self.stage = Some(Stage::LastSearch);
            } else if !next.work(country, demand, Pass::Prove, meter) {
                return false;
            } else if stage == Stage::LastSearch || self.changed.is_empty() {
                return true;
            } else {
                let premises = Premises { is_fenced: true, is_finished: false };
                self.catching_up.start(&mut next.layer, premises, self.changed.drain(..));
                self.stage = Some(Stage::Mend);
            }
        }
        false
    }

    /// As [`CostField::repair`](crate::CostField::repair), but a large change is always refused.
    pub fn repair(&mut self, costs: &impl StepCost, changed: &[Bounds], budget: &mut u32) -> bool {
        // A new link may be a shortcut, even where the search has not come.
        let joined = with_other_ends(costs, changed);
        let changed = joined.as_deref().unwrap_or(changed);
        if self.is_rebuilding() && self.next.pass != Pass::Wipe {
            for &area in changed {
                if self.next.layer.make_odd(area.grown(1)) {
                    note(&mut self.changed, area);
                }
            }
            if self.next.has_other_least_step(costs) || joined.is_some() {
                self.next.doubt();
            }
        }
        if self.live.has_other_least_step(costs) || joined.is_some() {
            self.live.doubt();
        }
        let touches = |area: &Bounds| self.live.layer.touches(area.grown(2));
        if self.leftover.is_empty() && !changed.iter().any(touches) {
            return true;
        }
        let is_mended = self.mend(costs, changed, budget);
        self.leftover.clear();
        self.repair_failed |= !is_mended;
        self.counters.repairs += u64::from(is_mended);
        is_mended
    }

    /// All or nothing.
    fn mend(&mut self, costs: &impl StepCost, changed: &[Bounds], budget: &mut u32) -> bool {
        let is_finished = self.live.is_exhausted && self.leftover.is_empty();
        let (layer, premises) = (&mut self.live.layer, Premises { is_fenced: true, is_finished });
        self.scratch.start(layer, premises, self.leftover.iter().chain(changed).copied());
        let mut meter = Meter { budget, counters: &mut self.counters };
        if self.scratch.run(layer, costs, &mut meter) != Progress::Done {
            self.scratch.undo(layer);
            return false;
        }
        if self.scratch.has_written() || !layer.news.is_empty() {
            self.live.doubt();
        }
        true
    }

    /// Whether one that was read with serde can be worked on and read, on this map.
    pub fn is_sound(&self, map: Bounds) -> bool {
        self.live.is_sound(map)
            && self.next.is_sound(map)
            && self.catching_up.is_sound(map)
            && self.settled_before <= self.counters.settled
    }
}
