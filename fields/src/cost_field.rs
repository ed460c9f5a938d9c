//! The field that readers see, and the three ways to bring it up to date.

use breachwork_nav::{Bounds, Cell, Crossing, Direction, Grid};

use crate::solver::flood::{self, Fence};
use crate::solver::layer::Layer;
use crate::solver::mend::{Mend, Premises, Progress};
use crate::solver::meter::Meter;
use crate::solver::over_links::with_other_ends;
use crate::solver::rebuild::Rebuild;
use crate::{FieldCounters, Goal, StepCost};

/// The cost of the cheapest way to a goal, and its first step, for every cell of a map.
///
/// The field keeps no prices: each call that needs them borrows a [`StepCost`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("Dijkstra map", "integration field", "distance field"))]
pub struct CostField {
    live: Layer,
    /// Changes that came too late for the last rebuild. The next repair takes them on.
    leftover: Vec<Bounds>,
    repair_failed: bool,
    pending: Option<Rebuild>,
    counters: FieldCounters,
    #[cfg_attr(feature = "serde", serde(skip))]
    spare: Option<Rebuild>,
    #[cfg_attr(feature = "serde", serde(skip))]
    scratch: Mend,
}

impl CostField {
    /// A field of the grid's size. Nothing is reachable until the first build.
    pub fn new(grid: &Grid) -> Self {
        Self {
            live: Layer::new(grid),
            leftover: Vec::new(),
            repair_failed: false,
            pending: None,
            counters: FieldCounters::default(),
            spare: None,
            scratch: Mend::default(),
        }
    }

    /// The cost of the cheapest way to a goal, if there is one. Sums stop at `u32::MAX - 1`.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<u32> {
        self.live.cost(cell)
    }

    /// The first step of that way. `None` where it ends at a goal or takes a link, or there is none.
    #[inline]
    pub fn direction(&self, cell: Cell) -> Option<Direction> {
        self.live.direction(cell)
    }

    /// The link that the way takes from this cell, if it takes one. See [`StepCost::links`].
    #[inline]
    pub fn crossing(&self, costs: &impl StepCost, cell: Cell) -> Option<Crossing> {
        self.live.crossing(costs, cell)
    }

    /// A unit vector to walk along, which on open ground points at the goal or the next corner.
    ///
    /// It lies between [`CostField::direction`] and a step beside that one, and never leans toward
    /// a step that is impassable or much dearer than walking. It reads at most 30 cells.
    pub fn heading(&self, costs: &impl StepCost, cell: Cell) -> Option<[f32; 2]> {
        self.live.heading(costs, cell)
    }

    /// Builds the field all at once, and drops any sliced rebuild.
    pub fn rebuild(
        &mut self,
        costs: &impl StepCost,
        goals: impl IntoIterator<Item = impl Into<Goal>>,
    ) {
        self.spare = self.pending.take().or(self.spare.take());
        self.live.set_goals(goals);
        self.flood_in_place(costs);
    }

    /// Starts a rebuild for [`CostField::advance`] to carry out, in place of any under way.
    /// Readers see the old field until it is finished.
    pub fn begin_rebuild(&mut self, goals: impl IntoIterator<Item = impl Into<Goal>>) {
        let used = self.pending.take().or_else(|| self.spare.take());
        let rebuild = used.unwrap_or_else(|| Rebuild::new(self.live.blank()));
        self.pending.insert(rebuild).start(goals, &mut self.counters);
    }

    /// Whether a sliced rebuild is under way.
    pub fn is_rebuilding(&self) -> bool {
        self.pending.is_some()
    }

    /// Works on the sliced rebuild for at most `*budget` cells, and subtracts what it used.
    /// True when the new field has just been swapped in.
    ///
    /// The rebuild floods the map, then catches up once with the changes that
    /// [`CostField::repair`] reported meanwhile, so it ends however many more there are. If those
    /// that came while it caught up do not fit in the rest of the budget, they are left to the
    /// next repair: see [`CostField::is_exact`].
    pub fn advance(&mut self, costs: &impl StepCost, budget: &mut u32) -> bool {
        let mut meter = Meter { budget, counters: &mut self.counters };
        let Some(mut done) = self.pending.take_if(|it| it.advance(costs, &mut meter)) else {
            return false;
        };
        std::mem::swap(&mut self.live, &mut done.layer);
        self.leftover.clone_from(&done.changed);
        self.spare = Some(done);
        self.repair_failed = false;
        self.counters.rebuilds += 1;
        if !self.leftover.is_empty() && self.mend(costs, &[], budget) == Progress::Done {
            self.leftover.clear();
        }
        true
    }

    /// Mends the field after a change to steps that start in or next to the cells of `changed`,
    /// and subtracts what it used from `*budget`.
    ///
    /// False, with every cost and direction as it was, if the budget is too small: rebuild then. A
    /// change to more than about a tenth of the map needs a budget for all of its cells.
    ///
    /// Either way a rebuild under way carries on, and takes note of the change.
    #[doc(alias("incremental", "replanning"))]
    pub fn repair(&mut self, costs: &impl StepCost, changed: &[Bounds], budget: &mut u32) -> bool {
        let joined = with_other_ends(costs, changed);
        let changed = joined.as_deref().unwrap_or(changed);
        if let Some(rebuild) = &mut self.pending {
            rebuild.note(changed);
        }
        if changed.is_empty() && self.leftover.is_empty() {
            return true;
        }
        let progress = self.mend(costs, changed, budget);
        self.leftover.clear();
        if progress == Progress::TooLarge && *budget >= self.live.area() {
            *budget = budget.saturating_sub(self.flood_in_place(costs));
        } else if progress == Progress::Done {
            self.counters.repairs += 1;
        } else {
            self.repair_failed = true;
            return false;
        }
        true
    }

    /// Whether the field is sure to reflect every change reported to [`CostField::repair`].
    ///
    /// It is false from a failed repair until the next rebuild; and after a rebuild that left late
    /// changes over, until the next repair, even one of no changes. A field that is not exact
    /// still leads to a goal without cycles, but by the old prices near those changes.
    pub fn is_exact(&self) -> bool {
        !self.repair_failed && self.leftover.is_empty()
    }

    /// The work done so far.
    pub fn counters(&self) -> FieldCounters {
        self.counters
    }

    /// What its readers see. For the other breachwork crates alone.
    #[doc(hidden)]
    #[inline]
    pub fn layer(&self) -> &Layer {
        &self.live
    }

    /// All or nothing.
    fn mend(&mut self, costs: &impl StepCost, changed: &[Bounds], budget: &mut u32) -> Progress {
        let premises = Premises { is_fenced: false, is_finished: self.leftover.is_empty() };
        self.scratch.start(&mut self.live, premises, self.leftover.iter().chain(changed).copied());
        let mut meter = Meter { budget, counters: &mut self.counters };
        let progress = self.scratch.run(&mut self.live, costs, &mut meter);
        if progress != Progress::Done {
            self.scratch.undo(&mut self.live);
        }
        progress
    }

    /// Returns the number of cells settled.
    fn flood_in_place(&mut self, costs: &impl StepCost) -> u32 {
        let (queue, mut budget) = (&mut self.scratch.queue, u32::MAX);
        flood::start(&mut self.live, queue, &mut self.counters);
        let mut meter = Meter { budget: &mut budget, counters: &mut self.counters };
        flood::run(&mut self.live, queue, costs, Fence::None, &mut meter);
        self.leftover.clear();
        self.repair_failed = false;
        self.counters.rebuilds += 1;
        u32::MAX - budget
    }
}
