//! One field of a class, with the chart that it was built on and that of its successor.

use breachwork_fields::parts::{Demand, LazyField};
use breachwork_nav::{Bounds, Cell, Grid};

use super::trail::Trail;
use crate::PlannerWork;
use crate::pricing::chart::{Chart, Charting, Scene};
use crate::pricing::pricer::Pricer;
use crate::pricing::review::{Review, Verdict};

/// What a field has in hand, besides covering its units.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Job {
    #[default]
    None,
    Review(Review),
    /// Emptying the pending chart for a rebuild.
    Wipe,
    Rebuild,
}

/// How a turn at the budget ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    OutOfBudget,
    Done,
    /// A new field has just gone live.
    Swapped,
}

/// The units that a field has no way for.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Waiting {
    /// The square of one of them.
    pub(crate) cell: Cell,
    /// By the planner's clock.
    pub(crate) since: f64,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SiegeField {
    pub(crate) field: LazyField,
    /// What `field` was built on. Repairs use these prices too: with newer ones, a repair would find
    /// every cell out of date, and spread over the map.
    pub(crate) live: Chart,
    /// The same for the field that is being built, or will be next.
    pub(crate) pending: Chart,
    job: Job,
    /// Whether units may read it.
    pub(crate) ready: bool,
    /// Whether it must be rebuilt even if no price has changed.
    pub(crate) stale: bool,
    /// When it was first found stale, until the next field goes live.
    pub(super) outdated_at: Option<f64>,
    /// When its prices were last looked at, by the planner's clock.
    pub(crate) priced_at: f64,
    pub(crate) waiting: Option<Waiting>,
    /// About how many units read it.
    pub(super) readers: u32,
    /// Its claim on the budget, which grows while it has work, and what it has had for that claim.
    pub(super) credit: u64,
    pub(super) served: u32,
    /// Where the quarry was when the last field was begun, if the class chases one.
    pub(super) quarry: Option<Cell>,
    pub(super) trail: Option<Trail>,
}

impl SiegeField {
    pub(crate) fn new(grid: &Grid) -> Self {
        Self { field: LazyField::new(grid), stale: true, ..Self::default() }
    }

    /// Takes it out of use, keeping its memory.
    pub(crate) fn retire(&mut self) {
        (self.ready, self.stale, self.job) = (false, true, Job::None);
        (self.waiting, self.outdated_at) = (None, None);
    }

    /// The cost from a square, if it is ready and has a way from there.
    #[inline]
    pub(crate) fn cost(&self, square: Cell) -> Option<u32> {
        self.field.layer().cost(square).filter(|_| self.ready)
    }

    /// Whether a square that it has no way from surely has none.
    #[inline]
    pub(crate) fn rules_out(&self, square: Cell) -> bool {
        self.ready && !self.stale && self.field.is_exact() && self.field.rules_out(square)
    }

    /// Whether it must be rebuilt, and may be. A first proof that is under way is seen through, or
    /// edits could put it off for ever.
    pub(super) fn is_overdue(&self) -> bool {
        self.stale && !self.is_rebuilding() && (!self.ready || self.field.is_proved())
    }

    fn is_rebuilding(&self) -> bool {
        matches!(self.job, Job::Wipe | Job::Rebuild)
    }

    /// Whether new prices may be looked at.
    pub(super) fn is_idle(&self) -> bool {
        matches!(self.job, Job::None) && self.field.is_proved()
    }

    pub(super) fn has_work(&self) -> bool {
        !matches!(self.job, Job::None) || self.ready && !self.field.is_covered()
    }

    /// Takes in edits: mends the live field within the budget, or else has it rebuilt.
    pub(super) fn repair(
        &mut self,
        pricer: &Pricer,
        structures: &[u32],
        changed: &[Bounds],
        budget: &mut u32,
        work: &mut PlannerWork,
    ) {
        let is_building = matches!(self.job, Job::Rebuild);
        if !self.ready && !is_building {
            return;
        }
        if self.ready {
            self.live.take_in(pricer, structures, changed, budget, work);
        }
        if is_building {
            self.pending.take_in(pricer, structures, changed, budget, work);
        }
        let (costs, mut none) = (self.live.costs(pricer.grid, pricer.attacker), 0);
        let mended =
            self.field.repair(&costs, changed, if self.ready { budget } else { &mut none });
        // A rebuild under way takes the change in, so it needs no other after it.
        self.stale |= !mended && !self.is_rebuilding();
    }

    /// Starts on the pending terms: with a new field if it is stale, and else with a review.
    pub(super) fn begin(&mut self, clock: f64) {
        let is_stale = std::mem::take(&mut self.stale);
        (self.priced_at, self.job) =
            (clock, if is_stale { Job::Wipe } else { Job::Review(Review::START) });
    }

    /// Works on its job, and on covering its units.
    pub(super) fn work(
        &mut self,
        scene: Scene,
        demand: Demand,
        budget: &mut u32,
        work: &mut PlannerWork,
    ) -> Outcome {
        let Self { field, live, pending, job, .. } = self;
        if let Job::Review(review) = job {
            match review.run(&live.prices, &pending.prices, &scene, budget, work) {
                Verdict::OutOfBudget => return Outcome::OutOfBudget,
                Verdict::Changed => *job = Job::Wipe,
                Verdict::Same => {
                    std::mem::swap(&mut live.prices.terms, &mut pending.prices.terms);
                    *job = Job::None;
                }
            }
        }
        if matches!(job, Job::None) {
            let mut country = Charting { chart: live, known: &pending.prices, scene, work };
            let is_done = field.extend(&mut country, demand, budget);
            return if is_done { Outcome::Done } else { Outcome::OutOfBudget };
        }
        if matches!(job, Job::Wipe) && pending.wipe(budget) {
            field.begin_rebuild();
            *job = Job::Rebuild;
        }
        let is_awaited = !self.ready || self.waiting.is_some();
        let mut country = Charting { chart: pending, known: &live.prices, scene, work };
        if !matches!(job, Job::Rebuild) || !field.advance(&mut country, demand, is_awaited, budget)
        {
            return Outcome::OutOfBudget;
        }
        std::mem::swap(live, pending);
        (*job, self.ready) = (Job::None, true);
        Outcome::Swapped
    }

    /// A copy of the live field that meets another demand, at its own prices as far as it has any.
    /// One that is not ready is built on the terms of the scene.
    pub(crate) fn extended(&self, scene: Scene, demand: Demand) -> Self {
        let mut copy = Self::new(scene.pricer.grid);
        if self.ready {
            (copy.field, copy.live) = (self.field.copy_of_live(), self.live.clone());
            (copy.ready, copy.stale) = (true, self.stale);
            copy.field.recheck();
        } else {
            copy.pending.prices.terms.reset(&scene.pricer);
            copy.begin(0.0);
        }
        // A pass that was under way is followed by one for the new demand.
        while copy.has_work() {
            copy.work(scene, demand, &mut { u32::MAX }, &mut PlannerWork::default());
        }
        copy
    }

    /// A job with no rebuild behind it would never end, nor spend its budget.
    pub(super) fn is_sound(&self, map: Bounds) -> bool {
        self.field.is_sound(map)
            && self.live.is_sound(map)
            && self.pending.is_sound(map)
            && (!matches!(self.job, Job::Rebuild) || self.field.is_rebuilding())
    }
}
