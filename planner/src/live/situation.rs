//! What a class reads of the planner while it works on its fields, and what it may spend.

use breachwork_nav::Grid;

use super::snags::Snags;
use crate::base::Base;
use crate::base::prizes::{Marks, Prizes};
use crate::learning::lessons::{Delay, Lessons};
use crate::pricing::chart::Scene;
use crate::pricing::crews::Crews;
use crate::pricing::link_queues::LinkQueues;
use crate::pricing::pricer::{Help, Pricer};
use crate::pricing::queues::Queues;
use crate::pricing::terms::Stamp;
use crate::{Attacker, PlannerConfig, PlannerWork};

/// Following a plan for this many cells costs about as much as settling one.
const SCOUTED_PER_CELL: u32 = 2;

/// All that a class reads of the planner.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) base: &'a Base,
    pub(crate) config: &'a PlannerConfig,
    pub(crate) crews: &'a Crews,
    pub(crate) queues: &'a Queues,
    pub(crate) link_queues: &'a LinkQueues,
    pub(crate) lessons: &'a Lessons,
    pub(crate) snags: &'a Snags,
    pub(crate) clock: f64,
    pub(crate) stamp: Stamp,
    pub(crate) follows_units: bool,
    pub(crate) threads: usize,
}

impl<'a> Situation<'a> {
    #[inline]
    pub(crate) fn pricer(&self, attacker: &'a Attacker, help: Help) -> Pricer<'a> {
        let Self { grid, base, lessons, .. } = *self;
        let crews = self.config.teamwork.crews.then_some(self.crews);
        Pricer { grid, base, attacker, help, crews, lessons: Some(lessons), head_starts: &[] }
    }

    #[inline]
    pub(crate) fn scene(&self, attacker: &'a Attacker, marks: &'a Marks, help: Help) -> Scene<'a> {
        Scene {
            pricer: self.pricer(attacker, help),
            prizes: Prizes { base: self.base, attacker, marks },
            queues: (!attacker.profile.flying).then_some((self.queues, &self.config.teamwork)),
        }
    }
}

/// All that work on fields may change, besides their class.
pub(crate) struct Purse<'a> {
    pub(crate) budget: u32,
    /// The delays that have come to light.
    pub(crate) delays: &'a mut Vec<Delay>,
    pub(crate) work: &'a mut PlannerWork,
}

impl Purse<'_> {
    /// Does something that follows plans, and pays for the cells that it has counted.
    pub(super) fn scout<T>(&mut self, follow: impl FnOnce(&mut PlannerWork) -> T) -> T {
        let before = self.work.cells_scouted;
        let found = follow(self.work);
        let cells = (self.work.cells_scouted - before) as u32;
        self.budget = self.budget.saturating_sub(cells / SCOUTED_PER_CELL);
        found
    }
}
